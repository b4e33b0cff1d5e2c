//! JobDispatcherConfig.properties: the dispatcher's thread queues and its cleanup.

use std::collections::{BTreeMap, BTreeSet};

use super::properties::{self, Property};
use crate::number::integer;
use crate::problem::Diagnostics;
use crate::text::cards::{self, Card};
use crate::text::{Span, Text, closest, excerpt, placeholder};
use crate::{Certainty, Problem, ProblemKind, Setting};

/// Each action, with its queue in the built-in layout.
pub const ACTIONS: &[(&str, u64)] = &[
    ("cancel", 0),
    ("cancelAllocation", 0),
    ("completed", 0),
    ("cancelOrphanAllocation", 0),
    ("execute", EXECUTE_QUEUE),
    ("reallocateAllocation", EXECUTE_QUEUE),
    ("submitted", 2),
    ("notification", 2),
    ("updateFailed", 2),
];

/// The queue that serves `execute` in the built-in layout.
const EXECUTE_QUEUE: u64 = 1;

/// The threads of the queue that serves `execute` in the built-in layout, unless the file gives that queue a size.
///
/// It is the only built-in size that the vendor documents.
pub const DEFAULT_EXECUTE_THREADS: u64 = 20;

/// Keys that no other file of the product has.
const OWN_KEYS: [&str; 14] = [
    "EnablePasswordEncryption",
    "RAEndpointAddress",
    "JDURL",
    "FailQInterval",
    "MaxCancelJobAttemptsCount",
    "MoveHistoryDataFrequencyInMins",
    "SuccessfulJobsMaxAge",
    "UnsuccessfulJobsMaxAge",
    "ArchivedJobsMaxAge",
    "AgentConnectTimeout",
    "AgentReadTimeout",
    "HistoryDataChunk",
    "MaxProcessingWorkers",
    "GatewayPollingTimeout",
];
const CLEANUP_KEYS: [&str; 5] = [
    "MoveHistoryDataFrequencyInMins",
    "SuccessfulJobsMaxAge",
    "UnsuccessfulJobsMaxAge",
    "ArchivedJobsMaxAge",
    "HistoryDataChunk",
];
const COMMON_KEYS: [&str; 3] = ["DatabaseCheckInterval", "MaxNotificationCount", "GatewayConnectionTimeout"];

#[derive(Clone, Debug, Default)]
pub struct Dispatcher {
    properties: BTreeMap<String, Property>,
    /// Each action list that is wrapped without `\`, with the lines that Java takes for keys.
    cut_lists: Vec<(Property, Vec<Property>)>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DispatchQueue<'a> {
    pub number: u64,
    pub actions: Vec<Action<'a>>,
    /// `Queue.size.N`, else the built-in size, else `MaxProcessingWorkers`. That key's own default is not confirmed.
    pub threads: Setting<u64>,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Action<'a> {
    pub name: &'a str,
    /// `None` if it is in this queue by the built-in layout.
    pub written: Option<&'a Property>,
}

impl Dispatcher {
    /// Reads a file that is known to be this one, even if it is empty.
    pub fn read(text: &Text) -> (Self, Vec<Problem>) {
        let mut diagnostics = Diagnostics::default();
        (read(cards::lines(0, text.as_str()), &mut diagnostics), diagnostics.problems)
    }

    /// In the order of their keys. Of a repeated key, the last.
    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        self.properties.values()
    }

    pub fn property(&self, key: &str) -> Option<&Property> {
        self.properties.get(key)
    }

    pub fn span(&self) -> Span {
        self.properties().map(|property| property.span).min().unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Setting<u64> {
        self.property(key).map_or(Setting::Absent, |property| {
            integer(property.value.trim()).map_or(Setting::Unknown, |number| Setting::Written(number, property.span))
        })
    }

    pub fn cut_lists(&self) -> &[(Property, Vec<Property>)] {
        &self.cut_lists
    }

    /// Whether every action list can be taken at its word.
    pub fn lists_are_whole(&self) -> bool {
        let is_doubtful = |property: &Property| match queue_number(&property.key, "Queue.actions.") {
            Some(_) => property.has_placeholder(),
            None => property.key.starts_with(['Q', 'q']) && queue_number(&property.key, "Queue.size.").is_none(),
        };
        self.cut_lists.is_empty() && !self.properties().any(is_doubtful)
    }

    /// The queue and cleanup settings in one spelling, for comparing two files. `None` is a value that we cannot read.
    pub fn comparable_settings(&self) -> BTreeMap<String, Option<String>> {
        let number =
            |setting: Setting<u64>| (!setting.is_absent()).then(|| setting.value().map(|number| number.to_string()));
        let mut settings: BTreeMap<_, _> =
            CLEANUP_KEYS.iter().filter_map(|&key| Some((key.to_owned(), number(self.number(key))?))).collect();
        for queue in self.queues().iter().filter(|queue| !queue.actions.is_empty()) {
            let names: BTreeSet<_> = queue.actions.iter().map(|action| action.name).collect();
            settings.insert(format!("Queue.actions.{}", queue.number), Some(Vec::from_iter(names).join(",")));
            settings.extend(number(queue.threads).map(|threads| (format!("Queue.size.{}", queue.number), threads)));
        }
        settings
    }

    /// The queues that have actions or a size. An action that the file assigns leaves its built-in queue.
    pub fn queues(&self) -> Vec<DispatchQueue<'_>> {
        let mut actions: BTreeMap<u64, Vec<Action<'_>>> = BTreeMap::new();
        let mut listed = BTreeSet::new();
        for property in self.properties() {
            if let Some(number) = queue_number(&property.key, "Queue.actions.") {
                listed.insert(number);
                actions
                    .entry(number)
                    .or_default()
                    .extend(action_names(&property.value).map(|name| Action { name, written: Some(property) }));
            } else if let Some(number) = queue_number(&property.key, "Queue.size.") {
                actions.entry(number).or_default();
            }
        }
        for &(name, number) in ACTIONS {
            if !listed.contains(&number) && !actions.values().flatten().any(|action| action.name == name) {
                actions.entry(number).or_default().push(Action { name, written: None });
            }
        }
        let threads = |number| match self.number(&format!("Queue.size.{number}")) {
            Setting::Absent if number == EXECUTE_QUEUE => Setting::Default(DEFAULT_EXECUTE_THREADS),
            Setting::Absent => self.number("MaxProcessingWorkers"),
            written => written,
        };
        actions
            .into_iter()
            .map(|(number, actions)| DispatchQueue { number, actions, threads: threads(number) })
            .collect()
    }
}

fn queue_number(key: &str, stem: &str) -> Option<u64> {
    integer(key.strip_prefix(stem)?)
}

fn is_queue_key(key: &str) -> bool {
    queue_number(key, "Queue.actions.").or_else(|| queue_number(key, "Queue.size.")).is_some()
}

fn action_names(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty())
}

/// A line of a wrapped list, which Java takes for a key.
fn is_stray_actions(line: &str) -> bool {
    action_names(line).next().is_some_and(|first| closest(first, ACTIONS.iter().map(|(name, _)| *name)).is_some())
}

pub(crate) fn is_dispatcher(cards: &[Card<'_>]) -> bool {
    let lines = || {
        cards
            .iter()
            .map(|card| card.text.trim_start())
            .filter(|line| !line.is_empty() && !line.starts_with(['#', '!']))
            .take(200)
    };
    let is_own = |line: &str| {
        line.split(['=', ':', ' ', '\t']).next().is_some_and(|key| OWN_KEYS.contains(&key) || is_queue_key(key))
    };
    let is_property = |line: &str| {
        is_own(line)
            || is_stray_actions(line)
            || line.split_once('=').is_some_and(|(key, _)| !key.trim_end().contains(' '))
            || placeholder::is_control_line(line)
    };
    lines().next().is_some_and(is_property)
        && lines().any(is_own)
        && lines().filter(|line| !is_property(line)).count() * 4 <= lines().count()
}

pub(crate) fn read<'a>(lines: impl Iterator<Item = Card<'a>>, diagnostics: &mut Diagnostics) -> Dispatcher {
    let mut dispatcher = Dispatcher::default();
    let mut all = properties::read(lines, diagnostics).into_iter().peekable();
    while let Some(property) = all.next() {
        if property.key.starts_with("{%") {
            diagnostics.has_branches = true;
            diagnostics.placeholder(property.span);
            continue;
        } else if queue_number(&property.key, "Queue.actions.").is_some() {
            let strays: Vec<_> =
                std::iter::from_fn(|| all.next_if(|next| is_stray_actions(&[&next.key[..], &next.value].join(","))))
                    .collect();
            dispatcher.cut_lists.extend((!strays.is_empty()).then(|| (property.clone(), strays)));
        }
        check(&property, diagnostics);
        if let Some(earlier) =
            dispatcher.properties.insert(property.key.clone(), property.clone()).filter(|_| !diagnostics.has_branches)
        {
            let message = format!("{} is set twice, and the later value wins", excerpt(&property.key));
            let problem =
                Problem::new(ProblemKind::DuplicateKeyword, property.span, message, "keep the one that you mean");
            diagnostics.report(problem.certainty(Certainty::Recalled).earlier(earlier.span));
        }
    }
    dispatcher
}

fn check(property: &Property, diagnostics: &mut Diagnostics) {
    let Property { key, value, span } = property;
    if property.has_placeholder() && !key.ends_with("URL") && !key.ends_with("Address") {
        return diagnostics.placeholder(*span);
    }
    let expected = match key.as_str() {
        "RAEndpointAddress" | "JDURL" => return,
        _ if queue_number(key, "Queue.actions.").is_some() => return,
        "EnablePasswordEncryption" if ["true", "false"].iter().any(|word| value.trim().eq_ignore_ascii_case(word)) => {
            return;
        }
        "EnablePasswordEncryption" => "true or false",
        _ if queue_number(key, "Queue.size.").is_some() && integer(value) == Some(0) => "at least one thread",
        known if is_queue_key(known) || OWN_KEYS.contains(&known) || COMMON_KEYS.contains(&known) => {
            match integer(value) {
                Some(_) => return,
                None if integer(value.trim()).is_some() => {
                    "a whole number with nothing after it: Java keeps trailing blanks"
                }
                None => "a whole number with nothing after it: a comment needs its own line",
            }
        }
        _ => return report_unknown_key(key, *span, diagnostics),
    };
    let message = format!("{:?} is not a valid {key}", value.chars().take(60).collect::<String>());
    diagnostics.report(
        Problem::new(ProblemKind::InvalidValue, *span, message, format!("{key} takes {expected}"))
            .certainty(Certainty::Recalled),
    );
}

fn report_unknown_key(key: &str, span: Span, diagnostics: &mut Diagnostics) {
    let number = key.rsplit('.').next().and_then(integer).unwrap_or(0);
    let queue_keys = [format!("Queue.actions.{number}"), format!("Queue.size.{number}")];
    let known = OWN_KEYS.into_iter().chain(COMMON_KEYS).chain(queue_keys.iter().map(String::as_str));
    // The cleanup command spells its option this way, and the property differs.
    let meant = if key.eq_ignore_ascii_case("notSuccessfulJobsMaxAge") {
        Some("UnsuccessfulJobsMaxAge")
    } else {
        closest(key, known)
    };
    let help = meant.map_or_else(
        || "the vendor publishes no full list of keys, so it may be right".to_owned(),
        |meant| format!("did you mean {meant}?"),
    );
    let message = format!("`{}` is not a dispatcher setting that we know", excerpt(key));
    diagnostics.report(Problem::new(ProblemKind::UnknownKeyword, span, message, help).certainty(Certainty::Possible));
}
