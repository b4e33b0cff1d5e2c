//! Tells a sequence number at the end of a line from a statement that runs past column 72.
//!
//! The first is harmless and is cut off. The second must stay, so that it is reported.

use super::cards::{SEQUENCE_NUMBER_LENGTH, offset_of_column_73};

/// The line up to its sequence number or change flag, or all of it if it has neither.
pub(super) fn statement_part(line: &str) -> &str {
    let written = line.trim_end();
    if let Some(offset) = offset_of_column_73(written) {
        let (statement, field) = written.split_at(offset);
        if is_sequence_number(statement, field) || is_change_flag(statement, field) {
            return statement;
        }
    }
    before_moved_number(written).unwrap_or(line)
}

/// Whether `field`, the text from column 73 on, is a sequence number. `statement` is the text before it.
///
/// The ISPF editor writes eight digits; IBM's samples and some other editors put letters before fewer digits.
fn is_sequence_number(statement: &str, field: &str) -> bool {
    let number = field.trim_start();
    let final_digits = number.bytes().rev().take_while(u8::is_ascii_digit).count();
    let stands_apart = statement.ends_with(' ') || number.len() < field.len();
    if field.len() == SEQUENCE_NUMBER_LENGTH {
        // These end a statement, a comment or a continued line, so the field is not the rest of a word.
        let follows_end = statement.ends_with([')', ',', '/', '+', '-', 'X', '*']);
        let has_letters_and_digits = is_plain_word(number) && final_digits >= 3 && (stands_apart || follows_end);
        return final_digits == SEQUENCE_NUMBER_LENGTH || has_letters_and_digits;
    }
    // A shorter field must be all digits, and not in the place of a value.
    field.len() < SEQUENCE_NUMBER_LENGTH
        && stands_apart
        && final_digits == number.len()
        && !ends_before_value(statement)
}

/// Whether `field` marks a changed line: IBM's `@01A`, or a lone word that stands well apart and means nothing else.
fn is_change_flag(statement: &str, field: &str) -> bool {
    let word = field.trim_start();
    if field.len() > SEQUENCE_NUMBER_LENGTH || !is_plain_word(word) {
        return false;
    }
    if word.starts_with('@') && statement.ends_with([' ', '+', '-', ',', ')']) {
        return true;
    }
    statement.ends_with("    ") && !awaits_value(statement.trim_end()) && !is_bare_keyword(word)
}

/// The text before eight final digits that a tab, or a placeholder typed over a shorter value, moved out of place.
fn before_moved_number(written: &str) -> Option<&str> {
    const MIN_STATEMENT_BYTES: usize = 61;
    let (statement, digits) = written.split_at_checked(written.len().saturating_sub(SEQUENCE_NUMBER_LENGTH))?;
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) || !statement.ends_with([' ', '\t']) {
        return None;
    }
    let is_far_right = statement.len() >= MIN_STATEMENT_BYTES && statement.ends_with("  ");
    let may_have_moved = is_far_right || statement.contains('\t');
    if may_have_moved && !ends_before_value(statement) { Some(statement) } else { None }
}

/// Whether the last thing written is the `=` or `(` before a value.
fn ends_before_value(statement: &str) -> bool {
    statement.trim_end().ends_with(['=', '('])
}

/// Whether the statement ends in `=`, or inside the parentheses of a list of values.
fn awaits_value(statement: &str) -> bool {
    if statement.ends_with('=') {
        return true;
    }
    let Some((keyword, inside)) = statement.rsplit_once('(') else { return false };
    // The parentheses after STRUCTURE hold keywords, not values.
    !inside.contains([')', '=']) && !keyword.trim_end().ends_with("STRUCTURE")
}

/// Whether a word is one of the keywords that take no value, or its opposite with `NO`.
fn is_bare_keyword(word: &str) -> bool {
    const BARE_KEYWORDS: [&str; 12] =
        ["REPLACE", "SHARE", "TRIGGER", "HARDENBO", "PURGE", "FORCE", "ALL", "QMGR", "CF", "DATA", "DEFINE", "ALTER"];
    let positive = word.strip_prefix("NO").unwrap_or(word);
    BARE_KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(positive))
}

fn is_plain_word(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"@#$".contains(&byte))
}
