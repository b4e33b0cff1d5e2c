//! The IniFile of Capitalware's MQ Message Replication. Its section and key names are recalled, so they can be set.

use super::Route;
use crate::problem::Diagnostics;
use crate::text::cards::Card;
use crate::text::{closest, excerpt, placeholder};
use crate::{Certainty, Problem, ProblemKind};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MqmrNames {
    /// What stands before the source queue in a section's name.
    pub section_prefix: String,
    pub target_key: String,
    /// Between targets.
    pub separator: String,
}

impl Default for MqmrNames {
    fn default() -> Self {
        Self { section_prefix: "Q:".to_owned(), target_key: "TargetQueues".to_owned(), separator: ";".to_owned() }
    }
}

const FLAGS: [&str; 9] = [
    "ClearRO",
    "ClearROException",
    "ClearROExpiration",
    "ClearROCOA",
    "ClearROCOD",
    "ClearROPAN",
    "ClearRONAN",
    "IncludeSourceInfo",
    "UseSelect",
];
const OTHER_KEYS: [&str; 2] = ["SelectQMgrName", "SelectQName"];

fn is_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with(['#', ';', '*'])
}

pub(crate) fn is_mqmr(cards: &[Card<'_>], names: &MqmrNames) -> bool {
    let lines = || cards.iter().map(|card| card.text.trim_start()).filter(|line| !is_comment(line)).take(200);
    let has_key = |line: &str| {
        line.split_once('=')
            .is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case(&names.target_key) || key.starts_with("ClearRO"))
    };
    lines().find(|line| !line.contains('=')).is_some_and(|first| first.starts_with('[')) && lines().any(has_key)
}

pub(crate) fn read(cards: &[Card<'_>], names: &MqmrNames, diagnostics: &mut Diagnostics) -> Vec<Route> {
    let (mut routes, mut source) = (Vec::new(), None);
    for card in cards.iter().map(|card| card.trimmed()) {
        if is_comment(card.text) {
            diagnostics.comment(card.text, card.span);
        } else if let Some(section) = card.text.strip_prefix('[') {
            source = section
                .split(']')
                .next()
                .unwrap_or_default()
                .strip_prefix(&names.section_prefix)
                .map(str::trim)
                .filter(|name| !placeholder::occurs_in(name));
        } else if let (Some((key, value)), Some(source)) = (card.text.split_once('='), source) {
            diagnostics.statements.push((card.span, Some(source.into())));
            let key = key.trim();
            let known = || FLAGS.into_iter().chain(OTHER_KEYS).chain([names.target_key.as_str()]);
            if placeholder::occurs_in(card.text) {
                diagnostics.placeholder(card.span);
            } else if key.eq_ignore_ascii_case(&names.target_key) {
                let targets = value.split(&names.separator).map(str::trim).filter(|target| !target.is_empty());
                routes.extend(targets.map(|target| Route {
                    source: source.to_owned(),
                    target: target.to_owned(),
                    span: card.span,
                    is_streaming: false,
                }));
            } else if !known().any(|known| known.eq_ignore_ascii_case(key)) {
                let help = closest(key, known()).map_or_else(
                    || "we know only some of MQMR's keys, so it may be right".to_owned(),
                    |meant| format!("did you mean {meant}?"),
                );
                let message = format!("`{}` is not an MQMR key that we know", excerpt(key));
                diagnostics.report(
                    Problem::new(ProblemKind::UnknownKeyword, card.span, message, help)
                        .certainty(Certainty::Possible)
                        .keyword(key),
                );
            }
        }
    }
    if routes.is_empty()
        && let Some(first) = cards.iter().find(|card| card.text.starts_with('['))
    {
        let message = format!("no [{}queue] section with {} was found", names.section_prefix, names.target_key);
        let help = "MQMR's names are not confirmed; give those of your file under [mq.mqmr] in sysplex-lint.toml";
        diagnostics
            .report(Problem::new(ProblemKind::NotChecked, first.span, message, help).certainty(Certainty::Possible));
    }
    routes
}
