//! The tables that describe a statement's keywords, ranges and defaults.

use std::fmt;

use crate::Certainty;

#[derive(Debug)]
pub(crate) struct Grammar {
    /// The opening words, one blank apart.
    pub(crate) head: &'static str,
    pub(crate) name_keyword: &'static str,
    pub(crate) keywords: &'static [Keyword],
    /// Whether `keywords` is the documented whole. If not, others pass without a word.
    pub(crate) complete: bool,
}

impl Grammar {
    #[inline]
    pub(crate) fn keyword(&self, name: &str) -> Option<&'static Keyword> {
        self.keywords.iter().find(|keyword| keyword.name == name)
    }

    pub(crate) fn closest_keyword(&self, word: &str) -> Option<&'static Keyword> {
        self.keyword(crate::text::closest(word, self.keywords.iter().map(|keyword| keyword.name))?)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyword {
    pub(crate) name: &'static str,
    pub(crate) form: Form,
    /// How sure we are of the form's limits.
    pub(crate) limits: Certainty,
    pub(crate) required: Option<Certainty>,
    pub(crate) default: Option<Literal>,
}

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
    Duplex,
    Anything,
}

pub(crate) const YES_NO: Form = Form::Choice(&["YES", "NO"]);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Literal {
    Number(u64),
    Word(&'static str),
}

/// An optional keyword with confirmed limits and no default.
pub(crate) const fn keyword(name: &'static str, form: Form) -> Keyword {
    Keyword { name, form, limits: Certainty::Confirmed, required: None, default: None }
}

impl Keyword {
    pub(crate) const fn recalled_limits(self) -> Self {
        Self { limits: Certainty::Recalled, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { required: Some(Certainty::Confirmed), ..self }
    }

    pub(crate) const fn recalled_required(self) -> Self {
        Self { required: Some(Certainty::Recalled), ..self }
    }

    pub(crate) const fn or_number(self, number: u64) -> Self {
        Self { default: Some(Literal::Number(number)), ..self }
    }

    pub(crate) const fn or_word(self, word: &'static str) -> Self {
        Self { default: Some(Literal::Word(word)), ..self }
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
