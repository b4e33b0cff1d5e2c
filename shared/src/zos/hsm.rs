//! ARCCMDxx, the commands that DFSMShsm starts with: `SETSYS COMMONQUEUE(RECALL(CONNECT(PRODA)))`.

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::Extract;
use crate::statement::comments::{self, CardRules};
use crate::statement::opening::Opening;
use crate::statement::operands::{self, Operand};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};

pub(crate) fn is_arccmd(opening: &Opening<'_>, cards: &[Card<'_>]) -> bool {
    opening.starts_in_upper_case()
        && cards.iter().any(|card| card.text.trim_start().starts_with("SETSYS"))
        && cards.iter().any(|card| card.text.contains("COMMONQ") || card.text.contains("CQ("))
}

pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let mut arccmd = Extract::new(Kind::Arccmd, first_span(cards), needs);
    for command in comments::commands(&comments::lines(cards, CardRules::TO_COLUMN_72, diagnostics)) {
        let operands = operands::read(&command);
        // HOLD and RELEASE take COMMONQUEUE too, and name nothing. ONLYIF may come before SETSYS.
        for operand in operands.iter().skip_while(|operand| !operand.is("SETSYS")) {
            if let Some(connect) = connection(operand) {
                arccmd.add(keys::COMMONQUEUE, connect.value(), connect.span);
            }
        }
    }
    arccmd
}

/// The CONNECT within `COMMONQUEUE(RECALL(CONNECT(base)))`, which may be as short as `CQ(R(CONN(base)))`.
fn connection<'o, 'a>(operand: &'o Operand<'a>) -> Option<&'o Operand<'a>> {
    if !operand.is("CQ") && !operand.abbreviates("COMMONQUEUE", 7) {
        return None;
    }
    let recall = operand.inner.iter().find(|queue| queue.abbreviates("RECALL", 1))?;
    recall.inner.iter().find(|action| action.abbreviates("CONNECT", 1) && !action.value().is_empty())
}

fn needs(arccmd: &Extract) -> Vec<StructureRef> {
    let mut refs = Vec::new();
    for base in arccmd.all(keys::COMMONQUEUE) {
        let queue = StructureRef::new(format!("SYSARC_{}_RCL", base.text), base.span, arccmd.kind);
        refs.push(queue.if_missing("DFSMShsm recalls without its common queue").not_essential());
    }
    refs
}
