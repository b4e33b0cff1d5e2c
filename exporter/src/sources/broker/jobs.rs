//! The broker's job counts, by state and phase.

use std::collections::BTreeMap;

use jiff::Timestamp;
use sysplex_model::broker::{Dispatcher, Phase, STATES, State};
use sysplex_model::text::Unread;

use crate::config::StateCode;
use crate::sources::Source;
use crate::sources::observation::Summary;

/// The state in which jobs wait for a free dispatcher thread.
pub(crate) const DISPATCH_BACKLOG_STATE: &str = "RESOURCE_ALLOCATION_RECEIVED";
/// Starts the label of a state whose code the config gives no name.
const UNNAMED_PREFIX: &str = "code_";

/// The result of a query, or the table in a file.
pub(super) struct JobTable {
    pub(super) groups: Vec<JobGroup>,
    pub(super) complete: bool,
    pub(super) unread: Unread,
}

/// One row of it.
pub(super) struct JobGroup {
    pub(super) state: State,
    /// What the jobs' start and end times say, if the query has those.
    pub(super) phase_by_times: Option<Phase>,
    pub(super) jobs: Jobs,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Jobs {
    pub(crate) count: u64,
    pub(crate) oldest_submission: Option<Timestamp>,
}

impl Jobs {
    fn add(&mut self, more: Self) {
        self.count = self.count.saturating_add(more.count);
        self.oldest_submission = [self.oldest_submission, more.oldest_submission].into_iter().flatten().min();
    }
}

/// The labels of a count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct JobLabels {
    /// The state's name, or `code_N`.
    pub(crate) state: String,
    pub(crate) phase: Phase,
}

impl JobLabels {
    /// The state's code, if the config gives it no name.
    pub(crate) fn unnamed_code(&self) -> Option<i64> {
        self.state.strip_prefix(UNNAMED_PREFIX)?.parse().ok()
    }
}

/// A dispatcher property that is a length of time.
pub(crate) struct TimeProperty {
    key: &'static str,
    unit_seconds: f64,
}

impl TimeProperty {
    pub(crate) const CLEANUP_INTERVAL: Self = Self { key: "MoveHistoryDataFrequencyInMins", unit_seconds: 60.0 };
    pub(crate) const SUCCESSFUL_MAX_AGE: Self = Self { key: "SuccessfulJobsMaxAge", unit_seconds: 3600.0 };
    pub(crate) const UNSUCCESSFUL_MAX_AGE: Self = Self { key: "UnsuccessfulJobsMaxAge", unit_seconds: 3600.0 };
    pub(crate) const ARCHIVED_MAX_AGE: Self = Self { key: "ArchivedJobsMaxAge", unit_seconds: 3600.0 };

    pub(crate) fn seconds(&self, dispatcher: &Dispatcher) -> Option<f64> {
        Some(dispatcher.number(self.key).value()? as f64 * self.unit_seconds)
    }
}

pub(crate) struct Broker {
    pub(crate) jobs: BTreeMap<JobLabels, Jobs>,
    pub(crate) dispatcher: Option<Dispatcher>,
    /// The key `states`.
    pub(crate) state_names: BTreeMap<StateCode, String>,
}

impl Broker {
    /// Adds up the rows under their labels.
    pub(super) fn count(table: &JobTable, state_names: &BTreeMap<StateCode, String>) -> Self {
        let mut broker = Self { jobs: BTreeMap::new(), dispatcher: None, state_names: state_names.clone() };
        for group in &table.groups {
            let state = match &group.state {
                State::Name(name) => name.clone(),
                State::Code(code) => match state_names.get(&StateCode(*code)) {
                    Some(name) => name.clone(),
                    None => format!("{UNNAMED_PREFIX}{code}"),
                },
            };
            let phase = Phase::of_name(&state).or(group.phase_by_times).unwrap_or(Phase::Unknown);
            broker.jobs.entry(JobLabels { state, phase }).or_default().add(group.jobs);
        }

        // A table has no row for a state without jobs. That means zero only if the table is whole, and if no code
        // without a name could be that state.
        if table.complete {
            for name in state_names.values() {
                broker.add_zero_if_missing(name);
            }
            let has_only_names = table.groups.iter().all(|group| is_known_name(&group.state));
            // An empty table does not show whether it uses codes, so the config decides.
            let is_empty_table_of_codes = table.groups.is_empty() && !state_names.is_empty();
            if has_only_names && !is_empty_table_of_codes {
                for (name, _) in STATES {
                    broker.add_zero_if_missing(name);
                }
            }
        }
        broker
    }

    fn add_zero_if_missing(&mut self, state: &str) {
        if !self.has_state(state) {
            let phase = Phase::of_name(state).unwrap_or(Phase::Unknown);
            self.jobs.insert(JobLabels { state: state.to_owned(), phase }, Jobs::default());
        }
    }

    pub(crate) fn has_state(&self, state: &str) -> bool {
        self.jobs.keys().any(|labels| labels.state == state)
    }

    /// The counts in a form that a `file` source reads.
    pub(crate) fn to_csv(&self) -> String {
        let mut csv = "state,jobs\n".to_owned();
        for (labels, jobs) in &self.jobs {
            csv.push_str(&format!("{},{}\n", labels.state.trim_start_matches(UNNAMED_PREFIX), jobs.count));
        }
        if self.jobs.is_empty() {
            csv.push_str("(0 rows)\n");
        }
        csv
    }
}

fn is_known_name(state: &State) -> bool {
    matches!(state, State::Name(name) if Phase::of_name(name).is_some())
}

impl Summary for Broker {
    fn contents(&self) -> String {
        let total = self.jobs.values().map(|jobs| jobs.count).fold(0, u64::saturating_add);
        format!("{total} job(s)")
    }

    fn latest_time(&self, _: &Source, _: Timestamp) -> Option<Timestamp> {
        self.jobs.values().filter_map(|jobs| jobs.oldest_submission).max()
    }

    fn names(&self) -> Vec<&str> {
        Vec::new()
    }
}
