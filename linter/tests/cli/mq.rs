//! MQSC, ZPARM and MQMR, and how they are gathered into groups.

use crate::support::*;

const PERSISTENT: &str = "persistent-queue-not-recoverable";
const APP1: &str = "DEFINE CFSTRUCT(APP1) CFLEVEL(4)\n";
const QUEUE: &str = "DEFINE QL(PAY) QSGDISP(SHARED) CFSTRUCT(APP1) DEFPSIST(YES)\n";

#[test]
fn mqsc_is_read_as_z_os_reads_it() {
    for (script, wanted) in [
        (
            "def ql ( 'Pay' ) , qsgdisp=shared cfstr+\n* between\n\n   uct(app1) DEFPS-\nIST(yes); a remark -\nDIS QMGR\n",
            &[PERSISTENT][..],
        ),
        (
            "DEFINE NOREPLACE -\n QLOCAL('PAY') DESCR('it''s (not) +\n closed') DEFPSIST(YES) +\n QSGDISP(SHARED) CFSTRUCT(APP1)\n",
            &[PERSISTENT],
        ),
        ("DEF QL(BASE) DEFPSIST(YES) CFSTRUCT(APP1)\nDEF QL(PAY) LIKE(BASE) QSGDISP(SHARED)\n", &[PERSISTENT]),
        (
            "ALTER QL(SYSTEM.DEFAULT.LOCAL.QUEUE) DEFPSIST(YES)\nDEF QL(PAY) QSGDISP(SHARED) CFSTRUCT(APP1)\n",
            &[PERSISTENT],
        ),
        ("DEF QM(M) DEFTYPE(SHAREDYN) CFSTRUCT(APP1) DEFPSIST(YES)\n", &[PERSISTENT]),
        (&format!("{QUEUE}ALTER CFSTRUCT(APP1) RECOVER(YES)\n"), &[]),
        (&format!("{QUEUE}DELETE QL(PAY) +\n PURGE QSGDISP(SHARED)\n"), &[]),
        ("DEF QL(PAY) LIKE(ELSEWHERE) QSGDISP(SHARED)\n", &[]),
        ("DEF QL(PAY) SHARE DEFSOPT(SHARED) DEFPSIST(YES) CFSTRUCT(APP1)\n", &[]),
        ("DEF QL(++HLQ++.A) QSGDISP(SHARED) CFSTRUCT(++CF++) ++MORE++\nDEF QL(B)\n", &[]),
        (&format!("{{# retired\n{QUEUE}#}}\nDEF QL(A) + {{# why #}}\n  MAXDEPTH(5)\n"), &[]),
        ("DEFINE CHANNEL(C) CHLTYPE(SDR)\n  CONNAME(host(1414)) QMGR\nSET CHLAUTH(*) TYPE(BLOCKUSER)\n", &[]),
        ("DEF QL(A) QSGDISP(SHARED)\n   SHARE CFSTRUCT(APP1)\n", &["syntax"]),
        ("DEF QL(A) +\nDEF QL(B)\n", &["syntax"]),
        ("DEF QL(A) QSGDISP(SHARED) DESCR('open) CFSTRUCT(APP1)\n", &["syntax"]),
        ("DEFI QL(A)\n", &["unknown-keyword"]),
        ("DEF QL(A) REPLACE NOREPLACE\n", &["duplicate-keyword"]),
        ("DEF QL(A)\nDEF QL(A) REPLACE\nDEF QL(A)\n", &["duplicate-name"]),
        (&format!("DEF QL(A) QSGDISP(SHARED) {:>50}\n", "CFSTRUCT(APP1)"), &["text-past-column-72"]),
        ("DEFINE NOREPLACE CFSTRUCT(B) CFLEVEL(4) OFFLOAD(DB2)\n", &["cflevel-too-low"]),
    ] {
        assert_serious(&[("SCRIPT", format!("{APP1}{script}"))], wanted);
    }
}

#[test]
fn scripts_of_one_sysplex_are_one_group_and_others_stay_out() {
    let admin =
        |group| policy(&[structure(&format!("{group}CSQ_ADMIN"), ""), structure(&format!("{group}APP1"), "")].concat());
    assert_serious(&[("mq/structures/A", APP1), ("mq/queues/B", QUEUE)], &[PERSISTENT]);
    assert_serious(&[("A", APP1), ("B", QUEUE), ("C", "ALTER CFSTRUCT(APP1) RECOVER(YES)\n")], &[]);
    assert_serious(
        &[
            ("prod/A", APP1),
            ("prod/P", &admin("QSG1")),
            ("prod/Z", &zparm("QSG1")),
            ("test/B", QUEUE),
            ("test/P", &admin("QSGT")),
        ],
        &[],
    );
    let linux = format!("ALTER QL(SYSTEM.DEFAULT.LOCAL.QUEUE) {:>80}\n", "DEFPSIST(YES)");
    assert_serious(&[("zos/A", format!("{APP1}DEF QL(A) QSGDISP(SHARED) CFSTRUCT(APP1)\n")), ("linux/B", linux)], &[]);
}

/// A CSQ6SYSP call on three cards, with the group's name split between the last two.
fn zparm(group: &str) -> String {
    let (first_letter, other_letters) = group.split_at(1);
    // A continued card has a mark in column 72, and the next goes on in column 16.
    let indent = " ".repeat(15);
    let up_to_column_71 = format!("CMDUSER={},QSGDATA=({first_letter}", "U".repeat(37));
    [
        "         SPACE 1\n".to_owned(),
        format!("{:71}X\n", "         CSQ6SYSP STATIME=30,  A REMARK"),
        format!("{indent}{up_to_column_71:>56}X\n"),
        format!("{indent}{other_letters},DB,DB,4,4)   THE GROUP\n"),
    ]
    .concat()
}

fn policy_with(structures: &[&str]) -> String {
    policy(&structures.iter().map(|name| structure(name, "")).collect::<String>())
}

/// The structures that `structure-not-in-cfrm` reports.
fn missing(files: &[(&str, &str)]) -> Vec<String> {
    let findings = Folder::with(files).findings("--select structure-not-in-cfrm");
    findings.iter().map(|finding| finding["object"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_groups_name_comes_from_zparm_the_config_or_the_policy() {
    assert_eq!(missing(&[("A", APP1), ("P", &policy_with(&["SQ1@CSQ_ADMIN"]))]), ["SQ1@APP1"]);
    assert_eq!(missing(&[("A", APP1), ("P", &policy_with(&["SQ2@APP1"])), ("Z", &zparm("SQ2"))]), ["SQ2@CSQ_ADMIN"]);
    assert_eq!(
        missing(&[("A", APP1), ("P", &policy_with(&["SQ3@APP1"])), ("sysplex-lint.toml", "[mq.group.SQ3]")]),
        ["SQ3@CSQ_ADMIN"]
    );
    assert_serious(&[("A", APP1), ("P", &policy_with(&["QSG1CSQ_ADMIN", "QSG2CSQ_ADMIN"]))], &["not-checked"]);
}

#[test]
fn streaming_and_mqmr_make_one_graph() {
    let stream = "DEF QL(A) STREAMQ(B.COPY)\n";
    assert_eq!(
        severities(&[("S", stream), ("ini", "[Q:B.*] # all\nTargetQueues=C;A\n")], "replication-loop"),
        ["warning"]
    );
    let config = "[mq.mqmr]\nsection-prefix = 'From '\ntarget-key = 'To'\nseparator = ','";
    assert_serious(
        &[("S", stream), ("ini", "[From B.COPY]\nTo = C, D\n"), ("sysplex-lint.toml", config)],
        &["replication-chain"],
    );
    assert_serious(&[("qm1/ini", "[Q:A]\nTargetQueues=B\n"), ("qm2/ini", "[Q:B]\nTargetQueues=A\n")], &[]);
    assert_serious(&[("QM1", "DEF QL(A) STREAMQ(B)\nDEF QL(B)\n"), ("QM2", "DEF QL(B) STREAMQ(A)\nDEF QL(A)\n")], &[]);
}

/// A job step that runs commands on one queue manager.
fn step(manager: &str, commands: &str) -> String {
    format!("//S EXEC PGM=CSQUTIL,PARM='{manager}'\n//CSQUCMD DD *\n{commands}/*\n")
}

#[test]
fn csqutil_steps_for_different_queue_managers_have_their_own_private_queues() {
    let stream = |manager, from, to| step(manager, &format!("DEF QL({from}) STREAMQ({to})\nDEF QL({to})\n"));
    assert_serious(&[("JOB", stream("MQ01", "A", "B") + &stream("MQ02", "B", "A"))], &[]);
    let same = stream("MQ01", "A", "B") + &stream("MQ01", "B", "A").replace("DEF QL(A)\n", "");
    assert_serious(&[("JOB", same)], &["replication-loop"]);
}

#[test]
fn a_zparm_job_speaks_only_for_its_own_queue_manager() {
    let cfrm = policy_with(&["QSGPCSQ_ADMIN", "QSGPAPP1", "QSGTCSQ_ADMIN", "QSGTTEST"]);
    let production = format!("{APP1}DEF QL(A) QSGDISP(SHARED) CFSTRUCT(APP1)\n");
    let alone = " CSQ6SYSP QSGDATA=(,,,,)\n";
    let persistent = "ALTER QL(SYSTEM.DEFAULT.LOCAL.QUEUE) QSGDISP(QMGR) DEFPSIST(YES)\n";
    let files = [
        ("POL", cfrm.as_str()),
        ("MQP1/DEFS", &production),
        ("MQP1/ZPARM", &zparm("QSGP")),
        ("MQT1/DEFS", &APP1.replace("APP1", "TEST")),
        ("MQS9/DEFS", persistent),
        ("MQS9/ZPARM", alone),
    ];
    assert_serious(&files, &[]);
}

#[test]
fn a_macro_call_without_its_continuation_mark_is_a_syntax_error() {
    let call = |mark| format!("{:71}{mark}\n{:15}OFFLOAD=YES\n", "         CSQ6LOGP MAXARCH=500,  A REMARK", "");
    assert_serious(&[("ZPARM", call("X"))], &[]);
    assert_serious(&[("ZPARM", call(""))], &["syntax"]);
}

#[test]
fn a_cluster_channel_is_mqsc_and_a_vsam_cluster_is_not() {
    let queue = "DEF QL(A) QSGDISP(SHARED)\n";
    assert_serious(&[("S", format!("DEFINE CHANNEL(C) CLUSTER (DEMO)\n{queue}"))], &["cfstruct-undefined"]);
    assert_serious(&[("S", format!("DEFINE CLUSTER (NAME(A.B))\n{queue}")), ("POL", policy(""))], &[]);
}

#[test]
fn structures_are_the_groups_whichever_queue_manager_a_step_names() {
    let redefined = step("MQ02", "DEFINE CFSTRUCT(APP1) CFLEVEL(4) RECOVER(YES) REPLACE\n");
    assert_serious(&[("JOB", step("MQ01", &format!("{APP1}{QUEUE}")) + &redefined)], &[]);
    let recoverable = format!("DEFINE CFSTRUCT(APP1) CFLEVEL(4) RECOVER(YES)\n{QUEUE}");
    assert_serious(&[("JOB", step("PROD", &recoverable) + &step("TEST", APP1))], &[]);
    let migrated = step("MQ01", &format!("{APP1}{QUEUE}")) + &step("MQ02", "DELETE QL(PAY) QSGDISP(QMGR)\n");
    assert_serious(&[("JOB", migrated)], &[PERSISTENT]);
    let everywhere = step("MQ01", "ALTER QL(SYSTEM.DEFAULT.LOCAL.QUEUE) CMDSCOPE(*) CFSTRUCT(APP1)\n");
    assert_serious(&[("JOB", everywhere + &step("MQ02", "DEF QL(A) QSGDISP(SHARED)\n"))], &[]);
    let private = step("MQ01", "DEF QL(A) STREAMQ(B)\nDEF QL(B)\n") + &step("MQ02", "ALTER QL(B) STREAMQ(A)\n");
    assert_serious(&[("JOB", private)], &[]);
    let shared = |from, to| format!("DEF QL({from}) QSGDISP(SHARED) CFSTRUCT(APP1) STREAMQ({to})\n");
    assert_serious(
        &[("JOB", step("MQ01", &shared("A", "B")) + &step("MQ02", &shared("B", "A")))],
        &["replication-loop"],
    );
}

#[test]
fn a_groups_own_zparm_job_outweighs_a_name_that_would_fit() {
    let cfrm = policy_with(&["QSG1CSQ_ADMIN", "QSG1APP1", "QSG2CSQ_ADMIN"]);
    let files = [("POL", cfrm.as_str()), ("one/DEFS", APP1), ("two/DEFS", APP1), ("two/zparm/Z", &zparm("QSG2"))];
    assert_serious(&files, &["structure-not-in-cfrm"]);
}

#[test]
fn an_inherited_value_is_judged_and_suppressed_where_it_is_inherited() {
    let default = "DEF QL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXMSGL(4194304)\nDEFINE CFSTRUCT(APP1)\n";
    assert_serious(&[("S", format!("{default}DEF QL(A) QSGDISP(SHARED) CFSTRUCT(APP1)\n"))], &[]);
    let like =
        |comment| format!("{APP1}DEF QL(T) DEFPSIST(YES)\n{comment}DEF QL(A) LIKE(T) QSGDISP(SHARED) CFSTRUCT(APP1)\n");
    assert_serious(&[("S", like(String::new()))], &[PERSISTENT]);
    assert_serious(&[("S", like(format!("* sysplex-lint: ignore {PERSISTENT}\n").to_uppercase()))], &[]);
}

#[test]
fn one_queue_manager_that_terminates_is_enough() {
    let level_5 = "DEFINE CFSTRUCT(APP1) CFLEVEL(5) DSGROUP('A.*')\n";
    let files =
        [("S", level_5), ("MQ01", "ALTER QMGR CFCONLOS(TERMINATE)\n"), ("MQ02", "ALTER QMGR CFCONLOS(TOLERATE)\n")];
    assert_serious(&files, &["structure-loss-stops-qmgr"]);
}

#[test]
fn structure_names_and_block_sizes_have_mqs_own_limits() {
    for command in ["CFSTRUCT(CSQ_ADMIN)", "CFSTRUCT(A) CFLEVEL(5) DSGROUP('A.*') DSBLOCK(100K)"] {
        assert_serious(&[("S", format!("DEFINE {command}\n"))], &["invalid-value"]);
    }
}

#[test]
fn a_groups_settings_are_found_in_any_case_and_table_and_a_mistake_is_named() {
    let recoverable = "DEFINE CFSTRUCT(APP1) CFLEVEL(4) RECOVER(YES)\n";
    let config = "[mq.group.Qsg1]\nlog-size = '1G'\nactive-logs = 2\nmaxarch = 10\n\
        [[site]]\nname = 'a'\nfiles = ['*']\n[site.mq.group.QSG1]\nsmds-size = {APP1 = '13G'}";
    let folder = Folder::with(&[("S", recoverable), ("Z", &zparm("QSG1")), ("sysplex-lint.toml", config)]);
    assert_eq!(folder.serious("."), ["backup-exceeds-logs"]);
    folder.write("sysplex-lint.toml", config.replace("QSG1", "QGS1"));
    assert!(folder.run("check").stderr.contains("[mq.group.QGS1] is not the group"));
}
