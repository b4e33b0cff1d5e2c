//! Tells MQSC from other text, such as prose or another product's DEFINE commands.

use super::verb::starts_with_verb;
use crate::text::cards::Card;
use crate::text::{closest, placeholder};

const LINES_EXAMINED: usize = 200;

/// MQ's kinds of object, and their short forms.
const OBJECT_KINDS: [&str; 27] = [
    "QLOCAL", "QL", "QMODEL", "QM", "QALIAS", "QA", "QREMOTE", "QR", "CFSTRUCT", "SMDS", "QMGR", "CHANNEL", "CHL",
    "CHLAUTH", "PROCESS", "PRO", "NAMELIST", "NL", "STGCLASS", "STC", "TOPIC", "SUB", "AUTHINFO", "AUTHREC",
    "LISTENER", "BUFFPOOL", "PSID",
];

/// Whether the cards start with a command, name one of MQ's objects, and have prose on fewer than one line in five.
pub(crate) fn is_mqsc(cards: &[Card<'_>]) -> bool {
    let Some(first) = opening_lines(cards).next() else { return false };
    if !starts_like_command(first) || is_sentence(first) || is_for_other_product(first) {
        return false;
    }
    if !opening_lines(cards).any(names_object) {
        return false;
    }
    let sentences = opening_lines(cards).filter(|line| is_sentence(line)).count();
    sentences * 5 < opening_lines(cards).count().max(5)
}

/// The first lines that say something, without their indentation.
fn opening_lines<'a>(cards: &[Card<'a>]) -> impl Iterator<Item = &'a str> {
    cards.iter().map(|card| card.text.trim_start()).filter(|line| !says_nothing(line)).take(LINES_EXAMINED)
}

/// Whether a line is blank, a comment, or nothing but template syntax.
fn says_nothing(line: &str) -> bool {
    line.is_empty()
        || line.starts_with('*')
        || line.starts_with("/*")
        || placeholder::is_control_line(line)
        || placeholder::length(line) == Some(line.len())
}

/// Whether a line starts with a verb, or with a misspelt DEFINE or ALTER of one of MQ's objects.
fn starts_like_command(line: &str) -> bool {
    if starts_with_verb(line) {
        return true;
    }
    let first_word = line.split(' ').next().unwrap_or_default();
    first_word.len() > 3 && closest(first_word, ["DEFINE", "ALTER"]).is_some() && names_object(line)
}

/// Whether a kind of object stands before a `(` or `=`, or the line is like `ALTER QMGR`.
fn names_object(line: &str) -> bool {
    let mut before_values = line.rsplit(['(', '=']).skip(1);
    before_values.any(ends_in_object_kind)
        || line.split_whitespace().nth(1).is_some_and(|second| second.eq_ignore_ascii_case("QMGR"))
}

fn ends_in_object_kind(text: &str) -> bool {
    let text = text.trim().trim_end_matches(['+', '-']);
    let last_word = text.rsplit([' ', ')', ',']).next().unwrap_or_default();
    OBJECT_KINDS.iter().any(|kind| kind.eq_ignore_ascii_case(last_word))
}

/// Whether a line has several words in lower case, and none of MQSC's punctuation.
fn is_sentence(line: &str) -> bool {
    !line.contains(['(', '\'', '=', '+'])
        && line.split(' ').filter(|word| word.contains(char::is_lowercase)).count() > 3
}

/// CICS (with `GROUP(`) and IDCAMS (`DEFINE CLUSTER`) also define things, some of them with MQ's names, such as PROCESS.
fn is_for_other_product(line: &str) -> bool {
    let is_for_cics = line.contains(" GROUP(") && !line.contains("QL");
    is_for_cics || line.split_whitespace().nth(1) == Some("CLUSTER")
}
