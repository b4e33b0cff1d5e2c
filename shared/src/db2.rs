//! Db2's macro DSN6GRP, which makes a subsystem a member of a data sharing group. It is in the job that assembles the
//! subsystem's parameters, often called DSNTIJUZ.

use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::{Extract, Key, operands};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, LAST_COLUMN, first_span};
use crate::text::jcl::operand_field;

const MACRO: &str = "DSN6GRP";

const DSHARE: Key<str> = Key::new("DSHARE");
const GRPNAME: Key<str> = Key::new("GRPNAME");
const MEMBNAME: Key<str> = Key::new("MEMBNAME");

/// What follows the group's name in the structures that every group needs. Its other buffer pools cannot be known.
const STRUCTURES: [(&str, &str); 6] = [
    ("LOCK1", "Db2 does not start"),
    ("SCA", "Db2 does not start"),
    ("GBP0", "Db2 cannot share its catalog"),
    ("GBP8K0", "Db2 cannot share its catalog"),
    ("GBP16K0", "Db2 cannot share its catalog"),
    ("GBP32K", "Db2 cannot share its catalog"),
];

pub(crate) fn is_zparm(cards: &[Card<'_>]) -> bool {
    cards.iter().any(|&card| after_macro_name(card).is_some())
}

/// One extract for each call.
pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Vec<Extract> {
    let mut calls: Vec<Vec<Card<'_>>> = Vec::new();
    let mut goes_on = false;
    for &card in cards {
        let rest = if card.text.starts_with('*') {
            diagnostics.comment(card.text, card.span);
            continue;
        } else if let Some(rest) = after_macro_name(card) {
            calls.push(vec![card.trimmed().first(0)]);
            rest
        } else if goes_on {
            card.up_to_column(LAST_COLUMN - 1).trimmed()
        } else {
            continue;
        };
        // The first blank after the operands starts a remark.
        let field = rest.first(operand_field(rest.text).len());
        goes_on = field.text.ends_with(',') || card.text.chars().count() >= LAST_COLUMN;
        if let Some(call) = calls.last_mut() {
            call.push(field);
        }
    }
    calls.iter().map(|fields| extract_of(fields)).collect()
}

/// What follows the macro's name, up to the column of the continuation mark. A label may stand before the name.
fn after_macro_name(card: Card<'_>) -> Option<Card<'_>> {
    let (label, rest) = card.text.split_once(' ')?;
    let operands = rest.trim_start().strip_prefix(MACRO)?;
    if label.starts_with(['*', '/']) || !operands.starts_with(' ') || !operands.contains('=') {
        return None;
    }
    Some(card.up_to_column(LAST_COLUMN - 1).skip(card.text.len() - operands.len()).trimmed())
}

fn extract_of(fields: &[Card<'_>]) -> Extract {
    let mut call = Extract::new(Kind::Db2Zparm, first_span(fields), needs);
    for operand in operands::read(fields) {
        if let Some(key) = [DSHARE, GRPNAME, MEMBNAME].into_iter().find(|key| operand.is(key.name())) {
            call.add(key, operand.value(), operand.span);
        }
    }
    call
}

/// A subsystem that shares nothing has a GRPNAME too.
fn needs(call: &Extract) -> Vec<StructureRef> {
    let Some(group) = call.get(GRPNAME).filter(|group| !group.text.is_empty()) else { return Vec::new() };
    if call.known(DSHARE) != Some("YES") {
        return Vec::new();
    }
    let mut refs = Vec::new();
    for (ending, if_missing) in STRUCTURES {
        refs.push(StructureRef::new(format!("{}_{ending}", group.text), group.span, call.kind).if_missing(if_missing));
    }
    refs
}
