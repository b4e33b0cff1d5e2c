//! Which members are compared with which.

use crate::support::*;

fn emhq() -> String {
    cqssg("EMHQ", "OBJAVGSZ=960")
}

fn with_emhq(name: &str, threshold: u32) -> String {
    named_policy(name, &queue_structure("EMHQ", threshold))
}

fn without_emhq(name: &str) -> String {
    named_policy(name, &structure("OTHER", ""))
}

#[test]
fn a_member_goes_with_the_nearest_policy_that_knows_it() {
    assert_serious(&[("a/jcl/P", with_emhq("A", 60)), ("a/lib/SG", emhq()), ("b/jcl/P", with_emhq("B", 80))], &[]);
    assert_serious(
        &[("P", with_emhq("A", 80)), ("ims/samples/P", without_emhq("B")), ("ims/lib/SG", emhq())],
        &[THRESHOLD_RULE],
    );
    assert_serious(&[("jcl/P", without_emhq("A")), ("lib/SG", emhq())], &["not-checked"]);
    assert_serious(&[("lib/P", without_emhq("A")), ("lib/SG", emhq())], &["structure-not-in-cfrm"]);
}

#[test]
fn a_folder_with_its_own_config_stands_alone() {
    assert_serious(
        &[("P", with_emhq("A", 80)), ("lib/SG", emhq()), ("lib/sysplex-lint.toml", String::new())],
        &["not-checked"],
    );
}

#[test]
fn of_equally_near_policies_one_that_defines_it_is_enough() {
    assert_serious(&[("OLD", without_emhq("OLD")), ("NEW", with_emhq("NEW", 60)), ("SG", emhq())], &[]);
    assert_serious(
        &[("OLD", with_emhq("OLD", 80)), ("NEW", with_emhq("NEW", 60)), ("SG1", emhq()), ("SG2", emhq())],
        &[THRESHOLD_RULE],
    );
}

#[test]
fn a_declared_site_uses_only_its_named_policies_and_each_must_fit() {
    let site = |policies: &str| {
        let config = format!("[[site]]\nname = 'P1'\nfiles = ['jcl/*', 'lib']\npolicies = [{policies}]\n");
        [
            ("jcl/OLD", with_emhq("OLD", 80)),
            ("jcl/NEW", with_emhq("NEW", 60)),
            ("jcl/BACK", without_emhq("BACK")),
            ("lib/SG", emhq()),
            ("sysplex-lint.toml", config),
        ]
    };
    assert_serious(&site("'NEW'"), &[]);
    assert_serious(&site("'NEW', 'BACK'"), &["structure-not-in-cfrm"]);
    assert_serious(&site("'NEW', 'TYPO'"), &["not-checked"]);
}

#[test]
fn a_fragment_counts_only_for_what_it_holds() {
    assert_serious(
        &[("PART", queue_structure("EMHQ", 80)), ("SG", cqssg("EMHQ", "OBJAVGSZ=960 OVFLWSTR=ELSEWHERE"))],
        &[THRESHOLD_RULE],
    );
}

#[test]
fn cqsip_pairs_members_by_their_suffixes() {
    let local = "STRUCTURE(STRNAME=EMHQ, CHKPTDSN=A.B)\n".to_owned();
    let mut files = vec![("CQSSG001", emhq()), ("CQSSG002", cqssg("MSGQ", "OBJAVGSZ=960")), ("CQSSL001", local)];
    assert_serious(&files, &[]);
    files.push(("CQSIP001", "SSN=CQS1 STRDEFG=002 STRDEFL=001\n".to_owned()));
    assert_serious(&files, &["cqs-members-disagree"]);
}

#[test]
fn one_wrong_name_is_one_finding_wherever_it_is() {
    let site = |global: &str, queue: &str, subsystem: &str| {
        let shared = format!(
            "<SECTION=OTHER>\nA=((B)\n<SECTION=SHARED_QUEUES>\nCQSSSN={subsystem} SQGROUP=G MSGQ={queue}\n<SECTION=MORE>\nC\n"
        );
        [
            ("POL", with_emhq("P", 60)),
            ("SG", cqssg(global, "OBJAVGSZ=960")),
            ("DF", shared),
            ("IP", "SSN=CQS1 CQSGROUP=G\n".to_owned()),
        ]
    };
    assert_serious(&site("EMHQ", "EMHQ", "CQS1"), &[]);
    assert_serious(&site("EMHX", "EMHQ", "CQS1"), &["structure-not-in-cfrm"]);
    assert_serious(&site("EMHQ", "EMHX", "CQS1"), &["cqs-members-disagree"]);
    assert_serious(&site("EMHQ", "EMHQ", "CQS2"), &["cqs-members-disagree"]);
}

#[test]
fn logger_definitions_count_only_once_they_define_one_of_the_members_streams() {
    let member = [emhq(), cqssg("MSGQ", "OBJAVGSZ=960")].concat();
    let logr = |stream| format!(" DATA TYPE(LOGR)\n DEFINE LOGSTREAM NAME({stream}) STRUCTNAME(LOG1) LS_SIZE(100)\n");
    assert_serious(&[("SG", &member), ("LOGR", &logr("CICS.LOG"))], &[]);
    assert_serious(&[("SG", &member), ("LOGR", &logr("EMHQ.LOG"))], &["logstream-undefined"]);
    assert_serious(
        &[
            ("POL", with_emhq("P", 60)),
            ("LOGR", " DATA TYPE(LOGR)\n DEFINE STRUCTURE NAME(LOG1) LOGSNUM(1)\n".to_owned()),
        ],
        &["structure-not-in-cfrm"],
    );
}

#[test]
fn what_a_start_procedure_or_dfsdf_may_supply_is_not_held_against_a_member() {
    let global = cqssg("MSGQ", "OBJAVGSZ=960");
    let (whole, part) = ("CQS=CQS1,CQSSSN=CQS1,SQGROUP=G1,MSGQ=MSGQ\n", "CQS=CQS1,CQSSSN=CQS1,SQGROUP=G1\n");
    let start = |more| format!("CQSGROUP=G1\nSSN=CQS1\n{more}");
    for (start, wanted) in [(start(""), &[][..]), (start("STRDEFG=000\n"), &["cqs-members-disagree"])] {
        let other = "RSRCSTRUCTURE(STRNAME=RM)\n";
        assert_serious(
            &[("DFSSQ001", whole), ("CQSSG001", &global), ("CQSSG000", other), ("CQSIP000", &start)],
            wanted,
        );
    }
    assert_serious(&[("DFSSQ001", part)], &["missing-keyword"]);
    assert_serious(&[("DFSSQ001", part), ("DFSDF000", &format!("<SECTION=SHARED_QUEUES>\n{whole}"))], &[]);
}
