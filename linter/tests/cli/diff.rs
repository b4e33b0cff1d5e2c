//! `diff`.

use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::generators::seeded;
use crate::support::*;

/// Each change from one text to the other, in a few words.
fn changes(old: &str, new: &str) -> Vec<String> {
    let answer = Folder::with(&[("old", old), ("new", new)]).run("diff old new --format json").json();
    let changes = answer["changes"].as_array().unwrap();
    changes.iter().map(|change| joined_fields(change, &["effect", "object", "keyword", "old", "new"])).collect()
}

/// A display in which A and B are allocated, and A has a change pending.
const LIVE: &str = "\
IXC360I 01.02.03 DISPLAY XCF
STRNAME: A
 STATUS: ALLOCATED
 POLICY INFORMATION:
  POLICY SIZE: 48 M
  POLICY MINSIZE: 0 K
  FULLTHRESHOLD: 70
  REBUILD PERCENT: N/A
 PENDING POLICY INFORMATION:
  POLICY SIZE: 64 M
STRNAME: B
 STATUS: ALLOCATED
EVENT MANAGEMENT: POLICY-BASED
";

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
}

#[test]
fn the_exit_code_follows_fail_on() {
    let old = policy(&structure("A", ""));
    let more = old.clone() + &structure("B", "");
    let folder = Folder::with(&[("old", old), ("more", more)]);
    for (arguments, code) in
        [("old old", 0), ("old more", 1), ("old more --fail-on removed", 0), ("more old --fail-on removed", 1)]
    {
        assert_eq!(folder.run(&format!("diff {arguments}")).code, code, "{arguments}");
    }
}

#[test]
fn a_live_side_counts_for_what_it_shows_with_its_pending_values() {
    assert_eq!(changes(LIVE, &policy(&structure("A", "RECPRTY(1)"))), ["removed B", "immediate A FULLTHRESHOLD 70 80"]);
}

#[test]
fn a_display_is_found_after_a_reply_of_another_kind() {
    let smf_table = "Date,Time,QMgr\n";
    let text = policy(&structure("A", ""));
    let joined = format!("{smf_table}{LIVE}");
    assert_eq!(changes(&joined, &text), changes(LIVE, &text));

    let folder = Folder::with(&[("POL", text.as_str()), ("joined", &joined), ("smf", smf_table)]);
    assert_eq!(folder.run("check POL --observed joined").code, 0);
    folder.run("check POL --observed smf").assert_refused("holds no reply");
    folder.run("diff smf POL").assert_refused("holds neither");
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

/// A keyword in two spellings of the same meaning. An empty one leaves it to its default.
#[derive(Clone, Copy, Debug)]
struct Spelling {
    usual: &'static str,
    other: &'static str,
}

const SIZE: Spelling = Spelling { usual: "SIZE(1G)", other: "size( 1048576 )" };
const OPTIONAL_KEYWORDS: [Spelling; 7] = [
    Spelling { usual: "PREFLIST(CF01,CF02)", other: "PREFLIST(CF01, /* THEN */\n CF02)" },
    Spelling { usual: "EXCLLIST(X,Y)", other: "EXCLLIST(Y X)" },
    Spelling { usual: "DUPLEX(ALLOWED,ASYNC,SAMESITE)", other: "DUPLEX(ALLOWED,SAMESITE,ASYNC)" },
    Spelling { usual: "", other: "INITSIZE(1024M)" },
    Spelling { usual: "", other: "MINSIZE(0)" },
    Spelling { usual: "", other: "FULLTHRESHOLD(080)" },
    Spelling { usual: "", other: "ENCRYPT(NO)" },
];

/// The optional keywords of one to four structures.
fn some_structures() -> impl Strategy<Value = Vec<Vec<Spelling>>> {
    prop::collection::vec(subsequence(&OPTIONAL_KEYWORDS[..], 0..7).prop_shuffle(), 1..5)
}

fn in_usual_spelling(structures: &[Vec<Spelling>]) -> String {
    let mut statements = String::new();
    for (number, keywords) in structures.iter().enumerate() {
        statements += &format!(" STRUCTURE NAME(S{number})\n");
        for keyword in keywords.iter().chain([&SIZE]) {
            statements += &format!(" {}\n", keyword.usual);
        }
    }
    policy(&statements)
}

/// The same policy inside a job, with every statement and keyword in the opposite order.
fn in_other_spelling(structures: &[Vec<Spelling>]) -> String {
    let mut statements = String::new();
    for (number, keywords) in structures.iter().enumerate().rev() {
        statements += &format!(" STRUCTURE NAME(S{number})\n");
        for keyword in keywords.iter().chain([&SIZE]).rev() {
            statements += &format!(" {}\n", keyword.other);
        }
    }
    job(&policy(&statements)).replace("TYPE(008561)", "TYPE(8561) CPCID(0)")
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_policy_differs_in_nothing_from_its_respelling(structures in some_structures()) {
        prop_assert!(changes(&in_usual_spelling(&structures), &in_other_spelling(&structures)).is_empty());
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

/// The commands after the start of the new policy, where a structure has these keywords and one value is changed.
fn activation(name: &str, keywords: &str, (from, to): (&str, &str), more_arguments: &str) -> Vec<String> {
    let old = policy(&structure(name, keywords));
    let simplex = "IXC360I\nSTRNAME: A\n STATUS: ALLOCATED\n ACTIVE STRUCTURE\n  CFNAME: CF01\n  ACTUAL SIZE: 50 M\n\
        EVENT MANAGEMENT: POLICY-BASED\n";
    let folder = Folder::with(&[("old", old.as_str()), ("new", &old.replace(from, to)), ("simplex", simplex)]);
    let text = folder.run(&format!("diff old new {more_arguments}")).stdout;
    let (activate, _) = text.split_once("To back out").unwrap();
    let commands = activate.lines().filter_map(|line| line.strip_prefix("  SETXCF ").or(line.strip_prefix("  D XCF,")));
    commands.skip(1).map(str::to_owned).collect()
}

const REALLOCATE: [&str; 2] = ["REALLOCATE,TEST", "START,REALLOCATE"];

#[test]
fn a_pending_change_is_reallocated_unless_the_policy_forbids_that() {
    let resize = ("64M", "60M");
    assert_eq!(activation("A", "", resize, ""), REALLOCATE);
    assert_eq!(activation("A", "DUPLEX(ENABLED)", resize, ""), REALLOCATE);

    let rebuild = "START,REBUILD,STRNAME=A";
    let by_hand = |duplex: &str, more| activation("A", &format!("ALLOWREALLOCATE(NO) {duplex}"), resize, more);
    assert_eq!(by_hand("", ""), [rebuild]);
    assert_eq!(by_hand("DUPLEX(ALLOWED)", "--observed simplex"), [rebuild]);
    for (duplex, more) in
        [("DUPLEX(ENABLED)", "--observed simplex"), ("DUPLEX(ALLOWED)", ""), ("DUPLEX({{ mode }})", "")]
    {
        assert_eq!(by_hand(duplex, more), ["STOP,REBUILD,DUPLEX,STRNAME=A,KEEP=OLD", rebuild], "{duplex}");
    }
}

#[test]
fn an_alter_is_enough_where_only_initsize_is_raised() {
    let raise = ("32M", "48M");
    assert_eq!(activation("A", "", raise, ""), ["START,ALTER,STRNAME=A,SIZE=49152"]);
    // It has 50M already, so an alter would shrink it.
    assert_eq!(activation("A", "", raise, "--observed simplex"), [""; 0]);
    for (name, keywords, change) in
        [("A", "", ("32M", "24M")), ("A", "MINSIZE(32M)", raise), ("ISGLOCK", "", raise), ("DB0_LOCK1", "", raise)]
    {
        assert_eq!(activation(name, keywords, change, ""), REALLOCATE, "{name} {keywords}");
    }
}

#[test]
fn a_removal_in_a_member_that_the_job_reads_is_found_or_the_comparison_fails() {
    let job = job(&policy(&structure("A", ""))) + "//         DD DISP=SHR,DSN=SYS1.POLICY(MORE)\n";
    let folder = Folder::with(&[
        ("old/JOB", job.clone()),
        ("old/policy/MORE", structure("B", "") + &structure("C", "")),
        ("new/JOB", job.clone()),
        ("new/policy/MORE", structure("B", "")),
        ("alone/JOB", job),
    ]);
    for sides in ["old/JOB new/JOB", "old new"] {
        let done = folder.run(&format!("diff {sides} --fail-on removed --format json"));
        assert_eq!(
            (done.code, joined_fields(&done.json()["changes"][0], &["effect", "object"])),
            (1, "removed C".into())
        );
    }
    for sides in ["old/JOB alone/JOB", "alone new"] {
        folder.run(&format!("diff {sides} --fail-on removed")).assert_refused("a removal may have been missed");
    }
    assert_eq!(folder.run("diff old alone --fail-on never").code, 0);
    folder.run("diff . new --policy POL1").assert_refused("has the policy twice");
}

#[test]
fn of_two_members_with_one_name_the_library_decides_or_the_comparison_fails() {
    let reading = |library: &str| job(&policy("")) + &format!("//         DD DISP=SHR,DSN={library}(STRS)\n");
    let folder = Folder::with(&[
        ("PROD.CFRM/STRS", structure("A", "") + &structure("B", "")),
        ("TEST.CFRM/STRS", structure("A", "")),
        ("JPROD", reading("PROD.CFRM")),
        ("JTEST", reading("TEST.CFRM")),
        ("JOTHER", reading("OTHER.CFRM")),
    ]);
    let done = folder.run("diff JPROD JTEST --format json");
    assert_eq!(joined_fields(&done.json()["changes"][0], &["effect", "object"]), "removed B");
    folder.run("diff JPROD JOTHER").assert_refused("a removal may have been missed");
}

#[test]
fn what_stands_behind_a_dummy_is_not_stored_and_an_include_is_not_followed() {
    let first = job(&policy(&structure("A", "")));
    let more = format!("//         DD *\n{}/*\n", structure("B", ""));
    let folder = Folder::with(&[
        ("WHOLE", format!("{first}{more}")),
        ("DUMMY", format!("{first}//         DD DUMMY\n{more}")),
        ("INCLUDES", format!("{first}//         INCLUDE MEMBER=MORE\n")),
    ]);
    for (new, warning) in [("DUMMY", "stops reading"), ("INCLUDES", "INCLUDE is not followed")] {
        let report = folder.run(&format!("diff WHOLE {new} --format json")).json();
        assert_eq!(joined_fields(&report["changes"][0], &["effect", "object"]), "removed B");
        assert!(report["warnings"].to_string().contains(warning), "{report}");
    }
}

#[test]
fn a_finding_alone_is_no_difference_between_two_files() {
    let text = policy(&structure("A", "").replace("64M", "96M"));
    let live = "IXC360I\nSTRNAME: A\n STATUS: ALLOCATED\n POLICY INFORMATION:\n  POLICY SIZE: 96 M\nEVENT MANAGEMENT: POLICY-BASED\n";
    let folder = Folder::with(&[("live", live), ("POL", &text), ("MOVED", &text.replace("(CFRM)", "(CFRM) DSN(A.B)"))]);
    let drift = folder.run("diff live POL");
    assert!(drift.code == 0 && drift.stdout.ends_with("No differences.\n"), "{}", drift.stdout);
    assert_eq!(folder.run("diff POL MOVED").code, 0);
    assert_eq!(folder.run("diff POL MOVED --fail-on risk").code, 1);
}
