//! The demo: one source of each kind, whose made-up replies go through the same readers as real ones.
//!
//! Its figures follow a story, which began three hours before the demo starts. At that start it shows these faults:
//! - an IMS queue structure that runs out of entries while its elements are half empty;
//! - a full lock structure with a failed connector, and a buffer pool that lost its duplex copy;
//! - a log in which those structures cross their thresholds, and another was full for a moment;
//! - a policy that differs from Git;
//! - an MQ structure with a stale backup, and gets that scan its queue;
//! - a broker backlog behind 30 `execute` threads.

pub(super) mod story;

use std::sync::Arc;

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use sysplex_model::Size;

use super::{Source, SourceState};
use crate::config::{Amount, SourceEntry, SourceKind};

pub(crate) fn sources() -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for kind in SourceKind::ALL {
        let mut entry = SourceEntry {
            name: format!("demo-{}", kind.name()),
            kind,
            sysplex: Some("DEMO".to_owned()),
            ..SourceEntry::default()
        };
        if kind.info().keys.contains(&"qsg") {
            entry.qsg = Some("QSG1".to_owned());
        }
        if kind.info().keys.contains(&"qmgr") {
            entry.qmgr = Some("MQP1".to_owned());
        }
        if kind.info().keys.contains(&"log_size") {
            entry.log_size = Some(Amount(Size::from_bytes(1 << 30)));
            entry.active_logs = Some(4);
        }
        sources.push(Source::demo(entry)?);
    }
    Ok(sources)
}

/// Polls the demo's sources at each of a row of past times, the oldest first, and passes on what they say.
pub(crate) fn replay_past(now: Timestamp, mut at_poll: impl FnMut(&[SourceState], Timestamp)) -> Result<()> {
    let start = story::start(now);
    let mut states: Vec<_> = sources()?.into_iter().map(|source| SourceState::new(Arc::new(source))).collect();
    // Only the recent minutes decide a trend.
    for minutes_before in (20..=180).rev().step_by(4).chain((1..20).rev()) {
        let then = start - SignedDuration::from_mins(minutes_before);
        for state in &mut states {
            state.last = Some(Arc::new(state.source.settings.read_demo(&state.source, then)?));
            state.polls += 1;
        }
        at_poll(&states, then);
    }
    Ok(())
}

/// A time to put into made-up data. Such times follow the clock, so that what is healthy stays so.
pub(super) fn minutes_ago(now: Timestamp, minutes: i64, format: &str) -> String {
    (now - SignedDuration::from_mins(minutes)).strftime(format).to_string()
}
