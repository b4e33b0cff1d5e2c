//! ATCSTRxx, VTAM's start options. Only structures that are written count: VTAM runs without its default ones.

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::comments::{self, CardRules};
use crate::statement::opening::Opening;
use crate::statement::{Extract, operands};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};
use crate::text::jcl::operand_field;

pub(crate) fn is_atcstr(opening: &Opening<'_>) -> bool {
    // NETID is left out, since VTAM's other members have it too.
    let own_keywords = ["SSCPID", "SSCPNAME", keys::STRGR.name(), keys::STRMNPS.name(), keys::XCFGRPID.name()];
    opening.starts_in_upper_case() && opening.count_keywords(&own_keywords) > 0
}

pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let mut pieces = comments::pieces(&comments::lines(cards, CardRules::TO_COLUMN_71, diagnostics));
    // What follows a blank may be a remark, and must then not be taken for an option.
    for piece in &mut pieces {
        *piece = piece.first(operand_field(piece.text).len());
    }
    let mut atcstr = Extract::new(Kind::Atcstr, first_span(&pieces), needs);
    for operand in operands::read(&pieces) {
        let wanted = [keys::STRGR, keys::STRMNPS, keys::XCFGRPID];
        let Some(key) = wanted.into_iter().find(|key| operand.is(key.name())) else { continue };
        let rest = continuation(cards, operand.span.end());
        atcstr.add(key, &format!("{}{rest}", operand.value()), operand.span);
    }
    atcstr
}

/// The rest of an item that ends at offset `end`. One that reaches column 71 goes on in the next card.
fn continuation<'a>(cards: &[Card<'a>], end: usize) -> &'a str {
    let next = cards.partition_point(|card| card.span.start() < end);
    let (Some(card), Some(next_card)) = (cards.get(next.saturating_sub(1)), cards.get(next)) else { return "" };
    let rest = next_card.text.split([',', ' ']).next().unwrap_or_default();
    if end - card.span.start() == 71 && !rest.contains(['=', '*']) { rest } else { "" }
}

fn needs(atcstr: &Extract) -> Vec<StructureRef> {
    let group = atcstr.get(keys::XCFGRPID).map(|group| format!("{:0>2}", group.text)).unwrap_or_default();
    let options = [
        (keys::STRGR, "VTAM runs without generic resources"),
        (keys::STRMNPS, "VTAM runs without multinode persistent sessions"),
    ];
    let mut refs = Vec::new();
    for (key, if_missing) in options {
        if let Some(entry) = atcstr.get(key).filter(|entry| !matches!(entry.text.as_str(), "" | "NONE")) {
            let name = format!("{}{group}", entry.text);
            refs.push(StructureRef::new(name, entry.span, atcstr.kind).if_missing(if_missing).not_essential());
        }
    }
    refs
}
