//! Reads a `.properties` file as `java.util.Properties` does, and keeps each property's place.

use std::str::Chars;

use crate::problem::Diagnostics;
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
    /// The value, with any trailing blanks, which Java keeps.
    pub value: String,
    /// Its first line.
    pub span: Span,
}

impl Property {
    /// Whether its key or value has template syntax in it, so that we cannot tell what the broker will see.
    pub fn has_placeholder(&self) -> bool {
        placeholder::occurs_in(&self.value) || placeholder::occurs_in(&self.key)
    }
}

/// The file's properties, in the order in which they are written.
pub(super) fn read<'a>(mut lines: impl Iterator<Item = Card<'a>>, diagnostics: &mut Diagnostics) -> Vec<Property> {
    let mut properties = Vec::new();
    while let Some(line) = lines.next() {
        let indent = line.text.len() - line.text.trim_start_matches(BLANKS).len();
        let first = line.skip(indent);
        if first.text.is_empty() || first.text.starts_with(['#', '!']) {
            diagnostics.comment(first.text, first.span);
            continue;
        }

        let mut joined = first.text.to_owned();
        let mut last = first;
        while is_continued(last.text) {
            joined.pop();
            let Some(next) = lines.next() else { break };
            joined.push_str(next.text.trim_start_matches(BLANKS));
            last = next;
        }

        let (key, value) = split_key_and_value(&joined);
        let key = unescape(key);
        diagnostics.statements.push((first.span.to(last.span), Some(key.as_str().into())));
        properties.push(Property { key, value: unescape(value), span: first.span });
    }
    properties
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
