//! The part of a structure's policy that IXC360I shows.

use crate::cfrm::{Structure, grammar};
use crate::statement::Operand;
use crate::statement::value::{self, Item, Value};
use crate::text::Span;
use crate::{Size, Statement};

/// A structure's policy as displayed. A keyword shown as `N/A` has its default; one that is not shown is unknown.
#[derive(Clone, Debug)]
pub struct LivePolicy {
    statement: Structure,
    /// A bit for each keyword of the grammar.
    shown: u32,
}

impl LivePolicy {
    pub(super) fn new() -> Self {
        let statement = Statement {
            grammar: &grammar::STRUCTURE,
            head: Span::default(),
            operands: Vec::with_capacity(10),
            partial: false,
        };
        Self { statement: Structure(statement), shown: 0 }
    }

    /// The policy as a statement, if the display shows `keyword`.
    pub fn showing(&self, keyword: &str) -> Option<&Structure> {
        (self.shown & bit(keyword) != 0).then_some(&self.statement)
    }

    /// The keyword that a display label stands for.
    pub(super) fn keyword_of(label: &str) -> Option<&'static str> {
        let name = match label.strip_prefix("POLICY ").unwrap_or(label) {
            "REBUILD PERCENT" => "REBUILDPERCENT",
            "PREFERENCE LIST" => "PREFLIST",
            "EXCLUSION LIST" => "EXCLLIST",
            "NAME" => return None,
            other => other,
        };
        grammar::STRUCTURE.keyword(name).map(|keyword| keyword.name)
    }

    /// Adds a displayed value, and says whether it was understood.
    pub(super) fn show(&mut self, keyword: &'static str, text: &str) -> bool {
        if text != "N/A" {
            let Some(operand) = parse(keyword, text) else { return false };
            self.statement.0.set(operand);
        }
        self.shown |= bit(keyword);
        true
    }

    /// Adds the names of a list's second line.
    pub(super) fn continue_list(&mut self, keyword: &'static str, text: &str) -> bool {
        let Some(earlier) = self.statement.list(keyword).value() else { return false };
        text.split_ascii_whitespace().all(|name| value::is_name(name, 16))
            && self.show(keyword, &format!("{} {text}", value::joined(earlier, " ")))
    }

    pub(super) fn hide(&mut self, keyword: &str) {
        self.shown &= !bit(keyword);
    }
}

fn bit(keyword: &str) -> u32 {
    grammar::STRUCTURE.keywords.iter().position(|known| known.name == keyword).map_or(0, |index| 1 << index)
}

fn parse(keyword: &str, text: &str) -> Option<Operand> {
    let keyword = grammar::STRUCTURE.keyword(keyword)?;
    let value = if keyword.name.ends_with("SIZE") {
        Value::Size(displayed_size(&mut text.split_ascii_whitespace())?)
    } else {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let items: Vec<_> = words.map(|word| Item { text: word.into(), span: Span::default() }).collect();
        value::parse(keyword, &items).ok()?
    };
    Some(Operand::new(keyword, value, Span::default()))
}

/// `204 M` or `204M`. The unit is required: without it the line may have been cut.
pub(super) fn displayed_size<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Size> {
    let first = words.next()?;
    match first.split_at_checked(first.len().saturating_sub(1)) {
        Some((digits, unit @ ("K" | "M" | "G" | "T"))) => Size::from_parts(digits, unit),
        _ => Size::from_parts(first, words.next()?),
    }
}
