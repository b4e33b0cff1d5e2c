//! The DBRC commands that put an area of a Fast Path database into structures, which IMS calls shared VSO.

use foldhash::HashMap;

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::Extract;
use crate::statement::comments::{self, CardRules};
use crate::statement::operands::{self, Operand};
use crate::structure_ref::StructureRef;
use crate::text::cards::Card;

const COMMANDS: [&str; 2] = ["INIT.DBDS", "CHANGE.DBDS"];

pub(crate) fn is_dbrc(cards: &[Card<'_>]) -> bool {
    cards.iter().any(|card| card.text.split_whitespace().next().is_some_and(|word| COMMANDS.contains(&word)))
        && cards.iter().any(|card| card.text.contains("CFSTR"))
}

/// One extract for each area that is in a structure once all of the commands have run.
pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Vec<Extract> {
    let mut areas: Vec<Extract> = Vec::new();
    let mut positions = HashMap::default();
    for command in comments::commands(&comments::lines(cards, CardRules::TO_COLUMN_72, diagnostics)) {
        let operands = operands::read(&command);
        let find = |word| operands.iter().find(|operand| operand.is(word));
        let Some(verb) = operands.first().filter(|verb| COMMANDS.contains(&verb.word)) else { continue };
        let (Some(database), Some(name)) = (find("DBD"), find(keys::AREA.name())) else { continue };
        let position = *positions.entry((database.value(), name.value())).or_insert(areas.len());
        if position == areas.len() {
            areas.push_mut(Extract::new(Kind::Dbrc, verb.span, needs)).add(keys::AREA, name.value(), name.span);
        }
        for operand in &operands {
            apply(operand, &mut areas[position]);
        }
    }
    areas.retain(|area| area.entries.len() > 1);
    areas
}

fn apply(operand: &Operand<'_>, area: &mut Extract) {
    for key in [keys::CFSTR1, keys::CFSTR2] {
        if operand.is(key.name()) || operand.is("NOVSO") {
            area.entries.retain(|entry| entry.keyword != key.name());
        }
        if operand.is(key.name()) {
            area.add(key, operand.value(), operand.span);
        }
    }
}

fn needs(area: &Extract) -> Vec<StructureRef> {
    let copies = area.all(keys::CFSTR1).chain(area.all(keys::CFSTR2)).filter_map(|entry| area.needs_named(entry));
    copies.map(|copy| copy.if_missing("the area does not open with this copy").not_essential()).collect()
}
