//! Polls one source on its own timer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;

use crate::collect::{Collector, Trace};
use crate::config::Source;
use crate::observation::SourceState;
use crate::secret::scrub;

/// Polls of a source never overlap, since the wait starts when a poll ends.
pub(crate) async fn run(mut state: SourceState, publish: impl Fn(SourceState)) {
    let mut collector = Collector::new(state.source.clone());
    let mut failures_in_a_row = 0;
    loop {
        poll(&mut collector, &mut state, &mut Trace::default(), Timestamp::now()).await;
        failures_in_a_row = if state.error.is_some() && state.source.is_live() { failures_in_a_row + 1 } else { 0 };
        let wait = delay(state.source.interval(), failures_in_a_row).mul_f64(0.9 + 0.2 * fastrand::f64());
        publish(state.clone());
        tokio::time::sleep(wait).await;
    }
}

/// Backs off to four intervals, but not past five minutes: the values expire soon after that.
/// A slow source gets its first retry within five minutes, so that one lost poll pages nobody.
fn delay(interval: Duration, failures_in_a_row: u32) -> Duration {
    if failures_in_a_row == 1 {
        return interval.min(Duration::from_mins(5));
    }
    (interval * (1 << failures_in_a_row.saturating_sub(1).min(2))).min(interval.max(Duration::from_mins(5)))
}

/// All sources at once, for `--once` and `doctor`.
pub(crate) async fn poll_all_once(
    sources: Vec<Source>,
    keep_replies: bool,
    now: Timestamp,
) -> Vec<(SourceState, Trace)> {
    // They exist side by side to the end, so that what one learns of a password reaches the others.
    let mut collectors: Vec<_> = sources.into_iter().map(|source| Collector::new(Arc::new(source))).collect();
    let polls = collectors.iter_mut().map(|collector| async {
        let (mut state, mut trace) =
            (SourceState::new(collector.source().clone()), Trace { keep_replies, ..Trace::default() });
        poll(collector, &mut state, &mut trace, now).await;
        (state, trace)
    });
    futures_util::future::join_all(polls).await
}

async fn poll(collector: &mut Collector, state: &mut SourceState, trace: &mut Trace, now: Timestamp) {
    let (source, started) = (state.source.clone(), Instant::now());
    let outcome = collector.poll(trace, now).await;
    let secrets = source.secrets();
    let describe = |error: &anyhow::Error| scrub(&format!("{error:#}"), &secrets).trim_end().to_owned();
    state.polls += 1;
    state.duration = started.elapsed();

    let commands: Vec<_> =
        trace.commands.iter().map(|(command, error)| (command.clone(), error.as_ref().map(describe))).collect();
    for failed @ (command, error) in &commands {
        if let Some(error) = error.as_ref().filter(|_| outcome.is_ok() && !state.commands.contains(failed)) {
            tracing::warn!(source = source.name(), command, error, "a side command failed");
        }
    }
    state.commands = commands;

    let in_max_age = |time: Timestamp| time.checked_add(source.max_age()).unwrap_or(Timestamp::MAX);
    match outcome {
        Ok(observation) => {
            if state.error.take().is_some() {
                tracing::info!(source = source.name(), "the source is up again");
            }
            let unread = &observation.unread;
            if let Some(first) = unread
                .examples
                .first()
                .filter(|_| state.last.as_ref().is_none_or(|last| last.unread.count != unread.count))
            {
                tracing::warn!(
                    source = source.name(),
                    count = unread.count,
                    first = scrub(first, &secrets),
                    "some lines were not understood"
                );
            }
            // A readable file is served however old it is, unless max_age is written out.
            state.expires =
                (source.is_live() || source.settings.max_age.is_some()).then(|| in_max_age(observation.time));
            if state.last.is_none() && state.expires.is_some_and(|expires| expires <= now) {
                tracing::warn!(source = source.name(), time = %observation.time, "the data is older than max_age, and is not exported");
            }
            state.last = Some(observation);
        }
        Err(error) => {
            let error = describe(&error);
            if state.error.as_ref() != Some(&error) {
                tracing::error!(source = source.name(), error, "the poll failed");
            }
            state.error = Some(error);
            state.failures += 1;
            state.expires = state.expires.or_else(|| Some(in_max_age(now)));
        }
    }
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
