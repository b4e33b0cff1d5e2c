//! LOADxx, the first member that an IPL reads. Each card has a keyword in column 1 and its value from column 10.

use super::keys;
use crate::kind::Kind;
use crate::statement::Extract;
use crate::text::cards::{Card, first_span};

/// The keywords that the member is known by.
const TYPICAL_KEYWORDS: [&str; 8] = ["IODF", "NUCLEUS", "NUCLST", "SYSCAT", "SYSPARM", "SYSPLEX", "IEASYM", "PARMLIB"];
/// These choose the machines that the cards after them are for.
const FILTERS: [&str; 3] = ["HWNAME", "LPARNAME", "VMUSERID"];

pub(crate) fn is_load(cards: &[Card<'_>]) -> bool {
    const CARDS_EXAMINED: usize = 12;
    let mut known = 0;
    let mut examined = 0;
    for card in cards.iter().filter(|card| !is_comment(card)).take(CARDS_EXAMINED) {
        let (keyword, value) = split(*card);
        if !value.is_empty() && (TYPICAL_KEYWORDS.contains(&keyword) || FILTERS.contains(&keyword)) {
            known += 1;
        }
        examined += 1;
    }
    known >= 2 && known * 2 > examined
}

pub(crate) fn read(cards: &[Card<'_>]) -> Extract {
    let mut load = Extract::without_structures(Kind::Load, first_span(cards));
    for &card in cards {
        let (keyword, value) = split(card);
        let wanted = [keys::SYSPLEX, keys::IEASYM, keys::SYSPARM, keys::PARMLIB];
        if let Some(key) = wanted.into_iter().find(|key| key.name() == keyword) {
            load.add(key, value.trim_matches(['(', ')']), card.span);
        }
    }
    load
}

fn is_comment(card: &Card<'_>) -> bool {
    card.text.is_empty() || card.text.starts_with('*')
}

/// The word in column 1, and the next one.
fn split(card: Card<'_>) -> (&str, &str) {
    let (keyword, rest) = card.text.split_once(' ').unwrap_or((card.text, ""));
    (keyword, rest.split_whitespace().next().unwrap_or_default())
}
