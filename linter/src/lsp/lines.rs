//! Turns byte offsets into the protocol's positions, which count UTF-16 code units, and back.

use std::ops::Range as Offsets;

use gen_lsp_types::{Position, Range};
use sysplex_model::text::Text;

/// The lines of a text as an editor shows it.
pub(super) struct Lines<'a> {
    shown: &'a str,
    starts: Vec<usize>,
    /// For each character outside ASCII: its offset, and how many more bytes than units the text has up to its end.
    /// A member of fixed records is one long line, so counting along a line for each position would take too long.
    surpluses: Vec<(usize, usize)>,
    /// Empty unless the model has changed the text, as it does with a byte order mark or with fixed records.
    shifts: Vec<Shift>,
}

/// A character that the model's text and the editor's have at other offsets. Those after it keep that distance.
#[derive(Clone, Copy, Default)]
struct Shift {
    decoded: usize,
    shown: usize,
}

impl<'a> Lines<'a> {
    /// For offsets in `shown` itself.
    pub(super) fn new(shown: &'a str) -> Self {
        let bytes = shown.as_bytes();
        let mut starts = vec![0];
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            if !bytes[at..].starts_with(b"\r\n") {
                starts.push(at + 1);
            }
        }
        let mut surpluses = Vec::new();
        if !shown.is_ascii() {
            let mut surplus = 0;
            for (at, character) in shown.char_indices().filter(|(_, character)| !character.is_ascii()) {
                surplus += character.len_utf8() - character.len_utf16();
                surpluses.push((at, surplus));
            }
        }
        Self { shown, starts, surpluses, shifts: Vec::new() }
    }

    /// For offsets in `text`, which the model has decoded from `shown`.
    pub(super) fn of_decoded(shown: &'a str, text: &Text) -> Self {
        let mut lines = Self::new(shown);
        if shown != text.as_str() {
            let mut last = Shift::default();
            for (decoded, shown) in text.stored_offsets(shown.as_bytes()) {
                if decoded + last.shown != shown + last.decoded {
                    last = Shift { decoded, shown };
                    lines.shifts.push(last);
                }
            }
        }
        lines
    }

    pub(super) fn range(&self, offsets: Offsets<usize>) -> Range {
        Range { start: self.position(offsets.start), end: self.position(offsets.end) }
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let shift = self.last_shift(|shift| shift.decoded <= offset);
        let offset = self.shown.floor_char_boundary(shift.shown + (offset - shift.decoded));
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        Position {
            line: line as u32,
            character: (self.units_before(offset) - self.units_before(self.starts[line])) as u32,
        }
    }

    fn units_before(&self, offset: usize) -> usize {
        let before = &self.surpluses[..self.surpluses.partition_point(|&(at, _)| at < offset)];
        offset - before.last().map_or(0, |&(_, surplus)| surplus)
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let offset = self.shown_offset(position);
        let shift = self.last_shift(|shift| shift.shown <= offset);
        shift.decoded + (offset - shift.shown)
    }

    fn shown_offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.shown.len() };
        let mut units = 0;
        for (at, character) in self.shown[start..].char_indices() {
            units += character.len_utf16();
            if units > position.character as usize || matches!(character, '\r' | '\n') {
                return start + at;
            }
        }
        self.shown.len()
    }

    fn last_shift(&self, has_begun: impl Fn(&Shift) -> bool) -> Shift {
        self.shifts[..self.shifts.partition_point(has_begun)].last().copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(line: u32, character: u32) -> Position {
        Position { line, character }
    }

    #[test]
    fn columns_count_utf_16_units_and_any_line_end_ends_a_line() {
        let lines = Lines::new("aé😀b\r\nc\rd\ne");
        for (offset, position) in [(1, at(0, 1)), (3, at(0, 2)), (7, at(0, 4)), (10, at(1, 0)), (12, at(2, 0))] {
            assert_eq!((lines.position(offset), lines.offset(position)), (position, offset));
        }
    }

    #[test]
    fn a_position_that_does_not_exist_stands_for_the_one_before_it() {
        let lines = Lines::new("😀b\r\nc");
        assert_eq!([at(0, 1), at(0, 99), at(1, 99), at(99, 0)].map(|position| lines.offset(position)), [0, 5, 8, 8]);
    }

    #[test]
    fn offsets_in_decoded_text_lead_to_what_the_editor_shows() {
        let records = format!("{:80}{:80}", " DATA TYPE(CFRM)", " DEFINE POLICY NAME(X)");
        for (shown, position) in [
            ("\u{FEFF} NAME(X)\n", at(0, 7)),
            (" DATA\u{85} NAME(X)\u{85}", at(0, 12)),
            (" DATA\r\r\n NAME(X)\r\r\n", at(2, 6)),
            (&records, at(0, 100)),
        ] {
            let text = Text::decode(shown.into()).unwrap();
            let (lines, offset) = (Lines::of_decoded(shown, &text), text.as_str().find('X').unwrap());
            assert_eq!((lines.position(offset), lines.offset(position)), (position, offset), "{shown:?}");
        }
    }
}
