//! The IXCL1DSU job that formats a CFRM couple data set (CDS). Policies are stored there, so it limits each of them.

use super::keys;
use crate::problem::Diagnostics;
use crate::statement::grammar::{ANY_NUMBER, Form, Grammar, keyword};
use crate::statement::{Setting, Statement, lexer, utility};
use crate::text::Span;
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;

/// One `DATA TYPE(CFRM)` with its `ITEM` statements.
#[derive(Clone, Debug)]
pub struct CdsFormat {
    span: Span,
    items: Vec<Statement>,
    /// Some of it was not understood, so an item that is absent may have been meant.
    partial: bool,
    /// The SYSPLEX and the DSN of its DEFINEDS statement.
    pub(crate) sysplex: Option<String>,
    pub(crate) data_set: Option<String>,
}

impl CdsFormat {
    /// The most CFs that a couple data set can be formatted for.
    pub const MAX_FACILITIES: u64 = 16;
    /// The most structures that a couple data set can be formatted for.
    pub const MAX_STRUCTURES: u64 = 2048;
    /// Another name for [`Self::MAX_FACILITIES`].
    #[deprecated(note = "use `MAX_FACILITIES`")]
    pub const MOST_FACILITIES: u64 = Self::MAX_FACILITIES;
    /// Another name for [`Self::MAX_STRUCTURES`].
    #[deprecated(note = "use `MAX_STRUCTURES`")]
    pub const MOST_STRUCTURES: u64 = Self::MAX_STRUCTURES;

    const DEFAULT_FACILITIES: u64 = 8;
    const DEFAULT_STRUCTURES: u64 = 50;

    /// Where its `TYPE(CFRM)` is.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Its `ITEM NAME(...) NUMBER(...)` statements, in order.
    pub fn items(&self) -> &[Statement] {
        &self.items
    }

    /// How many CFs a policy may have: `ITEM NAME(CF)`.
    pub fn facilities(&self) -> Setting<u64> {
        self.item_number("CF", Self::DEFAULT_FACILITIES)
    }

    /// How many structures a policy may have: `ITEM NAME(STR)`.
    pub fn structures(&self) -> Setting<u64> {
        self.item_number("STR", Self::DEFAULT_STRUCTURES)
    }

    fn item_number(&self, name: &str, default: u64) -> Setting<u64> {
        let item = self.items.iter().find(|item| item.name() == Some(name));
        match item.map_or(Setting::Absent, |item| item.get(keys::NUMBER)) {
            Setting::Absent if self.partial => Setting::Unknown,
            Setting::Absent => Setting::Default(default),
            number => number,
        }
    }
}

/// Reads the CFRM parts of the utility's input.
///
/// We know only part of its syntax (it has bare keywords such as CATALOG), so its problems are dropped.
pub(crate) fn read(cards: &[Card<'_>], symbols: Symbols<'_>, diagnostics: &mut Diagnostics) -> Vec<CdsFormat> {
    let mut unreported = diagnostics.unreported();
    let tokens = lexer::tokens(cards, utility::DIALECT, &mut unreported);
    let parsed = utility::parse(&tokens, &STATEMENTS, symbols, &mut unreported);
    diagnostics.take_places_from(&mut unreported);

    let mut formats = Vec::new();
    let mut is_in_cfrm = false;
    let (mut sysplex, mut data_set) = (None, None);
    for statement in parsed.statements {
        if statement.is(&DEFINEDS) {
            sysplex = statement.get(keys::SYSPLEX).value().map(str::to_owned);
            data_set = statement.get(keys::DSN).value().map(str::to_owned);
            is_in_cfrm = false;
        } else if !statement.is(&ITEM) {
            is_in_cfrm = statement.name() == Some("CFRM");
            if is_in_cfrm {
                formats.push(CdsFormat {
                    span: statement.span(),
                    items: Vec::new(),
                    partial: statement.partial,
                    sysplex: sysplex.clone(),
                    data_set: data_set.clone(),
                });
            }
        } else if is_in_cfrm && let Some(format) = formats.last_mut() {
            format.partial |= statement.partial || statement.name().is_none();
            format.items.push(statement);
        }
    }
    formats
}

pub(crate) static STATEMENTS: [&Grammar; 3] = [&DEFINEDS, &DATA, &ITEM];

static DEFINEDS: Grammar = Grammar {
    head: "DEFINEDS",
    complete: false,
    keywords: &[keyword(keys::SYSPLEX, Form::Anything), keyword(keys::DSN, Form::Anything)],
};

static DATA: Grammar =
    Grammar { head: "DATA", complete: false, keywords: &[keyword(keys::TYPE, Form::Anything).naming()] };

static ITEM: Grammar = Grammar {
    head: "ITEM",
    complete: false,
    keywords: &[keyword(keys::NAME, Form::Anything).naming(), keyword(keys::NUMBER, ANY_NUMBER)],
};
