//! Code actions.

use serde_json::{Value, json};
use sysplex_lint::rules;

use super::editor::Editor;
use crate::support::*;

fn titles(actions: &Value) -> Vec<&str> {
    actions.as_array().unwrap().iter().map(|action| action["title"].as_str().unwrap()).collect()
}

#[test]
fn an_unsafe_fix_says_so_and_keeps_the_sequence_number_in_its_columns() {
    let numbered = |text: &str| text.lines().map(|line| format!("{line:72}00010000\n")).collect::<String>();
    let mut editor = Editor::with(&queue_site(100));
    editor.open("CFRMPOL1", &numbered(&queue_site(100)[0].1));
    let actions = editor.ask_at("codeAction", "CFRMPOL1", "FULLTHRESHOLD(1|00)");
    let ignore = format!("Ignore {THRESHOLD_RULE} here, with a reason");
    assert_eq!(titles(&actions), ["Unsafe fix (changes the meaning): set FULLTHRESHOLD(65) or lower", &ignore]);
    assert_eq!(actions[0]["isPreferred"], false);

    editor.apply(&actions[0]);
    assert_eq!(editor.text("CFRMPOL1"), numbered(&queue_site(65)[0].1));
    assert_eq!(editor.codes("CFRMPOL1"), [""; 0]);
}

#[test]
fn a_safe_fix_is_preferred_and_fix_all_makes_only_those() {
    let mut editor = Editor::with(&queue_site(80));
    editor.open("CFRMPOL1", &queue_site(80)[0].1.replace("INITSIZE", "initsize").replace("PLANT", "plant"));
    let actions = editor.ask_at("codeAction", "CFRMPOL1", "init|size");
    assert!(titles(&actions)[0].starts_with("Fix: ") && actions[0]["isPreferred"] == true, "{actions}");

    let start = json!({"line": 0, "character": 0});
    let params = json!({
        "textDocument": {"uri": editor.uri("CFRMPOL1")},
        "range": {"start": start, "end": start},
        "context": {"diagnostics": [], "only": ["source.fixAll"]},
    });
    let actions = editor.ask("textDocument/codeAction", &params);
    editor.apply(&actions[0]);
    assert_eq!(editor.text("CFRMPOL1"), queue_site(80)[0].1);
}

#[test]
fn the_comment_leaves_room_for_a_reason_and_has_the_files_line_ends() {
    let mut editor = Editor::with(&queue_site(80));
    editor.open("CFRMPOL1", &job(&queue_site(80)[0].1).replace('\n', "\r\n"));
    let actions = editor.ask_at("codeAction", "CFRMPOL1", "FULL|THRESHOLD");
    editor.apply(&actions[1]);
    let comment = format!("\r\n /* sysplex-lint: ignore {THRESHOLD_RULE} REASON\r\n  */\r\n STRUCTURE NAME(EMHQ)");
    assert!(editor.text("CFRMPOL1").contains(&comment), "{}", editor.text("CFRMPOL1"));
}

#[test]
fn no_comment_is_offered_where_it_would_break_another_or_miss_its_statement() {
    for before in [" /* one\n two */", " STRUCTURE NAME(B) SIZE(64M) PREFLIST(CF01,CF02)"] {
        let mut editor = Editor::empty();
        editor.open("untitled:1", &policy(&format!("{before} STRUCTURE NAME(A)\n SIZE(64M) PREFLIST(CF01,CF03)\n")));
        assert_eq!(editor.codes("untitled:1"), ["undefined-cf"]);
        assert_eq!(editor.ask_at("codeAction", "untitled:1", "CF|03"), json!([]), "{before}");
    }
}

#[test]
fn the_comment_about_a_member_on_the_host_goes_into_that_member() {
    let mut editor = Editor::with(&queue_site(80)[..1]);
    editor.open_file("CFRMPOL1");
    editor.open("zowe-ds:/prod/IMS.PROCLIB/CQSSG000", &queue_site(80)[1].1);
    let actions = editor.ask_at("codeAction", "CFRMPOL1", "FULL|THRESHOLD");
    assert_eq!(titles(&actions)[1], format!("Ignore {THRESHOLD_RULE} in CQSSG000, with a reason"));
    editor.apply(&actions[1]);
    assert_eq!(editor.codes("CFRMPOL1"), [""; 0]);
}

#[test]
fn the_comment_accepts_the_finding_of_each_rules_example_and_brings_no_other() {
    let mut without_action = Vec::new();
    for rule in rules::all() {
        let files = example_files(rule.example.files);
        let mut editor = Editor::with(&files);
        let before: Vec<Vec<String>> = files.iter().map(|(name, _)| editor.codes(name)).collect();
        // The others need a capture.
        let Some(at) = before.iter().position(|codes| codes.iter().any(|code| code == rule.id)) else { continue };
        let name = files[at].0;
        editor.open_file(name);
        let diagnostic = editor.diagnostics(name).into_iter().find(|one| one["code"] == rule.id).unwrap();
        let params = json!({
            "textDocument": {"uri": editor.uri(name)},
            "range": diagnostic["range"],
            "context": {"diagnostics": [diagnostic]},
        });
        let actions = editor.ask("textDocument/codeAction", &params);
        let Some(ignore) = titles(&actions).iter().position(|title| title.starts_with(&format!("Ignore {} ", rule.id)))
        else {
            without_action.push(rule.id);
            continue;
        };
        editor.apply(&actions[ignore]);
        for ((name, _), mut codes) in files.iter().zip(before) {
            codes.retain(|code| code != rule.id);
            assert_eq!(editor.codes(name), codes, "{}: {}", rule.id, actions[ignore]["edit"]);
        }
    }
    assert_eq!(without_action, ["unused-suppression"]);
}
