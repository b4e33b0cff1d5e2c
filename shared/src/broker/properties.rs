//! A `.properties` file as `java.util.Properties` reads it, with places.

use crate::problem::Diagnostics;
use crate::text::cards::Card;
use crate::text::{Span, placeholder};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Property {
    pub key: String,
    /// With any trailing blanks, which Java keeps.
    pub value: String,
    /// Its first line.
    pub span: Span,
}

impl Property {
    pub fn has_placeholder(&self) -> bool {
        placeholder::occurs_in(&self.value) || placeholder::occurs_in(&self.key)
    }
}

const BLANKS: [char; 3] = [' ', '\t', '\x0C'];

pub(super) fn read<'a>(mut lines: impl Iterator<Item = Card<'a>>, diagnostics: &mut Diagnostics) -> Vec<Property> {
    let mut properties = Vec::new();
    while let Some(line) = lines.next() {
        let first = line.skip(line.text.len() - line.text.trim_start_matches(BLANKS).len());
        if first.text.is_empty() || first.text.starts_with(['#', '!']) {
            diagnostics.comment(first.text, first.span);
            continue;
        }
        let (mut logical, mut last) = (first.text.to_owned(), first);
        while last.text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            logical.pop();
            let Some(next) = lines.next() else { break };
            logical.push_str(next.text.trim_start_matches(BLANKS));
            last = next;
        }
        let (key, value) = split(&logical);
        let key = unescape(key);
        diagnostics.statements.push((first.span.to(last.span), Some(key.as_str().into())));
        properties.push(Property { key, value: unescape(value), span: first.span });
    }
    properties
}

fn split(logical: &str) -> (&str, &str) {
    let mut escaped = false;
    let end = logical.find(|character| {
        let ends_key = !escaped && (character == '=' || character == ':' || BLANKS.contains(&character));
        escaped = !escaped && character == '\\';
        ends_key
    });
    let (key, rest) = logical.split_at(end.unwrap_or(logical.len()));
    let rest = rest.trim_start_matches(BLANKS);
    (key, rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start_matches(BLANKS))
}

fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        plain.extend(if character != '\\' {
            Some(character)
        } else {
            characters.next().map(|escaped| match escaped {
                't' => '\t',
                'n' => '\n',
                'r' => '\r',
                'f' => '\x0C',
                'u' => {
                    let digits: String = characters.by_ref().take(4).collect();
                    u32::from_str_radix(&digits, 16)
                        .ok()
                        .and_then(char::from_u32)
                        .unwrap_or(char::REPLACEMENT_CHARACTER)
                }
                other => other,
            })
        });
    }
    plain
}
