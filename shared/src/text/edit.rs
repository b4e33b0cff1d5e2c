//! Changes to a member that leave its encoding, records and sequence numbers as they are.

use std::iter::Peekable;
use std::ops::Range;

use super::cards::{CARD_LENGTH, LAST_COLUMN};
use super::sequence_number::statement_part;
use super::{Span, Text};

/// Each edit that is tried rebuilds its line, so their number is bounded: at most one for each column.
const MAX_EDITS_PER_LINE: usize = LAST_COLUMN;

/// A replacement within one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The text to replace. If it is empty, the edit inserts.
    pub span: Span,
    /// What to put in its place.
    pub replacement: String,
    /// Whether the member means the same to its author afterwards.
    pub safe: bool,
}

impl Edit {
    /// An edit that fixes a mistake which has one right answer.
    pub fn safe(span: Span, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into(), safe: true }
    }

    /// An edit that changes what the member means.
    pub fn changing_meaning(span: Span, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into(), safe: false }
    }
}

/// New text for the part of a line before its sequence number.
struct EditedLine {
    range: Range<usize>,
    text: String,
}

impl Text {
    /// Whether the edit keeps its line within column 72.
    pub fn has_room_for(&self, edit: &Edit) -> bool {
        self.edited_line(self.line_of(edit), &[edit]).is_some()
    }

    /// Applies edits to `original`, the bytes that this text was decoded from.
    ///
    /// Edits that overlap an earlier one or would pass column 72 are left out. Returns the new bytes and the edits made.
    pub fn apply<'e>(&self, original: &[u8], edits: Vec<&'e Edit>) -> (Vec<u8>, Vec<&'e Edit>) {
        let mut offsets = StoredOffsets { pairs: self.stored_offsets(original).peekable(), file_bytes: original.len() };
        let mut bytes = Vec::with_capacity(original.len());
        let mut made = Vec::new();
        let mut copied_to = 0;
        for (line, fitting) in self.lines_with_edits(edits) {
            let Some(encoded) = self.encoding.encode(&line.text) else { continue };
            let start = offsets.find(line.range.start);
            bytes.extend_from_slice(original.get(copied_to..start).unwrap_or_default());
            bytes.extend(encoded);
            copied_to = offsets.find(line.range.end);
            made.extend(fitting);
        }
        bytes.extend_from_slice(original.get(copied_to..).unwrap_or_default());
        (bytes, made)
    }

    /// What [`apply`](Self::apply) would change, for an editor to do: ranges of this text, each with its new text.
    pub fn replacements(&self, edits: Vec<&Edit>) -> Vec<(Range<usize>, String)> {
        self.lines_with_edits(edits).into_iter().map(|(line, _)| (line.range, line.text)).collect()
    }

    /// For each character and then for the end: its offset in this text, and in the bytes that it was decoded from.
    pub fn stored_offsets<'a>(&'a self, original: &'a [u8]) -> impl Iterator<Item = (usize, usize)> + 'a {
        let in_text = self.as_str().char_indices().map(|(offset, _)| offset).chain([self.as_str().len()]);
        let in_file = self.encoding.characters(original).map(|(offset, _)| offset).chain([original.len()]);
        in_text.zip(in_file)
    }

    /// Each line that changes, in order, with the edits that fit into it.
    fn lines_with_edits<'e>(&self, mut edits: Vec<&'e Edit>) -> Vec<(EditedLine, Vec<&'e Edit>)> {
        edits.sort_by_key(|edit| edit.span);
        let by_line = edits.chunk_by(|edit, next| self.line_of(edit) == self.line_of(next));
        by_line.filter_map(|same_line| self.line_with_fitting_edits(same_line)).collect()
    }

    fn line_of(&self, edit: &Edit) -> usize {
        self.position(edit.span.start()).line
    }

    /// Tries one line's edits in order, and returns the line with those that fit. `None` if none does.
    fn line_with_fitting_edits<'e>(&self, edits: &[&'e Edit]) -> Option<(EditedLine, Vec<&'e Edit>)> {
        let line_number = self.line_of(edits.first()?);
        let mut fitting = Vec::new();
        let mut line = None;
        for &edit in edits.iter().take(MAX_EDITS_PER_LINE) {
            fitting.push(edit);
            if let Some(edited) = self.edited_line(line_number, &fitting) {
                line = Some(edited);
            } else {
                fitting.pop();
            }
        }
        Some((line?, fitting))
    }

    /// A line with all of `edits` made. `None` if they overlap or make it too long.
    fn edited_line(&self, line_number: usize, edits: &[&Edit]) -> Option<EditedLine> {
        let range = self.line_range(line_number);
        let whole_line = self.slice(range.clone());
        let statement = statement_part(whole_line);
        let written = statement.trim_end();
        let mut text = with_edits(written, range.start, edits)?;

        let old_width = written.chars().count();
        let new_width = text.chars().count();
        if new_width > LAST_COLUMN.max(old_width) {
            return None;
        }
        // A sequence number must stay in its columns, and a record must keep its length.
        let padded_width = statement.chars().count();
        let has_sequence_number = statement.len() < whole_line.len();
        let is_fixed_width =
            has_sequence_number || self.encoding.record_length.is_some() || padded_width == CARD_LENGTH;
        if is_fixed_width && new_width != old_width {
            text.push_str(&" ".repeat(padded_width.checked_sub(new_width)?));
        } else {
            text.push_str(&statement[written.len()..]);
        }
        Some(EditedLine { range: range.start..range.start + statement.len(), text })
    }
}

/// Makes sorted edits in `line`, which starts at `line_start` in its text. `None` if they overlap or reach outside it.
fn with_edits(line: &str, line_start: usize, edits: &[&Edit]) -> Option<String> {
    let mut edited = String::new();
    let mut copied_to = 0;
    for edit in edits {
        let start = edit.span.start().checked_sub(line_start)?;
        // An insertion right after another edit counts as an overlap: both may add the same thing.
        let touches_last_edit = start == copied_to && !edited.is_empty();
        if touches_last_edit && edit.span.range().is_empty() {
            return None;
        }
        edited.push_str(line.get(copied_to..start)?);
        edited.push_str(&edit.replacement);
        copied_to = edit.span.end().checked_sub(line_start)?;
    }
    edited.push_str(line.get(copied_to..)?);
    Some(edited)
}

/// Translates offsets in the decoded text to offsets in the file, in one pass over both.
struct StoredOffsets<I: Iterator<Item = (usize, usize)>> {
    pairs: Peekable<I>,
    file_bytes: usize,
}

impl<I: Iterator<Item = (usize, usize)>> StoredOffsets<I> {
    /// Where the character at `in_text` is stored. Each call must ask for an offset no lower than the last.
    fn find(&mut self, in_text: usize) -> usize {
        while let Some(&(next_in_text, in_file)) = self.pairs.peek() {
            if next_in_text >= in_text {
                return in_file;
            }
            self.pairs.next();
        }
        self.file_bytes
    }
}
