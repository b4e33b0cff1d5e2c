//! Where a structure's fullness is heading. The numbers are those of CFStructureFillingFast and CFStructureFillingUp.

use jiff::{SignedDuration, Timestamp};
use sysplex_model::xcf::PoolName;

use super::ring::{Ring, Sample};
use crate::health::Reading;

const MINUTE: i64 = 60;
/// A trend says nothing of a time this long after its last sample.
const TREND_HOLDS_SECONDS: i64 = 12 * MINUTE;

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
        for sample in self.samples().rev().take_while(|sample| sample.value.share() >= level) {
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
        if share <= 0.5 || age > TREND_HOLDS_SECONDS {
            return None;
        }
        let recent = self.recent_rise(last);
        let recent_rate = recent.map(|rise| rise.share / rise.seconds);
        let steady_rate = self.steady_rate(last);
        let rate = [recent_rate, steady_rate].into_iter().flatten().reduce(f64::max)?;
        let seconds_to_full = (1.0 - share) / rate;

        let pace = if recent.is_some_and(|rise| share >= 0.6 && share + 7.0 * rise.share / 5.0 >= 1.0) {
            Pace::Fast
        } else if steady_rate.is_some() {
            Pace::Steady
        } else if seconds_to_full <= 15.0 * MINUTE as f64 {
            Pace::Starting
        } else {
            return None;
        };
        Some(Forecast { time_left: SignedDuration::from_secs((seconds_to_full as i64 - age).max(0)), pace })
    }

    /// The rise of the last 5 minutes, if it is part of a trend.
    fn recent_rise(&self, last: Sample<Fullness>) -> Option<Rise> {
        let start = *self.from(last.second() - 5 * MINUTE).first()?;
        let share = last.value.share() - start.value.share();
        if share <= 0.0 {
            return None;
        }
        // One jump is no trend, so the rise of the last 16 minutes must be half as much again as its largest step.
        let shares: Vec<f64> = self.from(last.second() - 16 * MINUTE).iter().map(|it| it.value.share()).collect();
        let lowest = shares.iter().copied().fold(1.0, f64::min);
        let largest_step = shares.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
        if last.value.share() - lowest <= 1.5 * largest_step {
            return None;
        }
        Some(Rise { share, seconds: (last.second() - start.second()) as f64 })
    }

    /// The rise in a second over the last 30 minutes, if it still goes on and fills the structure within an hour.
    fn steady_rate(&self, last: Sample<Fullness>) -> Option<f64> {
        let minutes_ago = |minutes: i64| Some(self.held_at(last.second() - minutes * MINUTE)?.value.share());
        let before = self.held_at(last.second() - 7 * MINUTE)?;
        let before_that = self.held_at(before.second() - 1)?.value.share().min(minutes_ago(14).unwrap_or(1.0));
        // It has risen both in the last 7 minutes and before them, so that one step is no trend.
        if last.value.share() <= before.value.share() || before.value.share() <= before_that {
            return None;
        }
        let points: Vec<Point> = (0..=30)
            .map_while(|minutes| Some(Point { second: (-minutes * MINUTE) as f64, share: minutes_ago(minutes)? }))
            .collect();
        let line = Line::through(&points);
        if line.slope > 0.0 && line.at_zero + line.slope * 3600.0 >= 1.0 { Some(line.slope) } else { None }
    }
}

#[derive(Clone, Copy)]
struct Rise {
    share: f64,
    seconds: f64,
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

    /// The minutes that are left, so long after the last of these percentages. The polls are `apart` minutes apart.
    fn minutes_left(percentages: &[u16], apart: i64, after: i64) -> Option<i64> {
        let mut ring = Ring::default();
        let mut time = Timestamp::from_second(1_700_000_000).unwrap();
        for percent in percentages {
            time += SignedDuration::from_mins(apart);
            let judged = percent * 100;
            ring.add(time, Fullness { judged, entries: judged, elements: NO_SUCH_POOL, emcs: NO_SUCH_POOL });
        }
        let forecast = ring.forecast(time + SignedDuration::from_mins(after))?;
        Some((forecast.time_left.as_secs() + 30) / 60)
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
        assert_eq!(minutes_left(&[10, 20, 30, 40], 1, 0), None);
        assert_eq!(minutes_left(&[65, 70, 75, 80], 1, 13), None);
    }
}
