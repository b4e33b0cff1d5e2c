//! The fullest that a structure was, and the most storage that it had in use.
//!
//! The two differ once a structure has been altered: 90% of 32M is less than 60% of 64M.

use jiff::civil::DateTime;

use super::history::Measured;
use super::sample::{Measure, Sample};
use crate::size::Size;
use crate::xcf::{Contents, PoolName, StructureType};

/// The exporter's figure for a share and ours may differ by this much.
const SAME_SHARE: f64 = 1e-6;

/// The fullest moment of a structure, of those that were sampled.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Peak {
    /// From 0 to 1.
    pub share: f64,
    /// It is a cache, in which only what is not yet on disk counts.
    pub is_of_changed_data: bool,
    /// The pool that was fullest, if the sample says.
    pub pool: Option<PoolName>,
    /// As [`Sample::at`].
    pub at: Option<DateTime>,
}

impl Peak {
    /// Such as `97%`. It is rounded down, as z/OS does, so that only a full pool shows 100%.
    pub fn percent(&self) -> String {
        percent(self.share)
    }
}

/// The most storage that a structure had in use.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) measure: Measure,
    pub(super) sample: Sample,
    pub(super) share: f64,
    /// The storage that it had then.
    pub(super) size: Size,
    pub(super) size_is: SizeSource,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeSource {
    Shown,
    /// From another sample that has a size, by the pools' capacities in both.
    Scaled,
    /// No sample has a size.
    Assumed,
}

impl Need {
    pub(super) fn bytes(&self) -> Size {
        Size::from_bytes((self.share * self.size.bytes() as f64).ceil() as u64)
    }

    /// How full a structure of another size would have been. Above 1, it would not have held it all.
    pub(super) fn share_of(&self, size: Size) -> f64 {
        self.bytes().share_of(size)
    }

    /// Such as "97% of the entries (970 of 1000) at 32M, which is 31M".
    pub(super) fn working(&self) -> String {
        let what = match self.measure {
            Measure::Used(pool) => format!(" of the {}", pool.as_str()),
            Measure::Changed(pool) => format!(" of the {} changed", pool.as_str()),
            Measure::Fullness => " full".to_owned(),
        };
        let counts = self.sample.counts(self.measure).map(|(count, capacity)| format!(" ({count} of {capacity})"));
        let source = match self.size_is {
            SizeSource::Shown => "",
            SizeSource::Scaled => " (going by another sample)",
            SizeSource::Assumed => " (assumed, since no sample shows its size)",
        };
        format!(
            "{}{what}{} at a size of {}{source}, which is {}",
            percent(self.share),
            counts.unwrap_or_default(),
            self.size.rounded(),
            self.bytes().rounded()
        )
    }
}

/// The small addend keeps 0.29 x 100 from becoming 28.
pub(super) fn percent(share: f64) -> String {
    format!("{}%", (share * 100.0 + 1e-9).floor())
}

impl Measured {
    /// The contents that the members or the name suggest, unless the type that was seen rules them out.
    pub(super) fn settle(&self, contents: Contents) -> Contents {
        if self.structure_type == StructureType::Cache || self.has_any(&Measure::CHANGED) {
            Contents::Cache
        } else if self.structure_type == StructureType::Lock {
            Contents::Locks
        } else {
            contents
        }
    }

    fn has_any(&self, measures: &[Measure]) -> bool {
        measures.iter().any(|&measure| self.records(measure).is_some())
    }

    pub(super) fn peak(&self, contents: Contents) -> Option<Peak> {
        let measures = filling_measures(contents);
        let mut peak = self.peak_of(measures);
        if (contents != Contents::Cache || peak.is_some())
            && let Some(sample) = self.records(Measure::Fullness).and_then(|records| records.fullest)
            && let Some(share) = sample.share(Measure::Fullness)
            && peak.is_none_or(|by_counts| share > by_counts.share + SAME_SHARE)
        {
            peak = Some(Peak {
                share,
                is_of_changed_data: contents == Contents::Cache,
                pool: sample.highest(measures).and_then(Measure::pool),
                at: sample.at,
            });
        }
        peak
    }

    /// The highest share that was in use for any purpose, even in a cache.
    pub(super) fn highest_use(&self) -> Option<f64> {
        let by_counts = self.peak_of(&Measure::USED).map(|peak| peak.share);
        by_counts.into_iter().chain(self.peak_of(&[Measure::Fullness]).map(|peak| peak.share)).reduce(f64::max)
    }

    fn peak_of(&self, measures: &[Measure]) -> Option<Peak> {
        let mut peak: Option<Peak> = None;
        for &measure in measures {
            if let Some(sample) = self.records(measure).and_then(|records| records.fullest)
                && let Some(share) = sample.share(measure)
                && peak.is_none_or(|so_far| share > so_far.share)
            {
                peak = Some(Peak {
                    share,
                    is_of_changed_data: matches!(measure, Measure::Changed(_)),
                    pool: measure.pool(),
                    at: sample.at,
                });
            }
        }
        peak
    }

    /// The most storage that it had to have. `assumed` stands for its size if no sample shows one.
    pub(super) fn need(&self, contents: Contents, assumed: Size) -> Option<Need> {
        let measures = filling_measures(contents);
        // In a cache, fullness is worked out from the changed counts, and means nothing without them.
        let trusts_fullness = contents != Contents::Cache || self.has_any(measures);
        let mut most: Option<Need> = None;
        for &measure in measures.iter().chain(trusts_fullness.then_some(&Measure::Fullness)) {
            let Some(records) = self.records(measure) else { continue };
            for sample in [records.most_bytes, records.most_without_size, records.fullest].into_iter().flatten() {
                let Some(share) = sample.share(measure) else { continue };
                let (size, size_is) = self.size_at(&sample, measure, assumed);
                let need = Need { measure, sample, share, size, size_is };
                let pool = measure.pool().or_else(|| sample.highest(measures)?.pool());
                let is_held = pool.is_some_and(|pool| contents.is_held_by_offload(pool, share));
                // Of two that are as good as equal, the first has counts to show.
                if !is_held && most.is_none_or(|so_far| need.share_of(so_far.size) > so_far.share + SAME_SHARE) {
                    most = Some(need);
                }
            }
        }
        most
    }

    /// Like [`need`](Self::need), but for all that was in use, as if nothing could be offloaded or dropped.
    pub(super) fn most_in_use(&self, assumed: Size) -> Option<Need> {
        self.need(Contents::Other, assumed)
    }

    fn size_at(&self, sample: &Sample, measure: Measure, assumed: Size) -> (Size, SizeSource) {
        if let Some(size) = sample.size_for(measure) {
            return (size, SizeSource::Shown);
        }
        let Some((known, known_size)) = self.largest.and_then(|known| Some((known, known.size?))) else {
            return (self.initial_size_in_effect.unwrap_or(assumed), SizeSource::Assumed);
        };
        let mut factors = Vec::new();
        for (own, other) in [(sample.entries, known.entries), (sample.elements, known.elements)] {
            if let (Some(own), Some(other @ 1..)) = (own.capacity, other.capacity) {
                factors.push(own as f64 / other as f64);
            }
        }
        // If one pool has grown and the other has shrunk, only their ratio has changed.
        let least = factors.iter().copied().reduce(f64::min).unwrap_or(1.0);
        let most = factors.iter().copied().reduce(f64::max).unwrap_or(1.0);
        let factor = 1.0_f64.clamp(least, most);
        (Size::from_bytes((known_size.bytes() as f64 * factor) as u64), SizeSource::Scaled)
    }
}

/// The figures that tell how near a structure is to refusing work.
fn filling_measures(contents: Contents) -> &'static [Measure] {
    if contents == Contents::Cache { &Measure::CHANGED } else { &Measure::USED }
}
