//! Changes to a member that leave its encoding, records and sequence numbers as they are.

use std::ops::Range;

use super::cards::{LAST_COLUMN, statement_part};
use super::{Span, Text};

/// A replacement within one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    pub span: Span,
    pub replacement: String,
    /// Whether the member means the same to its author afterwards.
    pub safe: bool,
}

impl Edit {
    /// Mends what has one right answer.
    pub fn safe(span: Span, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into(), safe: true }
    }

    /// Changes what the member means.
    pub fn changing_meaning(span: Span, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into(), safe: false }
    }
}

impl Text {
    /// Whether the edit keeps its line within column 72.
    pub fn has_room_for(&self, edit: &Edit) -> bool {
        self.edited_line(self.position(edit.span.start()).line, &[edit]).is_some()
    }

    /// Applies edits to `original`, the bytes that this text was decoded from.
    ///
    /// Edits that overlap an earlier one or would pass column 72 are left out. Returns the new bytes and the edits made.
    pub fn apply<'e>(&self, original: &[u8], mut edits: Vec<&'e Edit>) -> (Vec<u8>, Vec<&'e Edit>) {
        edits.sort_by_key(|edit| edit.span);
        let line_of = |edit: &Edit| self.position(edit.span.start()).line;
        let mut offsets = self
            .as_str()
            .char_indices()
            .map(|(offset, _)| offset)
            .chain([self.as_str().len()])
            .zip(self.encoding.characters(original).map(|(offset, _)| offset).chain([original.len()]))
            .peekable();
        let mut stored_offset = |wanted: usize| {
            while offsets.next_if(|&(offset, _)| offset < wanted).is_some() {}
            offsets.peek().map_or(original.len(), |&(_, stored)| stored)
        };

        let (mut bytes, mut made, mut copied) = (Vec::with_capacity(original.len()), Vec::new(), 0);
        for same_line in edits.chunk_by(|a, b| line_of(a) == line_of(b)) {
            let (mut chosen, mut change) = (Vec::new(), None);
            for &edit in same_line.iter().take(LAST_COLUMN) {
                chosen.push(edit);
                match self.edited_line(line_of(edit), &chosen) {
                    Some(edited) => change = Some(edited),
                    None => chosen.truncate(chosen.len() - 1),
                }
            }
            if let Some((range, replacement)) = change
                && let Some(encoded) = self.encoding.encode(&replacement)
            {
                bytes.extend_from_slice(original.get(copied..stored_offset(range.start)).unwrap_or_default());
                bytes.extend(encoded);
                copied = stored_offset(range.end);
                made.extend(chosen);
            }
        }
        bytes.extend_from_slice(original.get(copied..).unwrap_or_default());
        (bytes, made)
    }

    /// The part of the line before its sequence number, and what replaces it.
    fn edited_line(&self, line: usize, edits: &[&Edit]) -> Option<(Range<usize>, String)> {
        let range = self.line_range(line);
        let whole = self.slice(range.clone());
        let body = statement_part(whole);
        let written = body.trim_end();
        let (mut edited, mut copied) = (String::new(), 0);
        for edit in edits {
            let start = edit.span.start().checked_sub(range.start)?;
            if start == copied && !edited.is_empty() && edit.span.range().is_empty() {
                return None;
            }
            edited.push_str(written.get(copied..start)?);
            edited.push_str(&edit.replacement);
            copied = edit.span.end().checked_sub(range.start)?;
        }
        edited.push_str(written.get(copied..)?);

        let (old_width, new_width) = (written.chars().count(), edited.chars().count());
        if new_width > LAST_COLUMN.max(old_width) {
            return None;
        }
        let body_width = body.chars().count();
        let padded = body.len() < whole.len() || self.encoding.record_length.is_some() || body_width == 80;
        if padded && new_width != old_width {
            edited.push_str(&" ".repeat(body_width.checked_sub(new_width)?));
        } else {
            edited.push_str(&body[written.len()..]);
        }
        Some((range.start..range.start + body.len(), edited))
    }
}
