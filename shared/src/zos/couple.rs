//! COUPLExx: the sysplex that a system joins, its couple data sets, and the paths on which its systems signal.

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::comments::{self, CardRules};
use crate::statement::opening::Opening;
use crate::statement::operands::{self, Operand};
use crate::statement::{Extract, Key};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};

/// Each runs until the next, with no mark of continuation.
const STATEMENTS: [&str; 7] = ["COUPLE", "FUNCTIONS", "CLASSDEF", "PATHIN", "PATHOUT", "LOCALMSG", "DATA"];

pub(crate) fn is_couple(opening: &Opening<'_>, cards: &[Card<'_>]) -> bool {
    if !opening.has_phrase(&["SYSPLEX"]) {
        return false;
    }
    let lines = comments::lines(cards, CardRules::PARMLIB, &mut Diagnostics::default());
    let starts_with_statement = lines.first().is_some_and(|first| statement_named(first.first_word()).is_some());
    starts_with_statement && lines.iter().any(|line| line.first_word().eq_ignore_ascii_case("COUPLE"))
}

pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let pieces = comments::pieces(&comments::lines(cards, CardRules::PARMLIB, diagnostics));
    let mut couple = Extract::new(Kind::Couple, first_span(&pieces), needs);
    let mut statement = "";
    let mut is_about_cfrm = false;
    for operand in operands::read(&pieces) {
        if let Some(next) = statement_named(operand.word) {
            statement = next;
            is_about_cfrm = false;
            continue;
        }
        match statement {
            "COUPLE" => {
                let own_keys = [keys::SYSPLEX, keys::PCOUPLE, keys::CFRMPOL];
                if let Some(key) = own_keys.into_iter().find(|key| operand.is(key.name())) {
                    couple.add(key, operand.value(), operand.span);
                }
            }
            "PATHIN" => add_structures(&operand, keys::PATHIN, &mut couple),
            "PATHOUT" => add_structures(&operand, keys::PATHOUT, &mut couple),
            "DATA" if operand.is("TYPE") => is_about_cfrm = operand.find("CFRM").is_some(),
            "DATA" if is_about_cfrm && (operand.is("PCOUPLE") || operand.is("ACOUPLE")) => {
                couple.add(keys::CFRM_DATA_SET, operand.value(), operand.span);
            }
            _ => {}
        }
    }
    couple
}

fn statement_named(word: &str) -> Option<&'static str> {
    STATEMENTS.into_iter().find(|statement| statement.eq_ignore_ascii_case(word))
}

/// A path may also be a DEVICE, which is a channel link and needs no structure.
fn add_structures(operand: &Operand<'_>, direction: Key<str>, couple: &mut Extract) {
    if operand.is("STRNAME") {
        for name in &operand.inner {
            couple.add(direction, name.word, name.span);
        }
    }
}

fn needs(couple: &Extract) -> Vec<StructureRef> {
    let paths = couple.all(keys::PATHIN).chain(couple.all(keys::PATHOUT));
    let refs = paths.filter_map(|path| couple.needs_named(path));
    refs.map(|path| path.if_missing("its signalling paths do not start, and without any the IPL halts")).collect()
}
