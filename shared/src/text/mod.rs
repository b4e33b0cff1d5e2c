//! From bytes to text: encodings, cards, JCL, placeholders and console logs.

pub(crate) mod cards;
pub(crate) mod console;
mod decode;
pub(crate) mod early_end;
mod ebcdic;
mod edit;
mod encoding;
pub(crate) mod jcl;
pub(crate) mod placeholder;
mod span;

pub use console::{Refusal, Unread};
pub use decode::{NotText, Position, Text};
pub use edit::Edit;
pub use span::{FileId, Span};

/// Shortens input for quoting in a message, and shows control characters as escapes.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    let mut shown = String::new();
    for (index, character) in text.trim().chars().enumerate() {
        if index == MOST_CHARACTERS {
            shown.push_str("...");
            break;
        } else if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Matches a name against a pattern in which a final `*` stands for any ending, as z/OS and MQ commands do.
pub fn matches_generic(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |stem| name.starts_with(stem))
}

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_ascii_uppercase();
    let tolerance = (word.len() / 4).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_uppercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance && *distance < word.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
