//! Splits a line into cells, and reads a cell as a count.

use crate::broker::state::whole_number;
use crate::number::integer;
use crate::text::split_outside_quotes;

/// In the order in which they are tried. The comma is last, since it may also be part of a number.
pub(super) const SEPARATORS: [char; 4] = ['|', ';', '\t', ','];

/// Whether a line is empty, or a spreadsheet's row of empty cells.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|character| " \t,;\"".contains(character))
}

/// Splits at the first of the separators that occurs outside quotes, or else at blanks.
pub(super) fn split(line: &str) -> Vec<&str> {
    let Some(separator) = SEPARATORS.into_iter().find(|&separator| occurs_outside_quotes(line, separator)) else {
        return line.split_whitespace().collect();
    };
    let without_borders = line.trim_start_matches(['|', ' ']).trim_end_matches([separator, ' ']);
    split_outside_quotes(without_borders, separator).map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

fn occurs_outside_quotes(line: &str, separator: char) -> bool {
    line.split('"').step_by(2).any(|unquoted| unquoted.contains(separator))
}

/// A number of jobs. It may have a fraction of zeros, or thousands separators.
pub(super) fn count(cell: &str) -> Option<u64> {
    whole_number(cell.trim_start_matches('+')).or_else(|| grouped_number(cell))
}

/// A number like `3,100` or `3.100`. `3.000` is refused, since it may as well be three.
fn grouped_number(cell: &str) -> Option<u64> {
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\'', '\u{A0}', '\u{202F}']).collect();
    let (first, rest) = groups.split_first()?;
    if first.len() > 3 || rest.iter().any(|group| group.len() != 3) || cell.ends_with(".000") {
        return None;
    }
    integer(&groups.concat())
}
