//! Snapshots of the help texts, and of what each kind of source accepts in a config.

use std::fmt::Write;

use crate::support::*;

#[test]
fn help_texts() {
    let folder = Folder::with(&[]);
    let mut text = String::new();
    for command in ["", "doctor", "reset-logins", "metrics", "completions", "manuals"] {
        let help = folder.run(&format!("{command} --help")).stdout;
        writeln!(text, "$ sysplex-exporter {command} --help\n{help}").unwrap();
    }
    insta::assert_snapshot!(text);
}

const KINDS: [&str; 8] = ["xcf", "cqs", "rmf", "definitions", "mq", "mq-smf", "broker", "events"];

/// `ok`, or why the source is refused.
fn verdict(source: &str) -> String {
    let run = Folder::configured(&[&format!("name: a, {source}")], &[]).run("--config.check --config.file c.yml");
    match run.stderr.split_once("source a: ") {
        Some((_, cause)) => cause.trim_end().trim_end_matches('"').to_owned(),
        None if run.code == 0 => "ok".to_owned(),
        None => panic!("{}", run.stderr),
    }
}

#[test]
fn keys_and_transports_of_each_kind() {
    let url = "url: 'https://127.0.0.1:1'";
    let settings = [
        "command: [a]".to_owned(),
        format!("zosmf: {{{url}, console: C1}}"),
        format!("dds: {{{url}}}"),
        format!("mqweb: {{{url}}}"),
        "database: {odbc: DSN=X}".to_owned(),
        "file: a, require_end_mark: false".to_owned(),
        "file: a, structures: [A]".to_owned(),
        "file: a, exploiters: {A: ims}".to_owned(),
        "file: a, side_commands: false".to_owned(),
        "file: a, prefix: P".to_owned(),
        "file: a, policy: P".to_owned(),
        "file: a, qsg: Q".to_owned(),
        "file: a, qmgr: Q".to_owned(),
        "file: a, log_size: 1G, active_logs: 4".to_owned(),
        "file: a, active_logs: 4".to_owned(),
        "file: a, max_queues: 4".to_owned(),
        "file: a, properties: p".to_owned(),
        "file: a, states: {1: EXECUTING}".to_owned(),
    ];
    let mut text = String::new();
    for kind in KINDS {
        for keys in &settings {
            writeln!(text, "{kind}, {keys}: {}", verdict(&format!("kind: {kind}, {keys}"))).unwrap();
        }
    }
    insta::assert_snapshot!(text);
}
