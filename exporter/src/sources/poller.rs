//! Polls sources, and keeps each one's state up to date.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep, sleep_until};

use super::collector::Collector;
use super::{CommandOutcome, Observation, Replies, Source, SourceState, Trace};
use crate::descriptors::max_polls;
use crate::printable::printable;
use crate::secret::scrub;

/// Failures do not stretch the wait past this, since the values expire soon after.
const MAX_RETRY_WAIT: Duration = Duration::from_mins(5);
/// The time between the first polls of two running systems.
const START_SPACING: Duration = Duration::from_millis(25);

/// A poll of a running system holds one of these, since it needs file descriptors and memory.
static LIVE_POLLS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(max_polls()));

/// Spreads the first polls of sources that start together.
#[derive(Default)]
pub(crate) struct Starts {
    next_delay: Duration,
}

impl Starts {
    /// How long after the others this source is first polled.
    pub(crate) fn delay_for(&mut self, source: &Source) -> Duration {
        if !source.is_live() {
            return Duration::ZERO;
        }
        self.next_delay += START_SPACING;
        self.next_delay - START_SPACING
    }
}

/// Polls one source for ever, from `first_poll` on. Its polls never overlap, since the wait starts when a poll ends.
///
/// `started` is set whenever a poll begins.
pub(crate) async fn run(
    mut state: SourceState,
    first_poll: Instant,
    started: watch::Sender<Option<Instant>>,
    publish: impl Fn(SourceState),
) {
    let mut collector = Collector::new(state.source.clone());
    let mut failures_in_a_row = 0;
    sleep_until(first_poll).await;
    loop {
        let now = || {
            started.send_replace(Some(Instant::now()));
            Timestamp::now()
        };
        poll(&mut collector, &mut state, &mut Trace::new(Replies::Discard), now).await;
        // Only a running system is spared further polls; looking at a file costs nothing.
        if state.error.is_some() && state.source.is_live() {
            failures_in_a_row += 1;
        } else {
            failures_in_a_row = 0;
        }
        // Give or take 10%, so that sources drift apart.
        let wait = delay(state.source.interval(), failures_in_a_row).mul_f64(0.9 + 0.2 * fastrand::f64());
        publish(state.clone());
        sleep(wait).await;
    }
}

/// The wait before the next poll.
fn delay(interval: Duration, failures_in_a_row: u32) -> Duration {
    let backed_off = match failures_in_a_row {
        0 => return interval,
        // Even a slow source is soon tried again, so that one lost poll pages nobody.
        1 => return interval.min(MAX_RETRY_WAIT),
        2 => interval * 2,
        _ => interval * 4,
    };
    backed_off.min(MAX_RETRY_WAIT).max(interval)
}

/// A source after its first poll.
pub(crate) struct Polled {
    pub(crate) state: SourceState,
    pub(crate) trace: Trace,
}

/// Polls all sources side by side, for `--once` and `doctor`.
pub(crate) async fn poll_all_once(
    sources: Vec<Source>,
    replies: Replies,
    clock: impl Fn() -> Timestamp + Copy,
) -> Vec<Polled> {
    // Every collector lives until the last poll ends, so that what one learns of a password reaches the others.
    let mut collectors: Vec<_> = sources.into_iter().map(|source| Collector::new(Arc::new(source))).collect();
    let mut starts = Starts::default();
    let mut polls = Vec::new();
    for collector in &mut collectors {
        let delay = starts.delay_for(&collector.source);
        polls.push(async move {
            let mut state = SourceState::new(collector.source.clone());
            let mut trace = Trace::new(replies);
            sleep(delay).await;
            poll(collector, &mut state, &mut trace, clock).await;
            Polled { state, trace }
        });
    }
    futures_util::future::join_all(polls).await
}

/// `clock` is asked once, when it is the source's turn.
async fn poll(collector: &mut Collector, state: &mut SourceState, trace: &mut Trace, clock: impl Fn() -> Timestamp) {
    let _turn = if state.source.is_live() { Some(LIVE_POLLS.acquire().await) } else { None };
    let now = clock();
    let started = Instant::now();
    let outcome = collector.poll(trace, now).await;
    state.polls += 1;
    state.duration = started.elapsed();
    let ended = now.checked_add(state.duration).unwrap_or(now);

    let mut commands = std::mem::take(&mut trace.commands);
    for command in &mut commands {
        command.error = command.error.as_deref().map(|error| fit_to_show(&state.source, error));
    }
    match outcome {
        Ok(observation) => {
            log_new_side_failures(state, &commands);
            record_success(state, observation, ended);
        }
        Err(error) => record_failure(state, &error, ended),
    }
    state.commands = commands;
}

fn log_new_side_failures(state: &SourceState, commands: &[CommandOutcome]) {
    for outcome in commands {
        if let Some(error) = &outcome.error
            && !state.commands.contains(outcome)
        {
            tracing::warn!(source = state.source.name(), command = outcome.command, error, "a side command failed");
        }
    }
}

/// Logs only what has changed since the poll before.
fn record_success(state: &mut SourceState, observation: Arc<Observation>, now: Timestamp) {
    let source = &state.source;
    if state.error.take().is_some() {
        tracing::info!(source = source.name(), "the source is up again");
    }
    let count = observation.unread.count;
    let count_has_changed = state.last.as_ref().is_none_or(|last| last.unread.count != count);
    if count_has_changed && let Some(first) = observation.unread.examples.first() {
        let first = fit_to_show(source, first);
        tracing::warn!(source = source.name(), count, first, "some lines were not understood");
    }

    let warnings = source.warnings_from(&observation);
    if state.last.as_ref().is_none_or(|last| source.warnings_from(last) != warnings) {
        source.log_warnings(&warnings);
    }

    state.expires = if source.data_expires() { Some(expiry(source, observation.time)) } else { None };
    if state.last.is_none() && state.has_expired(now) {
        let time = observation.time;
        tracing::warn!(source = source.name(), %time, "the data is older than max_age, and is not exported");
    }
    state.last = Some(observation);
}

fn record_failure(state: &mut SourceState, error: &anyhow::Error, now: Timestamp) {
    let error = fit_to_show(&state.source, &format!("{error:#}"));
    if state.error.as_ref() != Some(&error) {
        tracing::error!(source = state.source.name(), error, "the poll failed");
    }
    state.error = Some(error);
    state.failures += 1;
    // A file's values have no expiry while it can be read. They get one at its first failure.
    if state.expires.is_none() {
        state.expires = Some(expiry(&state.source, now));
    }
}

fn expiry(source: &Source, time: Timestamp) -> Timestamp {
    time.checked_add(source.max_age()).unwrap_or(Timestamp::MAX)
}

fn fit_to_show(source: &Source, error: &str) -> String {
    printable(scrub(error, &source.secrets()).trim_end()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_stretch_a_short_interval_but_not_a_long_one() {
        let seconds = |interval, failures| delay(Duration::from_secs(interval), failures).as_secs();
        assert_eq!([0, 1, 2, 3, 99].map(|failures| seconds(30, failures)), [30, 30, 60, 120, 120]);
        assert_eq!([seconds(100, 9), seconds(300, 9), seconds(600, 9)], [300, 300, 600]);
        assert_eq!([0, 1, 2].map(|failures| seconds(1800, failures)), [1800, 300, 1800]);
    }
}
