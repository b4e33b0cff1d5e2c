//! Looks past a line that ends in-stream data, to tell whether the author meant the data to go on.

use super::syntax::is_mistaken_comment;
use crate::text::cards::Card;

/// The index of the first card that looks like a statement for the step's program, if no JCL statement comes before it.
pub(super) fn next_statement(cards: &[Card<'_>]) -> Option<usize> {
    // After a plain `/*`, the author knew that the data had ended, so any `//` is meant as JCL.
    let follows_delimiter = cards.first()?.text == "/*";
    let mut is_in_comment = false;
    let mut is_among_notes = false;
    for (index, card) in cards.iter().enumerate() {
        if card.text.starts_with("//*") || (!follows_delimiter && is_mistaken_comment(card.text)) {
            continue;
        }
        if card.text.starts_with("//") {
            return None;
        }
        let mut text = card.text.trim_start();
        if text.starts_with("/*") && opens_comment(&cards[index..]) {
            is_in_comment = true;
        }
        if is_in_comment {
            let Some((_, after_comment)) = text.split_once("*/") else { continue };
            text = after_comment.trim_start();
            is_in_comment = false;
        }
        // People keep notes after the delimiter, and those have parentheses too. Among notes, only a verb counts.
        if starts_statement(text) || (!is_among_notes && continues_statement(text)) {
            return Some(index);
        }
        if is_prose(text) {
            is_among_notes = true;
        }
    }
    None
}

/// Whether the `/*` on the first card starts a comment and is not a delimiter: it is closed before the next one opens.
pub(super) fn opens_comment(cards: &[Card<'_>]) -> bool {
    for (index, card) in cards.iter().enumerate() {
        if index > 0 && (card.text.contains("/*") || card.text.starts_with("//")) {
            return false;
        }
        if card.text.contains("*/") {
            return true;
        }
    }
    false
}

/// Whether the text is like `DEFINE POLICY NAME(`, with a first word that starts statements.
fn starts_statement(text: &str) -> bool {
    const FIRST_WORDS: [&str; 11] =
        ["DEFINE", "DEF", "ALTER", "ALT", "DELETE", "UPDATE", "BACKUP", "DATA", "CF", "STRUCTURE", "RSRCSTRUCTURE"];
    let Some(words) = words_before_value(text) else { return false };
    let first_word = words.split_whitespace().next().unwrap_or_default();
    FIRST_WORDS.iter().any(|known| known.eq_ignore_ascii_case(first_word))
}

/// Whether the text is like `SIZE(`. In lower case, only a lone keyword that touches its value differs from a remark.
fn continues_statement(text: &str) -> bool {
    words_before_value(text).is_some_and(|words| !words.contains(char::is_lowercase) || !words.contains(' '))
}

/// The text before the first `(` or `=`, if it is a keyword with at most two other words before it.
fn words_before_value(text: &str) -> Option<&str> {
    let (words, _) = text.split_once(['(', '='])?;
    let is_plain = words.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" \t_./".contains(&byte));
    let is_short = (1..=3).contains(&words.split_whitespace().count());
    if is_plain && is_short && !words.starts_with('/') { Some(words) } else { None }
}

/// Whether the text is several words that do not end in one of MQSC's continuation signs.
fn is_prose(text: &str) -> bool {
    text.contains(' ') && text.starts_with(char::is_alphanumeric) && !text.ends_with(['+', '-'])
}
