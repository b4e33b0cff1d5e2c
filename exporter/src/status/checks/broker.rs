//! The alerts on a broker.

use jiff::{SignedDuration, Timestamp};
use sysplex_model::broker::{DEFAULT_EXECUTE_THREADS, Phase};

use crate::sources::broker::{Broker, DISPATCH_BACKLOG_STATE, JobLabels, TimeProperty};
use crate::status::Alert;
use crate::status::problem::Report;
use crate::status::words::{ago, count, counted, length};
use crate::trends::Trends;
use crate::view::SeenBroker;

const JOBS_FOR_A_THREAD: u64 = 10;
const MANY_WAITING: u64 = 50;
const STALLED_AFTER: SignedDuration = SignedDuration::from_mins(10);
const LONG_WAIT: SignedDuration = SignedDuration::from_hours(1);
/// A job's age counts from its submission, so it gets this long to run.
const CLEANUP_GRACE: SignedDuration = SignedDuration::from_hours(24);

pub(super) fn check(seen_broker: &SeenBroker<'_>, trends: &Trends, now: Timestamp, report: &mut Report<'_>) {
    let SeenBroker { broker, seen, .. } = *seen_broker;
    let backlog = jobs(broker, |labels| labels.state == DISPATCH_BACKLOG_STATE);
    let threads = execute_threads(broker).unwrap_or(DEFAULT_EXECUTE_THREADS);
    if backlog > threads.saturating_mul(JOBS_FOR_A_THREAD) {
        let text = format!("{} jobs wait for one of {threads} execute threads.", count(backlog));
        report.add(Alert::BrokerDispatchBacklog, seen, text);
    }

    let waiting = jobs(broker, |labels| labels.phase == Phase::Waiting);
    let running = jobs(broker, |labels| labels.phase == Phase::Running);
    if waiting >= MANY_WAITING && running == 0 && has_finished_none(seen_broker, trends, now) {
        report.add(Alert::BrokerStalled, seen, format!("{} jobs wait, and none runs or finishes.", count(waiting)));
    }
    if let Some(oldest) = oldest(broker, |labels| labels.phase == Phase::Waiting)
        && now.duration_since(oldest) > LONG_WAIT
    {
        report.add(
            Alert::BrokerJobsWaitingLong,
            seen,
            format!("Its oldest waiting job was submitted {}.", ago(oldest, now)),
        );
    }
    if let Some(overdue) = cleanup_overdue(broker, now) {
        report.add(
            Alert::BrokerCleanupStalled,
            seen,
            format!("A finished job is {} overdue for archiving.", length(overdue)),
        );
    }

    let unnamed = broker.jobs.keys().filter(|labels| labels.unnamed_code().is_some()).count();
    if unnamed > 0 && !broker.has_state(DISPATCH_BACKLOG_STATE) {
        let text = format!("It has {} without a name, so a backlog cannot be seen.", counted(unnamed, "state"));
        report.add(Alert::BrokerStatesUnmapped, seen, text);
    }
}

/// How many threads the dispatcher has for starting jobs.
pub(crate) fn execute_threads(broker: &Broker) -> Option<u64> {
    let queues = broker.dispatcher.as_ref()?.queues();
    let serving = queues.iter().filter(|queue| queue.actions.iter().any(|action| action.name == "execute"));
    serving.filter_map(|queue| queue.threads.value()).max()
}

fn jobs(broker: &Broker, is_wanted: impl Fn(&JobLabels) -> bool) -> u64 {
    broker.jobs.iter().filter(|(labels, _)| is_wanted(labels)).map(|(_, jobs)| jobs.count).fold(0, u64::saturating_add)
}

fn oldest(broker: &Broker, is_wanted: impl Fn(&JobLabels) -> bool) -> Option<Timestamp> {
    broker.jobs.iter().filter(|(labels, _)| is_wanted(labels)).filter_map(|(_, jobs)| jobs.oldest_submission).min()
}

/// False until the broker has been watched for long enough to tell.
fn has_finished_none(seen: &SeenBroker<'_>, trends: &Trends, now: Timestamp) -> bool {
    let mut has_watched = false;
    for (labels, jobs) in &seen.broker.jobs {
        let then = trends.jobs(seen.name, labels).and_then(|it| it.held_at(now.as_second() - STALLED_AFTER.as_secs()));
        has_watched |= then.is_some();
        // A state without a name may be one of finished jobs, so a rise in it counts too.
        if matches!(labels.phase, Phase::Finished | Phase::Unknown) && jobs.count > then.map_or(0, |it| it.value) {
            return false;
        }
    }
    has_watched
}

/// By how much a finished job is past its maximum age, if that is more than the next cleanup would explain.
fn cleanup_overdue(broker: &Broker, now: Timestamp) -> Option<SignedDuration> {
    let dispatcher = broker.dispatcher.as_ref()?;
    let successful = TimeProperty::SUCCESSFUL_MAX_AGE.seconds(dispatcher)?;
    // Without the states' names, a finished job may be of either kind.
    let any = TimeProperty::UNSUCCESSFUL_MAX_AGE.seconds(dispatcher).map(|unsuccessful| unsuccessful.max(successful));

    let past = |submitted: Option<Timestamp>, max_age: Option<f64>| {
        Some(now.duration_since(submitted?).as_secs_f64() - max_age?)
    };
    let overdue = [
        past(oldest(broker, |labels| labels.state == "SUCCEEDED_EXECUTION"), Some(successful)),
        past(oldest(broker, |labels| labels.phase == Phase::Finished), any),
    ];
    let overdue = overdue.into_iter().flatten().reduce(f64::max)?;
    let allowed = CLEANUP_GRACE.as_secs_f64() + TimeProperty::CLEANUP_INTERVAL.seconds(dispatcher).unwrap_or(0.0);
    if overdue > allowed { Some(SignedDuration::from_secs(overdue as i64)) } else { None }
}
