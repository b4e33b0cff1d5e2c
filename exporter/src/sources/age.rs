//! How old data is, and which part of a log is too old to count.

use anyhow::Result;
use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};
use sysplex_model::capture::{ConsoleReplies, ReadOptions};

use super::Source;
use super::console_text::ConsoleText;

/// How far a system's clock may be ahead of ours. More than this comes from a wrong `timezone`.
pub(super) const MAX_CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(5);

pub(super) fn is_in_future(time: Timestamp, now: Timestamp) -> bool {
    time.duration_since(now) > MAX_CLOCK_SKEW
}

/// The times that reading a reply depends on.
#[derive(Clone, Copy)]
pub(super) struct ReadTimes {
    pub(super) now: Timestamp,
    /// When the poll began, or when the file was written.
    pub(super) received: Timestamp,
}

impl ReadTimes {
    /// For a reply that was asked for `now`.
    pub(super) fn live(now: Timestamp) -> Self {
        Self { now, received: now }
    }

    /// The time inside the data if that is plausible, or else when it was received. Never the future.
    pub(super) fn data_time(self, inside: Option<Timestamp>) -> Timestamp {
        match inside {
            Some(inside) if !is_in_future(inside, self.now) => inside.min(self.now),
            _ => self.received,
        }
    }
}

/// When the first and the last of a file's replies or records were written, on the system's own clock.
#[derive(Clone, Copy)]
pub(super) struct LogTimeRange {
    pub(super) first: Option<DateTime>,
    pub(super) last: Option<DateTime>,
}

impl LogTimeRange {
    /// The time of the data as a whole, which is that of its last reply.
    pub(super) fn data_time(self, source: &Source, times: ReadTimes) -> Timestamp {
        times.data_time(source.log_time(self.last, times.now))
    }

    /// Where to start reading, if the log's beginning is older than `max_age` and its end is not.
    /// If the end is too old as well, the observation expires as a whole.
    pub(super) fn cutoff(self, source: &Source, now: Timestamp) -> Option<DateTime> {
        let oldest_allowed = now.checked_sub(source.log_max_age()?).ok()?;
        let cutoff = source.timezone.to_datetime(oldest_allowed);
        if self.first? < cutoff && cutoff <= self.last? { Some(cutoff) } else { None }
    }

    /// When the first reply will pass `max_age` while later ones still count.
    pub(super) fn first_expiry(self, source: &Source, now: Timestamp) -> Option<Timestamp> {
        let first = self.first?;
        if first >= self.last? {
            return None;
        }
        let first = source.timestamp_of(first, now)?;
        let expiry = first.checked_add(source.log_max_age()?).ok()?;
        if expiry > now { Some(expiry) } else { None }
    }
}

/// Reads console text without the part that is older than `max_age`.
pub(super) fn read_recent(
    source: &Source,
    text: &ConsoleText<'_>,
    mut options: ReadOptions,
    now: Timestamp,
    time_range: fn(&ConsoleReplies) -> LogTimeRange,
) -> Result<ConsoleReplies> {
    options.clock = source.clock(now);
    let whole = text.read(&options)?;
    options.since = time_range(&whole).cutoff(source, now);
    if options.since.is_some() { text.read(&options) } else { Ok(whole) }
}
