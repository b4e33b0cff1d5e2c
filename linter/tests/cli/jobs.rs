//! Members inside JCL.

use crate::support::*;

const FAULT: &str = "undefined-excllist-structure";

/// A policy with one finding, of the rule [`FAULT`], on the line that has `GONE`.
fn faulty() -> String {
    policy(&structure("APP", "EXCLLIST(GONE)"))
}

fn without_job_card(job: &str) -> String {
    job.split_once('\n').unwrap().1.to_owned()
}

#[test]
fn every_way_of_giving_sysin_is_read_with_lines_from_the_top() {
    for (before, after) in [
        ("//SYSIN DD *\n", "/*\n//NEXT EXEC PGM=IEFBR14\n"),
        ("//SYSIN DD *\n", "//* THE END\n//\nleft-over notes\n"),
        ("//SYSIN DD DATA\n", "/*\n"),
        ("//SYSIN DD DATA,\n//   DLM='$$'\n/* A COMMENT */\n", "$$\n"),
        ("//SYSPRINT DD SYSOUT=*\n", ""),
    ] {
        // The data of an earlier step looks like JCL, but ends only at its own delimiter.
        let rexx_step = "//REXX EXEC PGM=IKJEFT01\n//IN DD DATA,DLM=##\n/* REXX */\n//X\n##\n";
        let text = format!("//J JOB\n{rexx_step}//S EXEC PGM=IXCM2APU\n{before}{}{after}", faulty());
        let findings = Folder::with(&[("JOB", &text)]).findings(".");
        assert_eq!(findings.len(), 1, "{text}{findings:?}");
        assert_eq!(findings[0]["line"], text.lines().position(|line| line.contains("GONE")).unwrap() + 1);
    }
}

#[test]
fn a_comment_in_column_one_is_one_finding_and_the_rest_is_read() {
    for comment in ["/* NEW */\n", "//* NEW\n//* STRUCTURE NAME(OLD)\n", "/* TWO\n   LINES */\n", "/*\n"] {
        let text = policy(&[structure("ONE", "EXCLLIST(TWO)"), comment.to_owned(), structure("TWO", "")].concat());
        assert_serious(&[("JOB", job(&text))], &["instream-data-cut-short"]);
    }
    assert_serious(&[("MEMBER", policy(&format!("/* FINE HERE */\n{}", structure("ONE", ""))))], &[]);
}

#[test]
fn symbols_are_replaced_only_where_the_dd_asks() {
    let text = job(&policy(&structure("APP", "MINSIZE(&MIN.M)")))
        .replace("//DEFINE ", "// EXPORT SYMLIST=*\n// SET MIN=48\n//DEFINE ");
    assert_serious(&[("JOB", &text)], &[]);
    assert_serious(&[("JOB", text.replace("DD *", "DD *,SYMBOLS=JCLONLY"))], &["minsize-above-initsize"]);
}

#[test]
fn an_external_sysin_is_found_among_the_files() {
    let reader = "// SET LIB=SYS1.POLICY\n//S EXEC PGM=IXCMIAPU\n//SYSIN DD DISP=SHR,DSN=&LIB(POL1)\n".to_owned();
    assert_serious(&[("jcl/POL1", &reader)], &["not-checked"]);
    assert_serious(&[("jcl/POL1", &reader), ("policy/pol1.txt", &faulty())], &[FAULT]);
    assert_serious(&[("jcl/RUN", reader), ("policy/POL1", " DATA TYPE(ARM)\n".to_owned())], &[]);
}

#[test]
fn a_concatenated_sysin_is_one_policy() {
    let head = job(&policy("")) + "//  DD DISP=SHR,DSN=SYS1.POLICY(STRS)\n";
    let member = cqssg("EMHQ", "OBJAVGSZ=960");
    assert_serious(
        &[("JOB", &head), ("STRS", &queue_structure("EMHQ", 60).replace("CF02", "CF09")), ("SG", &member)],
        &["undefined-cf"],
    );
    assert_serious(&[("JOB", &head), ("SG", &member)], &["not-checked"]);
}

#[test]
fn members_that_jobs_store_are_read() {
    let cfrm = &policy(&queue_structure("EMHQ", 80));
    let global = cqssg("EMHQ", "OBJAVGSZ=960");
    let copy = format!(
        "//C EXEC PGM=IEBGENER\n//SYSUT2 DD DSN=IMS.PROCLIB(CQSSG000)\n//SYSUT1 DD *\n{global}/*\n//SYSIN DD DUMMY\n"
    );
    assert_serious(&[("POL", cfrm), ("COPY", &copy)], &[THRESHOLD_RULE]);
    let members = format!("./ ADD NAME=CQSSG000\n{global}./ ADD NAME=OTHER\nA=B\n./ ADD NAME=POL\n{}", job(cfrm));
    let update = format!("//U EXEC PGM=IEBUPDTE\n//SYSIN DD DATA,DLM=@@\n{members}./ ENDUP\n@@\n");
    assert_serious(&[("UPDATE", update)], &[THRESHOLD_RULE]);
}

#[test]
fn the_ims_manuals_other_dialect_is_never_clean() {
    assert_serious(
        &[("JOB", "//S EXEC PGM=IXCL2FDA\n//SYSIN DD *\n DEFINE POLICY(P1)\n DEFINE STR(A)\n/*\n")],
        &["not-checked"],
    );
}

#[test]
fn statements_after_an_early_end_are_told_from_notes() {
    let after = |text: &str| [("JOB", job(&policy(&structure("ONE", ""))) + text)];
    let cut = "instream-data-cut-short";
    assert_serious(&after(" structure name(two) size(1m) preflist(cf01,cf02)\n"), &[cut, "lower-case"]);
    assert_serious(&after(" /* DB2 */ STRUCTURE NAME(TWO) SIZE(1M) PREFLIST(CF01,CF02)\n"), &[cut]);
    assert_serious(&after("CHANGE HISTORY\n2019 ADDED STRUCTURE(A)\nRC=0 EXPECTED\nsee ticket (12)\n"), &[]);
}

#[test]
fn steps_after_a_null_statement_never_run_but_the_next_job_does() {
    let (live, old) = (job(&policy(&structure("ONE", ""))), job(&faulty()));
    let parked = format!("{live}//\n{}", without_job_card(&old));
    assert_serious(&[("JOB", &parked)], &[]);
    assert_eq!(severities(&[("JOB", &parked)], "not-checked"), ["note"]);
    assert_serious(&[("JOB", format!("{live}//\n{old}"))], &[FAULT]);
}

#[test]
fn a_job_with_a_mistyped_first_card_or_a_form_feed_is_still_read() {
    assert_serious(&[("JOB", job(&faulty()).replace(" JOB ", " JBO "))], &[FAULT]);
    assert_serious(&[("JOB", format!("\x0C{}", job(&faulty())))], &[FAULT]);
}

#[test]
fn a_member_that_a_job_reads_is_never_skipped_without_a_word() {
    let reader = "//S EXEC PGM=IXCMIAPU\n//SYSIN DD DISP=SHR,DSN=SYS1.POLICY(POL1)\n".to_owned();
    assert_serious(&[("RUN", reader), ("POL1", format!(" POLICY FOR PLEX1\n{}", faulty()))], &["not-checked"]);
}

#[test]
fn logger_and_arm_input_is_known_without_its_data_statement() {
    let delete = " DELETE LOGSTREAM NAME(A.B)\n";
    let after_member = |data| format!("//S EXEC PGM=IXCMIAPU\n//SYSIN DD DSN=SYS1.POLICY(HEAD)\n// DD *\n{data}");
    assert_serious(&[("JOB", job(&format!(" DATA TYPE({{{{ type }}}})\n{delete}")))], &[]);
    assert_serious(&[("JOB", after_member(delete).as_str()), ("HEAD", " DATA TYPE(LOGR)\n")], &[]);
    let arm = after_member(" DEFINE POLICY NAME(ARM1)\n RESTART_GROUP(DB2) ELEMENT(DSN*)\n");
    assert_serious(&[("JOB", arm.as_str()), ("HEAD", " DATA TYPE(ARM)\n"), ("POL", &policy(""))], &[]);
}

#[test]
fn two_slashes_in_the_middle_of_a_policy_end_it_too() {
    for line in ["// DB2 STRUCTURES\n", "// STRUCTURE NAME(OLD) SIZE(1M)\n"] {
        let text = policy(&[structure("ONE", "EXCLLIST(TWO)"), line.to_owned(), structure("TWO", "")].concat());
        assert_serious(&[("JOB", job(&text))], &["instream-data-cut-short"]);
    }
    let parked = job(&policy(&format!("//\n{}", structure("OLD", ""))));
    assert_eq!(severities(&[("JOB", parked)], "not-checked"), ["note"]);
    assert_eq!(severities(&[("JOB", job(&faulty()).replace("//SYSIN", "//\n//SYSIN"))], "not-checked"), ["note"]);
}

#[test]
fn fixing_an_early_end_hides_no_statement() {
    let text = policy(&["/* DB2\n".to_owned(), structure("ONE", ""), " /* NEXT */\n".to_owned()].concat());
    let script = "//S EXEC PGM=CSQUTIL\n//CSQUCMD DD *\nDEF QL(A)\n/* NEW */ DEF QL(B)\nDEF QL(C)\n".to_owned();
    let folder = Folder::with(&[("JOB", &job(&text)), ("MQ", &script)]);
    folder.run("check --fix --unsafe-fixes");
    assert_eq!(folder.read("JOB"), job(&text).replace("/* DB2", " /* DB2 */").as_bytes());
    assert_eq!(folder.read("MQ"), script.as_bytes());
}

#[test]
fn logger_steps_of_one_job_build_on_each_other() {
    let step = |statements: &str| without_job_card(&job(&format!(" DATA TYPE(LOGR)\n{statements}")));
    let define = step(" DEFINE LOGSTREAM NAME(M) MODEL(YES) RETPD(9)\n DEFINE LOGSTREAM NAME(EMHQ.LOG) LIKE(M)\n");
    let update = step(" UPDATE LOGSTREAM NAME(EMHQ.LOG) RETPD(0)\n LIST LOGSTREAM NAME(*) LISTCAT\n");
    let member = cqssg("EMHQ", "OBJAVGSZ=960");
    assert_serious(&[("JOB", &define), ("SG", &member)], &["logstream-unsuitable"]);
    assert_serious(&[("JOB", &format!("{define}{update}")), ("SG", &member)], &[]);
    let name_last = step(" UPDATE LOGSTREAM RETPD(0) NAME(EMHQ.LOG)\n");
    assert_serious(&[("JOB", &format!("{define}{name_last}")), ("SG", &member)], &[]);
    for uncertain in
        [format!("// IF RC > 0 THEN\n{update}"), update.replace("APU", "APU,COND=(0,LE)"), format!("//B JOB\n{update}")]
    {
        assert_serious(&[("JOB", &format!("{define}{uncertain}")), ("SG", &member)], &["logstream-unsuitable"]);
    }
}
