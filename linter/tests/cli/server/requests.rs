//! Hover, definitions, references, completion and the outline.

use serde_json::{Value, json};

use super::editor::Editor;
use crate::support::*;

const MQSC: &str = "DEFINE CFSTRUCT(APP1) CFLEVEL(5) RECOVER(YES)\n\
    DEFINE QLOCAL(ORDERS) QSGDISP(SHARED) +\n  CFSTRUCT(APP1)\nBACKUP CFSTRUCT(APP1)\n";
const LOGR: &str = " DATA TYPE(LOGR)\n DEFINE STRUCTURE NAME(LOGS) LOGSNUM(1) MAXBUFSIZE(65272)\n \
    DEFINE LOGSTREAM NAME(EMHQ.LOG) STRUCTNAME(LOGS)\n";

/// A site with IMS, MQ and the Logger, all open, and another site that uses the same names.
fn site() -> Editor {
    let structures = [
        queue_structure("EMHQ", 60),
        structure("LOGS", "EXCLLIST(EMHQ)").replace("SIZE(64M)", "SIZE(60000)"),
        structure("QSG1APP1", ""),
    ];
    let files = [
        ("a/POL", policy(&structures.concat())),
        ("a/SG", cqssg("EMHQ", "OBJAVGSZ=1024")),
        ("a/SQ", "CQSSSN=CQS1,SQGROUP=GRP1,\nMSGQ=EMHQ\n".to_owned()),
        ("a/MQ", MQSC.to_owned()),
        ("a/ZPARM", "         CSQ6SYSP QSGDATA=(QSG1,DSG1,DB21)\n".to_owned()),
        ("a/IP", "SSN=CQS1,CQSGROUP=GRP1,\nIMSPLEX(NAME=PLEX1)\n".to_owned()),
        ("a/LOGR", LOGR.to_owned()),
        ("b/POL", policy(&(queue_structure("EMHQ", 60) + &structure("OTHER", "")))),
        ("b/SG", cqssg("EMHQ", "OBJAVGSZ=960")),
    ];
    let mut editor = Editor::with(&files);
    for (name, _) in files {
        editor.open_file(name);
    }
    editor
}

fn places(editor: &mut Editor, method: &str, name: &str, place: &str) -> Vec<String> {
    let locations = editor.ask_at(method, name, place);
    locations.as_array().unwrap().iter().map(|location| editor.describe(location)).collect()
}

#[test]
fn hovers_read_well() {
    let mut editor = site();
    let mut transcript = String::new();
    for (name, place) in [
        ("a/POL", "FULL|THRESHOLD"),
        ("a/POL", "SIZE(600|00)"),
        ("a/POL", "INITSIZE(3|2M)"),
        ("a/POL", "NAME(EM|HQ)"),
        ("a/POL", "PREFLIST(CF01,CF|02)"),
        ("a/POL", "REPL|ACE"),
        ("a/SG", "OBJAVGSZ=10|24"),
        ("a/SG", "STR|NAME"),
        ("a/MQ", "  CFSTRUCT(AP|P1)"),
        ("a/ZPARM", "QSG|DATA"),
    ] {
        let hover = editor.ask_at("hover", name, place);
        assert_eq!(hover["contents"]["kind"], "plaintext");
        transcript += &format!("--- {name}: {place}\n{}\n\n", hover["contents"]["value"].as_str().unwrap());
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn a_name_cannot_end_the_code_block_of_a_hover_in_markdown() {
    let capabilities = json!({"textDocument": {"hover": {"contentFormat": ["markdown"]}}});
    let mut editor = Editor::start(Folder::with(&[("```", policy(""))])).initialized(&capabilities);
    editor.open_file("```");
    let hover = editor.ask_at("hover", "```", "CF|01");
    assert!(hover["contents"]["value"].as_str().unwrap().starts_with("``````text\nCoupling facility"), "{hover}");
}

#[test]
fn a_keyword_in_a_comment_has_no_hover_and_no_completion() {
    let mut editor = site();
    editor.replace("a/POL", "EXCLLIST(EMHQ)", "/* EXCLLIST(EMHQ) */");
    assert_eq!(editor.ask_at("hover", "a/POL", "EXCL|LIST"), Value::Null);
    assert_eq!(editor.ask_at("completion", "a/POL", "EXCLLIST(|"), json!([]));
}

#[test]
fn a_name_leads_to_its_definition_in_its_own_site() {
    let mut editor = site();
    for (name, place, wanted) in [
        ("a/SG", "STRNAME=EM|HQ", &["a/POL:7:EMHQ"][..]),
        ("b/SG", "STRNAME=EMHQ|", &["b/POL:7:EMHQ"]),
        ("a/POL", "EXCLLIST(|EMHQ)", &["a/POL:7:EMHQ"]),
        ("a/POL", "PREFLIST(CF01,CF|02)", &["a/POL:5:CF02"]),
        ("a/MQ", "DEFINE CFSTRUCT(A|PP1)", &["a/POL:13:QSG1APP1"]),
        ("a/MQ", "  CFSTRUCT(A|PP1)", &["a/MQ:1:APP1", "a/POL:13:QSG1APP1"]),
        ("a/LOGR", "STRUCTNAME(L|OGS)", &["a/LOGR:2:LOGS", "a/POL:10:LOGS"]),
        ("a/SG", "OBJ|AVGSZ", &[]),
    ] {
        assert_eq!(places(&mut editor, "definition", name, place), wanted, "{place}");
    }
}

#[test]
fn references_are_found_across_members() {
    let mut editor = site();
    for (name, place, wanted) in [
        ("a/POL", "NAME(EM|HQ)", &["a/POL:11:EMHQ", "a/SG:1:EMHQ", "a/SQ:2:EMHQ"][..]),
        ("a/SQ", "MSGQ=E|MHQ", &["a/POL:11:EMHQ", "a/SG:1:EMHQ", "a/SQ:2:EMHQ"]),
        ("b/POL", "NAME(CF|01)", &["b/POL:9:CF01", "b/POL:12:CF01"]),
        ("a/POL", "NAME(QSG1|APP1)", &["a/MQ:1:APP1", "a/MQ:3:APP1", "a/MQ:4:APP1"]),
    ] {
        assert_eq!(places(&mut editor, "references", name, place), wanted, "{place}");
    }
}

#[test]
fn a_cf_is_found_in_another_member_of_its_policy() {
    let job = "//DEFINE EXEC PGM=IXCMIAPU\n//SYSIN DD DSN=A.CFS(HEAD)\n//  DD DSN=A.STRS(TAIL)\n".to_owned();
    let mut editor = Editor::with(&[("JOB", job), ("cfs/HEAD", policy("")), ("strs/TAIL", structure("A", ""))]);
    editor.open_file("strs/TAIL");
    assert_eq!(places(&mut editor, "definition", "strs/TAIL", "CF|01"), ["cfs/HEAD:3:CF01"]);
}

/// What is offered once `typed`, with `|` for the cursor, stands in place of `old`.
fn offers(name: &str, old: &str, typed: &str) -> Vec<String> {
    let mut editor = site();
    let cursor = editor.text(name).find(old).unwrap() + typed.find('|').unwrap();
    editor.replace(name, old, &typed.replace('|', ""));
    let items = editor.ask_at_offset("completion", name, cursor);
    items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn names_and_choices_are_offered_in_half_typed_values() {
    for (name, old, typed, wanted) in [
        ("a/POL", "PREFLIST(CF01,CF02)", "PREFLIST(CF01,|", &["CF01", "CF02"][..]),
        ("a/POL", "EXCLLIST(EMHQ)", "EXCLLIST(|)", &["EMHQ", "QSG1APP1"]),
        ("a/POL", "ALLOWAUTOALT(YES)", "ALLOWAUTOALT(|", &["YES", "NO"]),
        ("a/POL", "SIZE(64M)", "SIZE(|", &[]),
        ("a/POL", "PREFLIST(CF01,CF02)", "PREFLIST(CF01, /* far */ |)", &["CF01", "CF02"]),
        ("a/POL", "PREFLIST(CF01,CF02)", "/* one\n two | */", &[]),
        ("a/POL", " STRUCTURE NAME(LOGS)", " DEFINE |\n STRUCTURE NAME(LOGS)", &["POLICY"]),
        ("a/MQ", "RECOVER(YES)", "DESCR('some |')", &[]),
        ("a/MQ", "RECOVER(YES)\n", "RECOVER(YES)\nDEF|\n", &["DEFINE", "ALTER", "DELETE"]),
        ("a/MQ", "BACKUP CFSTRUCT(APP1)", "BACKUP CFSTRUCT(|)", &["APP1"]),
        ("b/SG", "STRNAME=EMHQ", "STRNAME=|", &["EMHQ", "OTHER"]),
        ("a/SG", "OBJAVGSZ=1024", "OVFLWSTR=L|", &["EMHQ", "LOGS", "QSG1APP1"]),
        ("a/SG", "LOGNAME=EMHQ.LOG", "LOGNAME=EMHQ.|", &["EMHQ.LOG"]),
        ("a/MQ", "  CFSTRUCT(APP1)", "  CFSTRUCT(|", &["APP1"]),
        ("a/LOGR", "STRUCTNAME(LOGS)", "STRUCTNAME(|", &["LOGS"]),
    ] {
        assert_eq!(offers(name, old, typed), wanted, "{typed}");
    }
}

#[test]
fn the_keywords_that_a_statement_lacks_are_offered() {
    for (name, old, typed, offered, left_out) in [
        ("a/POL", "FULLTHRESHOLD(60)", "FULL|", "FULLTHRESHOLD", "INITSIZE"),
        ("a/POL", "PARTITION(1A)", "PARTITION(1A) |", "SITE", "SIZE"),
        ("a/POL", " STRUCTURE NAME(LOGS)", " STR|\n STRUCTURE NAME(LOGS)", "STRUCTURE", "NAME"),
        ("a/SG", "OBJAVGSZ=1024", "OBJAVGSZ=1024, OV|", "OVFLWMAX", "OBJAVGSZ"),
        ("a/SG", "STRUCTURE(", "STRUCTURE(|\n", "OVFLWMAX", "LOGNAME"),
        ("a/SG", "1024)\n", "1024)\nR|", "RSRCSTRUCTURE", "OVFLWMAX"),
        ("a/SQ", "MSGQ=EMHQ\n", "MSGQ=EMHQ,\n|", "EMHQ", "MSGQ"),
        ("a/MQ", "RECOVER(YES)", "DESCR('/*') |", "OFFLOAD", "CFLEVEL"),
        ("a/MQ", "BACKUP", "DEFINE |\nBACKUP", "QLOCAL", "DEFPSIST"),
        ("a/IP", "PLEX1)\n", "PLEX1)\n|", "STRDEFL", "SSN"),
        ("a/MQ", "  CFSTRUCT(APP1)\n", "  CFSTRUCT(APP1) +\n  DEF|\n", "DEFPSIST", "NAME"),
    ] {
        let offers = offers(name, old, typed);
        assert!(
            offers.iter().any(|one| one == offered) && offers.iter().all(|one| one != left_out),
            "{typed}: {offers:?}"
        );
    }
}

#[test]
fn the_outline_has_a_policys_statements_below_it() {
    let mut editor = site();
    let outline = editor.ask_at_offset("documentSymbol", "b/POL", 0);
    let names = |symbols: &Value| -> Vec<String> {
        symbols.as_array().unwrap().iter().map(|symbol| joined_fields(symbol, &["detail", "name"])).collect()
    };
    assert_eq!(names(&outline), ["DATA", "DEFINE POLICY POL1"]);
    assert_eq!(names(&outline[1]["children"]), ["CF CF01", "CF CF02", "STRUCTURE EMHQ", "STRUCTURE OTHER"]);
    assert_eq!(outline[1]["range"]["end"]["line"], 11);
    assert_eq!(
        names(&editor.ask_at_offset("documentSymbol", "a/MQ", 0)),
        ["CFSTRUCT APP1", "QLOCAL ORDERS", "BACKUP CFSTRUCT APP1"]
    );
}

#[test]
fn an_editor_without_trees_gets_a_flat_outline() {
    let mut editor = Editor::start(Folder::with(&queue_site(60))).initialized(&json!({}));
    editor.open_file("CFRMPOL1");
    let outline = editor.ask_at_offset("documentSymbol", "CFRMPOL1", 0);
    assert_eq!(joined_fields(&outline[4], &["containerName", "name"]), "POL1 EMHQ");
    assert_eq!(outline[4]["location"]["range"]["start"]["line"], 6);
}
