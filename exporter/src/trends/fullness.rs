//! Where a structure's fullness is heading. The numbers are those of CFStructureFillingFast and CFStructureFillingUp.

use jiff::{SignedDuration, Timestamp};
use sysplex_model::xcf::PoolName;

use super::ring::{Ring, Sample};
use crate::health::Reading;

const MINUTE: i64 = 60;
/// A trend says nothing of a time this long after its last sample.
const TREND_HOLDS_SECONDS: i64 = 12 * MINUTE;
/// No trend counts at or under this share.
const LOWEST_SHARE: f64 = 0.5;
/// A structure that is lower than it was this long ago is being drained.
const DRAINING_SECONDS: i64 = 2 * MINUTE;

// A fast rise is one over the recent window that, from that share, fills the structure within that time.
const RECENT_SECONDS: i64 = 5 * MINUTE;
const FAST_FROM_SHARE: f64 = 0.6;
const FAST_WITHIN_SECONDS: f64 = 7.0 * 60.0;
/// A rise that is not yet fast is still worth a note if it fills the structure within this time.
const STARTING_WITHIN_SECONDS: f64 = 15.0 * 60.0;
// One jump is no trend, so the rise over this window must be so many times its largest step.
const JUMP_SECONDS: i64 = 16 * MINUTE;
const RISE_OVER_LARGEST_STEP: f64 = 1.5;

// A steady rise is one over so many minutes that fills the structure within that time, and goes on in the last window.
const STEADY_MINUTES: i64 = 30;
const STEADY_WITHIN_SECONDS: f64 = 3600.0;
const STILL_RISING_SECONDS: i64 = 7 * MINUTE;

/// Shares in ten thousandths, which keeps a sample small. The judged one is first, so samples are ordered by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fullness {
    judged: u16,
    entries: u16,
    elements: u16,
    emcs: u16,
}

const WHOLE: f64 = 10_000.0;
const NO_SUCH_POOL: u16 = u16::MAX;

impl Fullness {
    pub(super) fn of(fullest: Reading, pools: &[Reading]) -> Self {
        let packed = |reading: &Reading| (reading.share.clamp(0.0, 1.0) * WHOLE).round() as u16;
        let mut fullness =
            Self { judged: packed(&fullest), entries: NO_SUCH_POOL, elements: NO_SUCH_POOL, emcs: NO_SUCH_POOL };
        for reading in pools {
            match reading.pool {
                PoolName::Entries => fullness.entries = packed(reading),
                PoolName::Elements | PoolName::Storage => fullness.elements = packed(reading),
                PoolName::Emcs => fullness.emcs = packed(reading),
            }
        }
        fullness
    }

    #[cfg(test)]
    pub(super) fn of_entries(packed: u16) -> Self {
        Self { judged: packed, entries: packed, elements: NO_SUCH_POOL, emcs: NO_SUCH_POOL }
    }

    /// That of the pool that was shortest.
    pub(crate) fn share(self) -> f64 {
        f64::from(self.judged) / WHOLE
    }

    pub(crate) fn share_of(self, pool: PoolName) -> Option<f64> {
        let packed = match pool {
            PoolName::Entries => self.entries,
            PoolName::Elements | PoolName::Storage => self.elements,
            PoolName::Emcs => self.emcs,
        };
        if packed == NO_SUCH_POOL { None } else { Some(f64::from(packed) / WHOLE) }
    }
}

/// For how long a structure has been at some level or above.
#[derive(Default)]
pub(crate) struct Stay {
    pub(crate) length: SignedDuration,
    pub(crate) polls: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    /// Until it is full. Zero if that time has passed.
    pub(crate) time_left: SignedDuration,
    pub(crate) pace: Pace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// As for CFStructureFillingFast.
    Fast,
    /// As for CFStructureFillingUp.
    Steady,
    /// It will soon be one of those if it goes on.
    Starting,
}

impl Ring<Fullness> {
    pub(crate) fn stay_at(&self, level: f64, now: Timestamp) -> Stay {
        let mut stay = Stay::default();
        for sample in self.samples().rev() {
            if sample.value.share() < level || sample.second() < self.unbroken_from {
                break;
            }
            stay.length = SignedDuration::from_secs(now.as_second() - sample.second());
            stay.polls += 1;
        }
        stay
    }

    /// `None` unless the samples support one. Whether the structure can grow or empties in turns is not asked here.
    pub(crate) fn forecast(&self, now: Timestamp) -> Option<Forecast> {
        let last = self.last()?;
        let share = last.value.share();
        let age = now.as_second() - last.second();
        let is_draining = self.held_at(last.second() - DRAINING_SECONDS).is_some_and(|it| it.value.share() > share);
        if share <= LOWEST_SHARE || age > TREND_HOLDS_SECONDS || is_draining {
            return None;
        }
        let recent = self.recent_rise(last);
        let steady_rate = self.steady_rate(last);
        let rate = [recent.map(|rise| rise.rate), steady_rate].into_iter().flatten().reduce(f64::max)?;
        let seconds_to_full = (1.0 - share) / rate;

        let fills_in_time = |rise: Rise| share + FAST_WITHIN_SECONDS * rise.in_window / RECENT_SECONDS as f64 >= 1.0;
        let pace = if share >= FAST_FROM_SHARE && recent.is_some_and(fills_in_time) {
            Pace::Fast
        } else if steady_rate.is_some() {
            Pace::Steady
        } else if seconds_to_full <= STARTING_WITHIN_SECONDS {
            Pace::Starting
        } else {
            return None;
        };
        Some(Forecast { time_left: SignedDuration::from_secs((seconds_to_full as i64 - age).max(0)), pace })
    }

    /// `None` unless it is part of a trend.
    fn recent_rise(&self, last: Sample<Fullness>) -> Option<Rise> {
        let start = *self.from(last.second() - RECENT_SECONDS).first()?;
        let rise = last.value.share() - start.value.share();
        let shares: Vec<f64> = self.from(last.second() - JUMP_SECONDS).iter().map(|it| it.value.share()).collect();
        let steps: Vec<f64> = shares.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let lowest = shares.iter().copied().fold(1.0, f64::min);
        let largest_step = steps.iter().copied().fold(0.0, f64::max);
        if rise <= 0.0 || last.value.share() - lowest <= RISE_OVER_LARGEST_STEP * largest_step {
            return None;
        }
        let rate = rate_between(start, last);
        // `start` may be well before the window. But however slow the polls, a scrape sees the last step all at once.
        let in_window = rise.min(steps.last()?.max(rate * RECENT_SECONDS as f64));
        Some(Rise { rate, in_window })
    }

    /// The rise in a second, if it is steady.
    fn steady_rate(&self, last: Sample<Fullness>) -> Option<f64> {
        let before = self.held_at(last.second() - STILL_RISING_SECONDS)?;
        let before_that = *self.from(before.second() - STILL_RISING_SECONDS).first()?;
        // It has risen both in the last window and before it, so that one step is no trend.
        if last.value.share() <= before.value.share() || before.value.share() <= before_that.value.share() {
            return None;
        }
        let mut points = Vec::new();
        for seconds_ago in (0..=STEADY_MINUTES).map(|minutes| minutes * MINUTE) {
            let Some(held) = self.held_at(last.second() - seconds_ago) else { break };
            points.push(Point { second: -seconds_ago as f64, share: held.value.share() });
        }
        let line = Line::through(&points);
        let fills_in_time = line.slope > 0.0 && line.at_zero + line.slope * STEADY_WITHIN_SECONDS >= 1.0;
        // A jump tilts the line for long after it, so what still goes on must itself fill it in twice the time.
        let latest_rate = rate_between(before, last);
        let is_borne_out = last.value.share() + latest_rate * 2.0 * STEADY_WITHIN_SECONDS >= 1.0;
        if fills_in_time && is_borne_out { Some(line.slope.min(latest_rate)) } else { None }
    }
}

/// In a second.
fn rate_between(earlier: Sample<Fullness>, later: Sample<Fullness>) -> f64 {
    (later.value.share() - earlier.value.share()) / (later.second() - earlier.second()) as f64
}

#[derive(Clone, Copy)]
struct Rise {
    /// In a second.
    rate: f64,
    /// In the recent window, as Prometheus would find it.
    in_window: f64,
}

struct Point {
    second: f64,
    share: f64,
}

struct Line {
    at_zero: f64,
    slope: f64,
}

impl Line {
    /// By least squares, as in Prometheus's `predict_linear`. It needs two points.
    fn through(points: &[Point]) -> Self {
        let count = points.len() as f64;
        let mean_second = points.iter().map(|point| point.second).sum::<f64>() / count;
        let mean_share = points.iter().map(|point| point.share).sum::<f64>() / count;
        let mut covariance = 0.0;
        let mut variance = 0.0;
        for point in points {
            covariance += (point.second - mean_second) * (point.share - mean_share);
            variance += (point.second - mean_second).powi(2);
        }
        let slope = covariance / variance;
        Self { at_zero: mean_share - slope * mean_second, slope }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So many seconds after the last of these percentages. The polls are so many seconds apart.
    fn forecast(percentages: &[u16], apart: i64, after: i64) -> Option<Forecast> {
        let mut ring = Ring::default();
        let mut time = Timestamp::from_second(1_700_000_000).unwrap();
        for percent in percentages {
            time += SignedDuration::from_secs(apart);
            ring.add(time, Fullness::of_entries(percent * 100), time);
        }
        ring.forecast(time + SignedDuration::from_secs(after))
    }

    /// The same in minutes.
    fn minutes_left(percentages: &[u16], apart: i64, after: i64) -> Option<i64> {
        Some((forecast(percentages, apart * MINUTE, after * MINUTE)?.time_left.as_secs() + 30) / 60)
    }

    #[test]
    fn a_poll_that_comes_a_little_early_does_not_double_the_pace() {
        for apart in [298, 301] {
            assert!(forecast(&[48, 56, 64, 72, 80], apart, 0).unwrap().pace == Pace::Steady, "{apart}");
        }
    }

    #[test]
    fn the_time_left_follows_the_rate_and_counts_down_between_polls() {
        assert_eq!(minutes_left(&[65, 70, 75, 80], 1, 0), Some(4));
        assert_eq!(minutes_left(&[65, 70, 75, 80], 1, 3), Some(1));
        assert_eq!(minutes_left(&[65, 70, 75, 80], 1, 9), Some(0));
        assert_eq!(minutes_left(&[20, 40, 60], 5, 0), Some(10));
        assert_eq!(minutes_left(&[30, 35, 40, 45, 50, 55, 60], 5, 0), Some(40));
    }

    #[test]
    fn nothing_is_foretold_from_a_step_a_fall_a_low_level_or_old_samples() {
        assert_eq!(minutes_left(&[90], 1, 0), None);
        assert_eq!(minutes_left(&[30, 30, 30, 90], 1, 0), None);
        assert_eq!(minutes_left(&[30, 30, 30, 30, 90], 5, 0), None);
        assert_eq!(minutes_left(&[90, 85, 80], 1, 0), None);
        assert_eq!(minutes_left(&[52, 56, 60, 64, 68, 72, 76, 80, 84, 88, 86, 84], 1, 0), None);
        assert_eq!(minutes_left(&[30, 30, 30, 61, 61, 62], 5, 0), None);
        assert_eq!(minutes_left(&[10, 20, 30, 40], 1, 0), None);
        assert_eq!(minutes_left(&[65, 70, 75, 80], 1, 13), None);
    }
}
