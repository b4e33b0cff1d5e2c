//! Statements of keywords and values: the shape that CFRM, LOGR, CQS and MQSC text share.
//!
//! The `lexer` splits lines into tokens. A parser (`utility` or `proclib`) finds the statements among them, and hands
//! each keyword to a `builder`, which checks its `value` against the product's `grammar` table.
//!
//! Of other members we know only a few keywords. Those are picked from their `operands` into an [`Extract`].

pub(crate) mod builder;
pub(crate) mod checks;
pub(crate) mod comments;
mod duplex;
mod extract;
pub(crate) mod grammar;
mod key;
pub(crate) mod lexer;
pub(crate) mod opening;
pub(crate) mod operands;
pub(crate) mod proclib;
mod setting;
pub(crate) mod utility;
pub(crate) mod value;

use crate::size::Size;
use crate::text::Span;
pub use extract::{Entry, Extract};
use grammar::{Grammar, Keyword, Literal};
pub use key::{Key, KeyType};
pub use setting::Setting;
pub use value::Item;
use value::Value;

/// One statement, such as `STRUCTURE NAME(EMHQ) SIZE(64M)`, with its defaults at hand.
///
/// Read it with [`get`](Self::get). The methods that take a keyword as a string want it in upper case, and treat one
/// that they do not know as left out.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) grammar: &'static Grammar,
    /// Where its opening words are.
    pub(crate) head: Span,
    pub(crate) operands: Vec<Operand>,
    /// Some of it was not understood, so a keyword that is absent may have been meant.
    pub(crate) partial: bool,
}

/// A keyword with its value. Operands are most of what either program holds in memory, so each byte here counts.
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

// The getters are always inlined, so that a constant keyword is compared as a number and not by a call to `memcmp`.
impl Statement {
    /// A keyword's effective value: the one that is written, or else its default.
    #[inline(always)]
    pub fn get<T: KeyType + ?Sized>(&self, key: Key<T>) -> Setting<T::Value<'_>> {
        T::read(self, key.name())
    }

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
        match self.name_operand().map(|operand| &operand.value) {
            Some(Value::Word(name)) if !name.is_empty() => name,
            Some(Value::Unread(name)) if !name.is_empty() => name,
            _ => "(unnamed)",
        }
    }

    /// The name, if it is valid: for comparing.
    pub fn name(&self) -> Option<&str> {
        self.name_operand()?.value.as_word()
    }

    /// The name's place, or else that of the opening words.
    pub fn span(&self) -> Span {
        self.name_operand().map_or(self.head, |operand| operand.span)
    }

    /// Where `keyword` is written, or else [`span`](Self::span).
    pub fn span_of(&self, keyword: &str) -> Span {
        self.operand(keyword).map_or_else(|| self.span(), |operand| operand.span)
    }

    /// Whether the value is written in another statement, which this one is `LIKE` or takes its defaults from.
    pub fn is_inherited(&self, keyword: &str) -> bool {
        self.operand(keyword).is_some_and(|operand| operand.is_inherited)
    }

    /// Like [`get`](Self::get), for a keyword that takes a count, a percentage or a number of bytes.
    #[inline(always)]
    pub fn number(&self, keyword: &str) -> Setting<u64> {
        self.setting(keyword, Value::as_number, Literal::as_number)
    }

    /// Like [`get`](Self::get), for a keyword that takes a CFRM size.
    #[inline(always)]
    pub fn size(&self, keyword: &str) -> Setting<Size> {
        self.written(keyword, Value::as_size)
    }

    /// Like [`get`](Self::get), for a keyword that takes a name, a choice or other text.
    #[inline(always)]
    pub fn word(&self, keyword: &str) -> Setting<&str> {
        self.setting(keyword, Value::as_word, Literal::as_word)
    }

    /// Like [`get`](Self::get), for a keyword that takes YES or NO.
    #[inline(always)]
    pub fn flag(&self, keyword: &str) -> Setting<bool> {
        self.word(keyword).map(|word| matches!(word, "YES" | "Y"))
    }

    /// Like [`get`](Self::get), for a keyword that takes a list of names.
    #[inline(always)]
    pub fn list(&self, keyword: &str) -> Setting<&[Item]> {
        self.written(keyword, Value::as_list)
    }

    /// Any value in its canonical spelling, so that equal values are equal strings.
    pub fn spelled(&self, keyword: &str) -> Setting<String> {
        self.setting(keyword, Value::spelled, |literal| Some(literal.to_string()))
    }

    /// Finds a keyword's value or its default. Each converter gives `None` for a value of another type.
    #[inline(always)]
    fn setting<'a, T>(
        &'a self,
        keyword: &str,
        from_written: impl FnOnce(&'a Value) -> Option<T>,
        from_default: impl FnOnce(Literal) -> Option<T>,
    ) -> Setting<T> {
        let written = self.written(keyword, from_written);
        if !written.is_absent() {
            return written;
        }
        let default = self.grammar.keyword(keyword).and_then(|keyword| keyword.default);
        default.and_then(from_default).map_or(Setting::Absent, Setting::Default)
    }

    /// The same without the default, which no size and no list has in a grammar.
    #[inline(always)]
    fn written<'a, T>(&'a self, keyword: &str, from_written: impl FnOnce(&'a Value) -> Option<T>) -> Setting<T> {
        let Some(operand) = self.operand(keyword) else {
            return if self.partial { Setting::Unknown } else { Setting::Absent };
        };
        match from_written(&operand.value) {
            Some(value) => Setting::Written(value, operand.span),
            None => Setting::Unknown,
        }
    }

    /// Whether the two have the same keywords with the same values, in the same order.
    pub(crate) fn is_written_like(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Operand, &Operand)| {
            std::ptr::eq(one.keyword, other.keyword) && one.value.is_same_as(&other.value)
        };
        self.operands.len() == other.operands.len() && self.operands.iter().zip(&other.operands).all(is_same)
    }

    /// Whether it opens with that grammar's words.
    pub(crate) fn is(&self, grammar: &Grammar) -> bool {
        self.grammar.head == grammar.head
    }

    #[inline(always)]
    pub(crate) fn operand(&self, keyword: &str) -> Option<&Operand> {
        self.operands.iter().find(|operand| operand.keyword.name == keyword)
    }

    #[inline]
    fn name_operand(&self) -> Option<&Operand> {
        self.operands.iter().find(|operand| operand.keyword.is_name)
    }

    /// The [`label`](Self::label), if the statement has its name keyword at all.
    fn written_name(&self) -> Option<&str> {
        self.name_operand().map(|_| self.label())
    }

    /// Adds an operand in place of any that has the same keyword.
    pub(crate) fn set(&mut self, operand: Operand) {
        self.operands.retain(|existing| existing.keyword.name != operand.keyword.name);
        self.operands.push(operand);
    }

    /// Takes from `base` the keywords that it leaves out, except those in `never_inherited`.
    pub(crate) fn inherit(&mut self, base: &Self, never_inherited: &[&str]) {
        // What was not understood may have been any of them.
        if self.partial {
            return;
        }
        for operand in &base.operands {
            let keyword = operand.keyword.name;
            if !never_inherited.contains(&keyword) && self.operand(keyword).is_none() {
                self.operands.push(Operand { is_inherited: true, ..operand.clone() });
            }
        }
    }
}

/// Declares a wrapper that derefs to [`Statement`], for a kind of statement with accessors of its own.
macro_rules! statement_type {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Debug)]
        pub struct $name(pub(crate) $crate::statement::Statement);

        impl std::ops::Deref for $name {
            type Target = $crate::statement::Statement;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    };
}
pub(crate) use statement_type;
