//! The tables that describe a statement's keywords, ranges and defaults.

use std::fmt;

use super::key::sealed::ValueType;
use super::key::{Key, KeyType};
use crate::problem::Certainty;
use crate::text::closest;

/// One kind of statement.
#[derive(Debug)]
pub(crate) struct Grammar {
    /// The opening words, one blank apart.
    pub(crate) head: &'static str,
    pub(crate) keywords: &'static [Keyword],
    /// Whether `keywords` is the documented whole. If not, other keywords are accepted and ignored.
    pub(crate) complete: bool,
}

impl Grammar {
    /// Looks a keyword up by its name in upper case.
    #[inline(always)]
    pub(crate) fn keyword(&self, name: &str) -> Option<&'static Keyword> {
        self.keywords.iter().find(|keyword| keyword.name == name)
    }

    pub(crate) fn keyword_in_any_case(&self, name: &str) -> Option<&'static Keyword> {
        self.keywords.iter().find(|keyword| keyword.name.eq_ignore_ascii_case(name))
    }

    /// The keyword that `word` is most likely a misspelling of.
    pub(crate) fn closest_keyword(&self, word: &str) -> Option<&'static Keyword> {
        self.keyword(closest(word, self.keywords.iter().map(|keyword| keyword.name))?)
    }
}

/// The grammar whose opening words `words` are most likely a misspelling of.
pub(super) fn closest_grammar(words: &str, grammars: &[&'static Grammar]) -> Option<&'static Grammar> {
    let head = closest(words, grammars.iter().map(|grammar| grammar.head))?;
    grammars.iter().copied().find(|grammar| grammar.head == head)
}

/// One row of a grammar. Start it with [`keyword`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyword {
    pub(crate) name: &'static str,
    pub(crate) form: Form,
    /// Its value is the name of what the statement defines.
    pub(crate) is_name: bool,
    /// How sure we are of the form's limits.
    pub(crate) limits: Certainty,
    /// How sure we are that it is required; `None` if it is optional.
    pub(crate) required: Option<Certainty>,
    pub(crate) default: Option<Literal>,
}

/// An optional keyword with confirmed limits and no default.
///
/// The tables are constants, so a key whose type does not fit the form fails the build.
pub(crate) const fn keyword<T: KeyType + ?Sized>(key: Key<T>, form: Form) -> Keyword {
    assert!(form.is_read_as::<T>(), "the key's type does not fit the keyword's form");
    Keyword { name: key.name(), form, is_name: false, limits: Certainty::Confirmed, required: None, default: None }
}

impl Keyword {
    pub(crate) const fn naming(self) -> Self {
        Self { is_name: true, ..self }
    }

    /// Its limits are from memory of the manuals.
    pub(crate) const fn recalled_limits(self) -> Self {
        Self { limits: Certainty::Recalled, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { required: Some(Certainty::Confirmed), ..self }
    }

    /// That it is required is from memory of the manuals.
    pub(crate) const fn recalled_required(self) -> Self {
        Self { required: Some(Certainty::Recalled), ..self }
    }

    pub(crate) const fn default_number(self, number: u64) -> Self {
        Self { default: Some(Literal::Number(number)), ..self }
    }

    pub(crate) const fn default_word(self, word: &'static str) -> Self {
        Self { default: Some(Literal::Word(word)), ..self }
    }
}

/// What a keyword's value looks like. A pair of numbers is the least and the greatest value allowed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// An integer with an optional K, M, G or T.
    Size,
    Number(u64, u64),
    /// A number that may end in `%`.
    Percent(u64, u64),
    /// A number of bytes that may end in `K`.
    Bytes(u64, u64),
    /// The same, but a power of two.
    Block(u64, u64),
    Choice(&'static [&'static str]),
    /// Up to so many of `A-Z 0-9 $ @ # _`, the first a letter.
    Name(usize),
    /// The same, without `$ @ # _`.
    Alphanumeric(usize),
    /// Up to so many characters.
    Text(usize),
    /// Up to so many characters, which compare as if padded with zeros on the left.
    Padded(usize),
    /// One or two hexadecimal digits.
    Partition,
    /// Up to so many names.
    List(usize),
    /// CFRM's DUPLEX: a mode and its options.
    Duplex,
    /// Any text, which is not checked.
    Anything,
}

pub(crate) const YES_NO: Form = Form::Choice(&["YES", "NO"]);
pub(crate) const ANY_NUMBER: Form = Form::Number(0, u64::MAX);

impl Form {
    const fn is_read_as<T: KeyType + ?Sized>(self) -> bool {
        self.value_type() as u8 == T::VALUE_TYPE as u8
    }

    /// The type of key that reads a value of this form.
    const fn value_type(self) -> ValueType {
        match self {
            Self::Size => ValueType::Size,
            Self::Number(..) | Self::Percent(..) | Self::Bytes(..) | Self::Block(..) => ValueType::Number,
            Self::Choice([first, _]) if matches!(first.as_bytes(), b"YES" | b"Y") => ValueType::Flag,
            Self::List(_) => ValueType::List,
            Self::Choice(_)
            | Self::Name(_)
            | Self::Alphanumeric(_)
            | Self::Text(_)
            | Self::Padded(_)
            | Self::Partition
            | Self::Duplex
            | Self::Anything => ValueType::Word,
        }
    }
}

/// A default value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Literal {
    Number(u64),
    Word(&'static str),
}

impl Literal {
    #[inline]
    pub(super) fn as_number(self) -> Option<u64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    #[inline]
    pub(super) fn as_word<'a>(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Word(word) => word.fmt(formatter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::size::Size;

    #[test]
    fn a_size_needs_a_size_key() {
        assert!(Form::Size.is_read_as::<Size>());
        assert!(!Form::Size.is_read_as::<u64>());
    }

    #[test]
    fn only_a_choice_of_yes_or_no_takes_a_flag_key() {
        assert!(YES_NO.is_read_as::<bool>());
        assert!(!Form::Choice(&["SMDS", "DB2"]).is_read_as::<bool>());
    }
}
