//! The replies that the linter has a use for in a saved file, a "capture".

use sysplex_model::capture::{ConsoleReplies, ReadOptions, ReplyKind, recognise, recognise_by_head, unwrap_reply};
use sysplex_model::ims::Replies;
use sysplex_model::review::History;
use sysplex_model::text::Text;
use sysplex_model::xcf::Displays;

/// The replies in one file. Either part may be empty.
pub struct Capture {
    /// To `D XCF` and `D CF`.
    pub(crate) displays: Displays,
    /// To IMS's `/CQQUERY`.
    pub(crate) queries: Replies,
    /// The peaks of all of them, where those two have only the newest.
    pub(crate) history: History,
}

impl Capture {
    pub(crate) const KINDS: [ReplyKind; 2] = [ReplyKind::Xcf, ReplyKind::Cqs];

    /// Reads console text, or the JSON in which a tool has wrapped it.
    pub fn read(text: &Text) -> Self {
        let unwrapped = unwrap_reply(text.as_str());
        let text = unwrapped.as_deref().unwrap_or(text.as_str());
        let mut kinds = reply_kinds(text);
        kinds.retain(|kind| Self::KINDS.contains(kind));
        Self::of(ConsoleReplies::read(text, &Self::options(&kinds)))
    }

    pub(crate) fn options(kinds: &[ReplyKind]) -> ReadOptions {
        let mut options = ReadOptions::new(kinds);
        options.keeps_history = true;
        options
    }

    pub(crate) fn of(replies: ConsoleReplies) -> Self {
        Self { displays: replies.xcf, queries: replies.cqs, history: replies.history }
    }

    /// Whether it shows anything of a structure, a CF or the active policy.
    pub(crate) fn has_figures(&self) -> bool {
        !self.displays.is_empty() || !self.queries.usage.is_empty() || !self.history.is_empty()
    }

    /// Whether it has a reply to `D XCF,STR`, even one that is cut short.
    pub(crate) fn has_structure_display(&self) -> bool {
        self.displays.complete.is_some()
    }
}

/// The kinds of reply in a text. The user has said that the file is a capture, so its name does not count.
fn reply_kinds(mut text: &str) -> Vec<ReplyKind> {
    // The header of a CSV file would settle the kind, but with `cat captures/*` other replies may follow the table.
    while recognise_by_head("", text).is_some()
        && let Some((_, rest)) = text.split_once('\n')
    {
        text = rest;
    }
    recognise("", text)
}
