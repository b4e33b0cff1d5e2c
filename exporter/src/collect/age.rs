//! How old data is, and which part of a log is too old to count.

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};
use sysplex_model::text::Unread;

use crate::config::Source;
use crate::observation::{Data, Observation};

/// The times that reading a reply depends on.
#[derive(Clone, Copy)]
pub(crate) struct ReadTimes {
    pub(crate) now: Timestamp,
    /// The time of the data, unless the text has its own.
    pub(crate) fallback: Timestamp,
}

impl ReadTimes {
    pub(crate) fn live(now: Timestamp) -> Self {
        Self { now, fallback: now }
    }
}

/// A time in the source's zone. In an hour that a clock change repeats, it is the latest reading that has passed.
pub(crate) fn in_zone(source: &Source, local: DateTime, now: Timestamp) -> Option<Timestamp> {
    let readings = source.timezone.to_ambiguous_timestamp(local);
    readings.later().ok().filter(|later| *later <= now).or_else(|| readings.compatible().ok())
}

/// A live reply is as new as its poll, whatever a wrong time zone would make of its log prefix.
pub(crate) fn log_time(source: &Source, logged: Option<DateTime>, now: Timestamp) -> Option<Timestamp> {
    in_zone(source, logged.filter(|_| !source.is_live())?, now)
}

/// The time inside the data, or else `fallback`. One that is far ahead comes from a wrong zone, and proves nothing.
pub(super) fn data_time(inside: Option<Timestamp>, fallback: Timestamp, now: Timestamp) -> Timestamp {
    const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(5);
    inside.filter(|inside| inside.duration_since(now) <= CLOCK_SKEW).map_or(fallback, |inside| inside.min(now))
}

/// When the first and the last of a file's replies or records were written, in the system's local time.
#[derive(Clone, Copy)]
pub(super) struct Logged {
    pub(super) first: Option<DateTime>,
    pub(super) last: Option<DateTime>,
}

impl Logged {
    pub(super) fn observation(
        self,
        source: &Source,
        times: ReadTimes,
        complete: bool,
        unread: Unread,
        data: Data,
    ) -> Observation {
        let time = data_time(log_time(source, self.last, times.now), times.fallback, times.now);
        Observation { time, complete, unread, data, partly_expires: self.partly_expires(source, times.now) }
    }

    /// The start of what is within `max_age`, if only a part is. Where none is, the observation expires as a whole.
    pub(super) fn cutoff(self, source: &Source, now: Timestamp) -> Option<DateTime> {
        let max_age = source.settings.max_age.filter(|_| !source.is_live())?;
        let cutoff = source.timezone.to_datetime(now.checked_sub(max_age.0).ok()?);
        (self.first? < cutoff && cutoff <= self.last?).then_some(cutoff)
    }

    fn partly_expires(self, source: &Source, now: Timestamp) -> Option<Timestamp> {
        let max_age = source.settings.max_age.filter(|_| !source.is_live() && self.first < self.last)?;
        in_zone(source, self.first?, now)?.checked_add(max_age.0).ok().filter(|expires| *expires > now)
    }
}
