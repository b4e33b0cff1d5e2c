//! One line of a console display: its label and value, and why it may be skipped.

use crate::size::Size;
use crate::text::console::Line;

/// A line of a display, split at its first colon.
#[derive(Clone, Copy)]
pub(super) struct DisplayLine<'a> {
    /// The whole line, without its indentation.
    pub(super) text: &'a str,
    /// What comes before the colon, or the whole text if there is none.
    pub(super) label: &'a str,
    /// What comes after the colon, or nothing.
    pub(super) value: &'a str,
    pub(super) indent: usize,
    /// The input stops in this line, so its last word may be incomplete.
    pub(super) may_be_cut: bool,
}

impl<'a> DisplayLine<'a> {
    pub(super) fn split(line: Line<'a>) -> Self {
        let text = line.text.trim_ascii_start();
        let (label, value) = match text.split_once(':') {
            Some((label, value)) => (label.trim_ascii_end(), value.trim_ascii_start()),
            None => (text, ""),
        };
        Self { text, label, value, indent: line.text.len() - text.len(), may_be_cut: line.unterminated }
    }

    pub(super) fn has_colon(self) -> bool {
        self.label.len() < self.text.len()
    }
}

/// Why a line of a display was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineError {
    NotUnderstood,
    MayBeCut,
    UnknownInstance,
    RepeatedPool,
    DoesNotFitHeading,
    WrongPercentage,
    MoreFreeThanTotal,
}

impl LineError {
    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::NotUnderstood => "not understood",
            Self::MayBeCut => "the text ends in this line, which may be cut short",
            Self::UnknownInstance => "an instance of unknown kind, left out",
            Self::RepeatedPool => "a second row for this pool",
            Self::DoesNotFitHeading => "the row does not fit its heading",
            Self::WrongPercentage => "the percentage disagrees with the counts",
            Self::MoreFreeThanTotal => "more space is free than there is",
        }
    }
}

/// Takes `204 M` or `204M` from the words. The unit is required: without it the line may have been cut.
pub(super) fn displayed_size<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Size> {
    let first = words.next()?;
    match first.split_at_checked(first.len().saturating_sub(1)) {
        Some((digits, unit @ ("K" | "M" | "G" | "T"))) => Size::from_parts(digits, unit),
        _ => Size::from_parts(first, words.next()?),
    }
}
