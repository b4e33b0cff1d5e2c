//! A few hours of one value, in a fixed amount of memory.

use std::collections::VecDeque;

use jiff::Timestamp;

// A ring has two parts, each with at most one sample for a span of so many seconds. Their lengths are powers of two, so
// that growing wastes no room. They cover at least 32 and 160 minutes.
const RECENT_SECONDS: u32 = 30;
const RECENT_SAMPLES: usize = 64;
const OLDER_SECONDS: u32 = 300;
const OLDER_SAMPLES: usize = 32;

/// Its samples are in the order of their times.
pub(crate) struct Ring<T> {
    older: VecDeque<Sample<T>>,
    recent: VecDeque<Sample<T>>,
    /// The Unix time from which the value has been in the metrics without a break.
    pub(super) unbroken_from: i64,
}

#[derive(Clone, Copy)]
pub(crate) struct Sample<T> {
    /// Unix time, in a quarter of the room that a `Timestamp` takes.
    second: u32,
    pub(crate) value: T,
}

impl<T> Sample<T> {
    pub(crate) fn second(&self) -> i64 {
        self.second.into()
    }
}

impl<T> Default for Ring<T> {
    fn default() -> Self {
        Self { older: VecDeque::new(), recent: VecDeque::new(), unbroken_from: 0 }
    }
}

impl<T: Copy + Ord> Ring<T> {
    /// `time` is when a source saw the value, so adding the same reading again changes nothing.
    pub(super) fn add(&mut self, time: Timestamp, value: T, now: Timestamp) {
        let Ok(second) = u32::try_from(time.as_second()) else { return };
        // Samples from the future are left from before the clock was set back.
        for part in [&mut self.recent, &mut self.older] {
            part.truncate(part.partition_point(|sample| sample.second() <= now.as_second()));
        }
        if let Some(last) = self.last() {
            // A slow source's reading comes up again when a faster source is reloaded or lost.
            if second < last.second {
                return;
            }
            if second / RECENT_SECONDS == last.second / RECENT_SECONDS {
                self.recent.pop_back();
            }
        }
        if self.recent.len() == RECENT_SAMPLES
            && let Some(oldest) = self.recent.pop_front()
        {
            self.add_older(oldest);
        }
        self.recent.push_back(Sample { second, value });
    }

    /// Of several in one span the highest stays, so that a chart keeps its peaks.
    fn add_older(&mut self, sample: Sample<T>) {
        if let Some(last) = self.older.back_mut()
            && last.second / OLDER_SECONDS == sample.second / OLDER_SECONDS
        {
            if sample.value >= last.value {
                *last = sample;
            }
            return;
        }
        if self.older.len() == OLDER_SAMPLES {
            self.older.pop_front();
        }
        self.older.push_back(sample);
    }

    pub(crate) fn samples(&self) -> impl DoubleEndedIterator<Item = Sample<T>> {
        self.older.iter().chain(&self.recent).copied()
    }

    pub(crate) fn last(&self) -> Option<Sample<T>> {
        self.samples().next_back()
    }

    /// The sample that a scrape at that time would have found. `None` if the ring does not reach so far back.
    pub(crate) fn held_at(&self, second: i64) -> Option<Sample<T>> {
        self.samples().rev().find(|sample| sample.second() <= second)
    }

    /// The sample held at that time, and all later ones.
    pub(crate) fn from(&self, second: i64) -> Vec<Sample<T>> {
        let start = self.held_at(second).map_or(second, |held| held.second());
        self.samples().filter(|sample| sample.second() >= start).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(second: i64) -> Timestamp {
        Timestamp::from_second(second).unwrap()
    }

    fn ring_of(samples: impl IntoIterator<Item = (i64, u16)>) -> Ring<u16> {
        let mut ring = Ring::default();
        for (second, value) in samples {
            ring.add(at(second), value, at(24 * 3600));
        }
        ring
    }

    fn contents(ring: &Ring<u16>) -> Vec<(i64, u16)> {
        ring.samples().map(|sample| (sample.second(), sample.value)).collect()
    }

    #[test]
    fn a_day_of_polls_leaves_three_hours_in_the_same_room_with_their_peak() {
        let end = 24 * 3600;
        let spike = end - 7200 + 29;
        let ring = ring_of((0..=end).map(|second| (second, if second == spike { 9 } else { 1 })));
        assert_eq!(ring.older.capacity() + ring.recent.capacity(), OLDER_SAMPLES + RECENT_SAMPLES);
        let samples = contents(&ring);
        assert!(samples[0].0 <= end - 3 * 3600);
        assert!(samples.contains(&(spike, 9)));
        assert!(samples.is_sorted_by(|one, next| one.0 < next.0));
    }

    #[test]
    fn a_reading_counts_once_and_an_earlier_one_only_if_the_clock_was_set_back() {
        assert_eq!(contents(&ring_of([(0, 1), (60, 2), (60, 2), (70, 3)])), [(0, 1), (70, 3)]);
        let mut ring = ring_of([(0, 1), (600, 2), (300, 3), (-5, 4)]);
        assert_eq!(contents(&ring), [(0, 1), (600, 2)]);
        ring.add(at(300), 5, at(310));
        assert_eq!(contents(&ring), [(0, 1), (300, 5)]);
    }
}
