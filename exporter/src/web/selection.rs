//! The part of the status that a filter lets through, and the verdict on it.

use serde::Serialize;

use super::query::Filter;
use crate::sources::SourceState;
use crate::status::{Ended, Kind, Object, Problem, Severity, Standing, Status};
use crate::view::{Facility, Log, Seen, SeenBroker, SharedQueue};

/// The worst is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Critical,
    Warning,
    /// Nothing is known to be wrong, but there is no current data to say that all is well.
    Unknown,
    Ok,
}

impl Verdict {
    /// On one object, whose worst problem is first.
    pub(super) fn of(problems: &[Problem], seen: Option<Seen>) -> Self {
        match problems.first().map(|worst| worst.severity) {
            Some(Severity::Critical) => Self::Critical,
            Some(Severity::Warning) => Self::Warning,
            _ if seen.is_none_or(|seen| seen.is_stale) => Self::Unknown,
            _ => Self::Ok,
        }
    }

    /// A structure whose counts no source has cannot be called fine.
    pub(super) fn of_structure(standing: &Standing<'_>, status: &Status<'_>) -> Self {
        Self::of(status.problems_of(&standing.object()), standing.seen().filter(|_| !standing.lacks_counts()))
    }

    pub(super) fn of_source(state: &SourceState, status: &Status<'_>) -> Self {
        let seen =
            state.last.as_ref().map(|last| Seen { time: last.time, is_stale: state.has_expired(status.moment.now) });
        Self::of(status.problems_of(&Object::of_source(&state.source)), seen)
    }
}

/// How many objects have a problem of each severity as their worst.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Tally {
    pub(super) critical: usize,
    pub(super) warning: usize,
}

#[derive(Default)]
pub(super) struct Selection<'a> {
    /// Those of each object, the worst first.
    pub(super) problems: Vec<&'a [Problem]>,
    pub(super) ended: Vec<&'a Ended>,
    pub(super) inside: Tally,
    /// Of what the filter leaves out.
    pub(super) outside: Tally,
    pub(super) facilities: Vec<(Object, &'a Facility)>,
    pub(super) structures: Vec<&'a Standing<'a>>,
    pub(super) queues: Vec<(Object, &'a SharedQueue<'a>)>,
    pub(super) logs: Vec<(Object, &'a Log<'a>)>,
    pub(super) brokers: Vec<&'a SeenBroker<'a>>,
    pub(super) sources: Vec<&'a SourceState>,
    pub(super) untried_sources: usize,
    /// Whether there is a filter, and nothing of that name, sysplex or exploiter.
    pub(super) matches_nothing: bool,
}

impl<'a> Selection<'a> {
    pub(super) fn of(status: &'a Status<'a>, filter: &Filter) -> Self {
        let mut selection = Self::default();
        selection.add_problems(status, filter);
        selection.add_watched(status, filter);
        let mut has_named_source = false;
        for state in status.moment.states {
            let object = Object::of_source(&state.source);
            if !filter.allows_sysplex(&object.sysplex) {
                continue;
            }
            let is_named = filter.exploiter.is_empty() && filter.allows_name(&object.name);
            if is_named || !status.problems_of(&object).is_empty() {
                selection.sources.push(state);
            }
            has_named_source |= is_named;
            selection.untried_sources += usize::from(state.polls == 0);
        }
        let has_facility = filter.exploiter.is_empty() && !selection.facilities.is_empty();
        let has_problem = selection.problems.iter().flat_map(|it| it.first()).any(|it| !it.exploiter.is_empty());
        let has_product =
            selection.structures.len() + selection.queues.len() + selection.logs.len() + selection.brokers.len() > 0;
        selection.matches_nothing = !(has_named_source || has_facility || has_problem || has_product);
        selection
    }

    fn add_problems(&mut self, status: &'a Status<'a>, filter: &Filter) {
        for problems in status.by_object() {
            let Some(worst) = problems.first() else { continue };
            let is_inside = allows(filter, &worst.id.object, &worst.exploiter);
            let tally = if is_inside { &mut self.inside } else { &mut self.outside };
            match worst.severity {
                Severity::Critical => tally.critical += 1,
                Severity::Warning => tally.warning += 1,
                Severity::Info => {}
            }
            if is_inside {
                self.problems.push(problems);
            }
        }
        self.ended = status.ended.iter().copied().filter(|it| allows(filter, &it.id.object, &it.exploiter)).collect();
    }

    fn add_watched(&mut self, status: &'a Status<'a>, filter: &Filter) {
        for standing in &status.structures {
            // The name of a CF also finds the structures that are in it.
            let instances = standing.instances();
            let is_in_named_cf = instances.iter().any(|instance| instance.cf.eq_ignore_ascii_case(&filter.name));
            if (is_in_named_cf || filter.allows_name(standing.known.name))
                && filter.allows_sysplex(standing.sysplex.name)
                && filter.allows_exploiter(standing.known.exploiter())
            {
                self.structures.push(standing);
            }
        }
        for sysplex in &status.view.sysplexes {
            for (name, facility) in &sysplex.facilities {
                self.facilities.push((Object::new(Kind::Facility, sysplex.name, name), facility));
            }
            for (key, queue) in &sysplex.mq.queues {
                self.queues.push((Object::in_group(Kind::Queue, sysplex.name, *key), queue));
            }
            for (key, log) in &sysplex.mq.logs {
                self.logs.push((Object::in_group(Kind::QueueManager, sysplex.name, *key), log));
            }
        }
        self.facilities.retain(|(object, _)| allows(filter, object, ""));
        self.queues.retain(|(object, _)| allows(filter, object, "mq"));
        self.logs.retain(|(object, _)| allows(filter, object, "mq"));
        self.brokers = status.view.brokers.iter().collect();
        self.brokers.retain(|seen| allows(filter, &Object::new(Kind::Broker, "", seen.name), "broker"));
    }

    pub(super) fn verdict(&self) -> Verdict {
        if self.inside.critical > 0 {
            Verdict::Critical
        } else if self.inside.warning > 0 {
            Verdict::Warning
        } else if self.untried_sources > 0 || self.matches_nothing {
            Verdict::Unknown
        } else {
            Verdict::Ok
        }
    }
}

/// An empty `exploiter` is that of something which all products share.
fn allows(filter: &Filter, object: &Object, exploiter: &str) -> bool {
    match object.kind {
        Kind::Exporter => true,
        // Whatever the view, it is no better than its sources.
        Kind::Source => filter.allows_sysplex(&object.sysplex),
        _ => {
            filter.allows_sysplex(&object.sysplex)
                && filter.allows_name(&object.name)
                && (exploiter.is_empty() || filter.allows_exploiter(exploiter))
        }
    }
}
