//! The Workload Automation broker.

use std::collections::BTreeSet;

use anyhow::Result;
use sysplex_model::broker::ACTIONS;

use super::{Described, Family, Table, count, seconds};
use crate::merge::View;
use crate::observation::Jobs;

const JOBS: Table<fn(&Jobs) -> Option<f64>> = Table {
    labels: &["broker", "state", "phase"],
    families: &[
        Family(
            "sysplex_broker_jobs",
            "Rows of JOB_BROKER_JOBS. state is the name, or code_N if unmapped. phase is waiting, running, cancelling, finished or unknown.",
            |it| Some(it.count as f64),
        ),
        Family("sysplex_broker_oldest_job_submit_timestamp_seconds", "The earliest submission among them.", |it| {
            seconds(it.oldest_submission)
        }),
    ],
};

const THREADS: Table<()> = Table {
    labels: &["broker", "action", "queue"],
    families: &[Family(
        "sysplex_broker_action_threads_max",
        "Queue.size.N of the queue that serves the action. Absent where it is neither written nor documented.",
        (),
    )],
};

/// Each with its property, and the seconds in that property's unit.
const CLEANUP: Table<(&str, f64)> = Table {
    labels: &["broker"],
    families: &[
        Family(
            "sysplex_broker_cleanup_interval_seconds",
            "MoveHistoryDataFrequencyInMins, where it is written.",
            ("MoveHistoryDataFrequencyInMins", 60.0),
        ),
        Family(
            "sysplex_broker_successful_jobs_max_age_seconds",
            "SuccessfulJobsMaxAge, where it is written.",
            ("SuccessfulJobsMaxAge", 3600.0),
        ),
        Family(
            "sysplex_broker_unsuccessful_jobs_max_age_seconds",
            "UnsuccessfulJobsMaxAge, where it is written.",
            ("UnsuccessfulJobsMaxAge", 3600.0),
        ),
        Family(
            "sysplex_broker_archived_jobs_max_age_seconds",
            "ArchivedJobsMaxAge, where it is written.",
            ("ArchivedJobsMaxAge", 3600.0),
        ),
    ],
};

pub(super) fn describe() -> Described {
    [JOBS.describe(), THREADS.describe(), CLEANUP.describe()].concat()
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    JOBS.encode(text, |value, samples| {
        for (source, broker) in &view.brokers {
            broker
                .jobs
                .iter()
                .for_each(|((state, phase), jobs)| samples.add(&[source.name(), state, phase.as_str()], value(jobs)));
        }
    })?;
    let dispatchers =
        || view.brokers.iter().filter_map(|(source, broker)| Some((source.name(), broker.dispatcher.as_ref()?)));
    THREADS.encode(text, |(), samples| {
        for (broker, queue) in dispatchers()
            .flat_map(|(broker, dispatcher)| dispatcher.queues().into_iter().map(move |queue| (broker, queue)))
        {
            let actions: BTreeSet<_> = queue
                .actions
                .iter()
                .map(|action| action.name)
                .filter(|name| ACTIONS.iter().any(|(known, _)| known == name))
                .collect();
            actions.into_iter().for_each(|action| {
                samples.add(&[broker, action, &queue.number.to_string()], count(queue.threads.value()))
            });
        }
    })?;
    CLEANUP.encode(text, |(key, unit), samples| {
        dispatchers()
            .for_each(|(broker, it)| samples.add(&[broker], count(it.number(key).value()).map(|amount| amount * unit)))
    })
}
