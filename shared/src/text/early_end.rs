//! Fixes the lines that end in-stream data by mistake, by rewriting them as comments that the step's program skips.

use super::Edit;
use super::cards::{Card, LAST_COLUMN};
use super::jcl::InStream;

/// How the program that reads the data wants its comments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CommentStyle {
    /// `/* ... */`, anywhere but in column 1.
    Block,
    /// A whole line with `*` in column 1, as in MQSC.
    Line,
}

/// An edit for each early end of the data. `None` unless every one of them can be fixed.
pub(crate) fn fix_early_ends(data: &InStream<'_>, style: CommentStyle) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    let mut cards = data.cards.iter().peekable();
    let mut is_in_comment = false;
    for end in &data.early_ends {
        while let Some(card) = cards.next_if(|card| card.span < end.span) {
            is_in_comment = ends_in_comment(card.text, is_in_comment);
        }
        // An early end is among the data's cards only if it opens a comment that is closed. Any other `/*` must not
        // just be indented, which would hide the statements up to the next comment's end.
        let place = if cards.peek().is_some_and(|card| card.span == end.span) {
            Place::OpensComment
        } else if is_in_comment {
            Place::InsideComment
        } else {
            Place::OutsideComments
        };
        let comment = as_comment(*end, style, place)?;
        edits.push(Edit::changing_meaning(end.span, shorten_to_fit(comment)));
    }
    Some(edits)
}

/// Whether a `/*` comment is open at the end of a line, given whether one was at its start.
pub(crate) fn ends_in_comment(line: &str, was_open: bool) -> bool {
    match (line.rfind("/*"), line.rfind("*/")) {
        (None, None) => was_open,
        (Some(_), None) => true,
        (None, Some(_)) => false,
        (Some(open), Some(close)) => open > close,
    }
}

/// Where an early end is, relative to the data's `/* ... */` comments.
#[derive(Clone, Copy)]
enum Place {
    OpensComment,
    InsideComment,
    OutsideComments,
}

/// The line as a comment. `None` if no change to this line alone will do.
fn as_comment(card: Card<'_>, style: CommentStyle, place: Place) -> Option<String> {
    // A lone `/*` may well be meant as the end.
    if card.text == "/*" {
        return None;
    }
    let remark = card.text.trim_matches(['*', '/', ' ']).replace("*/", "");
    let comment = match (style, place) {
        // The comment's later lines would each need a mark too.
        (CommentStyle::Line, Place::OpensComment) if !card.text.ends_with("*/") => return None,
        (CommentStyle::Line, _) => format!("* {remark}"),
        (CommentStyle::Block, Place::OpensComment) => format!(" {}", card.text),
        (CommentStyle::Block, Place::InsideComment) => format!("    {remark}"),
        (CommentStyle::Block, Place::OutsideComments) => format!(" /* {remark} */"),
    };
    Some(comment.trim_end().to_owned())
}

/// A boxed comment often fills the card. If it has grown too long, it gives up one of its repeated characters.
fn shorten_to_fit(mut comment: String) -> String {
    /// The length of ` /*`, which must stay as it is.
    const OPENER_BYTES: usize = 3;
    if comment.chars().count() <= LAST_COLUMN {
        return comment;
    }
    for pair in ["**", "--", "==", "  "] {
        if let Some(at) = comment.rfind(pair)
            && at >= OPENER_BYTES
        {
            comment.remove(at);
            break;
        }
    }
    comment
}
