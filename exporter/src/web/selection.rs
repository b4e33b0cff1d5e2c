//! The part of the status that a filter lets through, and the verdict on it.

use std::collections::BTreeSet;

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
    /// Whether there is nothing of that name, sysplex or exploiter.
    pub(super) matches_nothing: bool,
    /// Whether it has structures, of which none has current counts, and no broker.
    pub(super) is_blind: bool,
}

/// What a filter lets through.
struct Scope<'a> {
    filter: &'a Filter,
    /// What a name brings along: the structures in a CF of that name, and the CFs of the structures that it finds.
    related: BTreeSet<Object>,
}

impl<'a> Scope<'a> {
    fn of(status: &Status<'_>, filter: &'a Filter) -> Self {
        let mut related = BTreeSet::new();
        for standing in status.structures.iter().filter(|_| !filter.name.is_empty()) {
            let sysplex = standing.sysplex.name;
            if !filter.allows_sysplex(sysplex) || !filter.allows_exploiter(standing.known.exploiter()) {
                continue;
            }
            for instance in standing.instances() {
                if instance.cf.eq_ignore_ascii_case(&filter.name) {
                    related.insert(standing.object());
                } else if filter.allows_name(standing.known.name) {
                    related.insert(Object::new(Kind::Facility, sysplex, &instance.cf));
                }
            }
        }
        Self { filter, related }
    }

    /// Whether it is what was asked for. `exploiter` is empty for something that all products share.
    fn matches(&self, object: &Object, exploiter: &str) -> bool {
        let filter = self.filter;
        filter.allows_sysplex(&object.sysplex) && filter.allows_name(&object.name) && filter.allows_exploiter(exploiter)
    }

    /// Whether it is that, or bears on it.
    fn shows(&self, object: &Object, exploiter: &str) -> bool {
        let is_in_sysplex = self.filter.allows_sysplex(&object.sysplex);
        match object.kind {
            Kind::Exporter => true,
            // Whatever the view, it is no better than its sources.
            Kind::Source => is_in_sysplex,
            _ if self.related.contains(object) => true,
            Kind::Facility => is_in_sysplex && self.filter.allows_name(&object.name),
            _ => self.matches(object, exploiter),
        }
    }
}

impl<'a> Selection<'a> {
    pub(super) fn of(status: &'a Status<'a>, filter: &Filter) -> Self {
        let scope = Scope::of(status, filter);
        let mut selection = Self::default();
        selection.add_problems(status, &scope);
        selection.add_watched(status, &scope);
        selection.add_sources(status, &scope);
        selection.matches_nothing = !selection.has_match(&scope);
        let is_unknown = |standing: &&Standing<'_>| Verdict::of_structure(standing, status) == Verdict::Unknown;
        selection.is_blind = !selection.structures.is_empty()
            && selection.structures.iter().all(is_unknown)
            && selection.brokers.is_empty();
        selection
    }

    fn add_problems(&mut self, status: &'a Status<'a>, scope: &Scope<'_>) {
        for problems in status.by_object() {
            let Some(worst) = problems.first() else { continue };
            let is_inside = scope.shows(&worst.id.object, &worst.exploiter);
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
        self.ended = status.ended.iter().copied().filter(|it| scope.shows(&it.id.object, &it.exploiter)).collect();
    }

    fn add_watched(&mut self, status: &'a Status<'a>, scope: &Scope<'_>) {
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
        self.facilities.retain(|(object, _)| scope.shows(object, ""));
        self.queues.retain(|(object, _)| scope.shows(object, "mq"));
        self.logs.retain(|(object, _)| scope.shows(object, "mq"));
        self.structures =
            status.structures.iter().filter(|it| scope.shows(&it.object(), it.known.exploiter())).collect();
        self.brokers = status.view.brokers.iter().collect();
        self.brokers.retain(|seen| scope.shows(&Object::new(Kind::Broker, "", seen.name), "broker"));
    }

    /// A source that is fine is listed only if it was asked for.
    fn add_sources(&mut self, status: &'a Status<'a>, scope: &Scope<'_>) {
        for state in status.moment.states {
            let object = Object::of_source(&state.source);
            if !scope.shows(&object, "") {
                continue;
            }
            if scope.matches(&object, "") || !status.problems_of(&object).is_empty() {
                self.sources.push(state);
            }
            if state.polls == 0 {
                self.untried_sources += 1;
            }
        }
    }

    /// CFs, sources and problems may be shown without being what was asked for.
    fn has_match(&self, scope: &Scope<'_>) -> bool {
        self.structures.len() + self.queues.len() + self.logs.len() + self.brokers.len() > 0
            || self.facilities.iter().any(|(object, _)| scope.matches(object, ""))
            || self.sources.iter().any(|state| scope.matches(&Object::of_source(&state.source), ""))
            || self.problems.iter().copied().flatten().any(|it| scope.matches(&it.id.object, &it.exploiter))
    }

    pub(super) fn verdict(&self) -> Verdict {
        if self.inside.critical > 0 {
            Verdict::Critical
        } else if self.inside.warning > 0 {
            Verdict::Warning
        } else if self.untried_sources > 0 || self.matches_nothing || self.is_blind {
            Verdict::Unknown
        } else {
            Verdict::Ok
        }
    }
}
