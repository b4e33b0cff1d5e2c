//! CSLRIxxx, the parameters of the Resource Manager (RM), which may keep an IMSplex's resources in a structure.

use super::{grammar, keys};
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::comments::{self, CardRules};
use crate::statement::opening::Opening;
use crate::statement::{Extract, operands};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};

/// In CQSSGxxx, RSRCSTRUCTURE stands by itself. Here it is within IMSPLEX.
pub(crate) fn is_cslri(opening: &Opening<'_>) -> bool {
    let first_words = ["RMNAME", grammar::IMSPLEX, keys::ARMRST.name(), keys::CQSSSN.name()];
    opening.starts_like(first_words)
        && opening.has_keyword(grammar::IMSPLEX)
        && opening.count_keywords(&["RMNAME", grammar::RSRCSTRUCTURE]) > 0
}

pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let mut lines = comments::lines(cards, CardRules::TO_COLUMN_72, diagnostics);
    lines.retain(|line| !line.first_word().starts_with('#'));
    let pieces = comments::pieces(&lines);
    let mut cslri = Extract::new(Kind::Cslri, first_span(&pieces), needs);
    for operand in operands::read(&pieces) {
        if operand.is(keys::CQSSSN.name()) {
            cslri.add(keys::CQSSSN, operand.value(), operand.span);
        } else if operand.is(grammar::IMSPLEX) {
            if let Some(name) = operand.find(keys::NAME.name()) {
                cslri.add(keys::IMSPLEX, name.value(), name.span);
            }
            if let Some(name) = operand.find(grammar::RSRCSTRUCTURE).and_then(|group| group.find(keys::STRNAME.name()))
            {
                cslri.add(keys::STRNAME, name.value(), name.span);
            }
        }
    }
    cslri
}

fn needs(cslri: &Extract) -> Vec<StructureRef> {
    let structure = cslri.get(keys::STRNAME).and_then(|entry| cslri.needs_named(entry));
    structure.map(|named| named.if_missing("the Resource Manager does not start").not_essential()).into_iter().collect()
}
