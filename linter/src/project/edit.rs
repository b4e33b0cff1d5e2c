//! Finds a keyword's value in a member's text, to change it.

use sysplex_model::text::{Edit, Span, Text};

/// The edit that replaces the value of `KEY(70)`, `KEY=70%` or the like, which is written at `operand`.
pub(crate) fn replace_value(text: &Text, operand: Span, new_value: String) -> Option<Edit> {
    let through_value = text.slice(operand.range()).trim_end_matches([')', '%', ' ']);
    let before_value = through_value.trim_end_matches(|character: char| character.is_ascii_alphanumeric());
    // A symbol's value is set elsewhere, perhaps for other statements too.
    let is_literal = before_value.ends_with(['(', '=', ' ']) && !through_value.contains('&');
    if !is_literal {
        return None;
    }
    let value = operand.start() + before_value.len()..operand.start() + through_value.len();
    Some(Edit::changing_meaning(Span::new(operand.file(), value), new_value))
}
