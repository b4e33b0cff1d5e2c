//! Turns the text of a value into a value, by its keyword's form.

use std::fmt;

use compact_str::{CompactString, format_compact};

use super::grammar::{Form, Keyword};
use crate::number::integer;
use crate::text::Span;
use crate::{Certainty, Size};

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Size(Size),
    Number(u64),
    Word(CompactString),
    List(Box<[Item]>),
    /// A placeholder, or text that is not a valid value.
    Unread(Box<str>),
}

/// One name in a list.
#[derive(Clone, Debug)]
pub struct Item {
    pub(crate) text: CompactString,
    pub(crate) span: Span,
}

impl Item {
    pub fn name(&self) -> &str {
        &self.text
    }

    pub fn span(&self) -> Span {
        self.span
    }
}

/// Why a value was refused.
pub(crate) struct Invalid {
    /// Completes "KEYWORD takes ...".
    pub(crate) expected: String,
    pub(crate) certainty: Certainty,
}

const LARGEST_SIZE: Size = Size::from_bytes(1 << 40);

pub(crate) fn parse(keyword: &Keyword, items: &[Item]) -> Result<Value, Invalid> {
    let refuse = |certainty| Invalid { expected: expectation(keyword.form), certainty };
    let within = |accepted: bool, value| if accepted { Ok(value) } else { Err(refuse(keyword.limits)) };
    let ranged = |number: Option<u64>, least, most| match number {
        Some(number) => within((least..=most).contains(&number), Value::Number(number)),
        None => Err(refuse(Certainty::Confirmed)),
    };
    let text = match (keyword.form, items) {
        (Form::Anything, _) => return Ok(Value::Word(joined(items, " ").into())),
        (Form::List(most), _) => return within((1..=most).contains(&items.len()), Value::List(items.into())),
        (Form::Duplex, _) => return duplex(items).ok_or_else(|| refuse(Certainty::Confirmed)),
        (Form::Size, [number, unit]) if Size::from_parts(&number.text, &unit.text).is_some() => {
            return Err(refuse(Certainty::Recalled));
        }
        (_, [item]) => &item.text,
        _ => return Err(refuse(Certainty::Confirmed)),
    };
    let word = || Value::Word(text.clone());
    match keyword.form {
        Form::Size => match Size::from_policy(text) {
            Some(size) if size > LARGEST_SIZE => Err(refuse(Certainty::Recalled)),
            Some(size) => Ok(Value::Size(size)),
            None => Err(refuse(Certainty::Confirmed)),
        },
        Form::Number(least, most) => ranged(integer(text), least, most),
        Form::Percent(least, most) => ranged(integer(text.strip_suffix('%').unwrap_or(text)), least, most),
        Form::Bytes(least, most) => ranged(bytes(text), least, most),
        Form::Block(least, most) => ranged(bytes(text).filter(|bytes| bytes.is_power_of_two()), least, most),
        Form::Choice(choices) if choices.contains(&text.as_str()) => Ok(word()),
        // Whether Y passes for YES is not documented either way.
        Form::Choice(choices)
            if choices.iter().any(|choice| is_short_for(choice, text) || is_short_for(text, choice)) =>
        {
            Err(refuse(Certainty::Recalled))
        }
        Form::Name(most) => within(is_name(text, most), word()),
        Form::Alphanumeric(most) => {
            within(is_name(text, most) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()), word())
        }
        Form::Text(most) => within(text.chars().count() <= most, word()),
        Form::Padded(most) => within(text.len() <= most, Value::Word(format_compact!("{text:0>most$}"))),
        Form::Partition => within(
            text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_hexdigit()),
            Value::Word(format_compact!("{text:0>2}")),
        ),
        Form::Choice(_) | Form::List(_) | Form::Duplex | Form::Anything => Err(refuse(keyword.limits)),
    }
}

fn bytes(text: &str) -> Option<u64> {
    integer(text).or_else(|| integer(text.strip_suffix('K')?)?.checked_mul(1024))
}

/// National code pages show `$`, `@` and `#` as other characters, so any non-ASCII character passes for them.
pub(crate) fn is_name(text: &str, most: usize) -> bool {
    text.starts_with(|first: char| first.is_ascii_uppercase())
        && text.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'$' | b'@' | b'#' | b'_' | 0x80..))
        && (text.len() <= most || text.chars().count() <= most)
}

fn is_short_for(short: &str, long: &str) -> bool {
    matches!((short, long), ("Y", "YES") | ("N", "NO"))
}

pub(crate) fn joined(items: &[Item], separator: &str) -> String {
    items.iter().map(Item::name).collect::<Vec<_>>().join(separator)
}

/// Spelled with the site option first and without the default options.
fn duplex(items: &[Item]) -> Option<Value> {
    let (mode, options) = items.split_first()?;
    let option = |choices: &[&str]| options.iter().map(Item::name).find(|option| choices.contains(option));
    let site = option(&["ANYSITE", "SAMESITE", "SAMESITEONLY", "CROSSSITE"]);
    let synchrony = option(&["SYNCONLY", "ASYNC", "ASYNCONLY"]);
    let valid = match mode.name() {
        "DISABLED" => options.is_empty(),
        "ALLOWED" | "ENABLED" => options.len() == site.iter().chain(&synchrony).count(),
        _ => false,
    };
    let mut spelled = mode.text.clone();
    for option in [site, synchrony].into_iter().flatten().filter(|option| !["ANYSITE", "SYNCONLY"].contains(option)) {
        spelled.extend([",", option]);
    }
    valid.then_some(Value::Word(spelled))
}

fn expectation(form: Form) -> String {
    match form {
        Form::Size => "a whole number with K, M, G or T directly after it (no unit means K), up to 1T".to_owned(),
        Form::Number(least, u64::MAX) => format!("a whole number from {least}"),
        Form::Number(least, most) | Form::Percent(least, most) => format!("a whole number from {least} to {most}"),
        Form::Bytes(least, most) => format!("a number of bytes from {least} to {most}, or of kilobytes with K"),
        Form::Block(least, most) => {
            format!("a power of two from {} to {}", Size::from_bytes(least), Size::from_bytes(most))
        }
        Form::Choice([only]) => (*only).to_owned(),
        Form::Choice(choices) => format!("one of {}", choices.join(", ")),
        Form::Name(most) => format!("1 to {most} of A-Z 0-9 $ @ # _, the first a letter"),
        Form::Alphanumeric(most) => format!("1 to {most} of A-Z 0-9, the first a letter"),
        Form::Text(most) | Form::Padded(most) => format!("1 to {most} characters"),
        Form::Partition => "1 or 2 hexadecimal digits".to_owned(),
        Form::List(most) => format!("1 to {most} names"),
        Form::Duplex => "DISABLED alone, or ALLOWED or ENABLED with at most one of ANYSITE, SAMESITE, SAMESITEONLY, \
                         CROSSSITE and one of SYNCONLY, ASYNC, ASYNCONLY"
            .to_owned(),
        Form::Anything => "any text".to_owned(),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => size.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Word(text) => text.fmt(formatter),
            Self::Unread(text) => text.fmt(formatter),
            Self::List(items) => joined(items, ",").fmt(formatter),
        }
    }
}
