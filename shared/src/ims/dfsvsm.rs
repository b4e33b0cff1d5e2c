//! DFSVSMxx, which sets up IMS's buffers. Two of its statements name structures.

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::{Extract, operands};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};
use crate::text::jcl::operand_field;

const CFNAMES: &str = "CFNAMES,";
const DEDBMAS: &str = "DEDBMAS=";

pub(crate) fn is_dfsvsm(cards: &[Card<'_>]) -> bool {
    cards.iter().any(|card| card.text.starts_with(CFNAMES) || card.text.starts_with(DEDBMAS))
}

/// A statement starts in column 1 and ends at a blank. There is no continuation: CFNAMES is repeated instead.
pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let mut dfsvsm = Extract::new(Kind::Dfsvsm, first_span(cards), needs);
    for &card in cards {
        let statement = card.first(if card.text.starts_with('*') { 0 } else { operand_field(card.text).len() });
        let remark = card.skip(statement.text.len());
        diagnostics.comment(remark.text, remark.span);
        if statement.text.starts_with(CFNAMES) {
            add_names(statement, &mut dfsvsm);
        } else if let Some(values) = statement.text.strip_prefix(DEDBMAS)
            && let Some(name) = values.trim_end_matches(')').split(',').nth(6)
        {
            dfsvsm.add(keys::DEDBMAS, name, statement.span);
        }
    }
    dfsvsm
}

/// Of a keyword that is given twice, the first counts.
fn add_names(statement: Card<'_>, dfsvsm: &mut Extract) {
    for operand in operands::read(&[statement]) {
        for key in [keys::CFIRLM, keys::CFOSAM, keys::CFVSAM] {
            if operand.is(key.name()) && dfsvsm.get(key).is_none() {
                dfsvsm.add(key, operand.value(), operand.span);
            }
        }
    }
}

fn needs(dfsvsm: &Extract) -> Vec<StructureRef> {
    let mut refs = Vec::new();
    for entry in &dfsvsm.entries {
        let Some(named) = dfsvsm.needs_named(entry) else { continue };
        if entry.keyword == keys::DEDBMAS.name() {
            refs.push(named.if_missing("the areas in it do not open").not_essential());
        } else {
            refs.push(named.if_missing("IMS does not start"));
        }
    }
    refs
}
