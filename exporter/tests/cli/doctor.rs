//! `doctor`, and the replay of what it saves.

use crate::support::*;
use crate::zosmf::xcf;

#[test]
fn it_names_the_missing_permit_and_what_the_alerts_lack() {
    let double = Double::start(console_api());
    let folder = double.site(&[
        &format!("name: a, {}", xcf(&double, "")),
        "name: tws, kind: broker, file: rows",
        "name: gone, kind: cqs, file: missing",
    ]);
    folder.write("rows", "7,12\n");
    let run = folder.run("doctor --config.file c.yml");
    assert_eq!(run.code, 1);
    for wanted in [
        "a (xcf): ok",
        "READ on OPERCMDS MVS.DISPLAY.XCF",
        "gone (cqs): FAILED",
        "# 7: NAME",
        "CFPolicyDrift needs",
        "2 of 3 sources work",
    ] {
        assert!(run.stdout.contains(wanted), "{wanted}: {}", run.stdout);
    }
}

#[test]
fn it_notices_a_clock_in_another_zone() {
    let reply = display(&[("ONE", 1)]).replace("07.05.09", &jiff::Timestamp::now().strftime("%H.%M.%S").to_string());
    for (zone, is_wrong) in [("UTC", false), ("Asia/Tokyo", true)] {
        let folder = Folder::configured(
            &[&format!("name: a, kind: xcf, timezone: {zone}, command: [cat, reply]")],
            &[("reply", &reply)],
        );
        assert_eq!(folder.run("doctor --config.file c.yml").stdout.contains("time zone looks wrong"), is_wrong);
    }
}

#[test]
fn what_it_saves_replays_with_or_without_a_mask() {
    let double = Double::start(console_api());
    let folder = double.site(&[&format!("name: ../a, {}", xcf(&double, ""))]);
    for (name, flags, file) in
        [("plain", "", "P/%2E%2E%2Fa.kind-xcf.txt"), ("masked", "--mask", "X1/xcf0.kind-xcf.txt")]
    {
        assert_eq!(folder.run(&format!("doctor --config.file c.yml --save {name} {flags}")).code, 0);
        let metrics = folder.run(&format!("--once --capture {name}")).metrics();
        metrics
            .assert(ENTRIES, &[100.0, 900.0])
            .assert("sysplex_cf_storage_size_bytes", &[1073741824.0])
            .assert("sysplex_exporter_source_unread_lines", &[0.0]);
        let saved = folder.read(&format!("{name}/{file}"));
        assert!(saved.contains("IXC360I"));
        assert!(!saved.contains(PASSWORD));
        let keeps_names = name == "plain";
        for private in ["TWO", "CFX", "0000000C0FFE", "SYSK", "LEDGER"] {
            assert_eq!(saved.contains(private), keeps_names, "{private}");
        }
    }
}

#[test]
fn it_saves_a_file_that_it_could_not_understand() {
    let folder = Folder::configured(&["name: a, kind: cqs, sysplex: P, file: odd"], &[("odd", "A NEW LAYOUT\n")]);
    assert_eq!(folder.run("doctor --config.file c.yml --save saved").code, 1);
    assert_eq!(folder.read("saved/P/a.kind-cqs.txt"), "A NEW LAYOUT\n");
    assert!(folder.run("doctor --capture saved").stdout.contains("a (cqs): FAILED"));
}
