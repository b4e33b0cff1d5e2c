//! JES2's statement CKPTDEF, which says where its checkpoints are: each in a data set or in a structure.

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::Extract;
use crate::statement::comments::{self, CardRules};
use crate::statement::opening::Opening;
use crate::statement::operands::{self, Operand};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};

const CHECKPOINTS: [&str; 4] = ["CKPT1", "CKPT2", "NEWCKPT1", "NEWCKPT2"];

/// With `$T` or `$D` before it, CKPTDEF is an operator's command and does not count.
pub(crate) fn is_jes2(opening: &Opening<'_>, cards: &[Card<'_>]) -> bool {
    let has_ckptdef = || cards.iter().any(|card| card.text.split_whitespace().next() == Some("CKPTDEF"));
    if !opening.starts_in_upper_case() || !has_ckptdef() {
        return false;
    }
    // A statement is one word, or has keywords. A heading such as CHANGE LOG is neither.
    let lines = comments::lines(cards, CardRules::TO_COLUMN_71, &mut Diagnostics::default());
    let first = lines.first().and_then(|line| line.pieces.first());
    first.is_some_and(|first| first.text.contains('=') || !first.text.contains(' '))
}

pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let mut pieces = Vec::new();
    let mut goes_on = false;
    for line in comments::lines(cards, CardRules::TO_COLUMN_71, diagnostics) {
        if goes_on || line.first_word() == "CKPTDEF" {
            pieces.extend_from_slice(&line.pieces);
            goes_on = line.ends_with(&[',']) || matches!(&line.pieces[..], [alone] if alone.text == "CKPTDEF");
        }
    }
    let mut jes2 = Extract::new(Kind::Jes2, first_span(if pieces.is_empty() { cards } else { &pieces }), needs);
    let operands = operands::read(&pieces);
    for name in CHECKPOINTS {
        // A later statement replaces what an earlier one said, keyword by keyword.
        let settings: Vec<&Operand<'_>> =
            operands.iter().filter(|operand| operand.is(name)).flat_map(|operand| &operand.inner).collect();
        let place = settings.iter().rfind(|setting| is_structure(setting) || setting.abbreviates("DSNAME", 3));
        let Some(structure) = place.filter(|place| is_structure(place)) else { continue };
        let in_use = settings.iter().rfind(|setting| setting.is("INUSE"));
        let is_spare = name.starts_with("NEW") || in_use.is_some_and(|in_use| in_use.value().starts_with('N'));
        jes2.add(if is_spare { keys::SPARE_CKPT } else { keys::CKPT }, structure.value(), structure.span);
    }
    jes2
}

fn is_structure(setting: &Operand<'_>) -> bool {
    setting.abbreviates("STRNAME", 3)
}

fn needs(jes2: &Extract) -> Vec<StructureRef> {
    let mut refs = Vec::new();
    for checkpoint in jes2.all(keys::CKPT).filter_map(|entry| jes2.needs_named(entry)) {
        refs.push(checkpoint.if_missing("JES2 waits for the operator, and no job runs"));
    }
    for spare in jes2.all(keys::SPARE_CKPT).filter_map(|entry| jes2.needs_named(entry)) {
        refs.push(spare.if_missing("JES2 cannot move its checkpoint there when it must").not_essential());
    }
    refs
}
