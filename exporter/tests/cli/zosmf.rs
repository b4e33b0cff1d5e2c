//! The console API, over TLS.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use serde_json::json;

use crate::support::*;

/// The keys of an `xcf` source on this server, without its name. Each of the further `keys` ends in a comma.
pub(crate) fn xcf(double: &Double, keys: &str) -> String {
    format!("kind: xcf, sysplex: P, {keys} zosmf: {{{}, console: PROM1}}", double.endpoint())
}

pub(crate) fn xcf_without_side_commands(double: &Double, name: &str) -> String {
    format!("name: {name}, {}", xcf(double, "side_commands: false,"))
}

#[test]
fn a_poll_collects_every_piece_and_a_refused_side_command_costs_only_itself() {
    let double = Double::start(console_api());
    double
        .site(&[&format!("name: a, {}", xcf(&double, ""))])
        .once()
        .assert(ENTRIES, &[100.0, 900.0])
        .assert("sysplex_cf_storage_free_bytes cf=CFX", &[300.0 * 1048576.0])
        .assert("sysplex_cf_maintenance", &[0.0, 1.0])
        .assert("sysplex_exporter_source_command_up command=D~CF", &[1.0])
        .assert("sysplex_exporter_source_command_up command=D~XCF,POL,TYPE=CFRM", &[0.0])
        .assert("sysplex_exporter_source_unread_lines", &[0.0]);
    assert_eq!(
        commands(&double.requests()),
        ["D XCF,STR,STRNAME=ALL", "D CF", "D XCF,CF,CFNAME=ALL", "D XCF,POL,TYPE=CFRM"]
    );
}

#[test]
fn sources_that_share_a_console_take_turns() {
    let double = Double::start(console_api());
    let on_console = |keys| format!("{keys}, zosmf: {{{}, console: PROM1}}", double.endpoint());
    let mut sources = [
        "name: a, kind: xcf, structures: [ONE, 'TW*']",
        "name: b, kind: cqs, prefix: IMSK",
        "name: c, kind: mq, qsg: Q, qmgr: MQK1, prefix: +MQK1, side_commands: false",
    ]
    .map(on_console);
    // The same server, however its URL is spelled.
    sources[1] = sources[1].replace("', user", "/zosmf', user");
    let metrics = double.site(&as_strs(&sources)).once();
    metrics
        .assert(ENTRIES, &[100.0, 900.0])
        .assert("sysplex_ims_queue_entries_used", &[450.0])
        .assert("sysplex_ims_queue_overflow_active", &[1.0]);
    metrics.assert("sysplex_mq_structure_entries_used structure=Q@@@APP1", &[55.0]);
    assert!(commands(&double.requests()).contains(&"D XCF,STR,STRNAME=(ONE,TW*)".to_owned()));
}

#[test]
fn sources_that_share_a_console_do_not_wait_for_each_other_to_connect() {
    // It stays silent until all three have connected, and then hangs up. A source that connected alone would time out.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", server.local_addr().unwrap());
    std::thread::spawn(move || drop(server.incoming().take(3).collect::<Vec<_>>()));
    let sources =
        ["a", "b", "c"].map(|name| format!("name: {name}, kind: xcf, zosmf: {{url: '{url}', console: PROM1}}"));
    let log = Folder::configured(&as_strs(&sources), &[]).run("--once --config.file c.yml").stderr;
    assert!(log.matches("cannot connect to").count() == 3 && !log.contains("timed out"), "{log}");
}

#[test]
fn after_each_fault_the_source_is_down_its_values_expire_and_it_recovers() {
    let double = Double::start(console_api());
    let cut = Answer::with(
        200,
        json!({"cmd-response": "IXC360I  07.05.09  DISPLAY XCF\rSTRNAME: ONE", "cmd-response-key": "K42"}),
    );
    let more = [
        (Answer::Slowly(Duration::from_millis(300), Box::new(cut)), "end mark"),
        (Answer::with(401, ""), "was refused"),
    ];
    double.assert_survives(
        &xcf(&double, "side_commands: false,"),
        Answer::faults().into_iter().chain(more),
        &format!("{ENTRIES} structure=TWO"),
        900.0,
    );
}

#[test]
fn values_outlast_a_failed_poll_and_scrapes_send_nothing() {
    let double = Double::start(console_api());
    let folder = double.site(&[&format!("interval: 1h, {}", xcf_without_side_commands(&double, "a"))]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    let requests = double.requests().len();
    for _ in 0..20 {
        exporter.metrics();
    }
    assert_eq!(double.requests().len(), requests);

    double.fail(Some(Answer::Reset));
    // A new password brings the next poll forward.
    folder.write("pw", "rotated");
    exporter.wait_for(UP, &[0.0]).assert(ENTRIES, &[100.0, 900.0]);
}

#[test]
fn a_reply_without_end_is_refused_within_bounded_memory() {
    let double = Double::start(|_| Answer::Endless);
    let folder = double.site(&[&xcf_without_side_commands(&double, "a")]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[0.0]);
    assert!(exporter.text("/").contains("limit of 64 MiB"));
    let status = std::fs::read_to_string(format!("/proc/{}/status", exporter.process.0.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let peak_kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(peak_kilobytes < 200 << 10, "{peak_kilobytes}");
}

#[test]
fn a_transient_error_is_retried_and_a_lasting_one_is_explained() {
    let api = console_api();
    let tries = AtomicUsize::new(0);
    let failure = |return_code, reason_code| {
        Answer::with(
            500,
            json!({"return-code": return_code, "reason-code": reason_code, "reason": format!("for {PASSWORD}")}),
        )
    };
    let double = Double::start(move |request| {
        if request.method == "PUT" && tries.fetch_add(1, Relaxed) < 2 { failure(3, 12) } else { api(request) }
    });
    let folder = double.site(&[&xcf_without_side_commands(&double, "a")]);
    folder.once().assert(ENTRIES, &[100.0, 900.0]);
    double.fail(Some(failure(5, 7)));
    folder.assert_fails("MVS.MCSOPER.PROM1");
    double.fail(Some(Answer::with(200, json!({"cmd-response": reply_to("AN UNKNOWN COMMAND")}))));
    folder.assert_fails("READ on OPERCMDS MVS.DISPLAY.XCF");
}

#[test]
fn a_piece_that_may_be_lost_makes_it_issue_the_command_again() {
    let api = console_api();
    let collected = AtomicUsize::new(0);
    let double = Double::start(move |request| {
        let answer = api(request);
        if request.method == "GET" && collected.fetch_add(1, Relaxed) == 1 { Answer::with(504, "") } else { answer }
    });
    double.site(&[&xcf_without_side_commands(&double, "a")]).once().assert(ENTRIES, &[100.0, 900.0]);
    assert_eq!(commands(&double.requests()).len(), 2);
}

#[test]
fn a_fallback_url_serves_in_the_same_poll_when_the_first_answers_with_an_error() {
    let first = Double::start(|_| Answer::with(500, ""));
    let second = Double::start(console_api());
    let fallback = format!("insecure_skip_verify: true, fallback_urls: ['https://127.0.0.1:{}']", second.port);
    let source = xcf_without_side_commands(&first, "a").replace("ca_file: ca.pem", &fallback);
    first.site(&[&source]).once().assert(ENTRIES, &[100.0, 900.0]);
}

#[test]
fn tls_is_verified_unless_switched_off_by_name() {
    let double = Double::start(console_api());
    let source = xcf_without_side_commands(&double, "a");
    let folder = double.site(&[&source.replace(", ca_file: ca.pem", "")]);
    folder.assert_fails("set ca_file");
    assert!(double.requests().is_empty());
    folder.configure(&[&source.replace("ca_file: ca.pem", "insecure_skip_verify: true")]);
    folder.once().assert(UP, &[1.0]);
    folder.configure(&[&source.replace("user: PROMMON, password_file: pw", "cert_file: cert.pem, key_file: key.pem")]);
    folder.once().assert(UP, &[1.0]);
    let last = double.requests().pop().unwrap();
    assert!(last.has_certificate);
    assert_eq!(last.header("authorization"), None);
}

#[test]
fn a_fallback_url_serves_while_the_first_is_down() {
    let double = Double::start(console_api());
    // It takes connections and never speaks, like a system that has stopped.
    let down = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let source = xcf_without_side_commands(&double, "a")
        .replace("url: ", &format!("url: 'https://{}', fallback_urls: [", down.local_addr().unwrap()))
        .replace("', user", "'], user");
    double.site(&[&format!("timeout: 6s, {source}")]).once().assert(ENTRIES, &[100.0, 900.0]);
}

#[test]
fn a_url_that_is_down_costs_the_other_none_of_its_tries() {
    let api = console_api();
    let commands_issued = AtomicUsize::new(0);
    let double = Double::start(move |request| {
        let is_first_command = request.method == "PUT" && commands_issued.fetch_add(1, Relaxed) == 0;
        if is_first_command { Answer::with(500, "") } else { api(request) }
    });
    // It hangs up before the TLS handshake.
    let down = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let down_address = down.local_addr().unwrap();
    std::thread::spawn(move || {
        for connection in down.incoming() {
            drop(connection);
        }
    });
    let source = xcf_without_side_commands(&double, "a")
        .replace("url: ", &format!("url: 'https://{down_address}', fallback_urls: ["))
        .replace("', user", "'], user");
    let folder = double.site(&[&source]);
    folder.once().assert(ENTRIES, &[100.0, 900.0]);
    double.fail(Some(Answer::with(500, "")));
    folder.assert_fails("HTTP 500");
    assert_eq!(commands(&double.requests()).len(), 4);
}
