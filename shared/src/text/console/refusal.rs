//! Finds the message by which z/OS refused a command. It comes as an ordinary reply, not as an error.

use crate::text::excerpt;

/// Not authorised (the first two), a wrong system name, a wrong operand, and an unknown command.
const REFUSAL_IDS: [&str; 5] = ["IEE345I", "ICH408I", "IEE618I", "IEE535I", "IEE305I"];
const MAX_WORDS: usize = 16;

/// A message by which z/OS refused a command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The message's id, such as `IEE345I`.
    pub id: &'static str,
    /// Its first line from the id on, shortened and safe to print.
    pub text: String,
}

impl Refusal {
    /// Looks for a refusal anywhere in a reply. Of several, one that denies authority comes first.
    pub fn find(reply: &str) -> Option<Self> {
        for id in REFUSAL_IDS {
            let Some(start) = reply.find(id) else { continue };
            let line = reply[start..].split(['\r', '\n']).next().unwrap_or_default();
            let words: Vec<String> = line.split_whitespace().take(MAX_WORDS).map(excerpt).collect();
            return Some(Self { id, text: words.join(" ") });
        }
        None
    }
}
