//! Statements of keywords and values: the shape that CFRM, LOGR, CQS and MQSC text share.

pub(crate) mod builder;
pub(crate) mod grammar;
mod key;
pub(crate) mod lexer;
pub(crate) mod proclib;
mod setting;
pub(crate) mod utility;
pub(crate) mod value;

use compact_str::CompactString;

use crate::Size;
use crate::text::Span;
use grammar::{Grammar, Keyword, Literal};
pub use key::{Key, KeyType};
pub use setting::Setting;
pub use value::Item;
use value::Value;

/// One statement, with its defaults at hand. Keywords are asked for in upper case.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) grammar: &'static Grammar,
    pub(crate) head: Span,
    pub(crate) operands: Vec<Operand>,
    /// Some of it was not understood, so a keyword that is absent may have been meant.
    pub(crate) partial: bool,
}

/// Operands are most of what either program holds in memory, so each byte here counts.
#[derive(Clone, Debug)]
pub(crate) struct Operand {
    pub(crate) keyword: &'static Keyword,
    pub(crate) value: Value,
    pub(crate) span: Span,
    is_inherited: bool,
}

impl Operand {
    pub(crate) fn new(keyword: &'static Keyword, value: Value, span: Span) -> Self {
        Self { keyword, value, span, is_inherited: false }
    }
}

impl Statement {
    /// The words that open it, such as `STRUCTURE` or `DEFINE POLICY`.
    pub fn kind(&self) -> &'static str {
        self.grammar.head
    }

    /// Every keyword that we know for this kind of statement.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.grammar.keywords.iter().map(|keyword| keyword.name)
    }

    /// The name as written, even if it is a placeholder or invalid: for messages.
    pub fn label(&self) -> &str {
        match self.operand(self.grammar.name_keyword).map(|operand| &operand.value) {
            Some(Value::Word(name)) if !name.is_empty() => name,
            Some(Value::Unread(name)) if !name.is_empty() => name,
            _ => "(unnamed)",
        }
    }

    /// The name, if it is valid: for comparing.
    pub fn name(&self) -> Option<&str> {
        self.word(self.grammar.name_keyword).value()
    }

    /// The name's place, or else that of the opening words.
    pub fn span(&self) -> Span {
        self.operand(self.grammar.name_keyword).map_or(self.head, |operand| operand.span)
    }

    /// Where `keyword` is written, or else [`span`](Self::span).
    pub fn span_of(&self, keyword: &str) -> Span {
        self.operand(keyword).map_or_else(|| self.span(), |operand| operand.span)
    }

    /// Whether the value is written in another statement, which this one is `LIKE` or takes its defaults from.
    pub fn is_inherited(&self, keyword: &str) -> bool {
        self.operand(keyword).is_some_and(|operand| operand.is_inherited)
    }

    /// A keyword's effective value: the one that is written, or else its default.
    #[inline]
    pub fn get<T: KeyType + ?Sized>(&self, key: Key<T>) -> Setting<T::Value<'_>> {
        T::read(self, key.name())
    }

    #[inline]
    pub fn number(&self, keyword: &str) -> Setting<u64> {
        self.setting(
            keyword,
            |value| if let Value::Number(number) = value { Some(*number) } else { None },
            |literal| if let Literal::Number(number) = literal { Some(number) } else { None },
        )
    }

    #[inline]
    pub fn size(&self, keyword: &str) -> Setting<Size> {
        self.setting(keyword, |value| if let Value::Size(size) = value { Some(*size) } else { None }, |_| None)
    }

    #[inline]
    pub fn word(&self, keyword: &str) -> Setting<&str> {
        self.setting(
            keyword,
            |value| if let Value::Word(word) = value { Some(word.as_str()) } else { None },
            |literal| if let Literal::Word(word) = literal { Some(word) } else { None },
        )
    }

    /// A keyword that takes YES or NO.
    #[inline]
    pub fn flag(&self, keyword: &str) -> Setting<bool> {
        self.word(keyword).map(|word| matches!(word, "YES" | "Y"))
    }

    #[inline]
    pub fn list(&self, keyword: &str) -> Setting<&[Item]> {
        self.setting(keyword, |value| if let Value::List(items) = value { Some(&**items) } else { None }, |_| None)
    }

    /// Any value in its canonical spelling, so that equal values are equal strings.
    pub fn spelled(&self, keyword: &str) -> Setting<String> {
        self.setting(
            keyword,
            |value| (!matches!(value, Value::Unread(_))).then(|| value.to_string()),
            |literal| Some(literal.to_string()),
        )
    }

    #[inline]
    fn setting<'a, T>(
        &'a self,
        keyword: &str,
        written: impl FnOnce(&'a Value) -> Option<T>,
        default: impl FnOnce(Literal) -> Option<T>,
    ) -> Setting<T> {
        match self.operand(keyword) {
            Some(operand) => {
                written(&operand.value).map_or(Setting::Unknown, |value| Setting::Written(value, operand.span))
            }
            None if self.partial => Setting::Unknown,
            None => {
                let literal = self.grammar.keyword(keyword).and_then(|keyword| keyword.default);
                literal.and_then(default).map_or(Setting::Absent, Setting::Default)
            }
        }
    }

    #[inline]
    pub(crate) fn operand(&self, keyword: &str) -> Option<&Operand> {
        self.operands.iter().find(|operand| operand.keyword.name == keyword)
    }

    pub(crate) fn set(&mut self, operand: Operand) {
        self.operands.retain(|existing| existing.keyword.name != operand.keyword.name);
        self.operands.push(operand);
    }

    /// Takes from `base` what it leaves out, but for the keywords in `own`.
    pub(crate) fn inherit(&mut self, base: &Self, own: &[&str]) {
        for operand in base.operands.iter().filter(|operand| !own.contains(&operand.keyword.name)) {
            if !self.partial && self.operand(operand.keyword.name).is_none() {
                self.operands.push(Operand { is_inherited: true, ..operand.clone() });
            }
        }
    }

    fn written_name(&self) -> Option<CompactString> {
        self.operand(self.grammar.name_keyword).map(|_| self.label().into())
    }
}

/// Declares a statement type with accessors of its own.
macro_rules! statement_type {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Debug)]
        pub struct $name(pub(crate) $crate::Statement);

        impl std::ops::Deref for $name {
            type Target = $crate::Statement;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    };
}
pub(crate) use statement_type;
