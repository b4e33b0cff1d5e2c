//! The IniFile of Capitalware's MQ Message Replication (MQMR), which copies the messages that are put to a queue.
//!
//! Each source queue has a section such as `[Q:ORDERS]`, with a line such as `TargetQueues=AUDIT;BACKUP`.

use super::Route;
use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::text::cards::Card;
use crate::text::{Span, closest, excerpt, placeholder};

const LINES_EXAMINED: usize = 200;

/// The keys that we know besides the one for the targets. We read none of their values.
const OTHER_KEYS: [&str; 11] = [
    "ClearRO",
    "ClearROException",
    "ClearROExpiration",
    "ClearROCOA",
    "ClearROCOD",
    "ClearROPAN",
    "ClearRONAN",
    "IncludeSourceInfo",
    "UseSelect",
    "SelectQMgrName",
    "SelectQName",
];

/// How an MQMR IniFile spells its parts. We know the defaults only from memory, so a site can give its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MqmrNames {
    /// What stands before the source queue in a section's name. The default is `Q:`.
    pub section_prefix: String,
    /// The key whose value lists the target queues. The default is `TargetQueues`.
    pub target_key: String,
    /// What stands between two targets. The default is `;`.
    pub separator: String,
}

impl Default for MqmrNames {
    fn default() -> Self {
        Self { section_prefix: "Q:".to_owned(), target_key: "TargetQueues".to_owned(), separator: ";".to_owned() }
    }
}

/// The routes in cards that are known to be an IniFile.
pub(crate) fn read(cards: &[Card<'_>], names: &MqmrNames, diagnostics: &mut Diagnostics) -> Vec<Route> {
    let mut routes = Vec::new();
    let mut section_source = None;
    for card in cards {
        let Card { text, span } = card.trimmed();
        if is_blank_or_comment(text) {
            diagnostics.comment(text, span);
            continue;
        }
        if let Some(heading) = text.strip_prefix('[') {
            section_source = source_queue(heading, names);
            continue;
        }
        let Some(source) = section_source else { continue };
        let Some((key, value)) = text.split_once('=') else { continue };
        let key = key.trim();
        diagnostics.statement(span, Some(source));
        if placeholder::occurs_in(text) {
            diagnostics.placeholder(span);
        } else if key.eq_ignore_ascii_case(&names.target_key) {
            for target in value.split(&names.separator).map(str::trim).filter(|target| !target.is_empty()) {
                routes.push(Route { source: source.to_owned(), target: target.to_owned(), span, is_streaming: false });
            }
        } else if !OTHER_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            diagnostics.report(unknown_key(key, span, names));
        }
    }
    if routes.is_empty()
        && let Some(first_heading) = cards.iter().find(|card| card.text.starts_with('['))
    {
        diagnostics.report(no_routes(first_heading.span, names));
    }
    routes
}

/// The queue in a section's heading, given from after its `[`. `None` for any other section, or a placeholder.
fn source_queue<'a>(heading: &'a str, names: &MqmrNames) -> Option<&'a str> {
    let section = heading.split(']').next()?;
    let queue = section.strip_prefix(&names.section_prefix)?.trim();
    if placeholder::occurs_in(queue) { None } else { Some(queue) }
}

fn unknown_key(key: &str, span: Span, names: &MqmrNames) -> Problem {
    let known_keys = OTHER_KEYS.into_iter().chain([names.target_key.as_str()]);
    let help = match closest(key, known_keys) {
        Some(meant) => format!("did you mean {meant}?"),
        None => "we know only some of MQMR's keys, so it may be right".to_owned(),
    };
    let message = format!("`{}` is not an MQMR key that we know", excerpt(key));
    Problem::new(ProblemKind::UnknownKeyword, span, message, help).certainty(Certainty::Possible).keyword(key)
}

fn no_routes(span: Span, names: &MqmrNames) -> Problem {
    let message = format!("no [{}queue] section with {} was found", names.section_prefix, names.target_key);
    let help = "MQMR's names are not confirmed; give those of your file under [mq.mqmr] in sysplex-lint.toml";
    Problem::new(ProblemKind::NotChecked, span, message, help).certainty(Certainty::Possible)
}

/// Whether the cards are an INI file with one of MQMR's own keys.
pub(crate) fn is_mqmr(cards: &[Card<'_>], names: &MqmrNames) -> bool {
    let first_without_key = opening_lines(cards).find(|line| !line.contains('='));
    first_without_key.is_some_and(|line| line.starts_with('['))
        && opening_lines(cards).any(|line| has_own_key(line, names))
}

/// The first lines that are not comments, without their indentation.
fn opening_lines<'a>(cards: &[Card<'a>]) -> impl Iterator<Item = &'a str> {
    cards.iter().map(|card| card.text.trim_start()).filter(|line| !is_blank_or_comment(line)).take(LINES_EXAMINED)
}

fn has_own_key(line: &str, names: &MqmrNames) -> bool {
    let Some((key, _)) = line.split_once('=') else { return false };
    key.trim().eq_ignore_ascii_case(&names.target_key) || key.starts_with("ClearRO")
}

fn is_blank_or_comment(line: &str) -> bool {
    line.is_empty() || line.starts_with(['#', ';', '*'])
}
