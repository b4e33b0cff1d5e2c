//! From CFSizer's two inputs to sizes that a policy can start with.

use super::ratio::CQS_PREFIX_BYTES;
use super::{Traffic, objavgsz_for, storage_floor};
use crate::Size;

/// The EMH header of IMS 8. No figure is published for later releases.
pub const EMH_HEADER_BYTES: u64 = 352;

/// The stored size of a message whose text (LLZZ, transaction code and data) is so long.
pub fn stored_size(text_bytes: u64, emh_header_bytes: u64) -> u64 {
    text_bytes.saturating_add(emh_header_bytes).saturating_add(CQS_PREFIX_BYTES)
}

/// The counts are exact. The sizes are estimates, since only CFSizer knows a coupling facility's overhead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueSizing {
    pub messages: u64,
    pub data_elements: u64,
    pub elements_per_entry: u64,
    pub objavgsz: u64,
    /// The elements and the entries' adjunct areas alone.
    pub floor: Size,
    pub initial_size: Size,
    pub max_size: Size,
}

impl QueueSizing {
    /// The largest ratio whose OBJAVGSZ is within the keyword's range.
    pub const MAX_ELEMENTS_PER_ENTRY: u64 = 119;
    /// Another name for [`Self::MAX_ELEMENTS_PER_ENTRY`].
    #[deprecated(note = "use `MAX_ELEMENTS_PER_ENTRY`")]
    pub const MOST_ELEMENTS_PER_ENTRY: u64 = Self::MAX_ELEMENTS_PER_ENTRY;
    pub const FULLTHRESHOLD: u64 = 65;
    pub const OVFLWMAX: u64 = 70;
    /// The coupling facility's controls and CQS's event monitor controls are assumed to double the floor,
    pub const OVERHEAD_FACTOR: u64 = 2;
    /// and to take this much besides.
    pub const FIXED_OVERHEAD: Size = Size::from_bytes(16 << 20);

    /// INITSIZE holds the messages at FULLTHRESHOLD. SIZE is twice that, the most that the health check allows.
    pub fn new(messages: u64, traffic: Traffic) -> Self {
        let data_elements = traffic.elements_for(messages);
        let floor = storage_floor(messages, data_elements);
        let elements_per_entry = traffic.elements_per_entry().min(Self::MAX_ELEMENTS_PER_ENTRY);
        let at_threshold = floor.bytes().saturating_mul(Self::OVERHEAD_FACTOR * 100) / Self::FULLTHRESHOLD;
        let initial_size = Size::from_bytes(at_threshold.next_multiple_of(1 << 20)).plus(Self::FIXED_OVERHEAD);
        Self {
            messages,
            data_elements,
            elements_per_entry,
            objavgsz: objavgsz_for(elements_per_entry),
            floor,
            initial_size,
            max_size: initial_size.plus(initial_size),
        }
    }
}
