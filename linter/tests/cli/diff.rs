//! `diff`.

use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::properties::seeded;
use crate::support::*;

fn changes(old: &str, new: &str) -> Vec<String> {
    let found = Folder::with(&[("old", old), ("new", new)]).run("diff old new --format json").json();
    let words = |change: &serde_json::Value| {
        ["effect", "object", "keyword", "old", "new"]
            .iter()
            .filter_map(|key| change[key].as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    found["changes"].as_array().unwrap().iter().map(words).collect()
}

const LIVE: &str = "IXC360I 01.02.03 DISPLAY XCF\nSTRNAME: A\n STATUS: ALLOCATED\n POLICY INFORMATION:\n  POLICY SIZE: 48 M\n  POLICY MINSIZE: 0 K\n  FULLTHRESHOLD: 70\n  REBUILD PERCENT: N/A\n \
    PENDING POLICY INFORMATION:\n  POLICY SIZE: 64 M\nSTRNAME: B\n STATUS: ALLOCATED\nEVENT MANAGEMENT: POLICY-BASED\n";

#[test]
fn each_change_has_its_effect_and_removals_come_first() {
    let old = policy(&[structure("A", "ALLOWAUTOALT(YES)"), structure("B", "")].concat());
    let new = named_policy(
        "POL2",
        &[
            structure("C", ""),
            structure("A", "ALLOWAUTOALT(YES) RECPRTY(1)").replace("32M", "48M").replace("CF01,CF02", "CF02,CF01"),
        ]
        .concat(),
    );
    assert_eq!(
        changes(&old, &new),
        [
            "removed B",
            "added C",
            "pending A INITSIZE 32M 48M",
            "pending A PREFLIST CF01,CF02 CF02,CF01",
            "immediate A RECPRTY 3 1"
        ]
    );
    let folder = Folder::with(&[("old", old.as_str()), ("new", &new), ("live", LIVE)]);
    insta::assert_snapshot!(
        folder.run("diff old new --observed live").stdout + &folder.run("diff old new --format markdown").stdout
    );
    folder.write("more", old + &structure("C", ""));
    assert_eq!(
        ["old old", "old more", "old more --fail-on removed", "more old --fail-on removed"]
            .map(|files| folder.run(&format!("diff {files}")).code),
        [0, 1, 0, 1]
    );
}

#[test]
fn a_live_side_counts_for_what_it_shows_with_its_pending_values() {
    assert_eq!(changes(LIVE, &policy(&structure("A", "RECPRTY(1)"))), ["removed B", "immediate A FULLTHRESHOLD 70 80"]);
}

#[test]
fn a_job_is_compared_as_z_os_would_store_it() {
    let (a, b) = (structure("A", ""), structure("B", ""));
    let whole = policy(&format!("{a}{b}"));
    assert_eq!(changes(&whole, &job(&policy(&format!("{a}/* NEW */\n{b}")))), ["removed B"]);
    assert!(changes(&whole, &format!("{}// DD *\n{b}", job(&policy(&a)))).is_empty());
    assert!(changes(&whole, &format!("{}// DD DSN=A.B(MORE)\n", job(&policy(&a)))).is_empty());
    for (new, cause) in [
        (job(&whole.replace("    PREF", "//* X\n    PREF")), "would store nothing"),
        (whole.replace("(64M)", "(64M"), "never closed"),
        (whole.clone() + &named_policy("TWO", ""), "--policy"),
    ] {
        Folder::with(&[("old", &whole), ("new", &new)]).run("diff old new").assert_refused(cause);
    }
}

/// Keywords, each with another spelling of the same meaning.
const SPELLINGS: [(&str, &str); 8] = [
    ("SIZE(1G)", "size( 1048576 )"),
    ("PREFLIST(CF01,CF02)", "PREFLIST(CF01, /* THEN */\n CF02)"),
    ("EXCLLIST(X,Y)", "EXCLLIST(Y X)"),
    ("DUPLEX(ALLOWED,ASYNC,SAMESITE)", "DUPLEX(ALLOWED,SAMESITE,ASYNC)"),
    ("", "INITSIZE(1024M)"),
    ("", "MINSIZE(0)"),
    ("", "FULLTHRESHOLD(080)"),
    ("", "ENCRYPT(NO)"),
];

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_policy_differs_in_nothing_from_its_respelling(structures in prop::collection::vec(subsequence(&SPELLINGS[1..], 0..7).prop_shuffle(), 1..5)) {
        let statement = |number: usize, keywords: Vec<&str>| format!(" STRUCTURE NAME(S{number})\n {}\n", keywords.join("\n "));
        let all = || structures.iter().map(|keywords| keywords.iter().chain(&SPELLINGS[..1])).enumerate();
        let old = policy(&all().map(|(number, keywords)| statement(number, keywords.map(|pair| pair.0).collect())).collect::<String>());
        let new = job(&policy(&all().rev().map(|(number, keywords)| statement(number, keywords.rev().map(|pair| pair.1).collect())).collect::<String>()));
        prop_assert!(changes(&old, &new.replace("TYPE(008561)", "TYPE(8561) CPCID(0)")).is_empty());
    }
}

#[test]
fn a_new_policy_that_z_os_would_reject_gets_a_warning() {
    let old = policy(&structure("APP", ""));
    let folder = Folder::with(&[("OLD", &old), ("NEW", &old.replace("CF01,CF02", "CF01,CF09"))]);
    let warnings = |arguments| folder.run(arguments).json()["warnings"].to_string();
    assert!(warnings("diff OLD NEW --format json").contains("CF09"));
    assert_eq!(warnings("diff NEW OLD --format json"), "[]");
}
