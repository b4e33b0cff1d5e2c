//! Turns the text of a value into a value, by its keyword's form.

use std::fmt;

use compact_str::{CompactString, format_compact};

use super::duplex;
use super::grammar::{Form, Keyword};
use crate::number::integer;
use crate::problem::Certainty;
use crate::size::Size;
use crate::text::Span;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Size(Size),
    Number(u64),
    Word(CompactString),
    List(Box<[Item]>),
    /// A placeholder, or text that is not a valid value.
    Unread(Box<str>),
}

/// One name in a list, such as a CF in `PREFLIST(CF01,CF02)`.
#[derive(Clone, Debug)]
pub struct Item {
    pub(crate) text: CompactString,
    pub(crate) span: Span,
}

impl Item {
    /// The name, with any JCL symbol replaced by its value.
    pub fn name(&self) -> &str {
        &self.text
    }

    /// Where this one name is written.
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

/// Parses the words that were given as a keyword's value.
pub(crate) fn parse(keyword: &Keyword, items: &[Item]) -> Result<Value, Invalid> {
    parse_form(keyword.form, items).map_err(|fault| {
        let certainty = match fault {
            Fault::Malformed => Certainty::Confirmed,
            Fault::OutsideLimits => keyword.limits,
            Fault::Doubtful => Certainty::Recalled,
        };
        Invalid { expected: expectation(keyword.form), certainty }
    })
}

/// What is wrong with a value, which decides how sure we are that z/OS refuses it.
enum Fault {
    /// It is not of the form at all.
    Malformed,
    /// It is outside the range, length or choices that the grammar table gives.
    OutsideLimits,
    /// No manual that we have says whether z/OS takes it.
    Doubtful,
}

/// The value, if it is valid as this one word. Nearly every value is, and then needs no [`Item`] to be made.
#[inline]
pub(super) fn of_word(keyword: &Keyword, text: &str) -> Option<Value> {
    parse_word(keyword.form, text).ok()
}

fn parse_form(form: Form, items: &[Item]) -> Result<Value, Fault> {
    match (form, items) {
        (Form::List(max), _) if (1..=max).contains(&items.len()) => Ok(Value::List(items.into())),
        (Form::List(_), _) => Err(Fault::OutsideLimits),
        (Form::Duplex, _) => duplex::canonical(items).map(Value::Word).ok_or(Fault::Malformed),
        (Form::Anything, _) => Ok(Value::Word(joined(items, " ").into())),
        (_, [item]) => parse_word(form, &item.text),
        // As in `SIZE(64 M)`.
        (Form::Size, [number, unit]) if Size::from_parts(&number.text, &unit.text).is_some() => Err(Fault::Doubtful),
        _ => Err(Fault::Malformed),
    }
}

/// For the forms that take exactly one word. It fails for the others.
#[inline]
fn parse_word(form: Form, text: &str) -> Result<Value, Fault> {
    match form {
        Form::Size => size(text),
        Form::Number(min, max) => in_range(integer(text), min, max),
        Form::Percent(min, max) => in_range(integer(text.strip_suffix('%').unwrap_or(text)), min, max),
        Form::Bytes(min, max) => in_range(bytes(text), min, max),
        Form::Block(min, max) => in_range(bytes(text).filter(|bytes| bytes.is_power_of_two()), min, max),
        Form::Choice(choices) => choice(text, choices),
        Form::Name(max) => word(text, is_name(text, max)),
        Form::Alphanumeric(max) => {
            word(text, is_name(text, max) && text.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        }
        Form::Text(max) => word(text, text.chars().count() <= max),
        Form::Padded(width) => padded(text, width),
        Form::Partition => partition(text),
        Form::List(_) | Form::Duplex | Form::Anything => Err(Fault::Malformed),
    }
}

const MAX_SIZE: Size = Size::from_bytes(1 << 40);

fn size(text: &str) -> Result<Value, Fault> {
    let size = Size::from_policy(text).ok_or(Fault::Malformed)?;
    if size > MAX_SIZE { Err(Fault::Doubtful) } else { Ok(Value::Size(size)) }
}

/// `number` is `None` if the text did not parse.
fn in_range(number: Option<u64>, min: u64, max: u64) -> Result<Value, Fault> {
    let number = number.ok_or(Fault::Malformed)?;
    if (min..=max).contains(&number) { Ok(Value::Number(number)) } else { Err(Fault::OutsideLimits) }
}

/// Parses `4096` or `4K`.
fn bytes(text: &str) -> Option<u64> {
    match text.strip_suffix('K') {
        Some(kilobytes) => integer(kilobytes)?.checked_mul(1024),
        None => integer(text),
    }
}

fn choice(text: &str, choices: &[&str]) -> Result<Value, Fault> {
    if choices.contains(&text) {
        Ok(Value::Word(text.into()))
    } else if choices.iter().any(|choice| is_short_for(choice, text) || is_short_for(text, choice)) {
        // Whether Y passes for YES is not documented either way.
        Err(Fault::Doubtful)
    } else {
        Err(Fault::OutsideLimits)
    }
}

fn is_short_for(short: &str, long: &str) -> bool {
    matches!((short, long), ("Y", "YES") | ("N", "NO"))
}

#[inline]
fn word(text: &str, is_within_limits: bool) -> Result<Value, Fault> {
    if is_within_limits { Ok(Value::Word(text.into())) } else { Err(Fault::OutsideLimits) }
}

/// The text with zeros on its left, so that `2` and `02` are equal.
fn padded(text: &str, width: usize) -> Result<Value, Fault> {
    if text.len() <= width { Ok(Value::Word(format_compact!("{text:0>width$}"))) } else { Err(Fault::OutsideLimits) }
}

fn partition(text: &str) -> Result<Value, Fault> {
    if text.bytes().all(|byte| byte.is_ascii_hexdigit()) { padded(text, 2) } else { Err(Fault::OutsideLimits) }
}

/// Whether it is a z/OS name of at most `max_length` characters.
///
/// National code pages show `$`, `@` and `#` as other characters, so any non-ASCII character passes for them.
pub(crate) fn is_name(text: &str, max_length: usize) -> bool {
    text.starts_with(|first: char| first.is_ascii_uppercase())
        && text.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'$' | b'@' | b'#' | b'_' | 0x80..))
        && (text.len() <= max_length || text.chars().count() <= max_length)
}

pub(crate) fn joined(items: &[Item], separator: &str) -> String {
    items.iter().map(Item::name).collect::<Vec<_>>().join(separator)
}

/// The words that a value of this form is made of, if there is a list of them.
pub(crate) fn choices(form: Form) -> Vec<&'static str> {
    if let Form::Choice(choices) = form {
        choices.to_vec()
    } else if let Form::Duplex = form {
        duplex::words()
    } else {
        Vec::new()
    }
}

/// Describes a form to the user, after "KEYWORD takes".
pub(crate) fn expectation(form: Form) -> String {
    match form {
        Form::Size => "a whole number with K, M, G or T directly after it (no unit means K), up to 1T".to_owned(),
        Form::Number(min, u64::MAX) => format!("a whole number from {min}"),
        Form::Number(min, max) | Form::Percent(min, max) => format!("a whole number from {min} to {max}"),
        Form::Bytes(min, max) => format!("a number of bytes from {min} to {max}, or of kilobytes with K"),
        Form::Block(min, max) => format!("a power of two from {} to {}", Size::from_bytes(min), Size::from_bytes(max)),
        Form::Choice([only]) => (*only).to_owned(),
        Form::Choice(choices) => format!("one of {}", choices.join(", ")),
        Form::Name(max) => format!("1 to {max} of A-Z 0-9 $ @ # _, the first a letter"),
        Form::Alphanumeric(max) => format!("1 to {max} of A-Z 0-9, the first a letter"),
        Form::Text(max) | Form::Padded(max) => format!("1 to {max} characters"),
        Form::Partition => "1 or 2 hexadecimal digits".to_owned(),
        Form::List(max) => format!("1 to {max} names"),
        Form::Duplex => duplex::EXPECTED.to_owned(),
        Form::Anything => "any text".to_owned(),
    }
}

impl Value {
    #[inline]
    pub(super) fn as_number(&self) -> Option<u64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    #[inline]
    pub(super) fn as_size(&self) -> Option<Size> {
        if let Self::Size(size) = self { Some(*size) } else { None }
    }

    #[inline]
    pub(super) fn as_word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    #[inline]
    pub(super) fn as_list(&self) -> Option<&[Item]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// False if either could not be read.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Size(one), Self::Size(other)) => one == other,
            (Self::Number(one), Self::Number(other)) => one == other,
            (Self::Word(one), Self::Word(other)) => one == other,
            (Self::List(one), Self::List(other)) => one.iter().map(Item::name).eq(other.iter().map(Item::name)),
            _ => false,
        }
    }

    /// Its canonical spelling, if it could be read.
    pub(super) fn spelled(&self) -> Option<String> {
        if let Self::Unread(_) = self { None } else { Some(self.to_string()) }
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
