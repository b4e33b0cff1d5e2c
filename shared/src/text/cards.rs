//! Lines as cards.
//!
//! z/OS members keep the layout of punched cards: 80 columns, of which programs read the first 72. The last eight often
//! hold a sequence number that an editor wrote.

use super::sequence_number::statement_part;
use super::{FileId, Span};

/// The last column that programs read.
pub(crate) const LAST_COLUMN: usize = 72;
pub(super) const CARD_LENGTH: usize = 80;
pub(super) const SEQUENCE_NUMBER_LENGTH: usize = CARD_LENGTH - LAST_COLUMN;

/// A line or part of one, with its place. From [`cards`], it has no line end, sequence number or trailing blanks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Card<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

impl Card<'_> {
    /// Without its first `bytes`, or empty if that would split a character.
    pub(crate) fn skip(self, bytes: usize) -> Self {
        let text = self.text.get(bytes..).unwrap_or_default();
        Self { text, span: self.span.part(self.text.len() - text.len()..self.text.len()) }
    }

    /// Only its first `bytes`, or empty if that would split a character.
    pub(crate) fn first(self, bytes: usize) -> Self {
        let text = self.text.get(..bytes).unwrap_or_default();
        Self { text, span: self.span.part(0..text.len()) }
    }

    /// Without its leading blanks.
    pub(crate) fn trimmed(self) -> Self {
        self.skip(self.text.len() - self.text.trim_start().len())
    }

    /// Without what stands past a column. With a placeholder it is left whole, since its columns will move.
    pub(crate) fn up_to_column(self, last_column: usize) -> Self {
        match self.text.char_indices().nth(last_column) {
            Some((offset, _)) if !self.text.contains("{{") && !self.text.contains("${") => self.first(offset),
            _ => self,
        }
    }

    /// The byte offset of column 73, if the text reaches it.
    pub(crate) fn overhang(self) -> Option<usize> {
        offset_of_column_73(self.text)
    }
}

/// The lines of `text` without their sequence numbers and trailing blanks. Of several blank lines in a row only the
/// first is given, so that the rest take no memory.
pub(crate) fn cards(file: FileId, text: &str) -> impl Iterator<Item = Card<'_>> {
    cards_of_lines(lines(file, text))
}

/// The same for a utility's output, in which the first column of each line only steers a printer or a punch.
pub(crate) fn cards_after_control_column(file: FileId, text: &str) -> impl Iterator<Item = Card<'_>> {
    cards_of_lines(lines(file, text).map(|line| line.skip(1)))
}

fn cards_of_lines<'a>(lines: impl Iterator<Item = Card<'a>>) -> impl Iterator<Item = Card<'a>> {
    let mut follows_blank = false;
    lines.map(card_of_line).filter(move |card| {
        let is_repeat = follows_blank && card.text.is_empty();
        follows_blank = card.text.is_empty();
        !is_repeat
    })
}

fn card_of_line(line: Card<'_>) -> Card<'_> {
    // A form feed before a JCL statement is a page break, and takes no column.
    let line = if line.text.starts_with("\x0C//") { line.skip(1) } else { line };
    line.first(statement_part(line.text).trim_end().len())
}

/// The lines of `text` as they are written, without only their line ends.
pub(crate) fn lines(file: FileId, text: &str) -> impl Iterator<Item = Card<'_>> {
    Lines { file, text, start: 0 }
}

struct Lines<'a> {
    file: FileId,
    text: &'a str,
    /// Where the next line starts.
    start: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Card<'a>;

    fn next(&mut self) -> Option<Card<'a>> {
        if self.start >= self.text.len() {
            return None;
        }
        let rest = &self.text[self.start..];
        let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        // As an array it needs no searcher to be set up for each line.
        let text = rest[..length].trim_end_matches(['\r']);
        let span = Span::new(self.file, self.start..self.start + text.len());
        self.start += length + 1;
        Some(Card { text, span })
    }
}

/// The place of the first card, or of no text if there is none.
pub(crate) fn first_span(cards: &[Card<'_>]) -> Span {
    cards.first().map(|card| card.span).unwrap_or_default()
}

/// Whether all lines have one length of over 80 bytes and end in a sequence number, as a PROCLIB's members may.
pub(crate) fn has_long_records(text: &str) -> bool {
    let length = lines(0, text).next().map_or(0, |first| first.text.len());
    length > CARD_LENGTH && lines(0, text).all(|line| line.text.len() == length && ends_in_sequence_number(line.text))
}

fn ends_in_sequence_number(line: &str) -> bool {
    line.bytes().rev().take(SEQUENCE_NUMBER_LENGTH).all(|byte| byte.is_ascii_digit())
}

/// The byte offset of the first character past [`LAST_COLUMN`], if there is one.
pub(super) fn offset_of_column_73(line: &str) -> Option<usize> {
    // Spares most lines the count of their characters.
    if line.len() <= LAST_COLUMN {
        return None;
    }
    line.char_indices().nth(LAST_COLUMN).map(|(offset, _)| offset)
}
