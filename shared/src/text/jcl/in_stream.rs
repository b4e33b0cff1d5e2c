//! Finds the end of in-stream data.
//!
//! z/OS ends the data at `/*` or `//` in column 1, even where the author only meant to write a comment. Such an "early
//! end" is recorded, and the statements after it are read too, so that both it and they can be checked.

use super::InStream;
use super::lookahead::{next_statement, opens_comment};
use super::syntax::is_mistaken_comment;
use crate::text::Span;
use crate::text::cards::Card;

/// What ends a DD statement's data.
#[derive(Clone, Copy)]
pub(super) struct Terminator<'d> {
    /// The value of `DLM=`, which takes the place of `/*`.
    pub(super) delimiter: Option<&'d str>,
    /// Whether a line that starts with `//` ends it too. It does after `DD *`, and not after `DD DATA`.
    pub(super) ends_at_jcl: bool,
}

impl Terminator<'_> {
    /// Data without a DD statement ends like that of `DD *`.
    pub(super) const IMPLICIT: Self = Self { delimiter: None, ends_at_jcl: true };

    fn classify(self, line: &str) -> LineKind {
        if self.delimiter.is_some_and(|delimiter| line.starts_with(delimiter)) {
            LineKind::Delimiter
        } else if self.ends_at_jcl && line.starts_with("//") {
            let is_comment = line.starts_with("//*") || is_mistaken_comment(line);
            if is_comment { LineKind::JclComment } else { LineKind::JclStatement }
        } else if self.delimiter.is_none() && line.starts_with("/*") {
            LineKind::SlashAsterisk
        } else {
            LineKind::Data
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Data,
    /// The delimiter that `DLM=` chose.
    Delimiter,
    JclStatement,
    JclComment,
    /// The usual delimiter, or the start of a comment that was meant for the program.
    SlashAsterisk,
}

#[derive(Default)]
pub(super) struct Found<'a> {
    pub(super) data: InStream<'a>,
    /// How many cards it takes up.
    pub(super) cards_read: usize,
    /// The null statement that ends it, if more statements follow that.
    pub(super) early_null: Option<Span>,
}

/// Reads the in-stream data that `cards` start with.
pub(super) fn read<'a>(cards: &[Card<'a>], terminator: Terminator<'_>) -> Found<'a> {
    let mut found = Found::default();
    // Remembered, so that a long run of comments is searched once and not once for each line.
    let mut next_statement_index = 0;
    for (index, &card) in cards.iter().enumerate() {
        let kind = terminator.classify(card.text);
        match kind {
            LineKind::Data => found.data.cards.push(card),
            LineKind::Delimiter => {
                found.cards_read += 1;
                break;
            }
            LineKind::JclStatement => {
                if card.text == "//" && next_statement(&cards[index + 1..]).is_some() {
                    found.early_null = Some(card.span);
                }
                break;
            }
            LineKind::JclComment | LineKind::SlashAsterisk => {
                if index >= next_statement_index {
                    // With no statement after it, this is where the author meant the data to end.
                    let Some(distance) = next_statement(&cards[index..]) else { break };
                    next_statement_index = index + distance;
                }
                found.data.early_ends.push(card);
                // The program's reader needs a comment's start in order to skip the rest of it.
                if kind == LineKind::SlashAsterisk && opens_comment(&cards[index..]) {
                    found.data.cards.push(card);
                }
            }
        }
        found.cards_read += 1;
    }
    found
}
