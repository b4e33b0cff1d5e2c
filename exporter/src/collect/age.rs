//! How old data is, and which part of a log is too old to count.

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};

use crate::config::Source;

/// A time in the source's zone. In an hour that a clock change repeats, it is the latest reading that has passed.
pub(crate) fn in_zone(source: &Source, local: DateTime) -> Option<Timestamp> {
    let readings = source.timezone.to_ambiguous_timestamp(local);
    readings.later().ok().filter(|later| *later <= Timestamp::now()).or_else(|| readings.compatible().ok())
}

/// The time inside the data, or else `fallback`. One that is far ahead comes from a wrong zone, and proves nothing.
pub(super) fn data_time(inside: Option<Timestamp>, fallback: Timestamp) -> Timestamp {
    const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(5);
    let now = Timestamp::now();
    inside.filter(|inside| inside.duration_since(now) <= CLOCK_SKEW).map_or(fallback, |inside| inside.min(now))
}

/// When the first and the last of a file's replies or records were written, in the system's local time.
#[derive(Clone, Copy)]
pub(super) struct Logged {
    pub(super) first: Option<DateTime>,
    pub(super) last: Option<DateTime>,
}

impl Logged {
    /// A live reply is as new as its poll, whatever a wrong time zone would make of its log prefix.
    pub(super) fn time(self, source: &Source, fallback: Timestamp) -> Timestamp {
        data_time(self.last.filter(|_| !source.is_live()).and_then(|local| in_zone(source, local)), fallback)
    }

    /// The start of what is within `max_age`, if only a part is. Where none is, the observation expires as a whole.
    pub(super) fn cutoff(self, source: &Source) -> Option<DateTime> {
        let max_age = source.settings.max_age.filter(|_| !source.is_live())?;
        let cutoff = source.timezone.to_datetime(Timestamp::now().checked_sub(max_age.0).ok()?);
        (self.first? < cutoff && cutoff <= self.last?).then_some(cutoff)
    }

    pub(super) fn partly_expires(self, source: &Source) -> Option<Timestamp> {
        let max_age = source.settings.max_age.filter(|_| !source.is_live() && self.first < self.last)?;
        in_zone(source, self.first?)?.checked_add(max_age.0).ok().filter(|expires| *expires > Timestamp::now())
    }
}
