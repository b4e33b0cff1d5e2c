//! Divides the range into windows of equal length.

use std::time::Duration;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
/// Enough for a month by the hour. Each is a number in each answer, for each structure.
const MAX_WINDOWS: i64 = 750;
const LENGTHS: [i64; 6] = [60, 5 * 60, 15 * 60, HOUR, 6 * HOUR, DAY];

/// All in seconds, and the times since 1970.
pub(super) struct Windows {
    pub(super) length: i64,
    pub(super) count: i64,
    /// The end of the last.
    pub(super) end: i64,
}

impl Windows {
    pub(super) fn new(range: Duration, until: Option<Timestamp>) -> Result<Self> {
        ensure!(range.as_secs() <= (MAX_WINDOWS * DAY) as u64, "--range may be at most {MAX_WINDOWS} days");
        let range = (range.as_secs() as i64).max(1);
        let length = LENGTHS.into_iter().find(|length| length * MAX_WINDOWS >= range).unwrap_or(DAY);
        let wanted_end = until.unwrap_or_else(Timestamp::now).as_second();
        // Some servers move a query's times to multiples of its step, which could lose the newest samples.
        let end = if until.is_some() { wanted_end } else { (wanted_end + length - 1) / length * length };
        let count = (end - (wanted_end - range) + length - 1) / length;
        Ok(Self { length, count, end })
    }

    pub(super) fn end_of_first(&self) -> i64 {
        self.end - (self.count - 1) * self.length
    }

    pub(super) fn total_length(&self) -> i64 {
        self.count * self.length
    }

    pub(super) fn start_time(&self) -> Option<DateTime> {
        in_utc(self.end - self.total_length())
    }

    pub(super) fn end_time(&self) -> Option<DateTime> {
        in_utc(self.end)
    }

    /// The start of the window that ends at `end`.
    pub(super) fn start_of(&self, end: i64) -> Option<DateTime> {
        in_utc(end.checked_sub(self.length)?)
    }
}

pub(super) fn in_utc(seconds: i64) -> Option<DateTime> {
    Some(TimeZone::UTC.to_datetime(Timestamp::from_second(seconds).ok()?))
}
