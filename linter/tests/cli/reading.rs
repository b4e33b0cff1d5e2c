//! One mistake gives one finding, and what is not ours gives none.

use serde_json::json;

use crate::support::*;

#[test]
fn one_mistake_in_a_policy_gives_one_finding_and_hides_nothing() {
    let text = policy(
        &[queue_structure("EMHQ", 60), structure("LAST", "DUPLEX(ALLOWED,SYNCONLY,ANYSITE) EXCLLIST(LAST)")].concat(),
    );
    for (right, wrong, rule) in [
        ("FULLTHRESHOLD(60)", "FULTHRESHOLD(60)", "unknown-keyword"),
        ("FULLTHRESHOLD(60)", "FULLTHRESHOLD=60", "syntax"),
        ("FULLTHRESHOLD(60)", "FULLTHRESHOLD(60", "syntax"),
        ("FULLTHRESHOLD(60)", "FULLTHRESHOLD(60))", "syntax"),
        ("FULLTHRESHOLD(60)", "FULLTHRESHOLD()", "invalid-value"),
        ("FULLTHRESHOLD(60)", "FULLTHRESHOLD(160)", "invalid-value"),
        (" SIZE(64M)", " SZIE(64M)", "unknown-keyword"),
        (" SIZE(64M)", " SIZE(99999999999999999999T)", "invalid-value"),
        ("STRUCTURE NAME(EMHQ)", "STRUCTUR NAME(EMHQ)", "unknown-keyword"),
        ("STRUCTURE NAME(EMHQ)", "DEFINE STRUCTURE NAME(EMHQ)", "unknown-keyword"),
        ("STRUCTURE NAME(EMHQ)", "NAME(EMHQ)", "syntax"),
        ("NAME(EMHQ)", "NAME(EMHQ", "syntax"),
        ("NAME(CF01)", "NAM(CF01)", "unknown-keyword"),
        ("(CF01,CF02)", "(CF01,CF02", "syntax"),
        ("(CF01,CF02)", "(CF01,CF01)", "duplicate-name"),
        (" STRUCTURE NAME(EMHQ)", "* THE EMHQ (FAST PATH)\n STRUCTURE NAME(EMHQ)", "syntax"),
        (" PARTITION(1A)", "", "missing-keyword"),
    ] {
        let mut wanted = ["excludes-itself", rule];
        wanted.sort_unstable();
        assert_serious(&[("POL", text.replacen(right, wrong, 1)), ("SG", cqssg("EMHQ", "OBJAVGSZ=960"))], &wanted);
    }
}

#[test]
fn one_mistake_in_a_cqs_member_gives_one_finding() {
    let text = [cqssg("EMHQ", "OBJAVGSZ=960"), cqssg("MSGQ", "OBJAVGSZ=1K OVFLWMAX=70%")].concat();
    let cfrm = policy(&[queue_structure("EMHQ", 60), queue_structure("MSGQ", 60)].concat());
    for (right, wrong, wanted) in [
        ("STRUCTURE(", "STRUCTURE =(", &[][..]),
        ("OBJAVGSZ=960", "OBJAVGSZ(960)", &[]),
        ("SRDSDSN2=", "SRDSDSN2", &["syntax"]),
        ("SRDSDSN2=", "SRDSDSN2 ", &["syntax"]),
        ("960)", "960", &["syntax"]),
        ("EMHQ.LOG,", "EMHQ.LOG)", &["syntax"]),
        ("OBJAVGSZ=960", "OBJAVGSZ=", &["invalid-value"]),
        ("OBJAVGSZ", "OBJAVSZ", &["unknown-keyword"]),
        ("STRUCTURE(", "STRUCTUR(", &["unknown-keyword"]),
        ("LOGNAME=EMHQ.LOG,", "", &["missing-keyword"]),
        ("LOGNAME=EMHQ.LOG,", "RECOVERABLE=NO,", &[]),
        ("STRNAME=EMHQ", "strname=emhq", &["lower-case"]),
    ] {
        assert_serious(&[("POL", &cfrm), ("SG", &text.replacen(right, wrong, 1))], wanted);
    }
}

#[test]
fn a_recalled_limit_is_only_a_warning() {
    assert_eq!(severities(&[("POL", policy(&structure("A", "FULLTHRESHOLD(101)")))], "invalid-value"), ["warning"]);
    assert_eq!(severities(&[("POL", policy(&structure("A", "RECPRTY(5)")))], "invalid-value"), ["error"]);
}

#[test]
fn column_72_is_an_error_only_where_that_is_documented() {
    let local = format!("STRUCTURE(STRNAME=EMHQ,{:>60}\n", "CHKPTDSN=IMS.CHKPT)");
    assert_eq!(severities(&[("SL", local)], "text-past-column-72"), ["error"]);
    assert_eq!(
        severities(&[("SG", cqssg("EMHQ", &format!("{:>76}", "OBJAVGSZ=960")))], "text-past-column-72"),
        ["warning"]
    );
    assert_serious(&[("SG", cqssg("EMHQ", &format!("OBJAVGSZ=960 /* {} */\n", "LONG ".repeat(20))))], &[]);
}

#[test]
fn placeholders_silence_the_rules_that_need_them_and_give_one_note() {
    for placeholder in ["{{ emhq.threshold | default(80) }}", "${instance-FULL}", "++FULL++", "<FULL>", "&FULL."] {
        let template = policy(&queue_structure("EMHQ", 80))
            .replace("(80)", &format!("({placeholder})"))
            .replace("NAME(CF02)", &format!("NAME(CF{placeholder})"));
        let files = [("POL", template), ("SG", cqssg("EMHQ", "OBJAVGSZ=960"))];
        assert_serious(&files, &[]);
        assert_eq!(severities(&files, "not-checked"), ["note"], "{placeholder}");
    }
    let branches = format!("{{% if big %}}\n{0}{{% else %}}\n{0}{{% endif %}}\n", structure("APP", ""));
    assert_serious(&[("POL", policy(&branches))], &[]);
}

#[test]
fn look_alikes_are_passed_over() {
    let quoted = structure("APP", "INITSIZE(1G)");
    let files = [
        ("ARM", job(" DATA TYPE(ARM)\n DEFINE POLICY NAME(ARM1) REPLACE(YES)\n RESTART_GROUP(DEFAULT)\n")),
        ("SFM", " DATA TYPE(SFM)\n DEFINE POLICY NAME(SFM1)\n SYSTEM NAME(*) WEIGHT(5)\n".to_owned()),
        ("ATCCON00", "APPLS,CDRMS\n".to_owned()),
        ("commands.txt", "$T CKPTDEF,CKPT1=(STRNAME=JESCK1)\n".to_owned()),
        ("couple.md", "# Signalling\n\nOur member is as shown below.\n\nCOUPLE SYSPLEX(P)\n".to_owned()),
        ("parse.py", "import re\nCKPTDEF = 'x'\nSSCPID=1\nPOOLNAME=2\n".to_owned()),
        ("COUPLE01", "DATA TYPE(CFRM)\n  PCOUPLE(A.C) ACOUPLE(A.D)\n".to_owned()),
        ("DFSPB001", "SHAREDQ=001,\nCMDMCS=R,\nAPPLID1=IMS1\n".to_owned()),
        ("CSLOI001", "ARMRST=Y\nIMSPLEX(NAME=PLEX1)\nOMNAME=OM1\n".to_owned()),
        ("notes.md", format!("# Sizes\n\n```\n{quoted}```\n")),
        ("mail.txt", format!("Here is what we have in test:\n\n{quoted}")),
        ("make.py", format!("POLICY = '''\n{quoted}'''\n")),
        ("main.c", "// STRUCTURE NAME(X) SIZE(1)\nint main(void) { return 0; }\n".to_owned()),
        ("empty", String::new()),
    ];
    let folder = Folder::with(&files);
    folder.run("check").assert_refused("nothing to check");
    assert_eq!(folder.serious("COUPLE01 notes.md"), ["not-checked", "not-checked"]);
}

/// What IXCMIAPU prints for a policy of one structure. The listing itself claims that there are `stated`.
fn listing(stated: usize) -> String {
    let header = |part| {
        format!("1ADMINISTRATIVE DATA UTILITY:  {part}  DATA TYPE = CFRM   PAGE 1\n+___________________________\n")
    };
    let stored = policy(&format!("{}{}", header("REPORT"), queue_structure("EMHQ", 80)));
    let stored = stored
        .replace(" DATA TYPE(CFRM)\n", "")
        .replace(" REPLACE(YES)", &format!("\n   /* {stated} Structures defined in this policy */"));
    format!(
        "{}      1  DEFINE POLICY NAME(POL1)\n{} /* ITEM NAME(CF) NUMBER(8) */\n{stored}",
        header("INPUT"),
        header("REPORT")
    )
}

#[test]
fn a_listing_stands_in_for_its_policy() {
    assert_serious(&[("SYSPRINT", listing(1)), ("SG", cqssg("EMHQ", "OBJAVGSZ=960"))], &[THRESHOLD_RULE]);
    assert_serious(
        &[("SYSPRINT", listing(2)), ("SG", cqssg("EMHQ", "OBJAVGSZ=960 OVFLWSTR=CUTOFF"))],
        &[THRESHOLD_RULE, "not-checked"],
    );
}

#[test]
fn show_gives_effective_values() {
    let folder = Folder::with(&[("POL", policy(&structure("APP", "ALLOWAUTOALT(YES) RECPRTY({{ p }})")))]);
    let shown = folder.run("show POL --format json").json();
    let keywords = shown["statements"][3]["keywords"].as_array().unwrap();
    let entry = |keyword: &str| keywords.iter().find(|entry| entry["keyword"] == keyword);
    assert_eq!(entry("MINSIZE"), Some(&json!({"keyword": "MINSIZE", "value": "24M", "origin": "default"})));
    assert_eq!(entry("RECPRTY"), Some(&json!({"keyword": "RECPRTY", "value": null, "origin": "unknown"})));
    assert_eq!(entry("EXCLLIST"), None);

    let text = folder.run("show POL").stdout;
    assert!(text.lines().any(|line| line.split_whitespace().eq(["FULLTHRESHOLD", "80", "default"])), "{text}");
}

#[test]
fn a_change_flag_past_column_72_is_no_statement_text() {
    let flagged = |text: &str, flag| text.lines().map(|line| format!("{line:72}{flag}\n")).collect::<String>();
    for flag in ["@01A", "SYSPROG", "CFRMPO01"] {
        let files: Vec<_> = queue_site(60).into_iter().map(|(name, text)| (name, flagged(&text, flag))).collect();
        assert_serious(&files, &[]);
    }
    let open_ends = policy(&structure("APP", "").replace(",CF02", ",\nCF02"));
    assert_serious(&[("POL", flagged(&open_ends, "@01A"))], &[]);
    assert_serious(&[("S", flagged(&format!("{:71}+\nQSGDISP(QMGR)", "DEF QL(A)"), "@01A"))], &[]);
    assert_serious(&[("S", flagged("DEF QL(A) QSGDISP(QMGR)", "REPLACE"))], &["text-past-column-72"]);
}

#[test]
fn records_of_more_than_80_bytes_have_no_column_72() {
    let line = format!("{:120}00000010\n", format!("STRUCTURE(STRNAME=MSGQ,{:>60})", "CHKPTDSN=A.B"));
    assert_serious(&[("CQSSL000", &line)], &[]);
    assert_serious(&[("CQSSL000", line + "* A CARD\n")], &["text-past-column-72"]);
}

#[test]
fn a_no_break_space_is_named_and_fixed() {
    let clean = policy(&structure("APP", ""));
    let folder = Folder::with(&[("POL", clean.replace(") SIZE", ")\u{A0}SIZE"))]);
    assert_eq!(folder.serious("."), ["syntax"]);
    assert!(folder.run("check").stdout.contains("no-break space"));
    folder.run("check --fix");
    assert_eq!(folder.read("POL"), clean.as_bytes());
}

#[test]
fn an_unclosed_comment_is_not_called_a_placeholder() {
    assert!(severities(&[("POL", policy(" /* OPEN\n"))], "not-checked").is_empty());
}

#[test]
fn a_named_file_for_another_couple_data_set_is_only_a_note() {
    let format = |data_type: &str| {
        let statements =
            format!(" DEFINEDS SYSPLEX(P) DSN(SYS1.CDS)\n DATA TYPE({data_type})\n ITEM NAME(POLICY) NUMBER(5)\n");
        job(&statements).replace("IXCMIAPU", "IXCL1DSU")
    };
    let sfm = " DATA TYPE(SFM)\n DEFINE POLICY NAME(SFM1)\n SYSTEM NAME(*) ISOLATETIME(0)\n";
    for text in [sfm.to_owned(), job(sfm), job(" DATA TYPE(ARM) REPORT(YES)\n"), format("SFM"), format("WLM")] {
        let done = Folder::with(&[("M", &text)]).run("check M");
        assert!(done.code == 0 && done.stdout.starts_with("note[not-checked]"), "{text}{}", done.stdout);
    }
    assert_eq!(Folder::with(&[("M", format("CFMR"))]).serious("M"), ["not-checked"]);
}

#[test]
fn a_group_that_fits_both_cqs_members_goes_by_the_members_name() {
    for (name, kind) in [("cqssl001.txt", "cqssl"), ("CQSSG001", "cqssg")] {
        let report = Folder::with(&[(name, "STRUCTURE(STRNAME=EMHQ)\n")]).run("check --format json").json();
        assert_eq!(report["files"][0]["kinds"][0], kind);
    }
}

#[test]
fn a_member_past_a_limit_is_refused_by_that_limit_and_blank_lines_do_not_count() {
    let with = |line: &str, times: usize| policy(&(line.repeat(times) + &structure("A", "EXCLLIST(A)")));
    assert_serious(&[("POL", with("\n", 1_100_000))], &["excludes-itself"]);
    let long_line = format!(" {}\n", "(".repeat(1000));
    for (text, limit) in [(with(" X\n", 1_000_000), "1000000 lines"), (with(&long_line, 4000), "4000000 words")] {
        let folder = Folder::with(&[("POL", text)]);
        let findings = folder.findings(".");
        assert!(findings.len() == 1 && findings[0]["message"].to_string().contains(limit), "{limit}");
    }
}
