//! The structures that each kind of member needs.

use sysplex_model::Kind;
use sysplex_model::site::Site;

use crate::read_files;

const CQSSG: &str = "STRUCTURE(STRNAME=EMHQ,OVFLWSTR=EMHQOFLW,OBJAVGSZ=960,RECOVERABLE=NO)\n";
const DFSSQ: &str = "CQSSSN=CQS1,MSGQ=MSGQ,EMHQ=EMHQ,SQGROUP=PLEX1\n";
const LOGR: &str = " DATA TYPE(LOGR)\n DEFINE STRUCTURE NAME(LOGS) LOGSNUM(2)\n";
const MQSC: &str = "DEFINE CFSTRUCT(APP1) CFLEVEL(5)\n";
const ZPARM: &str = "         CSQ6SYSP QSGDATA=(QG1,DSN1,DB1,4,4)\n";

#[test]
fn a_reference_has_the_name_in_the_policy_and_the_place_in_the_member() {
    let cases = [
        (CQSSG, Kind::Cqssg, &[("EMHQ", "STRNAME=EMHQ"), ("EMHQOFLW", "OVFLWSTR=EMHQOFLW")][..]),
        (DFSSQ, Kind::Dfssq, &[("MSGQ", "MSGQ=MSGQ"), ("EMHQ", "EMHQ=EMHQ")]),
        (LOGR, Kind::Logr, &[("LOGS", "NAME(LOGS)")]),
        (ZPARM, Kind::Zparm, &[("QG1@CSQ_ADMIN", "QSGDATA=(QG1,DSN1,DB1,4,4)")]),
    ];
    for (text, kind, expected) in cases {
        let refs = read_files(&[("MEMBER", text)])[0].member.structure_refs();
        let found: Vec<_> = refs.iter().map(|found| (found.name.as_str(), &text[found.span.range()])).collect();
        assert_eq!(found, expected);
        assert!(refs.iter().all(|found| found.named_by == kind), "{text}");
    }
}

/// Each required structure as `NAME kind`.
fn required(texts: &[(&str, &str)], mq_group: Option<&str>) -> Vec<String> {
    let files = read_files(texts);
    let site = Site::by_nearness(files.iter().collect(), &[], mq_group);
    site.required_structures().map(|(found, _)| format!("{} {}", found.name, found.named_by.as_str())).collect()
}

#[test]
fn an_ims_member_requires_its_structures_only_without_a_cqssg_member() {
    assert_eq!(required(&[("DFSSQ000", DFSSQ)], None), ["MSGQ dfssq", "EMHQ dfssq"]);
    assert_eq!(required(&[("DFSSQ000", DFSSQ), ("CQSSG000", CQSSG)], None), ["EMHQ cqssg", "EMHQOFLW cqssg"]);
}

#[test]
fn a_group_requires_its_admin_structure_once() {
    assert_eq!(required(&[("DEFS", MQSC)], Some("QG2")), ["QG2@APP1 mqsc", "QG2@CSQ_ADMIN mqsc"]);
    assert_eq!(required(&[("DEFS", MQSC), ("ZPRM", ZPARM)], None), ["QG1@CSQ_ADMIN zparm", "QG1@APP1 mqsc"]);
}

#[test]
fn a_group_of_unknown_name_requires_nothing() {
    assert!(required(&[("DEFS", MQSC)], None).is_empty());
}
