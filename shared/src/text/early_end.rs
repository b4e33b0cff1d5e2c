//! Lines that end in-stream data although statements follow: how to tell them, and how to mend them.

use super::Edit;
use super::cards::Card;
use super::jcl::{InStream, is_remark};

/// The edits that turn each early end of the data into a comment that the program skips, if every one can be.
pub(crate) fn mend_early_ends(data: &InStream<'_>, is_mqsc: bool) -> Option<Vec<Edit>> {
    let (mut cards, mut in_comment) = (data.cards.iter().peekable(), false);
    let mend = |end: &Card<'_>| {
        while let Some(card) = cards.next_if(|card| card.span < end.span) {
            in_comment = ends_in_comment(card.text, in_comment);
        }
        // Indenting a `/*` that is never closed would hide statements up to the next comment's end.
        let is_comment = cards.peek().is_some_and(|card| card.span == end.span);
        as_comment(*end, is_mqsc, in_comment, is_comment)
    };
    data.early_ends.iter().map(mend).collect()
}

/// Whether a `/*` comment is open at the end of a line, given whether one was at its start.
pub(crate) fn ends_in_comment(line: &str, was_open: bool) -> bool {
    match (line.rfind("/*"), line.rfind("*/")) {
        (None, None) => was_open,
        (open, close) => open > close,
    }
}

fn as_comment(card: Card<'_>, is_mqsc: bool, in_comment: bool, is_comment: bool) -> Option<Edit> {
    let remark = card.text.trim_matches(['*', '/', ' ']).replace("*/", "");
    let replacement = match card.text {
        "/*" => return None,
        // An MQSC comment takes the whole line.
        text if is_mqsc && is_comment && !text.ends_with("*/") => return None,
        _ if is_mqsc => format!("* {remark}").trim_end().to_owned(),
        text if is_comment => format!(" {text}"),
        _ if in_comment => format!("    {remark}").trim_end().to_owned(),
        _ => format!(" /* {remark} */"),
    };
    // A boxed comment often fills the card, and gives up one of its repeated characters to make room.
    let shortened = ["**", "--", "==", "  "].iter().find_map(|pair| replacement.rfind(pair).filter(|&at| at > 2));
    let replacement = match shortened {
        Some(at) if replacement.chars().count() > super::cards::LAST_COLUMN => {
            [&replacement[..at], &replacement[at + 1..]].concat()
        }
        _ => replacement,
    };
    Some(Edit::changing_meaning(card.span, replacement))
}

/// How many cards on the next control statement is, if one comes before the next JCL statement.
pub(super) fn next_statement(cards: &[Card<'_>]) -> Option<usize> {
    let (mut in_comment, mut is_among_notes) = (false, false);
    for (index, card) in cards.iter().enumerate() {
        if card.text.starts_with("//*") || is_remark(card.text) && cards[0].text != "/*" {
            continue;
        } else if card.text.starts_with("//") {
            return None;
        }
        let mut text = card.text.trim_start();
        in_comment |= text.starts_with("/*") && opens_comment(&cards[index..]);
        if in_comment {
            let Some((_, after)) = text.split_once("*/") else { continue };
            (text, in_comment) = (after.trim_start(), false);
        }
        if opens_statement(text) || !is_among_notes && goes_on_with_statement(text) {
            return Some(index);
        }
        // People keep notes after the delimiter, and those have parentheses too.
        is_among_notes |= text.contains(' ') && text.starts_with(char::is_alphanumeric) && !text.ends_with(['+', '-']);
    }
    None
}

/// Tells a comment from a delimiter: a comment is closed before the next one opens.
pub(super) fn opens_comment(cards: &[Card<'_>]) -> bool {
    let mut later = cards.iter().skip(1).take_while(|card| !card.text.contains("/*") && !card.text.starts_with("//"));
    cards.first().is_some_and(|card| card.text.contains("*/")) || later.any(|card| card.text.contains("*/"))
}

/// The words before the first `(` or `=`, if they are at most two and a keyword.
fn head(text: &str) -> Option<&str> {
    let (head, _) = text.split_once(['(', '='])?;
    let is_plain = head.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" \t_./".contains(&byte));
    (is_plain && (1..=3).contains(&head.split_whitespace().count()) && !head.starts_with('/')).then_some(head)
}

fn opens_statement(text: &str) -> bool {
    const OPENERS: [&str; 11] =
        ["DEFINE", "DEF", "ALTER", "ALT", "DELETE", "UPDATE", "BACKUP", "DATA", "CF", "STRUCTURE", "RSRCSTRUCTURE"];
    let first = head(text).and_then(|head| head.split_whitespace().next());
    first.is_some_and(|first| OPENERS.iter().any(|opener| opener.eq_ignore_ascii_case(first)))
}

/// In lower case, only a keyword that touches its value tells a statement from a remark.
fn goes_on_with_statement(text: &str) -> bool {
    head(text).is_some_and(|head| !head.contains(char::is_lowercase) || !head.contains(' '))
}
