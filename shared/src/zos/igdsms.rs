//! IGDSMSxx: whether a system starts VSAM record-level sharing (RLS).

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::comments::{self, CardRules};
use crate::statement::opening::Opening;
use crate::statement::{Extract, operands};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};

pub(crate) fn is_igdsms(opening: &Opening<'_>, cards: &[Card<'_>]) -> bool {
    if !opening.has_phrase(&["ACDS"]) {
        return false;
    }
    let lines = comments::lines(cards, CardRules::PARMLIB, &mut Diagnostics::default());
    lines.first().is_some_and(|first| first.first_word().eq_ignore_ascii_case("SMS"))
}

pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let pieces = comments::pieces(&comments::lines(cards, CardRules::PARMLIB, diagnostics));
    let mut igdsms = Extract::new(Kind::Igdsms, first_span(&pieces), needs);
    for operand in operands::read(&pieces) {
        if operand.is(keys::RLSINIT.name()) {
            igdsms.add(keys::RLSINIT, operand.value(), operand.span);
        }
    }
    igdsms
}

/// RLS has further structures, but those are named in the SMS control data set, which is not text.
fn needs(igdsms: &Extract) -> Vec<StructureRef> {
    match igdsms.get(keys::RLSINIT) {
        Some(start) if start.text == "YES" => {
            vec![StructureRef::new("IGWLOCK00", start.span, igdsms.kind).if_missing("no VSAM record-level sharing")]
        }
        _ => Vec::new(),
    }
}
