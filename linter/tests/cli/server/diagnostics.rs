//! What is published, and when.

use serde_json::{Value, json};
use sysplex_lint::rules;

use super::editor::Editor;
use crate::support::*;

const NONE: [&str; 0] = [];

#[test]
fn an_unsaved_edit_to_a_policy_brings_and_clears_a_finding_in_a_closed_member() {
    let mut editor = Editor::with(&queue_site(60));
    editor.open_file("CFRMPOL1");
    editor.replace("CFRMPOL1", "NAME(EMHQ)", "NAME(EMHX)");
    assert_eq!(editor.codes("CQSSG000"), ["no-overflow-structure", "structure-not-in-cfrm"]);
    editor.replace("CFRMPOL1", "EMHX", "EMHQ");
    assert_eq!(editor.codes("CQSSG000"), ["no-overflow-structure"]);
}

#[test]
fn a_finding_has_its_severity_its_help_and_its_place_in_the_other_file() {
    let mut editor = Editor::with(&queue_site(80));
    let [diagnostic] = &editor.diagnostics("CFRMPOL1")[..] else { panic!("{:?}", editor.published) };
    assert_eq!((&diagnostic["code"], &diagnostic["severity"]), (&json!(THRESHOLD_RULE), &json!(2)));
    assert!(diagnostic["message"].as_str().unwrap().ends_with("\nhelp: set FULLTHRESHOLD(65) or lower"));
    assert_eq!(editor.describe(&diagnostic["relatedInformation"][0]["location"]), "CQSSG000:1:STRNAME=EMHQ");
}

#[test]
fn closing_a_document_goes_back_to_the_file() {
    let mut editor = Editor::with(&queue_site(80));
    editor.open("CFRMPOL1", &queue_site(60)[0].1);
    assert_eq!(editor.codes("CFRMPOL1"), NONE);
    editor.close("CFRMPOL1");
    assert_eq!(editor.codes("CFRMPOL1"), [THRESHOLD_RULE]);
}

#[test]
fn files_that_change_come_and_go_on_disk_are_followed() {
    let mut editor = Editor::with(&queue_site(80));
    editor.change_on_disk("CQSSG000", Some(&cqssg("EMHQ", "OBJAVGSZ=960, OVFLWMAX=90")));
    assert_eq!(editor.codes("CFRMPOL1"), NONE);
    editor.change_on_disk("new/CQSSG001", Some(&cqssg("EMHQ", "OBJAVGSZ=960")));
    assert_eq!(editor.codes("CFRMPOL1"), [THRESHOLD_RULE]);
    editor.change_on_disk("new", None);
    assert_eq!(editor.codes("CFRMPOL1"), NONE);
    assert_eq!(editor.others[0]["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
}

#[test]
fn for_an_editor_that_cannot_watch_the_disk_is_read_on_each_save() {
    let mut editor = Editor::start(Folder::with(&queue_site(80))).initialized(&json!({}));
    assert_eq!(editor.codes("CFRMPOL1"), [THRESHOLD_RULE]);
    editor.folder.write("CQSSG000", cqssg("EMHQ", "OBJAVGSZ=960, OVFLWMAX=90"));
    editor.notify("textDocument/didSave", &json!({"textDocument": {"uri": editor.uri("CFRMPOL1")}}));
    assert_eq!(editor.codes("CFRMPOL1"), NONE);
}

#[test]
fn the_config_is_followed_and_a_bad_one_leaves_the_last_in_use() {
    let mut editor = Editor::with(&queue_site(80));
    editor.change_on_disk("sysplex-lint.toml", Some(&format!("[rules]\n{THRESHOLD_RULE} = 'error'\n")));
    assert_eq!(editor.diagnostics("CFRMPOL1")[0]["severity"], 1);

    for _ in 0..2 {
        editor.change_on_disk("sysplex-lint.toml", Some("[rulez]\n"));
        assert_eq!(editor.diagnostics("CFRMPOL1")[0]["severity"], 1);
    }
    editor.open("new/CQSSG001", &cqssg("LOST", "OBJAVGSZ=960"));
    assert!(!editor.codes("new/CQSSG001").is_empty());
    let shown: Vec<&Value> = editor.others.iter().filter(|one| one["method"] == "window/showMessage").collect();
    assert!(shown.len() == 1 && shown[0]["params"]["message"].as_str().unwrap().contains("rulez"), "{shown:?}");

    editor.change_on_disk("sysplex-lint.toml", Some("exclude = ['CFRMPOL1']\n"));
    editor.open_file("CFRMPOL1");
    assert_eq!(editor.codes("CFRMPOL1"), NONE);
}

#[test]
fn a_workspace_folder_may_be_added_and_removed() {
    let (mut editor, other) = (Editor::empty(), Folder::with(&queue_site(80)));
    let (folder, policy) =
        (format!("file://{}", other.path("").display()), format!("file://{}", other.path("CFRMPOL1").display()));
    let folders = json!([{"uri": folder, "name": "other"}]);
    editor.notify("workspace/didChangeWorkspaceFolders", &json!({"event": {"added": folders, "removed": []}}));
    assert_eq!(editor.codes(&policy), [THRESHOLD_RULE]);
    editor.notify("workspace/didChangeWorkspaceFolders", &json!({"event": {"added": [], "removed": folders}}));
    assert_eq!(editor.codes(&policy), NONE);
}

#[cfg(unix)]
#[test]
fn a_workspace_behind_a_link_keeps_the_editors_spelling() {
    let folder = Folder::with(&[("real/CFRMPOL1", &queue_site(80)[0].1), ("real/CQSSG000", &queue_site(80)[1].1)]);
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    let mut editor = Editor::start(folder);
    editor.ask("initialize", &json!({"workspaceFolders": [{"uri": editor.uri("link"), "name": "link"}]}));
    assert_eq!(editor.codes("link/CFRMPOL1"), [THRESHOLD_RULE]);
    editor.open("link/CQSSG000", &cqssg("EMHQ", "OBJAVGSZ=960, OVFLWMAX=90"));
    assert_eq!(editor.codes("link/CFRMPOL1"), NONE);
}

#[test]
fn documents_without_a_file_are_linked_with_the_other_open_members() {
    let host_policy = "zowe-ds:/prod/SYS1.CNTL/POL%23%401.jcl?fetch=true";
    for (policy, member) in [(host_policy, "untitled:Untitled-1"), ("a/POL1", "zowe-ds:/prod/IMS.PROCLIB/CQSSG000")] {
        let mut editor = Editor::empty();
        editor.open(policy, &queue_site(80)[0].1);
        editor.open(member, &queue_site(80)[1].1);
        let diagnostics = editor.diagnostics(policy);
        assert_eq!(diagnostics[0]["relatedInformation"][0]["location"]["uri"], member, "{diagnostics:?}");
        editor.close(member);
        assert_eq!(editor.codes(policy), NONE);
    }
}

#[test]
fn the_hosts_copy_of_a_member_is_no_duplicate_of_the_repositorys() {
    let mut files = queue_site(60);
    files.push(("COUPLE00", "COUPLE SYSPLEX(PLEX1) CFRMPOL(POL1)\n".to_owned()));
    let mut editor = Editor::with(&files);
    editor.open("zowe-ds:/prod/SYS1.CNTL/CFRMPOL1", &queue_site(55)[0].1);
    assert_eq!(editor.codes("CFRMPOL1"), NONE);
    assert_eq!(editor.codes("zowe-ds:/prod/SYS1.CNTL/CFRMPOL1"), NONE);
    // As a file it would be one.
    editor.open("COPY", &queue_site(55)[0].1);
    assert_eq!([editor.codes("CFRMPOL1"), editor.codes("COPY")].concat(), ["policy-defined-twice"]);
}

#[test]
fn a_member_alone_is_not_told_that_its_comment_about_another_is_unused() {
    let mut editor = Editor::empty();
    let comment = format!(" /* sysplex-lint: ignore {THRESHOLD_RULE} test */\n");
    editor.open("untitled:1", &policy(&(comment + &queue_structure("EMHQ", 80))));
    assert_eq!(editor.codes("untitled:1"), NONE);
}

#[test]
fn columns_count_utf_16_units() {
    let mut editor = Editor::empty();
    editor.open("untitled:1", &policy(" /* é😀 */ STRUCTURE NAME(A) SIZE(64M) PREFLIST(CF01,CF02)\r\n"));
    editor.replace("untitled:1", "CF02)\r", "CF03)\r");
    let diagnostics = editor.diagnostics("untitled:1");
    let undefined = diagnostics.iter().find(|one| one["code"] == "undefined-cf").unwrap();
    assert_eq!(undefined["range"], json!({"start": {"line": 6, "character": 53}, "end": {"line": 6, "character": 57}}));
}

#[test]
fn documents_that_are_not_ours_get_nothing() {
    let mut editor = Editor::empty();
    let faulty = policy(" STRUCTURE NAME(A) SIZE(X)\n");
    for (name, text) in [
        ("notes.py", "def size(name):\n    return 64\n"),
        ("untitled:1", ""),
        ("zowe-jobs:/prod/JOB00042/SYSPRINT", &faulty),
        ("zowe-ds:/prod/SYS1.CNTL/POL1?conflict=true", &faulty),
        ("git:/POL1?ref=HEAD", &faulty),
    ] {
        editor.open(name, text);
        assert_eq!(editor.ask_at_offset("hover", name, 0), Value::Null);
        for method in ["completion", "definition", "references", "documentSymbol", "codeAction"] {
            assert_eq!(editor.ask_at_offset(method, name, 0), json!([]), "{method} of {name}");
        }
    }
    assert!(editor.published.is_empty(), "{:?}", editor.published);
}

#[test]
fn of_too_many_findings_the_errors_are_kept_and_the_rest_are_counted() {
    let warned: String = (0..1100).map(|number| structure(&format!("S{number}"), "").replace("64M", "96M")).collect();
    let mut editor = Editor::with(&[("POL1", policy(&(warned + &structure("LAST", "MINSIZE(X)"))))]);
    let diagnostics = editor.diagnostics("POL1");
    assert_eq!((diagnostics.len(), &diagnostics[0]["code"]), (1000, &json!("invalid-value")));
    assert!(diagnostics[999]["message"].as_str().unwrap().starts_with("102 more findings"));
}

/// Members that complete each other keep nothing from before an edit.
#[test]
fn after_each_edit_the_findings_are_those_of_check() {
    let job = "//DEFINE EXEC PGM=IXCMIAPU\n//SYSIN DD DSN=A.B(HEAD)\n//  DD DSN=A.B(TAIL)\n";
    let server = "//TS EXEC PGM=DFHXQMN\n//SYSIN DD DSN=A.B(POOL)\n";
    let files = [
        ("JOB", job.to_owned()),
        ("HEAD", policy(&structure("ISTGENERIC", ""))),
        ("TAIL", structure("EMHQ", "") + &structure("DFHXQLS_PAY1", "")),
        ("DFSSQ000", "CQSSSN=CQS1,MSGQ=EMHQ\n".to_owned()),
        ("DFSDF000", "<SECTION=SHARED_QUEUES>\nCQSSSN=CQS1,MSGQ=EMHQ,SQGROUP=GRP1\n".to_owned()),
        ("ATCSTR00", "SSCPID=1,NETID=NET,XCFGRPID=12\n".to_owned()),
        ("ATCSTR01", "SSCPID=2,NETID=NET,STRGR=ISTGENERIC\n".to_owned()),
        ("SERVER", server.to_owned()),
        ("POOL", "POOLNAME=PAY1\n".to_owned()),
    ];
    let mut editor = Editor::with(&files);
    for (name, old, new) in [
        ("TAIL", "CF02", "CF03"),
        ("HEAD", "NAME(CF02)", "NAME(CF03)"),
        ("JOB", "(TAIL)", "(GONE)"),
        ("JOB", "(GONE)", "(TAIL)"),
        ("DFSDF000", ",SQGROUP=GRP1", ""),
        ("ATCSTR00", ",XCFGRPID=12", ""),
        ("POOL", "PAY1", "PAY2"),
    ] {
        let before = as_published(&mut editor);
        editor.open_file(name);
        editor.replace(name, old, new);
        editor.folder.write(name, editor.text(name));
        let after = as_published(&mut editor);
        assert_eq!(after, as_checked(&editor.folder), "{name}: {new}");
        assert_ne!(after, before, "{name}: {new}");
    }
}

#[test]
fn each_rules_example_has_the_findings_of_check() {
    for rule in rules::all() {
        let mut editor = Editor::with(&example_files(rule.example.files));
        assert_eq!(as_published(&mut editor), as_checked(&editor.folder), "{}", rule.id);
    }
}

fn as_published(editor: &mut Editor) -> Vec<String> {
    editor.settle();
    let mut lines = Vec::new();
    for (uri, diagnostics) in &editor.published {
        for diagnostic in diagnostics {
            let (name, line) = (uri.strip_prefix(&editor.uri("")).unwrap(), &diagnostic["range"]["start"]["line"]);
            let message = diagnostic["message"].as_str().unwrap().lines().next().unwrap();
            lines.push(format!("{name}:{} {} {message}", line.as_u64().unwrap() + 1, diagnostic["code"]));
        }
    }
    lines.sort();
    lines
}

fn as_checked(folder: &Folder) -> Vec<String> {
    let mut lines = Vec::new();
    for finding in folder.findings(".") {
        let (name, message) = (finding["path"].as_str().unwrap(), finding["message"].as_str().unwrap());
        lines.push(format!("{name}:{} {} {message}", finding["line"], finding["rule"]));
    }
    lines.sort();
    lines
}
