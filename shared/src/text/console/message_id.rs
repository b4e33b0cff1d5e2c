//! The two ids in a message's first line.
//!
//! The message id, such as `IXC360I`, starts it: a component, a number and a letter for the type. If the message has
//! more lines, a connect id of three digits may end it, which a log repeats on each of those lines.

/// How many lines a component's messages have where no connect id says so.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Length {
    OneLine,
    AnyLength,
}

/// For a word that starts with a component that we know: the length of its messages, and the rest of the word.
fn split_component(word: &str) -> Option<(Length, &str)> {
    match word.split_at_checked(3)? {
        ("IXC" | "IXL" | "CSQ" | "DFS" | "ICH" | "IEE" | "CNZ" | "CQS", rest) => Some((Length::AnyLength, rest)),
        ("IEF" | "IEA" | "ISF" | "IXG" | "IRR" | "ISG" | "DSN", rest) => Some((Length::OneLine, rest)),
        _ => Some((Length::OneLine, word.strip_prefix("$HASP")?)),
    }
}

/// The message id that a line starts with. Only known components count, since a name in a table can look like an id.
pub(super) fn message_id(line: &str) -> Option<&str> {
    let line = without_mark(line);
    // Most lines have no id, and this cheap test rejects them.
    if !matches!(line.as_bytes(), [b'I' | b'C' | b'D' | b'$', _, _, _, _, b'0'..=b'9', ..]) {
        return None;
    }
    let word = line.split_ascii_whitespace().next()?;
    if has_form_of_id(word) && !is_connector_row(line) { Some(word) } else { None }
}

/// A first line without its indentation, and without the sign by which the console marks some messages.
pub(super) fn without_mark(line: &str) -> &str {
    let line = line.trim_ascii_start();
    line.strip_prefix(['*', '+']).unwrap_or(line)
}

/// A known component, perhaps one more letter, three or four digits, and a type letter, which only `$HASP` ids lack.
fn has_form_of_id(word: &str) -> bool {
    let Some((_, rest)) = split_component(word) else { return false };
    let number_and_type = rest.strip_prefix(|letter: char| letter.is_ascii_uppercase()).unwrap_or(rest);
    let number = number_and_type.trim_end_matches(['I', 'E', 'A', 'W']);
    let has_type = number.len() < number_and_type.len();
    (3..=4).contains(&number.len())
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && (has_type || word.starts_with('$'))
}

/// Whether the line is like `CQS100A 01 00010001 ...`, a row in a structure's display that only looks like a message.
fn is_connector_row(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace().skip(1);
    let id = words.next().unwrap_or_default();
    id.len() == 2 && words.next().is_some_and(|version| version.len() == 8 && version.starts_with('0'))
}

/// Whether the message with this id and first line is known to have no more lines.
pub(super) fn is_single_line(id: &str, first_line: &str) -> bool {
    matches!(split_component(id), Some((Length::OneLine, _))) && connect_id(first_line).is_none()
}

/// Whether a message of one line is from a component that answers none of our commands, and echoes none either.
pub(super) fn is_chatter(line: &str) -> bool {
    let is_of_other_component =
        message_id(line).is_some_and(|id| matches!(split_component(id), Some((Length::OneLine, _))));
    // Every command that we look for has a comma.
    is_of_other_component && memchr::memchr(b',', line.as_bytes()).is_none()
}

/// Whether the lines without a prefix that follow this first line in a log belong to its message.
pub(super) fn expects_more_lines(first_line: &str) -> bool {
    if connect_id(first_line).is_some() {
        return true;
    }
    // In a log, an IEE message without a connect id is taken to be a one-line notice.
    message_id(first_line).is_some_and(|id| !is_single_line(id, first_line) && !id.starts_with("IEE"))
}

/// The connect id that ends a message's first line, if it has one.
pub(super) fn connect_id(first_line: &str) -> Option<&str> {
    first_line.rsplit(' ').next().filter(|word| is_connect_id(word))
}

pub(super) fn is_connect_id(word: &str) -> bool {
    word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit())
}
