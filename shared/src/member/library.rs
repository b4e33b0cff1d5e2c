//! Several members in one text, as two z/OS utilities have them.
//!
//! For IEBUPDTE, each member follows a card like `./ ADD NAME=POL1`. IEBPTPCH writes `MEMBER NAME  POL1` instead.

use crate::text::cards::Card;

const PUNCHED_HEADER: &str = "MEMBER NAME  ";

pub(super) struct StoredMember<'c, 'a> {
    pub(super) name: Option<&'a str>,
    pub(super) cards: &'c [Card<'a>],
}

pub(super) fn is_library(cards: &[Card<'_>]) -> bool {
    is_punched(cards) || cards.iter().find(|card| !card.text.is_empty()).is_some_and(|first| is_function(first))
}

/// Whether it is IEBUPDTE's `./`, an optional label, and a function. A shell script's `./configure` is not.
fn is_function(card: &Card<'_>) -> bool {
    let Some(control) = control_text(card) else { return false };
    control.starts_with(' ') || control.split_whitespace().nth(1).is_some_and(|word| matches!(word, "ADD" | "REPL"))
}

pub(super) fn is_punched(cards: &[Card<'_>]) -> bool {
    cards.first().is_some_and(|first| first.text.starts_with(PUNCHED_HEADER))
}

/// Whether it is IEBPTPCH's output with a control character before each line. Some transfers drop that.
pub(super) fn has_control_column(text: &str) -> bool {
    text.get(1..).is_some_and(|rest| rest.starts_with(PUNCHED_HEADER))
}

/// Text that is not a library is one member, with no name.
pub(super) fn split_members<'c, 'a>(cards: &'c [Card<'a>]) -> Vec<StoredMember<'c, 'a>> {
    if is_punched(cards) { split_at_headers(cards) } else { split_at_functions(cards) }
}

fn split_at_headers<'c, 'a>(cards: &'c [Card<'a>]) -> Vec<StoredMember<'c, 'a>> {
    let mut members = Vec::new();
    for chunk in cards.chunk_by(|_, next| !next.text.starts_with(PUNCHED_HEADER)) {
        if let Some((header, cards)) = chunk.split_first() {
            members.push(StoredMember { name: header.text.split_whitespace().nth(2), cards });
        }
    }
    members
}

fn split_at_functions<'c, 'a>(cards: &'c [Card<'a>]) -> Vec<StoredMember<'c, 'a>> {
    let mut members = Vec::new();
    let mut name = None;
    let mut is_whole_member = true;
    // A chunk is one control card, or all of the cards between two.
    for chunk in cards.chunk_by(|card, next| control_text(card).is_none() && control_text(next).is_none()) {
        let Some(control) = chunk.first().and_then(control_text) else {
            if is_whole_member {
                members.push(StoredMember { name, cards: chunk });
            }
            continue;
        };
        let mut words = control.split([' ', ',']);
        if let Some(function) = words.clone().find(|word| ["ADD", "REPL", "CHANGE", "ENDUP"].contains(word)) {
            // CHANGE holds only the lines that change.
            is_whole_member = matches!(function, "ADD" | "REPL");
            name = words.find_map(|word| word.strip_prefix("NAME="));
        }
    }
    members
}

/// What follows the `./` of a control card.
fn control_text<'a>(card: &Card<'a>) -> Option<&'a str> {
    card.text.strip_prefix("./")
}

/// The member of `LIB(MEMBER)`, the last part of a path, or else the whole name.
pub(crate) fn member_name(data_set: &str) -> &str {
    data_set.trim_end_matches(')').rsplit(['(', '/']).next().unwrap_or(data_set)
}

/// What follows the last `/` of a path.
pub(crate) fn file_name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The member name that a file stands for: `POL1` for `jcl/pol1.txt` and for `SYS1.PARMLIB(POL1)`.
pub(crate) fn member_name_of(path: &str) -> String {
    let file_name = file_name_of(path);
    let name = file_name.split_once('(').map_or(file_name, |(_, member)| member);
    name.split([')', '.']).next().unwrap_or_default().to_ascii_uppercase()
}

/// The name that a job or a library stores a member under, or else that of its file.
pub(crate) fn stored_name(stored_as: Option<&str>, path: &str) -> String {
    stored_as.map_or_else(|| member_name_of(path), str::to_owned)
}

/// `SYS1.PARMLIB` for `SYS1.PARMLIB(POL1)`.
pub(crate) fn library_name(data_set: &str) -> &str {
    data_set.split('(').next().unwrap_or_default()
}
