//! `failover`, and the two rules that share its model.

use serde_json::Value;

use crate::samples::{display, seen, unallocated};
use crate::support::*;

/// CF03 is on CF01's machine.
fn site(structures: &str) -> Folder {
    let third =
        " CF NAME(CF03) TYPE(008561) MFG(IBM) PLANT(02) DUMPSPACE(8M)\n    SEQUENCE(0000000C0DE1) PARTITION(1B)\n";
    Folder::with(&[
        ("POL", policy(&format!("{third}{structures}")).as_str()),
        ("sysplex-lint.toml", "cf = {CF01.storage = '1G', CF02.storage = '608M', CF03.storage = '1G'}"),
    ])
}

/// A STRUCTURE statement of one line.
fn placed(name: &str, size: &str, more: &str) -> String {
    format!(" STRUCTURE NAME({name}) SIZE({size}) {more}\n")
}

/// The first policy in the JSON of `failover`.
fn analysis(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("failover --format json {arguments}")).json()["policies"][0].take()
}

/// What becomes of each structure in a scenario. Scenario 1 is without CF01, 2 without CF02, and 4 without a machine.
fn moves(folder: &Folder, arguments: &str, scenario: usize) -> Vec<String> {
    let analysis = analysis(folder, arguments);
    let moves = analysis["scenarios"][scenario]["moves"].as_array().unwrap();
    moves.iter().map(|moved| joined_fields(moved, &["structure", "outcome", "cf"])).collect()
}

#[track_caller]
fn assert_verdict_is_open(analysis: &Value, warning: &str) {
    assert!(analysis["warnings"].to_string().contains(warning), "{analysis}");
    assert!(analysis["scenarios"][0]["fits"].is_null(), "{analysis}");
}

#[test]
fn structures_move_by_priority_to_the_first_survivor_with_room() {
    let folder = site(
        &[
            placed("BIG", "500M", "PREFLIST(CF01,CF02,CF03)"),
            placed("FIRST", "400M", "RECPRTY(1) PREFLIST(CF01,CF02)"),
            placed("TWIN", "100M", "DUPLEX(ENABLED) PREFLIST(CF01,CF02,CF03)"),
        ]
        .concat(),
    );
    assert_eq!(moves(&folder, "", 1), ["FIRST rebuilt CF02", "BIG rebuilt CF03", "TWIN reduplexed CF03"]);
    assert_eq!(moves(&folder, "", 4), ["FIRST rebuilt CF02", "BIG no-room", "TWIN simplex CF02"]);
    let findings = folder.findings("--select failover-does-not-fit,cf-overcommitted");
    assert_eq!(findings.iter().map(|finding| finding["object"].as_str().unwrap()).collect::<Vec<_>>(), ["CF01+CF03"]);
    let done = folder.run("failover");
    assert_eq!(done.code, 1);
    insta::assert_snapshot!(done.stdout);
}

#[test]
fn exclusions_keep_structures_apart_and_dump_space_counts() {
    let folder = |size| {
        site(&[placed("A", "1M", "PREFLIST(CF01,CF02)"), placed("B", size, "EXCLLIST(A) PREFLIST(CF01,CF02)")].concat())
    };
    assert_eq!(moves(&folder("600M"), "", 2), ["B rebuilt CF01"]);
    assert_eq!(folder("600M").findings("--select cf-overcommitted").len(), 0);
    assert_eq!(folder("601M").findings("--select cf-overcommitted").len(), 1);
}

#[test]
fn captures_replace_the_assumed_places_and_sizes() {
    let folder = site(&placed("A", "900M", "INITSIZE(450M) PREFLIST(CF01,CF02)"));
    let structure_display = "STRNAME: A\n STATUS: ALLOCATED\n ACTIVE STRUCTURE\n  CFNAME: CF02\n  ACTUAL SIZE: 800 M\n";
    let cf_display = "IXL150I 01.02.03 DISPLAY CF\nNAMED CF01\nTOTAL SPACE: 700 M\n";
    folder.write("live", [structure_display, cf_display].concat());
    assert_eq!(moves(&folder, "", 1), ["A rebuilt CF02"]);
    assert_eq!(moves(&folder, "--observed live", 2), ["A no-room"]);
}

#[test]
fn an_exclusion_counts_whichever_statement_comes_first() {
    let (a, b) = (placed("A", "600M", "EXCLLIST(B) PREFLIST(CF01,CF02)"), placed("B", "600M", "PREFLIST(CF01,CF02)"));
    for structures in [format!("{a}{b}"), format!("{b}{a}")] {
        assert_eq!(site(&structures).findings("--select cf-overcommitted").len(), 0);
    }
}

#[test]
fn what_the_figures_leave_out_is_said_and_leaves_the_verdict_open() {
    let small = placed("A", "1M", "PREFLIST(CF01,CF02)");
    let folder = site(&small);
    assert_eq!(analysis(&folder, "")["scenarios"][0]["fits"], true);
    folder.write("live", "STRNAME: GONE\n STATUS: ALLOCATED\n ACTIVE STRUCTURE\n  CFNAME: CF02\n  ACTUAL SIZE: 8 M\n");
    assert_verdict_is_open(&analysis(&folder, "--observed live"), "not counted: GONE");
    folder.write("POL", policy(&small).replace("DUMPSPACE(8M)", "DUMPSPACE(8MB)"));
    assert_verdict_is_open(&analysis(&folder, ""), "DUMPSPACE of CF01");
    assert_verdict_is_open(&analysis(&site(&format!("{small} /* NEVER CLOSED\n")), ""), "was not read");
}

#[test]
fn a_capture_gives_the_size_unless_the_policy_raises_initsize_past_it() {
    let live = "IXC360I\nSTRNAME: A\n STATUS: ALLOCATED\n POLICY INFORMATION:\n  POLICY SIZE: 900 M\n  \
        POLICY INITSIZE: 650 M\n ACTIVE STRUCTURE\n  CFNAME: CF01\n  ACTUAL SIZE: 100 M\nEVENT MANAGEMENT: POLICY-BASED\n";
    for (initial, outcome) in [("650M", "A rebuilt CF02"), ("700M", "A no-room")] {
        let folder = site(&placed("A", "900M", &format!("INITSIZE({initial}) PREFLIST(CF01,CF02)")));
        folder.write("live", live);
        assert_eq!(moves(&folder, "POL --observed live", 1), [outcome]);
    }
}

#[test]
fn a_capture_may_be_wrapped_in_json_or_lie_in_a_log_of_any_length() {
    let live = "IXC360I\nSTRNAME: A\n STATUS: ALLOCATED\n ACTIVE STRUCTURE\n  CFNAME: CF01\n  ACTUAL SIZE: 700 M\n\
        EVENT MANAGEMENT: POLICY-BASED\n";
    let folder = site(&placed("A", "900M", "INITSIZE(100M) PREFLIST(CF01,CF02)"));
    folder.write("zowe", serde_json::json!({"data": {"commandResponse": live}}).to_string());
    folder.write("log", format!("IEF196I {}\n", "X".repeat(2000)).repeat(35_000) + live);
    let debug_task = serde_json::json!({"result.content": live.lines().collect::<Vec<_>>()});
    folder.write(
        "playbook",
        format!("PLAY [all] ***\n\nTASK [debug] ***\nok: [zos1] => {debug_task:#}\n\nPLAY RECAP ***\n"),
    );
    folder.write("cut", live.replace("EVENT MANAGEMENT: POLICY-BASED", ""));
    assert!(folder.run("failover POL --observed cut").stderr.contains("cut: the last reply is cut short"));
    for capture in ["zowe", "playbook", "log"] {
        assert_eq!(moves(&folder, &format!("POL --observed {capture}"), 1), ["A no-room"]);
    }
}

#[test]
fn a_survivor_past_ninety_percent_or_short_at_size_is_a_caution() {
    // With its dump space, 539M is just under 90% of CF02.
    for (sizes, wanted) in [
        ("539M", &[][..]),
        ("540M", &["CF02 is 90% full, and past 90% z/OS starts to shrink structures"]),
        ("601M) INITSIZE(400M", &["CF02 does not fit at SIZE: it would need 609M and has 608M"]),
    ] {
        let folder = site(&placed("A", sizes, "PREFLIST(CF01,CF02)"));
        assert_eq!(analysis(&folder, "")["scenarios"][1]["cautions"], serde_json::json!(wanted));
        let done = folder.run("failover");
        let summary = done.stdout.split("====").next().unwrap();
        assert_eq!((done.code, summary.contains("tight.")), (0, !wanted.is_empty()), "{summary}");
    }
}

#[test]
fn a_checkpoint_an_areas_copy_and_an_idle_structure_are_not_rebuilt() {
    let lists = [
        ("CK1", "CF01"),
        ("CK2", "CF01,CF02"),
        ("V1", "CF01"),
        ("V2", "CF03"),
        ("Q", "CF02,CF01"),
        ("MORE", "CF01,CF02"),
    ];
    let folder = site(&lists.map(|(name, list)| placed(name, "8M", &format!("PREFLIST({list})"))).concat());
    folder.write("JES2PARM", "CKPTDEF CKPT1=(STR=CK1,INUSE=YES),NEWCKPT1=(STR=CK2)\n");
    folder.write("DBRC", " INIT.DBDS DBD(A) AREA(A1) VSO CFSTR1(V1) CFSTR2(V2)\n");
    folder.write("CQSSG000", cqssg("Q", "OVFLWSTR=MORE, OBJAVGSZ=960"));
    assert_eq!(
        moves(&folder, "", 1),
        ["CK1 checkpoint-moves", "CK2 standby CF02", "V1 other-copy", "MORE standby CF02"]
    );
    assert_eq!(moves(&folder, "", 4)[2..4], ["V1 both-copies-lost", "V2 both-copies-lost"]);

    folder.write("live", display(&[seen("MORE", 8, 1), unallocated("CK2")]));
    assert_eq!(moves(&folder, "--observed live", 1), ["CK1 checkpoint-moves", "V1 other-copy", "MORE rebuilt CF02"]);
}

#[test]
fn a_recovery_policy_is_asked_only_whether_everything_fits() {
    let folder = site(&placed("A", "900M", "PREFLIST(CF01)"));
    assert_eq!(folder.run("failover").code, 1);
    for (storage, code) in [("1G", 0), ("512M", 1)] {
        let config =
            format!("cf.CF01.storage = '{storage}'\n[[site]]\nname = 'p'\nfiles = ['*']\nroles.dr = ['POL1']\n");
        folder.write("sysplex-lint.toml", config);
        assert_eq!(folder.run("failover").code, code);
        assert_eq!(analysis(&folder, "")["scenarios"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_drain_says_what_moves_what_cannot_and_how() {
    let folder = site(
        &[
            placed("JES2CKPT1", "64M", "PREFLIST(CF01,CF02)"),
            placed("STUCK", "8M", "PREFLIST(CF01)"),
            placed("BIG", "700M", "PREFLIST(CF01,CF02)"),
            placed("PINNED", "8M", "ALLOWREALLOCATE(NO)\n PREFLIST(CF01,CF03)"),
            placed("TWIN", "8M", "ALLOWREALLOCATE(NO) DUPLEX(ENABLED)\n PREFLIST(CF01,CF02)"),
        ]
        .concat(),
    );
    insta::assert_snapshot!(folder.transcript(&[
        "failover --drain cf01",
        "failover --drain CF03 --format markdown",
        "failover --drain CF09"
    ]));
    let drain = &analysis(&folder, "--drain CF01")["drain"];
    assert_eq!((&drain["fits"], &drain["by_hand"]), (&false.into(), &serde_json::json!(["PINNED", "TWIN"])));
}
