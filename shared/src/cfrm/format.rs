//! The IXCL1DSU job that formats a CFRM couple data set, and so limits every policy in it.

use super::keys;
use crate::problem::Diagnostics;
use crate::statement::grammar::{Form, Grammar, keyword};
use crate::statement::{lexer, utility};
use crate::text::Span;
use crate::text::cards::Card;
use crate::text::placeholder::Symbols;
use crate::{Setting, Statement};

/// One `DATA TYPE(CFRM)` with its `ITEM` statements.
#[derive(Clone, Debug)]
pub struct CdsFormat {
    span: Span,
    items: Vec<Statement>,
    partial: bool,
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

    pub fn span(&self) -> Span {
        self.span
    }

    pub fn items(&self) -> &[Statement] {
        &self.items
    }

    pub fn facilities(&self) -> Setting<u64> {
        self.item("CF", 8)
    }

    pub fn structures(&self) -> Setting<u64> {
        self.item("STR", 50)
    }

    fn item(&self, name: &str, default: u64) -> Setting<u64> {
        let item = self.items.iter().find(|item| item.name() == Some(name));
        item.map_or(Setting::Absent, |item| item.number("NUMBER")).or_default(|| (!self.partial).then_some(default))
    }
}

static STATEMENTS: [&Grammar; 3] = [
    &Grammar { head: "DEFINEDS", name_keyword: keys::DSN.name(), complete: false, keywords: &[] },
    &Grammar {
        head: "DATA",
        name_keyword: keys::TYPE.name(),
        complete: false,
        keywords: &[keyword(keys::TYPE, Form::Anything)],
    },
    &Grammar {
        head: "ITEM",
        name_keyword: keys::NAME.name(),
        complete: false,
        keywords: &[keyword(keys::NAME, Form::Anything), keyword(keys::NUMBER, Form::Number(0, u64::MAX))],
    },
];

/// We know only part of this utility's syntax (it has bare keywords such as CATALOG), so its problems are dropped.
pub(crate) fn read(cards: &[Card<'_>], symbols: Symbols<'_>, diagnostics: &mut Diagnostics) -> Vec<CdsFormat> {
    let mut scratch = Diagnostics::default();
    let tokens = lexer::tokens(cards, super::read::DIALECT, &mut scratch);
    let (mut formats, mut in_cfrm) = (Vec::<CdsFormat>::new(), false);
    for statement in utility::parse(&tokens, &STATEMENTS, symbols, &mut scratch).statements {
        if statement.kind() != "ITEM" {
            in_cfrm = statement.name() == Some("CFRM");
            formats.extend(in_cfrm.then(|| CdsFormat {
                span: statement.span(),
                items: Vec::new(),
                partial: statement.partial,
            }));
        } else if let Some(format) = formats.last_mut().filter(|_| in_cfrm) {
            format.partial |= statement.partial || statement.name().is_none();
            format.items.push(statement);
        }
    }
    diagnostics.directives.append(&mut scratch.directives);
    diagnostics.statements.append(&mut scratch.statements);
    formats
}
