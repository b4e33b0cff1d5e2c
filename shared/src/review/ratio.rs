//! Tells an IMS queue structure that is short of storage from one whose storage is divided wrongly.

use super::history::Measured;
use super::peak::percent;
use super::sample::{Measure, Sample};
use crate::ims::{QueueSizing, Traffic, entries_run_out_first, objavgsz_for, storage_floor};
use crate::xcf::PoolName;

const ENTRIES: Measure = Measure::Used(PoolName::Entries);
const ELEMENTS: Measure = Measure::Used(PoolName::Elements);

/// The entries reached the threshold while the elements lay idle.
pub(super) struct Imbalance {
    pub(super) entries: f64,
    pub(super) elements: f64,
    /// The OBJAVGSZ that suits the messages of that moment.
    pub(super) objavgsz: u64,
    /// How full the same storage would have been at its worst, if it had been divided by that.
    pub(super) share_if_corrected: f64,
    pub(super) working: Vec<String>,
}

/// Both thresholds are from 0 to 1.
pub(super) fn imbalance(measured: &Measured, threshold: f64, overflow_threshold: f64) -> Option<Imbalance> {
    let sample = measured.records(ENTRIES)?.fullest?;
    let (entries, elements) = (sample.share(ENTRIES)?, sample.share(ELEMENTS)?);
    if entries < threshold || !entries_run_out_first(entries, elements, overflow_threshold) {
        return None;
    }
    let (entries_used, entries_capacity) = sample.counts(ENTRIES)?;
    let (elements_used, elements_capacity) = sample.counts(ELEMENTS)?;
    let traffic = Traffic::from_counts(entries_used, elements_used)?;
    let ratio = traffic.elements_per_entry().min(QueueSizing::MAX_ELEMENTS_PER_ENTRY);
    // At another time the messages may have been larger, and the new ratio has fewer elements for them.
    let most_elements = measured.records(ELEMENTS)?.fullest?;
    let share_if_corrected = share_at_ratio(&sample, ratio)?.max(share_at_ratio(&most_elements, ratio).unwrap_or(0.0));
    let objavgsz = objavgsz_for(ratio);
    let working = vec![
        format!(
            "A message took {:.2} elements ({elements_used} in {entries_used} entries), but each entry had {:.2}",
            traffic.elements_per_message(),
            elements_capacity as f64 / entries_capacity as f64
        ),
        format!(
            "OBJAVGSZ={objavgsz} gives 1:{ratio}, at which the same storage would have been {} full",
            percent(share_if_corrected)
        ),
    ];
    Some(Imbalance { entries, elements, objavgsz, share_if_corrected, working })
}

/// How full a sample's fuller pool would have been, if its storage had had `ratio` elements for each entry.
fn share_at_ratio(sample: &Sample, ratio: u64) -> Option<f64> {
    let (entries_used, entries_capacity) = sample.counts(ENTRIES)?;
    let (elements_used, elements_capacity) = sample.counts(ELEMENTS)?;
    let entries =
        storage_floor(entries_capacity, elements_capacity).bytes() as f64 / storage_floor(1, ratio).bytes() as f64;
    Some((entries_used as f64 / entries).max(elements_used as f64 / (entries * ratio as f64)))
}
