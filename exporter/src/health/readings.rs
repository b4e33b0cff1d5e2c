//! The newest word on each of a structure's pools.
//!
//! Sources see different pools: CQS and MQ know nothing of EMCs. So each pool is taken from the source that saw it
//! last, or a fast source would keep hiding the pool that only a slow one sees.

use jiff::Timestamp;
use sysplex_model::xcf::PoolName;

use crate::view::{MqStructure, Queue, Seen, Structure, Usage};

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) pool: PoolName,
    /// From 0 to 1.
    pub(crate) share: f64,
    /// `None` for MQ's storage, of which only the share is reported.
    pub(crate) capacity: Option<u64>,
    pub(crate) seen: Seen,
}

impl Reading {
    /// What CQS itself says of a queue structure's entries or elements.
    pub(crate) fn of_queue(queue: &Queue<'_>, pool: PoolName) -> Option<Self> {
        let counts = queue.counts()?;
        let (used, capacity) = match pool {
            PoolName::Entries => (counts.entries_used, counts.entries_capacity),
            PoolName::Elements => (counts.elements_used, counts.elements_capacity),
            PoolName::Storage | PoolName::Emcs => return None,
        };
        Some(Self { pool, share: share(used, capacity)?, capacity: Some(capacity), seen: queue.usage_seen? })
    }

    /// The count that fills the pool, which in a cache is that of changed data.
    pub(crate) fn used(&self) -> Option<u64> {
        Some((self.share * self.capacity? as f64).round() as u64)
    }
}

#[derive(Default)]
pub(super) struct Readings {
    entries: Option<Reading>,
    elements: Option<Reading>,
    emcs: Option<Reading>,
    /// When a source last saw that it was not allocated.
    gone: Option<Timestamp>,
}

impl Readings {
    pub(super) fn of(
        structure: Option<&Structure<'_>>,
        queue: Option<&Queue<'_>>,
        mq: Option<&MqStructure<'_>>,
    ) -> Self {
        let mut readings = Self::default();
        if let Some(structure) = structure {
            readings.add_structure(structure);
        }
        if let Some(queue) = queue {
            readings.add_queue(queue);
        }
        if let Some(mq) = mq {
            readings.add_mq(mq);
        }
        readings
    }

    /// One for each pool that is known.
    pub(super) fn newest(&self) -> impl Iterator<Item = Reading> {
        let all = [self.entries, self.elements, self.emcs].into_iter().flatten();
        all.filter(|reading| Some(reading.seen.time) >= self.gone)
    }

    pub(super) fn is_unallocated(&self) -> bool {
        self.gone.is_some() && self.newest().next().is_none()
    }

    fn add_structure(&mut self, structure: &Structure<'_>) {
        let seen = structure.seen;
        let Some(newest) = structure.newest.as_ref().filter(|newest| newest.allocated != Some(false)) else {
            self.gone = Some(seen.time);
            return;
        };
        for instance in &newest.instances {
            let shares = newest.filled_shares(instance);
            self.add(PoolName::Entries, shares.entries, instance.entries.capacity, seen);
            self.add(PoolName::Elements, shares.elements, instance.elements.capacity, seen);
            self.add(PoolName::Emcs, shares.emcs, instance.emcs.capacity, seen);
        }
    }

    fn add_queue(&mut self, queue: &Queue<'_>) {
        let Some(seen) = queue.usage_seen else { return };
        match queue.usage {
            Usage::NotReported => {}
            Usage::NotAllocated => self.gone = self.gone.max(Some(seen.time)),
            Usage::Allocated(_) => {
                for pool in [PoolName::Entries, PoolName::Elements] {
                    if let Some(reading) = Reading::of_queue(queue, pool) {
                        self.keep(reading);
                    }
                }
            }
        }
    }

    fn add_mq(&mut self, mq: &MqStructure<'_>) {
        let (Some(summary), Some(seen)) = (mq.summary, mq.summary_seen) else { return };
        if let (Some(used), Some(capacity)) = (summary.entries_used, summary.entries_capacity) {
            self.add(PoolName::Entries, share(used, capacity), Some(capacity), seen);
        }
        self.add(PoolName::Storage, summary.storage_used, None, seen);
    }

    fn add(&mut self, pool: PoolName, share: Option<f64>, capacity: Option<u64>, seen: Seen) {
        if let Some(share) = share {
            self.keep(Reading { pool, share, capacity, seen });
        }
    }

    /// Of two readings from the same time, as for the instances of a duplexed structure, the higher counts.
    fn keep(&mut self, reading: Reading) {
        let kept = match reading.pool {
            PoolName::Entries => &mut self.entries,
            PoolName::Elements | PoolName::Storage => &mut self.elements,
            PoolName::Emcs => &mut self.emcs,
        };
        if kept.is_none_or(|kept| (reading.seen.time, reading.share) > (kept.seen.time, kept.share)) {
            *kept = Some(reading);
        }
    }
}

pub(crate) fn share(used: u64, capacity: u64) -> Option<f64> {
    if capacity > 0 { Some(used as f64 / capacity as f64) } else { None }
}
