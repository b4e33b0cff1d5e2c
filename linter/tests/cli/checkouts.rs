//! `diff` of two folders.

use serde_json::Value;

use crate::support::*;

/// Two copies of an example site, as `old` and `new`.
fn checkouts(example: &str) -> Folder {
    let folder = Folder::empty();
    let root = repository().join("examples").join(example);
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let member = entry.path().strip_prefix(&root).unwrap().display();
        for side in ["old", "new"] {
            folder.write(&format!("{side}/{member}"), std::fs::read(entry.path()).unwrap());
        }
    }
    folder
}

/// Writes `to` in the new checkout: the old one's `from`, with some replacements.
fn copy_edited(folder: &Folder, from: &str, to: &str, replacements: &[(&str, &str)]) {
    let mut text = String::from_utf8(folder.read(&format!("old/{from}"))).unwrap();
    for (before, after) in replacements {
        assert!(text.contains(before), "{before}");
        text = text.replace(before, after);
    }
    folder.write(&format!("new/{to}"), text);
}

fn edit(folder: &Folder, member: &str, replacements: &[(&str, &str)]) {
    copy_edited(folder, member, member, replacements);
}

fn rows(answer: &Value, list: &str, fields: &[&str]) -> Vec<String> {
    answer[list].as_array().unwrap().iter().map(|row| joined_fields(row, fields)).collect()
}

fn compare(folder: &Folder) -> Value {
    folder.run("diff old new --format json").json()
}

const CHANGE: [&str; 5] = ["role", "policy", "effect", "object", "keyword"];
const PROD12: &str = "sysprog/cfrm/cntl/prod12.txt";
const PROD13: &str = "sysprog/cfrm/cntl/prod13.txt";

#[test]
fn equal_checkouts_do_not_differ_even_if_members_have_moved() {
    let folder = checkouts("tidy-site");
    std::fs::rename(folder.path("new/proclib"), folder.path("new/ims")).unwrap();
    std::fs::rename(folder.path("new/jcl/CFRMPOL1"), folder.path("new/jcl/POLICY")).unwrap();
    let done = folder.run("diff old new");
    assert_eq!((done.code, done.stdout.as_str()), (0, "Changes from old to new\n\nNo differences.\n"));
    assert_eq!(checkouts("downloaded-site").run("diff old new").code, 0);
}

#[test]
fn the_next_policy_is_compared_with_the_active_one() {
    let folder = checkouts("downloaded-site");
    copy_edited(&folder, PROD12, PROD13, &[("PROD12", "PROD13"), ("(QGP1ORDERS) SIZE(1G)", "(QGP1ORDERS) SIZE(2G)")]);
    let before_cfrmpol = compare(&folder);
    assert_eq!(rows(&before_cfrmpol, "changes", &CHANGE), ["PROD13 pending QGP1ORDERS SIZE"]);
    assert!(before_cfrmpol["warnings"].to_string().contains("makes PROD13 the active policy yet"));

    edit(&folder, "sys1/prod/parmlib/couple00.txt", &[("PROD12", "PROD13")]);
    std::fs::remove_file(folder.path("new/sysprog/cfrm/cntl/prod03.txt")).unwrap();
    let answer = compare(&folder);
    assert_eq!(rows(&answer, "changes", &CHANGE), ["active PROD13 pending QGP1ORDERS SIZE"]);
    let steps = &answer["policies"][0]["steps"];
    assert_eq!(steps["activate"][0]["commands"][0], "SETXCF START,POLICY,TYPE=CFRM,POLNAME=PROD13");
    assert_eq!(steps["back_out"][0]["commands"][0], "SETXCF START,POLICY,TYPE=CFRM,POLNAME=PROD12");
    assert_eq!(joined_fields(&answer, &["verdict"]), "no-risk-found");
}

#[test]
fn each_role_and_each_sysplex_is_compared_with_its_own() {
    let folder = checkouts("downloaded-site");
    for member in ["prod11", "proddr", "test07", "prod03"] {
        edit(&folder, &format!("sysprog/cfrm/cntl/{member}.txt"), &[("NAME(ISGLOCK)", "NAME(ISGLOCK) RECPRTY(1)\n")]);
    }
    let answer = compare(&folder);
    assert_eq!(rows(&answer, "changes", &["role", "policy"]), ["active TEST07", "backout PROD11", "dr PRODDR"]);
    assert_eq!(answer["other_members"][0], "sysprog/cfrm/cntl/prod03.txt");
    assert!(!answer["policies"][2]["steps"].to_string().contains("SETXCF"));
}

#[test]
fn a_recovery_policy_that_is_gone_counts_as_a_removal() {
    let folder = checkouts("downloaded-site");
    std::fs::remove_file(folder.path("new/sysprog/cfrm/cntl/proddr.txt")).unwrap();
    let done = folder.run("diff old new --fail-on removed");
    assert!(
        done.code == 1 && done.stdout.contains("The policy PRODDR (old/sysprog/cfrm/cntl/proddr.txt) is REMOVED"),
        "{}",
        done.stdout
    );
}

#[test]
fn each_change_to_another_member_says_what_it_needs() {
    let folder = checkouts("tidy-site");
    edit(
        &folder,
        "proclib/CQSSG000",
        &[
            ("OBJAVGSZ=960", "OBJAVGSZ=900"),
            ("OVFLWMAX=75", "OVFLWMAX=80"),
            ("OBJAVGSZ=1472", "OVFLWMAX=70,OBJAVGSZ=1472"),
        ],
    );
    edit(&folder, "proclib/CQSSL002", &[("SYSCHKPT=100000)\nS", "SYSCHKPT=50000)\nS")]);
    edit(&folder, "proclib/DFSSQ001", &[("CQS=CQS1", "CQS=CQSA")]);
    edit(&folder, "jcl/LOGRDEF", &[("(LOG_OPERLOG) LOGSNUM(1)", "(LOG_OPERLOG) LOGSNUM(2)")]);
    edit(
        &folder,
        "mq/CSQ4INYG",
        &[
            ("DSBUFS(200)", "DSBUFS(300)"),
            ("REPLY) QSGDISP(SHARED) CFSTRUCT(PAYMENTS)", "REPLY) QSGDISP(SHARED) CFSTRUCT(AUDIT)"),
        ],
    );
    edit(&folder, "mq/MQP1ZPRM", &[("MAXARCH=100", "MAXARCH=200")]);
    edit(&folder, "proclib/CQSIP001", &[("MADE-UP", "INVENTED")]);
    let done = folder.run("diff old new");
    assert_eq!(done.code, 1);
    insta::assert_snapshot!(done.stdout);
    assert_eq!(folder.run("diff old new --fail-on removed").code, 0);
}

#[test]
fn findings_are_brought_removed_or_listed_with_their_reasons() {
    let wide = |name: &str| structure(name, "").replace("64M", "96M");
    let old = policy(&[wide("FIXED"), wide("STAYS"), structure("NEW", ""), wide("COMMENT"), wide("CONFIG")].concat());
    let comment = " /* sysplex-lint: ignore size-over-twice-initsize: Grows at night */\n".to_owned();
    let new = policy(
        &[structure("FIXED", ""), wide("STAYS"), wide("NEW"), comment, wide("COMMENT"), wide("CONFIG")].concat(),
    );
    let config = "[[ignore]]\nrule = 'size-over-twice-initsize'\nobjects = ['CONFIG']\nreason = 'Agreed'\n".to_owned();
    let answer = compare(&Folder::with(&[("old/POL", old), ("new/POL", new), ("new/sysplex-lint.toml", config)]));
    let findings = &answer["findings"];
    assert_eq!(rows(findings, "brought", &["object"]), ["NEW"]);
    assert_eq!(rows(findings, "removed", &["object"]), ["FIXED"]);
    assert_eq!(
        rows(findings, "suppressed", &["object", "by", "reason"]),
        ["COMMENT a comment Grows at night", "CONFIG [[ignore]] Agreed"]
    );
    assert_eq!(answer["verdict"], "needs-review");
}

#[test]
fn a_change_that_costs_the_failover_is_not_ready() {
    let folder = checkouts("tidy-site");
    edit(&folder, "jcl/CFRMPOL1", &[("(QSG1AUDIT) SIZE(1G) INITSIZE(512M)", "(QSG1AUDIT) SIZE(12G) INITSIZE(11G)")]);
    let answer = compare(&folder);
    let policy = &answer["policies"][0];
    let initial = |when: &str| policy["cfs"][0][when]["initsize_bytes"].as_u64().unwrap();
    assert_eq!(initial("after") - initial("before"), (11 << 30) - (512 << 20));
    assert_eq!([&policy["failover"]["fits_before"], &policy["failover"]["fits"]], [true, false]);
    assert_eq!(answer["verdict"], "not-ready");
}

#[test]
fn folders_without_a_policy_are_compared_by_their_members() {
    let folder = Folder::with(&[
        ("old/SG", cqssg("Q", "OBJAVGSZ=448")),
        ("new/SG", cqssg("Q", "OBJAVGSZ=960")),
        ("none/README", String::new()),
    ]);
    assert_eq!(rows(&compare(&folder), "definitions", &["object", "keyword", "old", "new"]), ["Q OBJAVGSZ 448 960"]);
    folder.run("diff old none").assert_refused("none holds no CFRM policy");
}

#[test]
fn a_change_that_somebody_should_look_at_never_passes_in_silence() {
    for (member, edit_of_it, words) in [
        ("jcl/CFRMPOL1", ("REPORT(YES)", "DSN(SYS1.TEST.CFRM01)"), "stores a policy in another couple data set"),
        ("jcl/CFRMPOL1", ("0000000B4C58", "0000000B4C59"), "gives CFB1 other hardware"),
        ("jcl/CFRMFMT", ("NAME(STR) NUMBER(", "NAME(STR) NUMBER(1) /*"), "brings "),
        ("jcl/LOGRDEF", ("(LOG_OPERLOG) LOGSNUM(1)", "(LOG_OPERLOG) LOGSNUM(2)"), "can lose data"),
        ("mq/CSQ4INYG", ("QLOCAL(PAY.REPLY)", "QLOCAL(PAY.ANSWER)"), "removes definitions from mq/CSQ4INYG"),
    ] {
        let folder = checkouts("tidy-site");
        edit(&folder, member, &[edit_of_it]);
        let done = folder.run("diff old new --format json");
        assert!(
            done.code == 1 && done.json()["summary"].as_str().unwrap().contains(words),
            "{member}: {}",
            done.stdout
        );
    }
}

#[test]
fn what_is_not_compared_is_said_at_the_top() {
    let folder = checkouts("tidy-site");
    edit(&folder, "jcl/LOGRDEF", &[("STRUCTNAME(LOG_OPERLOG)", "STRUCTNAME(LOG_OPERLOG)\n HLQ(LOGS)")]);
    assert!(
        folder
            .run("diff old new")
            .stdout
            .contains("in what is compared.\n- Changed in what is not compared, so read their text: jcl/LOGRDEF.")
    );
    edit(&folder, "jcl/LOGRDEF", &[("STG_DUPLEX(YES)", "STG_DUPLEX(NO)")]);
    assert_eq!(rows(&compare(&folder), "definitions", &["keyword", "old", "new"]), ["STG_DUPLEX YES NO"; 3]);
    edit(&folder, "jcl/CFRMPOL1", &[("REPLACE(YES)", ""), ("FULLTHRESHOLD(65)", "FULLTHRESHOLD(60)")]);
    assert!(compare(&folder)["warnings"].to_string().contains("needs REPLACE(YES)"));
}
