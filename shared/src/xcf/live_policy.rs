//! The part of a structure's policy that IXC360I shows.

use super::display_line::{LineError, displayed_size};
use super::names::is_structure_name;
use crate::cfrm::{Structure, grammar, keys};
use crate::statement::grammar::Form;
use crate::statement::value::{self, Item, Value};
use crate::statement::{Operand, Statement};
use crate::text::Span;

/// A structure's policy as displayed. A keyword shown as `N/A` has its default; one that is not shown is unknown.
#[derive(Clone, Debug)]
pub struct LivePolicy {
    statement: Structure,
    /// The keywords that are shown: a bit for each, by its position in the grammar.
    shown: u32,
}

impl LivePolicy {
    /// What the display shows for a keyword that the policy leaves out.
    pub(super) const NOT_SET: &str = "N/A";

    /// The policy as a `STRUCTURE` statement, if the display shows `keyword`.
    pub fn showing(&self, keyword: &str) -> Option<&Structure> {
        let is_shown = self.shown & bit_of(keyword) != 0;
        if is_shown { Some(&self.statement) } else { None }
    }

    /// A policy that shows nothing yet.
    pub(super) fn new() -> Self {
        let statement = Statement {
            grammar: &grammar::STRUCTURE,
            head: Span::default(),
            operands: Vec::with_capacity(10),
            partial: false,
        };
        Self { statement: Structure(statement), shown: 0 }
    }

    /// The keyword that a display's label stands for.
    pub(super) fn keyword_of(label: &str) -> Option<&'static str> {
        let name = match label.strip_prefix("POLICY ").unwrap_or(label) {
            "REBUILD PERCENT" => keys::REBUILDPERCENT.name(),
            "PREFERENCE LIST" => keys::PREFLIST.name(),
            "EXCLUSION LIST" => keys::EXCLLIST.name(),
            "NAME" => return None,
            other => other,
        };
        grammar::STRUCTURE.keyword(name).map(|keyword| keyword.name)
    }

    /// Records that the display shows `text` as the keyword's value.
    pub(super) fn show(&mut self, keyword: &'static str, text: &str) -> Result<(), LineError> {
        if text != Self::NOT_SET {
            let operand = parse_operand(keyword, text).ok_or(LineError::NotUnderstood)?;
            self.statement.0.set(operand);
        }
        self.shown |= bit_of(keyword);
        Ok(())
    }

    /// Adds the names on a further line of a list.
    pub(super) fn continue_list(&mut self, keyword: &'static str, text: &str) -> Result<(), LineError> {
        let earlier = self.statement.list(keyword).value().ok_or(LineError::NotUnderstood)?;
        if !text.split_ascii_whitespace().all(is_structure_name) {
            return Err(LineError::NotUnderstood);
        }
        let whole_list = format!("{} {text}", value::joined(earlier, " "));
        self.show(keyword, &whole_list)
    }

    /// Makes a keyword unknown again.
    pub(super) fn hide(&mut self, keyword: &str) {
        self.shown &= !bit_of(keyword);
    }
}

/// A keyword's bit in [`LivePolicy::shown`], or zero if the grammar does not have it.
fn bit_of(keyword: &str) -> u32 {
    match grammar::STRUCTURE.keywords.iter().position(|known| known.name == keyword) {
        Some(index) => 1 << index,
        None => 0,
    }
}

/// Reads a displayed value as if it were written in a policy. Only sizes are spelled differently.
fn parse_operand(keyword: &str, text: &str) -> Option<Operand> {
    let keyword = grammar::STRUCTURE.keyword(keyword)?;
    let value = if matches!(keyword.form, Form::Size) {
        Value::Size(displayed_size(&mut text.split_ascii_whitespace())?)
    } else {
        let words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let items: Vec<Item> = words.map(|word| Item { text: word.into(), span: Span::default() }).collect();
        value::parse(keyword, &items).ok()?
    };
    Some(Operand::new(keyword, value, Span::default()))
}
