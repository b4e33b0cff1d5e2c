//! Following a log file.

use crate::support::*;

const SOURCE: &str = "name: log, kind: events, file: operlog, interval: 50ms";
const RAN_OUT: &str = "sysplex_health_ran_out_timestamp_seconds";

fn chatter(seconds: i64) -> String {
    logged(seconds_ago(seconds), "IEF403I LEDGER - STARTED")
}

fn full(structure: &str, seconds: i64) -> String {
    logged(seconds_ago(seconds), &format!("CQS0205E STRUCTURE {structure} IS FULL"))
}

#[test]
fn a_warning_is_an_event_and_a_sample_until_it_is_taken_back() {
    let folder = Folder::configured(
        &[SOURCE, "name: display, kind: xcf, file: display.txt"],
        &[("operlog", &chatter(9)), ("display.txt", &display(&[("ONE", 100)]))],
    );
    folder.backdate("display.txt", seconds_ago(60).as_second() as u64);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(FULLNESS, &[0.1]);

    let time = seconds_ago(5);
    folder.append("operlog", &logged(time, &over_threshold("ONE", 1000)));
    exporter
        .wait_for(FULLNESS, &[1.0])
        .assert(ENTRIES, &[1000.0])
        .assert("sysplex_cf_structure_full_threshold_ratio", &[0.75])
        .assert(&format!("{EVENT_TIME} structure=ONE event=over_threshold"), &[time.as_second() as f64])
        .assert(&format!("{EVENTS} event=full"), &[1.0]);

    folder.append("operlog", &logged(time, &under_threshold("ONE")));
    exporter.wait_for(FULLNESS, &[0.1]).assert(RAN_OUT, &[time.as_second() as f64]).assert(EVENTS, &[1.0; 3]);
}

#[test]
fn a_newer_poll_or_a_rebuild_outdates_a_warning() {
    let warnings = logged(seconds_ago(60), &over_threshold("ONE", 900))
        + &logged(seconds_ago(60), &over_threshold("MOVED", 900))
        + &logged(seconds_ago(50), "IXC521I REBUILD FOR STRUCTURE MOVED HAS BEEN COMPLETED");
    let files = [("operlog", warnings.as_str()), ("display.txt", &display(&[("ONE", 100)]))];
    Folder::configured(&[SOURCE], &files)
        .once()
        .assert(&format!("{FULLNESS} structure=ONE"), &[0.9])
        .assert(FULLNESS, &[0.9]);
    Folder::configured(&[SOURCE, "name: display, kind: xcf, file: display.txt"], &files)
        .once()
        .assert(FULLNESS, &[0.1]);
}

#[test]
fn what_the_file_held_at_the_start_keeps_its_own_time_or_has_none() {
    let time = seconds_ago(3600);
    let log = over_threshold("UNDATED", 1000) + "\n" + &logged(time, &over_threshold("OLD", 1000)) + &chatter(0);
    let folder = Folder::configured(&[SOURCE], &[("operlog", &log)]);
    let exporter = folder.serve("--config.file c.yml");
    exporter
        .wait_for(EVENTS, &[1.0; 4])
        .assert(EVENT_TIME, &[time.as_second() as f64; 2])
        .assert(FULLNESS, &[])
        .assert(RAN_OUT, &[]);

    folder.append("operlog", &(over_threshold("UNDATED", 990) + "\n"));
    exporter.wait_for(FULLNESS, &[0.99]);
}

#[test]
fn counts_expire_while_the_log_goes_on() {
    let log = logged(seconds_ago(0), &over_threshold("ONE", 900)) + &chatter(-60);
    let folder = Folder::configured(&[&format!("{SOURCE}, max_age: 4s")], &[("operlog", &log)]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(FULLNESS, &[0.9]);
    wait_until(|| {
        folder.append("operlog", &chatter(0));
        let metrics = exporter.metrics();
        metrics.values(FULLNESS).is_empty() && metrics.values(EVENTS) == [1.0]
    });
}

#[test]
fn a_message_in_two_writes_is_read_once_and_whole() {
    let folder = Folder::configured(&[SOURCE], &[("operlog", "")]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let message = logged(seconds_ago(0), &over_threshold("ONE", 990));
    let (first, second) = message.split_at(message.find("90 TOTAL").unwrap());
    folder.append("operlog", first);
    exporter.wait_for_a_poll("log");
    exporter.metrics().assert(EVENTS, &[]);

    folder.append("operlog", second);
    exporter.wait_for(FULLNESS, &[0.99]);
    folder.append("operlog", &chatter(0));
    exporter.wait_for_a_poll("log");
    exporter.metrics().assert(EVENTS, &[1.0]).assert("sysplex_exporter_source_unread_lines", &[0.0]);
}

#[test]
fn a_rotation_loses_nothing_although_the_writer_is_late_to_change_files() {
    let folder = Folder::configured(&[SOURCE], &[("operlog", &full("ONE", 30))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(EVENTS, &[1.0]);
    std::fs::rename(folder.path("operlog"), folder.path("operlog.1")).unwrap();
    exporter.wait_for(UP, &[0.0]);
    folder.append("operlog.1", &full("ONE", 25));
    exporter.wait_for(EVENTS, &[2.0]);
    folder.write("operlog", "");
    exporter.wait_for(UP, &[1.0]);

    folder.append("operlog.1", &full("ONE", 20));
    folder.append("operlog", &full("ONE", 10));
    exporter.wait_for(EVENTS, &[4.0]).assert(GAPS, &[0.0]);
}

#[test]
fn a_file_that_is_emptied_is_read_from_its_start_and_is_a_gap_even_if_it_has_grown_again() {
    let folder = Folder::configured(&[SOURCE], &[("operlog", &full("ONE", 30))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(EVENTS, &[1.0]);
    std::fs::write(folder.path("operlog"), full("TWO", 20) + &chatter(10)).unwrap();
    let metrics = exporter.wait_for(EVENTS, &[1.0, 1.0]);
    metrics.assert(GAPS, &[1.0]);
    assert_eq!(metrics.values("sysplex_exporter_source_gap_timestamp_seconds").len(), 1);
    assert!(exporter.text("/").contains("the file was cut short or written anew"));
}

#[test]
fn the_zeros_that_a_writer_leaves_in_an_emptied_file_are_passed_over() {
    let log = "\0".repeat(3 << 19) + &full("ONE", 5);
    Folder::configured(&[SOURCE], &[("operlog", &log)]).once().assert(EVENTS, &[1.0]);
}

#[test]
fn a_log_from_a_zone_ahead_does_not_page_with_old_counts() {
    let log = logged(seconds_ago(120), &over_threshold("ONE", 1000)) + &chatter(-3600);
    Folder::configured(&[SOURCE], &[("operlog", &log)]).once().assert(FULLNESS, &[]).assert(RAN_OUT, &[]);
}

#[test]
fn a_log_that_is_fetched_again_repeats_no_event() {
    let lines = [chatter(50), full("ONE", 40), chatter(30), full("ONE", 20), chatter(10), full("TWO", 5)];
    let folder = Folder::configured(&[SOURCE], &[("operlog", &lines[..2].concat())]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(EVENTS, &[1.0]);
    // First a longer copy, and then an extract that starts later.
    folder.write("operlog", lines[..5].concat());
    exporter.wait_for(EVENTS, &[2.0]);
    folder.write("operlog", lines[1..].concat());
    exporter.wait_for(EVENTS, &[2.0, 1.0]);
}

#[test]
fn only_a_warning_with_counts_has_the_other_series_encoded_again() {
    let folder = Folder::configured(
        &[SOURCE, "name: display, kind: xcf, file: display.txt"],
        &[("operlog", &chatter(9)), ("display.txt", &display(&[("ONE", 100)]))],
    );
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0, 1.0]);
    let encodings = |part| folder.read("log").matches(&format!("encoded the {part}")).count();
    let before = [encodings("metrics"), encodings("events")];

    folder.append("operlog", &(chatter(0) + &full("ONE", 0)));
    exporter.wait_for(EVENTS, &[1.0]);
    folder.append("operlog", &chatter(0));
    exporter.wait_for_a_poll("log");
    assert_eq!([encodings("metrics"), encodings("events")], [before[0], before[1] + 1]);

    folder.append("operlog", &logged(seconds_ago(0), &over_threshold("ONE", 900)));
    exporter.wait_for(ENTRIES, &[900.0]);
    exporter.wait_for_a_poll("log");
    assert_eq!(encodings("metrics"), before[0] + 1);
}

#[test]
fn the_keys_choose_structures_and_name_the_admin_structure() {
    let log = full("ONE", 9) + &logged(seconds_ago(8), "CSQE038E +MQK1 Admin structure is full");
    Folder::configured(&[&format!("{SOURCE}, qsg: QK, structures: ['QK*']")], &[("operlog", &log)])
        .once()
        .assert(EVENTS, &[1.0])
        .assert(&format!("{EVENTS} structure=QK@@CSQ_ADMIN event=full"), &[1.0]);
}

#[test]
fn the_logs_of_two_systems_give_one_series() {
    let folder = Folder::configured(
        &[SOURCE, "name: other, kind: events, file: syslog"],
        &[("operlog", &full("ONE", 9)), ("syslog", &full("ONE", 900))],
    );
    let metrics = folder.once();
    metrics.assert(EVENTS, &[2.0]);
    assert!(metrics.values(EVENT_TIME)[0] > seconds_ago(800).as_second() as f64);
}

#[test]
fn times_are_read_in_the_zone_and_one_in_the_future_names_that_key() {
    let in_tokyo = seconds_ago(-9 * 3600);
    let files = [("operlog", &*logged(in_tokyo, "CQS0205E STRUCTURE ONE IS FULL"))];
    Folder::configured(&[&format!("{SOURCE}, timezone: Asia/Tokyo")], &files)
        .once()
        .assert(EVENT_TIME, &[(in_tokyo.as_second() - 9 * 3600) as f64]);

    let folder = Folder::configured(&[SOURCE], &files);
    folder.once().assert(EVENTS, &[]).assert("sysplex_exporter_source_unread_lines", &[1.0]);
    assert!(folder.run("doctor --config.file c.yml").stdout.contains("set timezone"));
}

#[test]
fn a_file_that_cannot_be_followed_says_why() {
    Folder::configured(&[SOURCE], &[]).assert_fails("No such file");
    Folder::configured(&[SOURCE], &[("operlog", r#"{"items": []}"#)]).assert_fails("it is JSON");
    Folder::configured(&[SOURCE], &[("operlog", &"\x01\x02\n".repeat(99))]).assert_fails("binary");
    let undated = Folder::configured(&[SOURCE], &[("operlog", "IEF403I LEDGER - STARTED\n")]);
    assert!(undated.run("doctor --config.file c.yml").stdout.contains("warning: no line has the date and time"));
}
