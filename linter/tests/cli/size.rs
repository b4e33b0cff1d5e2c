//! `size`, with the worked figures of IBM's CFSizer help and of report MP16.

use serde_json::{Value, json};

use crate::support::*;

/// The values of some fields in the JSON of `size`, as an array.
fn answer(folder: &Folder, arguments: &str, keys: &[&str]) -> Value {
    let answer = folder.run(&format!("size {arguments} --format json")).json();
    keys.iter().map(|key| answer[key].clone()).collect()
}

/// Together, the statements that it proposes make a queue that has no warning.
#[track_caller]
fn assert_statements_pass(folder: &Folder, arguments: &str) {
    let answer = folder.run(&format!("size {arguments} --format json")).json();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let names = text(&answer["dfssq"]);
    // IMS always needs a MSGQ, and the EMHQ's structure will do for that here.
    let queues = if names.starts_with("EMHQ") { names.replace("EMHQ=", "MSGQ=") } else { names };
    let files = [
        ("POL", policy(&text(&answer["cfrm"]))),
        ("LOGR", format!(" DATA TYPE(LOGR)\n{}", text(&answer["logr"]))),
        ("CQSSG000", text(&answer["cqssg"])),
        ("CQSSL000", text(&answer["cqssl"][0]["text"])),
        ("DFSSQ000", format!("CQSSSN=CQS1,SQGROUP=A,{queues}")),
    ];
    assert_eq!(Folder::with(&files).run("check --format json").json()["files"].as_array().unwrap().len(), files.len());
    assert_serious(&files, &[]);
}

const COUNTS: [&str; 4] = ["messages", "data_elements", "elements_per_entry", "objavgsz"];

#[test]
fn emhq_follows_the_method() {
    let capture = "STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL\n\
        MSGQ 9000 5 9000 5 1/1\n\
        EMHQ 9000 2000 18000 7000 1/2\n";
    let folder = Folder::with(&[("capture", capture)]);
    for (arguments, wanted) in [
        ("--peak-rate 200 --backlog 15s --message-sizes 600,1200", [3000, 7500, 2, 960]),
        ("--peak-rate 200 --backlog 15s --terminals 2000 --message-sizes 600,1000", [2000, 4000, 2, 960]),
        ("--terminals 10000 --message-sizes 1025:3,500", [10000, 25000, 2, 960]),
        ("--terminals 100 --text-sizes 128,129", [100, 150, 1, 448]),
        ("--terminals 100 --text-sizes 228 --emh-header 252", [100, 100, 1, 448]),
        (
            "--peak-rate 200 --backlog 15s --routing local-first --global-share 10% --observed capture",
            [300, 1050, 3, 1472],
        ),
        ("--dedb-only", [1, 1, 1, 448]),
        ("--routing local-only", [1, 1, 1, 448]),
    ] {
        assert_eq!(answer(&folder, &format!("emhq {arguments}"), &COUNTS), json!(wanted), "{arguments}");
        assert_statements_pass(&folder, &format!("emhq {arguments}"));
    }
    insta::assert_snapshot!(folder.run("size emhq --peak-rate 200 --backlog 15s --message-sizes 600,1200").stdout);
}

#[test]
fn with_a_peak_and_terminals_initsize_is_for_the_one_and_size_for_the_other() {
    let folder = Folder::empty();
    let of = |counts: &str| folder.run(&format!("size emhq {counts} --message-sizes 600,1200 --format json")).json();
    let (peak, terminals) = ("--peak-rate 200 --backlog 15s", "--terminals 50000");
    let both = of(&format!("{peak} {terminals}"));
    assert_eq!(both["estimate"]["initsize_bytes"], of(peak)["estimate"]["initsize_bytes"]);
    assert_eq!(both["estimate"]["size_bytes"], of(terminals)["estimate"]["initsize_bytes"]);
    assert_eq!(both["maximum"], json!({"messages": 50000, "data_elements": 125_000}));
    assert_eq!(both["dfssq"], "EMHQ=IMSEMHQ01\n");
    assert!(!both["cqssg"].to_string().contains("OVFLWSTR"));
    assert_statements_pass(&folder, &format!("emhq {peak} {terminals} --message-sizes 600"));
}

#[test]
fn msgq_counts_queue_records_each_with_its_prefix() {
    let capture = "STRUCTURE NAME LEALLOC LEINUSE ELMALLOC ELMINUSE LE/EL\nMSGQ 9000 2000 27000 7000 1/3\nEMHQ 9000 5 9000 5 1/1\n";
    let folder = Folder::with(&[("capture", capture)]);
    for (arguments, wanted) in [
        // Two records of 5 and 4 elements.
        ("--messages 1000 --text-sizes 3000 --prefix 600", [2000, 9000, 4, 1984]),
        ("--messages 1000 --text-sizes 3000 --prefix 600 --lgmsgsz 4000", [1000, 8000, 8, 4032]),
        ("--peak-rate 10 --backlog 1m --messages 400 --text-sizes 100:3,3000 --prefix 600", [1250, 3750, 3, 1472]),
        ("--messages 1000 --observed capture", [1000, 3500, 3, 1472]),
        (
            "--messages 1000 --message-sizes 600 --structure ABCDEFGHIJKLMNOP --qualifiers ABCDEFGH.ABCDEFGH.ABCD",
            [1000, 2000, 2, 960],
        ),
    ] {
        assert_eq!(answer(&folder, &format!("msgq {arguments}"), &COUNTS), json!(wanted), "{arguments}");
        assert_statements_pass(&folder, &format!("msgq {arguments}"));
    }
    insta::assert_snapshot!(
        folder
            .run("size msgq --peak-rate 500 --backlog 5m --text-sizes 300:3,3000 --prefix 600 --cqs CQS1,CQS2")
            .stdout
    );
}

#[test]
fn the_overflow_structure_never_gets_the_name_of_its_primary() {
    for (primary, overflow) in
        [("EMHQ", "EMHQOFLW"), ("EMHQOFLW", "EMHQOFLWOVFL"), ("ABCDEFGHIJKLOFLW", "ABCDEFGHIJKLOVFL")]
    {
        let arguments = format!("size emhq --peak-rate 200 --backlog 15s --message-sizes 600 --structure {primary}");
        let printed = Folder::empty().run(&arguments).stdout;
        assert!(printed.contains(&format!("OVFLWSTR={overflow},")), "{printed}");
    }
}

/// Puts the four bytes before a record or a block that give its length, themselves included.
fn with_descriptor(data: &[u8]) -> Vec<u8> {
    [&(data.len() as u16 + 4).to_be_bytes()[..], &[0, 0], data].concat()
}

#[test]
fn a_log_gives_the_lengths_of_its_message_records() {
    let record = |code: [u8; 2], length: usize| [&code[..], &vec![0xC1; length - 6]].concat();
    // The last two are stored as 1024 and 1025 bytes.
    let data =
        [record([0x59, 0x50], 900), record([0x01, 0x01], 40), record([0x59, 0x01], 1008), record([0x59, 0x03], 1009)];
    let records: Vec<u8> = data.iter().flat_map(|data| with_descriptor(data)).collect();
    let folder = Folder::with(&[
        ("records", records.repeat(2000)),
        ("blocks", with_descriptor(&records).repeat(2000)),
        ("stripped", data.concat()),
    ]);
    for log in ["records", "blocks"] {
        assert_eq!(
            answer(&folder, &format!("emhq --terminals 10 --log {log}"), &["data_elements", "histogram"]),
            json!([25, [{"elements": 2, "messages": 2000}, {"elements": 3, "messages": 2000}]])
        );
    }
    assert_eq!(
        answer(&folder, "msgq --messages 10 --log records", &["histogram"]),
        json!([[{"elements": 1, "messages": 2000}]])
    );
    folder.run("size emhq --terminals 10 --log stripped").assert_refused("SITE RDW");
}

#[test]
fn backup_and_replication() {
    let folder = Folder::empty();
    let arguments = "backup --log-size 4G --active-logs 10 --maxarch 100 --data 40G --log-rate 100M \
        --put-rate 500 --message-size 2048 --exclint 60";
    assert_eq!(
        answer(
            &folder,
            arguments,
            &["recoverable_bytes", "headroom_bytes", "max_backup_age_seconds", "excluded_bytes"]
        ),
        json!([440_u64 << 30, 400_u64 << 30, 4096, 61_440_000])
    );
    assert!(
        folder.run("size backup --log-size 4G --active-logs 310 --maxarch 1000 --data 16T").stdout.contains("5.1T")
    );
    assert_eq!(answer(&folder, "replication --handles 100000", &["memory_bytes"]), json!([7_000_000]));
}

#[test]
fn contradictory_or_absurd_arguments_are_refused() {
    for (arguments, cause) in [
        ("emhq --message-sizes 600", "how many messages"),
        ("emhq --terminals 5", "how large"),
        ("emhq --peak-rate 200 --message-sizes 600", "--backlog"),
        ("emhq --peak-rate NaN --backlog 1s --message-sizes 600", "above 0"),
        ("emhq --peak-rate 1000000 --backlog 100years --message-sizes 600", "more than 1T"),
        ("emhq --dedb-only --terminals 5", "cannot be used with"),
        ("emhq --terminals 5 --message-sizes 600 --text-sizes 9", "cannot be used with"),
        ("emhq --terminals 5 --message-sizes 0", "above 0"),
        ("emhq --terminals 5 --message-sizes 600 --routing local-first", "--global-share"),
        ("emhq --terminals 5 --message-sizes 600 --qualifiers IMS..A", "expected qualifiers"),
        ("msgq --message-sizes 600", "how many messages"),
        ("msgq --messages 5 --text-sizes 600", "--prefix"),
        ("msgq --messages 5 --text-sizes 600 --prefix 100 --shmsgsz 4000", "may not be above"),
        (
            "msgq --messages 10000000000 --text-sizes 10485760:1000000000000 --prefix 8 --shmsgsz 1 --lgmsgsz 1",
            "more than 1T",
        ),
        ("backup --log-size 5G --active-logs 10 --maxarch 1", "at most 4G"),
        ("backup --log-size 4 --active-logs 10 --maxarch 1", "not a size"),
    ] {
        run(&format!("size {arguments}")).assert_refused(cause);
    }
}

#[test]
fn a_capital_m_is_minutes_too() {
    assert_eq!(run("size emhq --peak-rate 20 --backlog 2M --message-sizes 600 --format json").json()["messages"], 2400);
}

#[test]
fn a_backup_that_the_logs_cannot_hold_fails_only_if_asked_to() {
    for (arguments, code) in [("--data 13G", 0), ("--data 13G --fail-if-short", 1), ("--data 12G --fail-if-short", 0)] {
        assert_eq!(run(&format!("size backup --log-size 4G --active-logs 3 --maxarch 0 {arguments}")).code, code);
    }
}
