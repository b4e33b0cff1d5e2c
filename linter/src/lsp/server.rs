//! The stages of a conversation with an editor, and which module answers which message.

use std::io::{self, Write};
use std::path::PathBuf;

use gen_lsp_types::{
    DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, ErrorCodes, LogMessageParams, MarkupKind, MessageType, ShowMessageParams,
    VersionedTextDocumentIdentifier,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::diagnostics::Published;
use super::documents::Change;
use super::outline::Layout;
use super::transport::{Incoming, Outgoing, Refusal};
use super::workspace::{Trouble, Workspace};
use super::{Ending, actions, completion, hover, navigation, outline};

pub(super) struct Server<'a> {
    editor: Outgoing<'a>,
    stage: Stage,
    has_exited: bool,
    /// The editor tells us of changes on disk. If not, the disk is read again whenever it opens or saves a file.
    editor_watches_files: bool,
    outline_layout: Layout,
    hover_markup: MarkupKind,
    workspace: Workspace,
    published: Published,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BeforeInitialize,
    Running,
    AfterShutdown,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DidChange {
    text_document: VersionedTextDocumentIdentifier,
    content_changes: Vec<Change>,
}

impl<'a> Server<'a> {
    pub(super) fn new(output: &'a mut dyn Write, config: Option<PathBuf>) -> Self {
        Self {
            editor: Outgoing(output),
            stage: Stage::BeforeInitialize,
            has_exited: false,
            editor_watches_files: false,
            outline_layout: Layout::Flat,
            hover_markup: MarkupKind::PlainText,
            workspace: Workspace::new(config),
            published: Published::default(),
        }
    }

    pub(super) fn has_exited(&self) -> bool {
        self.has_exited
    }

    pub(super) fn ending(&self) -> Ending {
        if self.stage == Stage::AfterShutdown { Ending::AfterShutdown } else { Ending::Abrupt }
    }

    /// Acts on one message. Only a failure to write is an error: all that is wrong with a message goes to the editor.
    pub(super) fn handle(&mut self, message: Incoming) -> io::Result<()> {
        match message {
            Incoming::Request { id, method, params } => {
                // An answer must be about the text as it is now.
                self.catch_up()?;
                let answer = self.answer(&method, params);
                self.editor.respond(&id, answer)
            }
            Incoming::Notification { method, .. } if method == "exit" => {
                self.has_exited = true;
                Ok(())
            }
            Incoming::Notification { .. } if self.stage != Stage::Running => Ok(()),
            Incoming::Notification { method, .. } if method == "initialized" => self.ask_to_watch_files(),
            Incoming::Notification { method, params } => match self.take_note(&method, params) {
                Ok(()) => Ok(()),
                Err(refusal) => self.log(format!("{method} was ignored: {}", refusal.message)),
            },
            Incoming::Response { error: None } => Ok(()),
            Incoming::Response { error: Some(error) } => {
                self.editor_watches_files = false;
                self.log(format!("the editor does not watch files: {error}"))
            }
            Incoming::Malformed { id, refusal } => self.editor.respond(&id, Err(refusal)),
        }
    }

    /// Checks what has changed since the last call, and publishes the findings.
    pub(super) fn catch_up(&mut self) -> io::Result<()> {
        if self.stage != Stage::Running {
            return Ok(());
        }
        let Some(refreshed) = self.workspace.refresh() else { return Ok(()) };
        for trouble in refreshed.troubles {
            match trouble {
                Trouble::BadConfig(message) => {
                    let params = ShowMessageParams { kind: MessageType::Error, message };
                    self.editor.notify("window/showMessage", &params)?;
                }
                Trouble::Unreadable(message) => self.log(message)?,
            }
        }
        for params in self.published.update(&self.workspace, &refreshed.edited) {
            self.editor.notify("textDocument/publishDiagnostics", &params)?;
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        match self.stage {
            Stage::BeforeInitialize if method == "initialize" => return Ok(self.initialize(&params)),
            Stage::BeforeInitialize => {
                return Err(Refusal::new(ErrorCodes::ServerNotInitialized, "initialize must come first"));
            }
            Stage::AfterShutdown => return Err(Refusal::new(ErrorCodes::InvalidRequest, "the server has shut down")),
            Stage::Running => {}
        }
        let workspace = &self.workspace;
        Ok(match method {
            "textDocument/codeAction" => json!(actions::answer(workspace, &typed(params)?)),
            "textDocument/completion" => json!(completion::answer(workspace, &typed(params)?)),
            "textDocument/definition" => json!(navigation::definitions(workspace, &typed(params)?)),
            "textDocument/documentSymbol" => json!(outline::answer(workspace, &typed(params)?, self.outline_layout)),
            "textDocument/hover" => json!(hover::answer(workspace, &typed(params)?, &self.hover_markup)),
            "textDocument/references" => json!(navigation::references(workspace, &typed(params)?)),
            "shutdown" => {
                self.stage = Stage::AfterShutdown;
                Value::Null
            }
            "initialize" => return Err(Refusal::new(ErrorCodes::InvalidRequest, "initialize may come only once")),
            _ => return Err(Refusal::new(ErrorCodes::MethodNotFound, format!("{method} is not supported"))),
        })
    }

    /// Picks the few things that we need from untyped JSON, so that an oddity elsewhere in it refuses no editor.
    fn initialize(&mut self, params: &Value) -> Value {
        let capabilities = &params["capabilities"];
        self.editor_watches_files = capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        if capabilities["textDocument"]["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true {
            self.outline_layout = Layout::Tree;
        }
        let hover_formats = capabilities["textDocument"]["hover"]["contentFormat"].as_array();
        if hover_formats.is_some_and(|formats| formats.contains(&json!("markdown"))) {
            self.hover_markup = MarkupKind::Markdown;
        }
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let mut uris: Vec<&str> = folders.filter_map(|folder| folder["uri"].as_str()).collect();
        if uris.is_empty() {
            uris.extend(params["rootUri"].as_str());
        }
        for uri in uris {
            self.workspace.add_folder(uri);
        }
        self.stage = Stage::Running;

        const INCREMENTAL: u32 = 2;
        json!({
            "serverInfo": {"name": "sysplex-lint", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {"openClose": true, "change": INCREMENTAL, "save": true},
                "codeActionProvider": {"codeActionKinds": ["quickfix", actions::FIX_ALL]},
                "completionProvider": {"triggerCharacters": ["(", "=", ","]},
                "definitionProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
                "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
            },
        })
    }

    fn ask_to_watch_files(&mut self) -> io::Result<()> {
        if !self.editor_watches_files {
            return Ok(());
        }
        // A member may have any name.
        let registration = json!({
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": {"watchers": [{"globPattern": "**/*"}]},
        });
        self.editor.request("client/registerCapability", &json!({"registrations": [registration]}))
    }

    fn take_note(&mut self, method: &str, params: Value) -> Result<(), Refusal> {
        match method {
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document } = typed(params)?;
                self.workspace.open(text_document);
                self.reload_unless_watched();
            }
            "textDocument/didChange" => {
                let DidChange { text_document, content_changes } = typed(params)?;
                let uri = &text_document.text_document_identifier.uri;
                self.workspace.change(uri, text_document.version, content_changes);
            }
            "textDocument/didSave" => {
                // A config above the workspace is one that no editor watches.
                if params["textDocument"]["uri"].as_str().is_some_and(|uri| self.workspace.is_config(uri)) {
                    self.workspace.reload();
                }
                self.reload_unless_watched();
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = typed(params)?;
                self.workspace.close(&text_document.uri);
            }
            "workspace/didChangeWatchedFiles" => {
                let DidChangeWatchedFilesParams { changes } = typed(params)?;
                for event in changes {
                    self.workspace.note_disk_change(&event);
                }
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = typed(params)?;
                for folder in event.removed {
                    self.workspace.remove_folder(&folder.uri.0);
                }
                for folder in event.added {
                    self.workspace.add_folder(&folder.uri.0);
                }
            }
            // The protocol lets a server ignore the others.
            _ => {}
        }
        Ok(())
    }

    fn reload_unless_watched(&mut self) {
        if !self.editor_watches_files {
            self.workspace.reload();
        }
    }

    fn log(&mut self, message: String) -> io::Result<()> {
        self.editor.notify("window/logMessage", &LogMessageParams { kind: MessageType::Warning, message })
    }
}

fn typed<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|error| Refusal::new(ErrorCodes::InvalidParams, error.to_string()))
}
