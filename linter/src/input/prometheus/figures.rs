//! Which metrics fill which field of a sample. Those of the exporter's first release are enough for a review.

use sysplex_model::Size;
use sysplex_model::review::Sample;

/// One figure of a sample. Of several sources, instances or exporters, the highest counts.
pub(super) struct Figure {
    pub(super) function: &'static str,
    pub(super) metrics: &'static [&'static str],
    pub(super) store: fn(&mut Sample, f64),
}

pub(super) const ENTRIES_USED: &[&str] =
    &["sysplex_cf_structure_entries_used", "sysplex_ims_queue_entries_used", "sysplex_mq_structure_entries_used"];
pub(super) const FULLNESS: &str = "sysplex_cf_structure_fullness_ratio";
pub(super) const SIZE: &str = "sysplex_cf_structure_size_bytes";
pub(super) const ALLOCATED: &[&str] = &["sysplex_cf_structure_allocated", "sysplex_ims_queue_allocated"];

pub(super) const HIGHEST: &str = "max_over_time";

pub(super) const FIGURES: [Figure; 12] = [
    Figure {
        function: "min_over_time",
        metrics: &[SIZE],
        store: |sample, bytes| sample.least_size = Some(Size::from_bytes(bytes as u64)),
    },
    Figure {
        function: HIGHEST,
        metrics: &[SIZE],
        store: |sample, bytes| sample.size = Some(Size::from_bytes(bytes as u64)),
    },
    Figure {
        function: HIGHEST,
        metrics: &[FULLNESS, "sysplex_health_fullness_ratio"],
        store: |sample, share| sample.fullness = Some(share),
    },
    Figure {
        function: HIGHEST,
        metrics: ENTRIES_USED,
        store: |sample, count| sample.entries.used = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &[
            "sysplex_cf_structure_entries_capacity",
            "sysplex_ims_queue_entries_capacity",
            "sysplex_mq_structure_entries_capacity",
        ],
        store: |sample, count| sample.entries.capacity = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &["sysplex_cf_structure_entries_changed"],
        store: |sample, count| sample.entries.changed = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &["sysplex_cf_structure_elements_used", "sysplex_ims_queue_elements_used"],
        store: |sample, count| sample.elements.used = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &["sysplex_cf_structure_elements_capacity", "sysplex_ims_queue_elements_capacity"],
        store: |sample, count| sample.elements.capacity = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &["sysplex_cf_structure_elements_changed"],
        store: |sample, count| sample.elements.changed = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &["sysplex_cf_structure_emcs_used"],
        store: |sample, count| sample.emcs.used = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &["sysplex_cf_structure_emcs_capacity"],
        store: |sample, count| sample.emcs.capacity = Some(count as u64),
    },
    Figure {
        function: HIGHEST,
        metrics: &["sysplex_mq_structure_storage_used_ratio"],
        store: |sample, share| sample.storage = Some(share),
    },
];
