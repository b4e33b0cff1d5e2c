//! The Workload Automation broker.

use std::collections::BTreeSet;

use anyhow::Result;
use sysplex_model::broker::{ACTIONS, Dispatcher};

use super::table::{Description, Samples, Table, count, family, seconds};
use crate::sources::broker::{Jobs, TimeProperty};
use crate::view::{SeenBroker, View};

const JOBS: Table<fn(&Jobs) -> Option<f64>> = Table {
    labels: &["broker", "state", "phase"],
    families: &[
        family(
            "sysplex_broker_jobs",
            "Rows of JOB_BROKER_JOBS. state is the name, or code_N if unmapped. phase is waiting, running, cancelling, finished or unknown.",
            |jobs| Some(jobs.count as f64),
        ),
        family("sysplex_broker_oldest_job_submit_timestamp_seconds", "The earliest submission among them.", |jobs| {
            seconds(jobs.oldest_submission)
        }),
    ],
};

const THREADS: Table<()> = Table {
    labels: &["broker", "action", "queue"],
    families: &[family(
        "sysplex_broker_action_threads_max",
        "Queue.size.N of the queue that serves the action. Absent where it is neither written nor documented.",
        (),
    )],
};

const CLEANUP: Table<TimeProperty> = Table {
    labels: &["broker"],
    families: &[
        family(
            "sysplex_broker_cleanup_interval_seconds",
            "MoveHistoryDataFrequencyInMins, where it is written.",
            TimeProperty::CLEANUP_INTERVAL,
        ),
        family(
            "sysplex_broker_successful_jobs_max_age_seconds",
            "SuccessfulJobsMaxAge, where it is written.",
            TimeProperty::SUCCESSFUL_MAX_AGE,
        ),
        family(
            "sysplex_broker_unsuccessful_jobs_max_age_seconds",
            "UnsuccessfulJobsMaxAge, where it is written.",
            TimeProperty::UNSUCCESSFUL_MAX_AGE,
        ),
        family(
            "sysplex_broker_archived_jobs_max_age_seconds",
            "ArchivedJobsMaxAge, where it is written.",
            TimeProperty::ARCHIVED_MAX_AGE,
        ),
    ],
};

pub(super) fn describe() -> Vec<Description> {
    [JOBS.describe(), THREADS.describe(), CLEANUP.describe()].concat()
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    JOBS.encode(text, |value, samples| {
        for SeenBroker { name, broker, .. } in &view.brokers {
            for (labels, jobs) in &broker.jobs {
                samples.add(&[name, &labels.state, labels.phase.as_str()], value(jobs));
            }
        }
    })?;

    let mut dispatchers = Vec::new();
    for SeenBroker { name, broker, .. } in &view.brokers {
        if let Some(dispatcher) = &broker.dispatcher {
            dispatchers.push((name, dispatcher));
        }
    }
    THREADS.encode(text, |(), samples| {
        for (broker, dispatcher) in &dispatchers {
            add_threads(broker, dispatcher, samples);
        }
    })?;
    CLEANUP.encode(text, |property, samples| {
        for (broker, dispatcher) in &dispatchers {
            samples.add(&[broker], property.seconds(dispatcher));
        }
    })
}

fn add_threads(broker: &str, dispatcher: &Dispatcher, samples: &mut Samples<'_>) {
    for queue in dispatcher.queues() {
        // A set, since an action that is listed twice must not give two samples.
        let actions: BTreeSet<&str> = queue.actions.iter().map(|action| action.name).collect();
        for action in actions {
            if ACTIONS.iter().any(|(known, _)| *known == action) {
                samples.add(&[broker, action, &queue.number.to_string()], count(queue.threads.value()));
            }
        }
    }
}
