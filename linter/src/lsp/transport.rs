//! JSON-RPC messages, each after a `Content-Length` header.
//!
//! The crate `lsp-server` does this too, but stops at the first malformed message and allocates any length that a
//! header states.

use std::io::{self, BufRead, Read, Write};

use gen_lsp_types::ErrorCodes;
use serde::Serialize;
use serde_json::{Value, json};

use crate::input::MAX_FILE_BYTES;

/// As much as the largest file that is read from disk.
const MAX_MESSAGE_BYTES: u64 = MAX_FILE_BYTES;

pub(super) enum Incoming {
    Request {
        id: Value,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// To a request of ours.
    Response {
        error: Option<Value>,
    },
    /// `id` is null if the message shows none.
    Malformed {
        id: Value,
        refusal: Refusal,
    },
}

/// Why a message was not acted on.
#[derive(Serialize)]
pub(super) struct Refusal {
    pub(super) code: ErrorCodes,
    pub(super) message: String,
}

impl Refusal {
    pub(super) fn new(code: ErrorCodes, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

/// The next message, or `None` at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    if length > MAX_MESSAGE_BYTES {
        // The search for the next header skips its body.
        let message = format!("the message is larger than the limit of {} MiB", MAX_MESSAGE_BYTES >> 20);
        let refusal = Refusal::new(ErrorCodes::InvalidRequest, message);
        return Ok(Some(Incoming::Malformed { id: Value::Null, refusal }));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(parse(&body)))
}

/// Reads past the next `Content-Length` and the empty line after it, and returns the length.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // The rest of a message whose length was wrong may stand before the header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return Ok(length);
        }
    }
}

fn parse(body: &[u8]) -> Incoming {
    let mut message = match serde_json::from_slice::<serde_json::Map<String, Value>>(body) {
        Ok(message) => message,
        Err(error) => {
            let code = if error.is_data() { ErrorCodes::InvalidRequest } else { ErrorCodes::ParseError };
            let refusal = Refusal::new(code, format!("the message is no JSON object: {error}"));
            return Incoming::Malformed { id: Value::Null, refusal };
        }
    };
    let params = message.remove("params").unwrap_or_default();
    match (message.remove("method"), message.remove("id")) {
        (Some(Value::String(method)), Some(id)) => Incoming::Request { id, method, params },
        (Some(Value::String(method)), None) => Incoming::Notification { method, params },
        (None, Some(_)) if message.contains_key("result") || message.contains_key("error") => {
            Incoming::Response { error: message.remove("error") }
        }
        (_, id) => {
            let refusal = Refusal::new(ErrorCodes::InvalidRequest, "the message names no method");
            Incoming::Malformed { id: id.unwrap_or_default(), refusal }
        }
    }
}

/// The stream to the editor.
pub(super) struct Outgoing<'a>(pub(super) &'a mut dyn Write);

impl Outgoing<'_> {
    pub(super) fn respond(&mut self, id: &Value, answer: Result<Value, Refusal>) -> io::Result<()> {
        match answer {
            Ok(result) => self.send(&json!({"jsonrpc": "2.0", "id": id, "result": result})),
            Err(refusal) => self.send(&json!({"jsonrpc": "2.0", "id": id, "error": refusal})),
        }
    }

    pub(super) fn notify(&mut self, method: &str, params: &impl Serialize) -> io::Result<()> {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": serde_json::to_value(params)?}))
    }

    /// We make each request only once, so its method can serve as its id.
    pub(super) fn request(&mut self, method: &str, params: &Value) -> io::Result<()> {
        self.send(&json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}))
    }

    fn send(&mut self, message: &Value) -> io::Result<()> {
        let body = message.to_string();
        write!(self.0, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.0.flush()
    }
}
