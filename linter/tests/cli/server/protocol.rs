//! The server's start and end, and what must not end it.

use serde_json::{Value, json};
use sysplex_lint::rules;

use super::editor::Editor;
use crate::support::*;

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let mut editor = Editor::start(Folder::empty());
    assert_eq!(editor.request("shutdown", &Value::Null)["error"]["code"], -32002);
    let mut editor = editor.initialized(&Value::Null);
    assert_eq!(editor.ask("shutdown", &Value::Null), Value::Null);
    assert_eq!(editor.request("textDocument/hover", &Value::Null)["error"]["code"], -32600);
    editor.notify("exit", &Value::Null);
    assert_eq!(editor.exit_code(), Some(0));
}

#[test]
fn the_end_of_the_input_without_shutdown_gives_exit_code_1() {
    assert_eq!(Editor::empty().exit_code(), Some(1));
}

#[test]
fn a_malformed_message_is_answered_and_the_next_is_read() {
    let mut editor = Editor::with(&queue_site(80));
    editor.settle();
    for (bytes, code) in [
        (&b"Content-Length: 5\r\n\r\n{\"id\""[..], -32700),
        (b"Content-Length: 2\r\n\r\n\xFF\xFE", -32700),
        (b"Content-Length: 2\r\n\r\n[]", -32600),
        (b"Content-Length: 12\r\n\r\n{\"method\":1}", -32600),
        (b"Content-Length: 3\r\n\r\n{\"the length\": \"is wrong\"}", -32700),
        (b"Content-Length: 18446744073709551615\r\n\r\n{}", -32600),
        (b"no header\r\nContent-Length: x\r\n\r\nContent-Length: 0\r\n\r\n", -32700),
    ] {
        editor.send_bytes(bytes);
        editor.settle();
        assert_eq!(editor.others.pop().unwrap()["error"]["code"], code, "{}", bytes.escape_ascii());
    }
    assert_eq!(editor.request("textDocument/hover", &json!({"position": -1}))["error"]["code"], -32602);
    editor.notify("textDocument/didOpen", &json!({"textDocument": 3}));
    assert_eq!(editor.codes("CFRMPOL1"), [THRESHOLD_RULE]);
    assert_eq!(editor.others.pop().unwrap()["method"], "window/logMessage");
}

#[test]
fn a_change_outside_the_text_counts_as_one_at_its_end() {
    let mut editor = Editor::empty();
    editor.open("untitled:1", &policy(""));
    let range = json!({"start": {"line": 900, "character": 9}, "end": {"line": 800, "character": 0}});
    let document = json!({"uri": "untitled:1", "version": 2});
    let change = json!({"range": range, "text": structure("A", "MINSIZE(X)")});
    editor.notify("textDocument/didChange", &json!({"textDocument": document, "contentChanges": [change]}));
    assert_eq!(editor.codes("untitled:1"), ["invalid-value"]);

    // One whose range is malformed does not pass for a new whole text.
    let change = json!({"range": {"start": {"line": -1}}, "text": "x"});
    editor.notify("textDocument/didChange", &json!({"textDocument": document, "contentChanges": [change]}));
    assert_eq!(editor.codes("untitled:1"), ["invalid-value"]);
}

/// Each file of each rule's example is cut short at some places, and has every request made at the cut.
#[test]
fn half_typed_text_is_answered_and_its_outline_is_one_that_editors_accept() {
    let mut editor = Editor::empty();
    let mut files: Vec<(&str, &str)> =
        rules::all().flat_map(|rule| rule.example.files).map(|file| (file.name, file.text)).collect();
    files.sort_unstable();
    files.dedup();
    for (index, (name, text)) in files.into_iter().enumerate() {
        let uri = format!("zowe-ds:/prod/A.B/{name}");
        for cut in (index % 61..text.len()).step_by(61) {
            editor.open(&uri, &format!("{}é😀{}", &text[..cut], if cut % 2 == 0 { &text[cut..] } else { "" }));
            for method in ["hover", "completion", "definition", "references", "codeAction"] {
                editor.ask_at_offset(method, &uri, cut);
            }
            assert_well_formed(&editor.ask_at_offset("documentSymbol", &uri, 0));
        }
        editor.close(&uri);
    }
}

/// VS Code drops the whole outline if a symbol has no name, or a selection that is outside its range.
fn assert_well_formed(symbols: &Value) {
    let place = |position: &Value| (position["line"].as_u64(), position["character"].as_u64());
    for symbol in symbols.as_array().into_iter().flatten() {
        let (range, selection) = (&symbol["range"], &symbol["selectionRange"]);
        let places = [&range["start"], &selection["start"], &selection["end"], &range["end"]].map(place);
        assert!(places.is_sorted() && !symbol["name"].as_str().unwrap().trim().is_empty(), "{symbol}");
        assert_well_formed(&symbol["children"]);
    }
}
