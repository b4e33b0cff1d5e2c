//! What a poll did, whether or not it succeeded.

use anyhow::{Context, Result};

use super::CommandOutcome;
use crate::transport::database::Statement;

/// Whether a poll keeps the text that it receives, which only `doctor` needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replies {
    Keep,
    Discard,
}

pub(crate) struct Trace {
    keeping: Replies,
    /// Their errors may still hold a secret.
    pub(super) commands: Vec<CommandOutcome>,
    pub(crate) replies: Vec<KeptReply>,
    /// The query that a database was sent.
    pub(crate) statement: Option<Statement>,
}

/// Text that `--capture` can replay.
pub(crate) struct KeptReply {
    /// Replies with the same ending are saved in one file.
    pub(crate) file_ending: &'static str,
    pub(crate) text: String,
}

impl Trace {
    pub(super) fn new(keeping: Replies) -> Self {
        Self { keeping, commands: Vec::new(), replies: Vec::new(), statement: None }
    }

    /// `text` is called only if replies are kept, since one may be megabytes long.
    pub(super) fn keep_reply(&mut self, file_ending: &'static str, text: impl FnOnce() -> String) {
        if self.keeping == Replies::Keep {
            self.replies.push(KeptReply { file_ending, text: text() });
        }
    }

    /// Records how a command went, and returns the outcome with the command's name on its error.
    pub(super) fn record<T>(&mut self, command: &str, outcome: Result<T>) -> Result<T> {
        let error = outcome.as_ref().err().map(|error| format!("{error:#}"));
        self.commands.push(CommandOutcome { command: command.to_owned(), error });
        outcome.with_context(|| command.to_owned())
    }
}
