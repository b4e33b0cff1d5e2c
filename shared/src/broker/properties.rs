//! Reads a `.properties` file as `java.util.Properties` does, and keeps each property's place.

use std::str::Chars;

use crate::problem::{Diagnostics, Problem, ProblemKind};
use crate::text::cards::Card;
use crate::text::{Span, placeholder};

/// What Java takes for white space within a line.
const BLANKS: [char; 3] = [' ', '\t', '\x0C'];

/// One `key=value` of a properties file, with its lines joined and its escapes replaced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Property {
    /// The key, in which case matters.
    pub key: String,
    /// The value, with any trailing blanks, which Java keeps. Where a stray `\` has joined another property to it, that
    /// one's value is left out, since it may be a password.
    pub value: String,
    /// Its first line.
    pub span: Span,
    /// Whether a `\` joins a further line to it.
    pub(super) is_continued: bool,
}

impl Property {
    /// Whether its key or value has template syntax in it, so that we cannot tell what the broker will see.
    pub fn has_placeholder(&self) -> bool {
        placeholder::occurs_in(&self.value) || placeholder::occurs_in(&self.key)
    }
}

/// The file's properties, in the order in which they are written.
pub(super) fn read<'a>(mut lines: impl Iterator<Item = Card<'a>>, diagnostics: &mut Diagnostics) -> Vec<Property> {
    let mut properties: Vec<Property> = Vec::new();
    while let Some(line) = lines.next() {
        let indent = line.text.len() - line.text.trim_start_matches(BLANKS).len();
        let first = line.skip(indent);
        if first.text.is_empty() || first.text.starts_with(['#', '!']) {
            diagnostics.comment(first.text, first.span);
            continue;
        }

        let mut joined = first.text.to_owned();
        let mut last = first;
        let mut shown_length = None;
        while is_continued(last.text) {
            joined.pop();
            let Some(next) = lines.next() else { break };
            let text = next.text.trim_start_matches(BLANKS);
            shown_length = shown_length.or(start_of_own_value(text).map(|start| joined.len() + start));
            joined.push_str(text);
            last = next;
        }
        if has_malformed_escape(&joined) {
            diagnostics.report(malformed_escape(first));
        }
        if let Some(length) = shown_length {
            joined.truncate(length);
            joined.push_str("***");
        }

        let (key, value) = split_key_and_value(&joined);
        // After `Password=\ `, with a blank too many, Java takes the password on the next line for a key.
        let is_rest_of_secret = value.is_empty() && properties.last().is_some_and(is_secret_without_value);
        if is_rest_of_secret {
            continue;
        }
        let key = unescape(key);
        diagnostics.statement(first.span.to(last.span), Some(&key));
        let is_continued = last.span != first.span;
        properties.push(Property { key, value: unescape(value), span: first.span, is_continued });
    }
    properties
}

/// Where the value starts, in a joined line that looks like a property of its own, or like a comment that holds one.
fn start_of_own_value(line: &str) -> Option<usize> {
    let after_equals_sign = line.find('=').map(|at| at + 1);
    match (end_of_secret_word(line), after_equals_sign) {
        (Some(word_end), Some(start)) if start == word_end + 1 => Some(start),
        (Some(word_end), Some(start)) => Some(word_end.min(start)),
        (word_end, start) => word_end.or(start),
    }
}

fn end_of_secret_word(text: &str) -> Option<usize> {
    const SECRET_WORDS: [&str; 6] = ["password", "passwd", "pwd", "secret", "passphrase", "token"];
    let text = text.to_ascii_lowercase();
    SECRET_WORDS.iter().filter_map(|word| Some(text.find(word)? + word.len())).min()
}

fn is_secret_without_value(property: &Property) -> bool {
    end_of_secret_word(&property.key).is_some() && property.value.trim().is_empty()
}

/// Whether a `\u` lacks its four hexadecimal digits, as in `C:\users`.
fn has_malformed_escape(line: &str) -> bool {
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        if character == '\\'
            && characters.next() == Some('u')
            && characters.by_ref().take(4).filter(char::is_ascii_hexdigit).count() < 4
        {
            return true;
        }
    }
    false
}

/// It points to the line's start and quotes nothing, since the escape may be in a password.
fn malformed_escape(line: Card<'_>) -> Problem {
    let message = "a `\\u` in this property lacks its four hexadecimal digits, so Java rejects the whole file";
    Problem::new(ProblemKind::Syntax, line.span.part(0..0), message, "write a backslash twice, or use / in a path")
}

/// Whether a line ends in a backslash that is not itself escaped.
fn is_continued(line: &str) -> bool {
    let backslashes = line.bytes().rev().take_while(|&byte| byte == b'\\').count();
    backslashes % 2 == 1
}

/// Blanks, a `=` or `:`, or both may stand between the key and the value.
fn split_key_and_value(line: &str) -> (&str, &str) {
    let (key, rest) = line.split_at(key_length(line));
    let rest = rest.trim_start_matches(BLANKS);
    let value = rest.strip_prefix(['=', ':']).unwrap_or(rest);
    (key, value.trim_start_matches(BLANKS))
}

/// The key ends at the first `=`, `:` or blank that is not escaped.
fn key_length(line: &str) -> usize {
    let mut characters = line.char_indices();
    while let Some((offset, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == '=' || character == ':' || BLANKS.contains(&character) {
            return offset;
        }
    }
    line.len()
}

fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            plain.push(character);
        } else if let Some(escaped) = take_escape(&mut characters) {
            plain.push(escaped);
        }
    }
    plain
}

/// Consumes what follows a backslash, and returns the character that it stands for. `None` at the end of the text.
fn take_escape(characters: &mut Chars<'_>) -> Option<char> {
    Some(match characters.next()? {
        't' => '\t',
        'n' => '\n',
        'r' => '\r',
        'f' => '\x0C',
        'u' => {
            let digits: String = characters.take(4).collect();
            let code = u32::from_str_radix(&digits, 16).ok();
            code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        other => other,
    })
}
