//! What a structure held at one time.

use jiff::civil::DateTime;

use crate::size::Size;
use crate::xcf::{Pool, PoolName};

/// One instance's counts at one time, or the highest of each within a stretch of time.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sample {
    /// When it was taken, or when its stretch began. A reply that was saved without its log has no date.
    pub at: Option<DateTime>,
    /// The storage that the structure had. IXC585E and `/CQQUERY` do not say.
    pub size: Option<Size>,
    /// Its entries.
    pub entries: Pool,
    /// Its data elements.
    pub elements: Pool,
    /// Its event monitor controls.
    pub emcs: Pool,
    /// MQ's SIZEUSED, from 0 to 1.
    pub storage: Option<f64>,
    /// For a stretch: the highest share that any pool reached. The counts give less if it was altered meanwhile.
    pub fullness: Option<f64>,
    /// For a stretch: the least storage that it had, where [`size`](Self::size) is the most.
    pub least_size: Option<Size>,
}

/// One figure that a sample may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Measure {
    Used(PoolName),
    /// What a cache has not yet written to disk.
    Changed(PoolName),
    /// [`Sample::fullness`].
    Fullness,
}

impl Measure {
    pub(super) const USED: [Self; 4] = [
        Self::Used(PoolName::Entries),
        Self::Used(PoolName::Elements),
        Self::Used(PoolName::Storage),
        Self::Used(PoolName::Emcs),
    ];
    pub(super) const CHANGED: [Self; 2] = [Self::Changed(PoolName::Entries), Self::Changed(PoolName::Elements)];

    pub(super) fn all() -> impl Iterator<Item = Self> {
        Self::USED.into_iter().chain(Self::CHANGED).chain([Self::Fullness])
    }

    pub(super) fn pool(self) -> Option<PoolName> {
        match self {
            Self::Used(pool) | Self::Changed(pool) => Some(pool),
            Self::Fullness => None,
        }
    }
}

impl Sample {
    /// From 0 to 1.
    pub(super) fn share(&self, measure: Measure) -> Option<f64> {
        let share = match measure {
            Measure::Fullness => self.fullness?,
            Measure::Used(PoolName::Storage) => self.storage?,
            Measure::Used(_) | Measure::Changed(_) => {
                let (count, capacity) = self.counts(measure)?;
                count as f64 / capacity as f64
            }
        };
        if share >= 0.0 { Some(share.min(1.0)) } else { None }
    }

    /// The size that it had at least when a measure had its share.
    pub(super) fn size_for(&self, measure: Measure) -> Option<Size> {
        if measure == Measure::Fullness { self.least_size.or(self.size) } else { self.size }
    }

    /// The count and the pool's capacity, which is never 0.
    pub(super) fn counts(&self, measure: Measure) -> Option<(u64, u64)> {
        let pool = match measure.pool()? {
            PoolName::Entries => self.entries,
            PoolName::Elements => self.elements,
            PoolName::Emcs => self.emcs,
            PoolName::Storage => return None,
        };
        let count = if matches!(measure, Measure::Changed(_)) { pool.changed } else { pool.used };
        count.zip(pool.capacity.filter(|&capacity| capacity > 0))
    }

    /// The one of these measures that has the highest share.
    pub(super) fn highest(&self, measures: &[Measure]) -> Option<Measure> {
        let shares = measures.iter().filter_map(|&measure| Some((measure, self.share(measure)?)));
        shares.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(measure, _)| measure)
    }
}
