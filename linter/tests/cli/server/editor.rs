//! Plays an editor. It needs no timer, since the server publishes what is due before it answers a request.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, command};

pub(super) struct Editor {
    pub(super) folder: Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    texts: BTreeMap<String, String>,
    version: i32,
    /// The last that were published for each URI.
    pub(super) published: BTreeMap<String, Vec<Value>>,
    /// The server's other notifications and requests, and its answers to what had no id.
    pub(super) others: Vec<Value>,
}

impl Editor {
    /// With a folder of these files as its workspace, and able to watch them.
    pub(super) fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let capabilities = json!({
            "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}},
            "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}},
        });
        Self::start(Folder::with(files)).initialized(&capabilities)
    }

    pub(super) fn empty() -> Self {
        Self::with::<&str>(&[])
    }

    pub(super) fn start(folder: Folder) -> Self {
        let mut command = command(&folder.path(""), "server --stdio");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self {
            folder,
            server,
            output,
            texts: BTreeMap::new(),
            version: 0,
            published: BTreeMap::new(),
            others: Vec::new(),
        }
    }

    pub(super) fn initialized(mut self, capabilities: &Value) -> Self {
        self.ask("initialize", &json!({"rootUri": self.uri(""), "capabilities": capabilities}));
        self.notify("initialized", &json!({}));
        self
    }

    /// A name with a scheme is a URI already.
    pub(super) fn uri(&self, name: &str) -> String {
        if name.contains(':') { name.to_owned() } else { format!("file://{}", self.folder.path(name).display()) }
    }

    pub(super) fn text(&self, name: &str) -> &str {
        &self.texts[&self.uri(name)]
    }

    pub(super) fn open_file(&mut self, name: &str) {
        self.open(name, &String::from_utf8(self.folder.read(name)).unwrap());
    }

    pub(super) fn open(&mut self, name: &str, text: &str) {
        self.texts.insert(self.uri(name), text.to_owned());
        let document = json!({"uri": self.uri(name), "languageId": "", "version": self.version, "text": text});
        self.notify("textDocument/didOpen", &json!({"textDocument": document}));
    }

    pub(super) fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", &json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// Types `new` over the first `old`.
    pub(super) fn replace(&mut self, name: &str, old: &str, new: &str) {
        let (text, start) = (self.text(name), self.text(name).find(old).unwrap());
        let range = json!({"start": position(text, start), "end": position(text, start + old.len())});
        self.change(name, text.replacen(old, new, 1), &json!({"range": range, "text": new}));
    }

    pub(super) fn set_text(&mut self, name: &str, text: &str) {
        self.change(name, text.to_owned(), &json!({"text": text}));
    }

    fn change(&mut self, name: &str, text: String, change: &Value) {
        self.texts.insert(self.uri(name), text);
        self.version += 1;
        let document = json!({"uri": self.uri(name), "version": self.version});
        self.notify("textDocument/didChange", &json!({"textDocument": document, "contentChanges": [change]}));
    }

    /// Makes the edits of a code action.
    pub(super) fn apply(&mut self, action: &Value) {
        for (uri, edits) in action["edit"]["changes"].as_object().unwrap() {
            let mut text = self.text(uri).to_owned();
            for edit in edits.as_array().unwrap().iter().rev() {
                let range = offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
                text.replace_range(range, edit["newText"].as_str().unwrap());
            }
            self.set_text(uri, &text);
        }
    }

    /// Writes a file, or deletes it for `None`, and tells the server as a watcher would.
    pub(super) fn change_on_disk(&mut self, name: &str, content: Option<&str>) {
        let path = self.folder.path(name);
        let kind = match content {
            Some(content) => {
                let kind = if path.exists() { 2 } else { 1 };
                self.folder.write(name, content);
                kind
            }
            None => {
                std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path)).unwrap();
                3
            }
        };
        self.notify("workspace/didChangeWatchedFiles", &json!({"changes": [{"uri": self.uri(name), "type": kind}]}));
    }

    pub(super) fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.settle();
        self.published.get(&self.uri(name)).cloned().unwrap_or_default()
    }

    pub(super) fn codes(&mut self, name: &str) -> Vec<String> {
        self.diagnostics(name).iter().map(|diagnostic| diagnostic["code"].as_str().unwrap().to_owned()).collect()
    }

    /// Returns once the server has dealt with all that was sent.
    pub(super) fn settle(&mut self) {
        assert_eq!(self.request("$/nothing", &Value::Null)["error"]["code"], -32601);
    }

    /// `place` is some text of the document, with `|` for the cursor.
    pub(super) fn ask_at(&mut self, method: &str, name: &str, place: &str) -> Value {
        let start = self.text(name).find(&place.replace('|', "")).unwrap_or_else(|| panic!("no {place} in {name}"));
        self.ask_at_offset(method, name, start + place.find('|').unwrap())
    }

    pub(super) fn ask_at_offset(&mut self, method: &str, name: &str, offset: usize) -> Value {
        let at = position(self.text(name), offset);
        let params = json!({
            "textDocument": {"uri": self.uri(name)},
            "position": at,
            "range": {"start": at, "end": at},
            "context": {"includeDeclaration": false, "triggerKind": 1, "diagnostics": []},
        });
        self.ask(&format!("textDocument/{method}"), &params)
    }

    /// `name:line:text` for a location. The text is what its range covers.
    pub(super) fn describe(&self, location: &Value) -> String {
        let uri = location["uri"].as_str().unwrap();
        let name = uri.strip_prefix(&self.uri("")).unwrap_or(uri);
        let text = self.texts.get(uri).cloned().unwrap_or_else(|| String::from_utf8(self.folder.read(name)).unwrap());
        let (start, end) = (&location["range"]["start"], &location["range"]["end"]);
        format!("{name}:{}:{}", start["line"].as_u64().unwrap() + 1, &text[offset(&text, start)..offset(&text, end)])
    }

    pub(super) fn ask(&mut self, method: &str, params: &Value) -> Value {
        let response = self.request(method, params);
        response.get("result").unwrap_or_else(|| panic!("{method}: {response}")).clone()
    }

    pub(super) fn request(&mut self, method: &str, params: &Value) -> Value {
        self.send(&json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}).to_string());
        loop {
            let message = self.receive();
            if message["id"] == 7 {
                return message;
            } else if message["method"] == "textDocument/publishDiagnostics" {
                let (uri, diagnostics) = (&message["params"]["uri"], &message["params"]["diagnostics"]);
                self.published.insert(uri.as_str().unwrap().to_owned(), diagnostics.as_array().unwrap().clone());
            } else {
                self.others.push(message);
            }
        }
    }

    pub(super) fn notify(&mut self, method: &str, params: &Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    pub(super) fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub(super) fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert!(self.output.read_line(&mut header).unwrap() > 0, "the server has ended");
        }
        let mut body = vec![0; header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    /// Closes the server's input, and waits for its end.
    pub(super) fn exit_code(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, position: &Value) -> usize {
    let start: usize = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<u16> = text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}
