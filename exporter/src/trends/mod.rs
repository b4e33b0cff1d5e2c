//! The last few hours of each structure, broker state and MQ log, for the status page. Nothing of it is stored.

mod fullness;
mod ring;

use std::collections::BTreeMap;

pub(crate) use fullness::{Forecast, Fullness, Pace, Stay};
use jiff::{SignedDuration, Timestamp};
pub(crate) use ring::Ring;

use crate::health;
use crate::sources::broker::JobLabels;
use crate::view::{NameInGroup, View};

/// How far back the charts go. A ring holds at least this much, and is dropped when it has had no sample for as long.
pub(crate) const SPAN: SignedDuration = SignedDuration::from_hours(3);
/// For each kind of thing. It bounds the memory where names keep changing.
const MAX_RINGS: usize = 16_384;
/// What is in the metrics is added every minute, if only with the same reading. After this long, it has been away.
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_mins(5);

#[derive(Default)]
pub(crate) struct Trends {
    /// By sysplex and structure.
    structures: Rings<Fullness>,
    /// By broker, and by state and phase.
    jobs: Rings<u64>,
    /// By sysplex, and by group and queue manager.
    logged_bytes: Rings<u64>,
}

impl Trends {
    pub(crate) fn record(&mut self, view: &View<'_>, now: Timestamp) {
        for sysplex in &view.sysplexes {
            for known in health::known(sysplex) {
                let Some(fullest) = health::judge(&known, sysplex).and_then(|health| health.fullest) else { continue };
                let pools = known.pools();
                // The fullest pool may be one that only a slow source sees.
                let time = pools.iter().map(|pool| pool.seen.time).fold(fullest.seen.time, Ord::max);
                self.structures.add(key(&[sysplex.name, known.name]), time, Fullness::of(fullest, &pools), now);
            }
            for (manager, log) in &sysplex.mq.logs {
                if let Some(written) = log.status.written {
                    let key = key(&[sysplex.name, manager.group, manager.name]);
                    self.logged_bytes.add(key, log.seen.time, written, now);
                }
            }
        }
        for seen in &view.brokers {
            for (labels, jobs) in &seen.broker.jobs {
                self.jobs.add(key(&[seen.name, &labels.state, labels.phase.as_str()]), seen.seen.time, jobs.count, now);
            }
        }
        self.structures.forget_unused(now);
        self.jobs.forget_unused(now);
        self.logged_bytes.forget_unused(now);
    }

    pub(crate) fn structure(&self, sysplex: &str, name: &str) -> Option<&Ring<Fullness>> {
        self.structures.get(&key(&[sysplex, name]))
    }

    pub(crate) fn jobs(&self, broker: &str, labels: &JobLabels) -> Option<&Ring<u64>> {
        self.jobs.get(&key(&[broker, &labels.state, labels.phase.as_str()]))
    }

    /// How much a queue manager had written to its log in all.
    pub(crate) fn logged_bytes(&self, sysplex: &str, manager: NameInGroup<'_>) -> Option<&Ring<u64>> {
        self.logged_bytes.get(&key(&[sysplex, manager.group, manager.name]))
    }
}

/// No name has a line break.
fn key(names: &[&str]) -> String {
    names.join("\n")
}

struct Rings<T>(BTreeMap<String, UsedRing<T>>);

struct UsedRing<T> {
    ring: Ring<T>,
    last_added: Timestamp,
}

impl<T> Default for Rings<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy + Ord> Rings<T> {
    fn add(&mut self, key: String, seen: Timestamp, value: T, now: Timestamp) {
        if self.0.len() >= MAX_RINGS && !self.0.contains_key(&key) {
            return;
        }
        let used = self.0.entry(key).or_insert_with(|| UsedRing { ring: Ring::default(), last_added: now });
        if now.duration_since(used.last_added) > LONGEST_PAUSE {
            used.ring.unbroken_from = seen.as_second();
        }
        used.ring.add(seen, value, now);
        used.last_added = now;
    }

    fn get(&self, key: &str) -> Option<&Ring<T>> {
        Some(&self.0.get(key)?.ring)
    }

    fn forget_unused(&mut self, now: Timestamp) {
        self.0.retain(|_, used| now.duration_since(used.last_added) <= SPAN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_has_not_lasted_through_a_time_without_data() {
        let at = |minute| Timestamp::UNIX_EPOCH + SignedDuration::from_mins(minute);
        let mut rings = Rings::default();
        let mut polls_at_the_level = |seen, now| {
            rings.add(String::new(), at(seen), Fullness::of_entries(9600), at(now));
            rings.get("").unwrap().stay_at(0.95, at(now)).polls
        };
        // A slow source's reading is served until its next poll. Then there is no data for half an hour.
        assert_eq!([(0, 0), (0, 4), (8, 8), (40, 40)].map(|(seen, now)| polls_at_the_level(seen, now)), [1, 1, 2, 1]);
    }

    #[test]
    fn names_that_keep_changing_are_limited_and_then_forgotten() {
        let start = Timestamp::UNIX_EPOCH;
        let mut rings = Rings::default();
        for number in 0..=MAX_RINGS {
            rings.add(number.to_string(), start, 1, start);
        }
        assert_eq!(rings.0.len(), MAX_RINGS);

        let later = start + SPAN + SignedDuration::from_secs(1);
        rings.add("0".to_owned(), later, 2, later);
        rings.forget_unused(later);
        assert_eq!(rings.0.len(), 1);
        assert_eq!(rings.get("0").unwrap().samples().count(), 2);
    }
}
