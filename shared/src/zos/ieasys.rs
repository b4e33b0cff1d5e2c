//! IEASYSxx: whether the systems serialize through a CF, and which other members they start with.

use super::keys;
use crate::kind::Kind;
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::statement::comments::{self, CardRules};
use crate::statement::{Extract, operands};
use crate::structure_ref::StructureRef;
use crate::text::cards::{Card, first_span};
use crate::text::jcl::operand_field;

/// Keywords that most of these members have, and that few others do.
const TYPICAL_KEYWORDS: [&str; 13] =
    ["CLPA", "CLOCK", "CMD", "CON", "COUPLE", "GRS", "GRSRNL", "LNK", "LPA", "PAGE", "PLEXCFG", "PROG", "SSN"];

/// A member that only overrides another may have a single keyword, so its name counts too.
pub(crate) fn is_ieasys(cards: &[Card<'_>], member_name: &str) -> bool {
    /// More than the member has keywords.
    const CARDS_EXAMINED: usize = 300;
    let is_named_so = member_name.starts_with("IEASYS");
    let mut typical = 0;
    for card in cards.iter().take(CARDS_EXAMINED) {
        let text = operand_field(card.text.trim_start());
        for keyword in text.split(',').filter_map(|operand| operand.split('=').next()) {
            if TYPICAL_KEYWORDS.contains(&keyword) {
                typical += 1;
            }
        }
    }
    if typical < 3 && !is_named_so {
        return false;
    }
    let lines = comments::lines(cards, CardRules::TO_COLUMN_71, &mut Diagnostics::default());
    let first_keyword = lines.first().and_then(|line| line.first_word().split('=').next()).unwrap_or_default();
    !first_keyword.is_empty() && first_keyword.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let mut fields = Vec::new();
    for line in comments::lines(cards, CardRules::TO_COLUMN_71, diagnostics) {
        let Some(&piece) = line.pieces.first() else { continue };
        // Whatever follows the first blank is a remark, though nothing marks it as one.
        let field = piece.first(operand_field(piece.text).len());
        let remark = piece.skip(field.text.len());
        diagnostics.comment(remark.text, remark.span);
        fields.push(field);
    }
    let mut ieasys = Extract::new(Kind::Ieasys, first_span(&fields), needs);
    for operand in operands::read(&fields) {
        let wanted = [keys::GRS, keys::COUPLE, keys::SMS, keys::SYSNAME];
        if let Some(key) = wanted.into_iter().find(|key| operand.is(key.name())) {
            ieasys.add(key, operand.value(), operand.span);
        }
    }
    note_early_end(&fields, &ieasys, diagnostics);
    ieasys
}

/// A card without a final comma ends the member, as far as we recall. What follows is read all the same.
fn note_early_end(fields: &[Card<'_>], ieasys: &Extract, diagnostics: &mut Diagnostics) {
    let Some(last_card) = fields.iter().find(|field| !field.text.ends_with(',')) else { return };
    if let Some(later) = ieasys.entries.iter().find(|entry| entry.span.start() >= last_card.span.end()) {
        let message = format!("this line has no final comma, so z/OS may never read the {} below it", later.keyword);
        let problem = Problem::new(ProblemKind::Syntax, last_card.span, message, "add a comma if the member goes on");
        diagnostics.report(problem.certainty(Certainty::Possible));
    }
}

fn needs(ieasys: &Extract) -> Vec<StructureRef> {
    match ieasys.get(keys::GRS) {
        Some(mode) if mode.text == "STAR" => {
            vec![StructureRef::new("ISGLOCK", mode.span, ieasys.kind).if_missing("no IPL with GRS=STAR")]
        }
        _ => Vec::new(),
    }
}
