//! Adds each moment to what is remembered, and finds its problems in that light.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::onsets::Onsets;
use super::{Moment, Problem, Severity, Views, checks, unconfirmed};
use crate::trends::Trends;

/// What is remembered of earlier moments.
#[derive(Default)]
pub(crate) struct History {
    pub(super) trends: Trends,
    pub(super) onsets: Onsets,
}

/// The publisher adds to it, and pages are made from it.
#[derive(Clone)]
pub(crate) struct SharedHistory(Arc<Mutex<History>>);

impl SharedHistory {
    pub(crate) fn new(history: History) -> Self {
        Self(Arc::new(Mutex::new(history)))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, History> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl History {
    pub(crate) fn record(&mut self, moment: Moment<'_>) {
        let views = Views::of(moment);
        self.trends.record(&views.current, moment.now);
        // Until then, the source that would show a structure to be fine may be the one that is still missing.
        if moment.has_tried_every_source() {
            let problems = self.problems(&views, moment);
            self.onsets.record(&problems, moment.now);
        }
    }

    pub(super) fn problems(&self, views: &Views<'_>, moment: Moment<'_>) -> Vec<Problem> {
        let mut problems = checks::of_systems(&views.current, &self.trends, moment.now);
        // An incident does not end just because it can no longer be seen.
        let mut unconfirmed = unconfirmed::while_a_command_fails(self.onsets.held(), &views.current, moment);
        if let Some(view) = &views.with_expired {
            let last_known = checks::of_systems(view, &self.trends, moment.now);
            unconfirmed.extend(last_known.into_iter().filter(|problem| problem.severity == Severity::Critical));
        }
        if !unconfirmed.is_empty() {
            let mut listed: BTreeSet<_> = problems.iter().map(|problem| problem.id.clone()).collect();
            for mut problem in unconfirmed {
                problem.seen.is_stale = true;
                if listed.insert(problem.id.clone()) {
                    problems.push(problem);
                }
            }
        }
        problems.extend(checks::of_exporter(moment));

        for problem in &mut problems {
            if let Some(since) = self.onsets.since(&problem.id) {
                problem.since = problem.since.min(since);
            }
            if moment.now.duration_since(problem.since.min(moment.now)) < problem.id.alert.planned_for() {
                problem.severity = Severity::Info;
            }
        }
        problems
    }
}
