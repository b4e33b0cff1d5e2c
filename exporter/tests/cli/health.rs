//! The one judgement of each structure.

use crate::support::*;

const CAN_GROW: &str = "sysplex_health_can_grow";
const THRESHOLD: &str = "sysplex_health_threshold_ratio";

/// Polls one source of each of these kinds, whose files are each a minute newer than the one before.
fn judge(replies: &[(&str, &str)]) -> Metrics {
    let folder = Folder::with(replies);
    let mut sources = Vec::new();
    for (index, (kind, _)) in replies.iter().enumerate() {
        folder.backdate(kind, seconds_ago(600).as_second() as u64 + 60 * index as u64);
        let group = if *kind == "mq" { ", qsg: QSGK" } else { "" };
        sources.push(format!("name: {kind}, kind: {kind}, file: {kind}{group}"));
    }
    folder.configure(&as_strs(&sources));
    folder.once()
}

#[track_caller]
fn assert_fullest(metrics: &Metrics, share: f64, pool: &str) {
    metrics.assert(FULLNESS, &[share]).assert(&format!("sysplex_health_pool_info pool={pool}"), &[1.0]);
}

/// EMHQ has 500 entries and 1500 elements.
fn cqquery(entries: u32, elements: u32) -> String {
    CQQUERY.replace("450 1500 460", &format!("{entries} 1500 {elements}"))
}

fn cfstatus(structure: &str, entries: u32, percent: u32) -> String {
    format!(
        "CSQM440I MQK1 CFSTATUS({structure}) TYPE(SUMMARY) STATUS(ACTIVE) SIZEUSED({percent}) ENTSMAX(100) ENTSUSED({entries})\n"
    )
}

/// A display of EMHQ, with 10% of its entries in use and a SIZE of 20 M.
fn sized(megabytes: u32, auto_alter: &str) -> String {
    display(&[("EMHQ", 100)])
        .replace("ALLOWAUTOALT   : NO", &format!("ALLOWAUTOALT   : {auto_alter}"))
        .replace("  SPACE USAGE", &format!("  ACTUAL SIZE    : {megabytes} M\n  SPACE USAGE"))
}

#[test]
fn the_source_that_saw_it_last_counts_under_the_same_labels() {
    let displayed = display(&[("EMHQ", 100)]);
    assert_fullest(&judge(&[("xcf", &displayed), ("cqs", &cqquery(50, 1200))]), 0.8, "elements");
    assert_fullest(&judge(&[("cqs", &cqquery(50, 1200)), ("xcf", &displayed)]), 0.1, "entries");
    let with_mq = judge(&[("xcf", &display(&[("QSGKAPP1", 100)])), ("mq", &cfstatus("APP1", 97, 50))]);
    with_mq.assert(FULLNESS, &[0.97]).assert(THRESHOLD, &[0.75]);
}

#[test]
fn a_newer_source_does_not_hide_a_pool_that_it_cannot_see() {
    let displayed = display(&[("EMHQ", 100)]).replace(" CONNECTION NAME", "   EMCS:  98  100  98\n CONNECTION NAME");
    assert_fullest(&judge(&[("xcf", &displayed), ("cqs", &cqquery(50, 150))]), 0.98, "emcs");
}

#[test]
fn a_structure_that_is_no_longer_allocated_is_not_judged() {
    let unallocated = CQQUERY.replace("500 450 1500 460 00001/00003", "N/A N/A N/A N/A N/A");
    judge(&[("xcf", &display(&[("EMHQ", 990)])), ("cqs", &unallocated)]).assert(FULLNESS, &[]);
    let unallocated =
        "IXC360I  07.05.09  DISPLAY XCF\nSTRNAME: EMHQ\n STATUS: NOT ALLOCATED\n\nEVENT MANAGEMENT: POLICY-BASED\n";
    judge(&[("cqs", CQQUERY), ("xcf", unallocated)]).assert(FULLNESS, &[]);
}

#[test]
fn storage_counts_for_mq_only_once_offloading_has_lost() {
    assert_fullest(&judge(&[("mq", &cfstatus("APP1", 15, 90))]), 0.15, "entries");
    assert_fullest(&judge(&[("mq", &cfstatus("APP1", 15, 92))]), 0.92, "storage");
    assert_fullest(&judge(&[("mq", &cfstatus("CSQ_ADMIN", 15, 90))]), 0.9, "storage");
}

#[test]
fn a_checkpoint_is_not_judged_and_logger_is_a_sawtooth() {
    judge(&[("xcf", &display(&[("JES2CKPT1", 990), ("LOG_OPERLOG", 960), ("ONE", 500)]))])
        .assert(FULLNESS, &[0.96, 0.5])
        .assert("sysplex_health_sawtooth", &[1.0])
        .assert("sysplex_health_sawtooth structure=LOG_OPERLOG", &[1.0]);
}

#[test]
fn it_can_grow_if_something_will_try_and_there_is_room() {
    judge(&[("xcf", &sized(10, "YES"))]).assert(CAN_GROW, &[1.0]);
    judge(&[("xcf", &sized(20, "YES"))]).assert(CAN_GROW, &[0.0]);
    judge(&[("xcf", &sized(10, "NO"))]).assert(CAN_GROW, &[0.0]);
    let full_cf = "IXL150I  07.05.10  DISPLAY CF\nNAMED CFX\n FREE SPACE:  0 M\nTOTAL SPACE:  1024 M\n";
    judge(&[("xcf", &(sized(10, "YES") + full_cf))]).assert(CAN_GROW, &[0.0]);
    let unmonitored = sized(10, "YES").replace("FULLTHRESHOLD  : 75", "FULLTHRESHOLD  : 0");
    judge(&[("xcf", &unmonitored)]).assert(CAN_GROW, &[0.0]).assert(THRESHOLD, &[]);
}

#[test]
fn cqs_grows_a_structure_only_for_elements_that_have_yet_to_reach_its_threshold() {
    for (entries, elements, can_grow) in [(50, 900, 1.0), (50, 1200, 0.0), (300, 300, 0.0)] {
        judge(&[("xcf", &sized(10, "NO")), ("cqs", &cqquery(entries, elements))]).assert(CAN_GROW, &[can_grow]);
    }
    judge(&[("cqs", CQQUERY)]).assert(CAN_GROW, &[]).assert(THRESHOLD, &[0.8]);
}

#[test]
fn whether_entries_run_out_first_depends_on_ovflwmax_and_not_in_an_overflow_structure() {
    const FIRST: &str = "sysplex_health_entries_run_out_first";
    const OVERFLOW: &str = "sysplex_health_overflow_threshold_ratio";
    // The elements will be at 60% when the last entry goes.
    let counts = cqquery(250, 450);
    judge(&[("cqs", &counts)]).assert(FIRST, &[1.0]).assert(OVERFLOW, &[0.7]);
    let member = |keys| format!("STRUCTURE({keys},SRDSDSN1=A.B,SRDSDSN2=A.C,LOGNAME=A.LOG)\n");
    judge(&[("cqs", &counts), ("definitions", &member("STRNAME=EMHQ,OVFLWMAX=50"))])
        .assert(FIRST, &[0.0])
        .assert(OVERFLOW, &[0.5]);
    judge(&[("cqs", &counts), ("definitions", &member("STRNAME=MAIN,OVFLWSTR=EMHQ"))])
        .assert(FIRST, &[])
        .assert(FULLNESS, &[0.5]);
}

#[test]
fn doctor_names_the_alerts_that_are_blind_and_the_source_that_they_need() {
    let folder = Folder::configured(&["name: a, kind: mq, qsg: QSGK, file: mq"], &[("mq", &cfstatus("APP1", 1, 1))]);
    let report = folder.run("doctor --config.file c.yml").stdout;
    for wanted in [
        "CFStructureFillingUp need an xcf or rmf source to see every structure",
        "CFStructureWasFull and CFStructureAlterFailed need an events source",
        "CFNotConnected needs an xcf source with the side command D CF",
        "MQQueueFull and MQQueueNearlyFull need the side command DISPLAY QUEUE",
    ] {
        assert!(report.contains(wanted), "{report}");
    }
    assert!(!report.contains("IMS"), "{report}");

    folder.configure(&["name: a, kind: xcf, interval: 30m, file: xcf"]);
    folder.write("xcf", display(&[("ONE", 1)]));
    assert!(folder.run("doctor --config.file c.yml").stdout.contains("with an interval of 6m or less"));
}
