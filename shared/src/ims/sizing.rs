//! From a number of messages and their sizes, which IBM's tool CFSizer also asks for, to sizes that a policy can start
//! with.

use super::ratio::CQS_PREFIX_BYTES;
use super::{DEFAULT_OVFLWMAX, Traffic, objavgsz_for, storage_floor};
use crate::size::Size;

/// What the expedited message handler (EMH) of IMS 8 puts before a message. No figure is published for later releases.
pub const EMH_HEADER_BYTES: u64 = 352;

/// The stored size of a message whose text (its length field LLZZ, transaction code and data) is so long.
pub fn stored_size(text_bytes: u64, emh_header_bytes: u64) -> u64 {
    text_bytes.saturating_add(emh_header_bytes).saturating_add(CQS_PREFIX_BYTES)
}

/// Suggested settings for a queue structure.
///
/// The counts are exact. The sizes are estimates, since only CFSizer knows a coupling facility's overhead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueSizing {
    /// How many messages it must hold at once.
    pub messages: u64,
    /// The data elements that those take.
    pub data_elements: u64,
    /// The ratio to allocate it with.
    pub elements_per_entry: u64,
    /// The OBJAVGSZ that gives that ratio.
    pub objavgsz: u64,
    /// The elements and the entries' adjunct areas alone.
    pub floor: Size,
    /// The policy's INITSIZE.
    pub initial_size: Size,
    /// The policy's SIZE.
    pub max_size: Size,
}

impl QueueSizing {
    /// The largest ratio whose OBJAVGSZ is within the keyword's range.
    pub const MAX_ELEMENTS_PER_ENTRY: u64 = 119;
    /// Another name for [`Self::MAX_ELEMENTS_PER_ENTRY`].
    #[deprecated(note = "use `MAX_ELEMENTS_PER_ENTRY`")]
    pub const MOST_ELEMENTS_PER_ENTRY: u64 = Self::MAX_ELEMENTS_PER_ENTRY;
    /// The FULLTHRESHOLD that the sizes assume. It is below OVFLWMAX, so that the structure grows before it overflows.
    pub const FULLTHRESHOLD: u64 = 65;
    /// The OVFLWMAX to go with it, which is the default.
    pub const OVFLWMAX: u64 = DEFAULT_OVFLWMAX;
    /// The coupling facility's controls and CQS's event monitor controls are assumed to multiply the floor by this.
    pub const OVERHEAD_FACTOR: u64 = 2;
    /// What those controls are assumed to take besides.
    pub const FIXED_OVERHEAD: Size = Size::from_bytes(16 << 20);

    /// INITSIZE holds the messages at FULLTHRESHOLD. SIZE is twice that, the most that IBM's health check allows.
    pub fn new(messages: u64, traffic: Traffic) -> Self {
        const MEGABYTE: u64 = 1 << 20;
        let data_elements = traffic.elements_for(messages);
        let floor = storage_floor(messages, data_elements);
        let elements_per_entry = traffic.elements_per_entry().min(Self::MAX_ELEMENTS_PER_ENTRY);
        let needed_bytes = floor.bytes().saturating_mul(Self::OVERHEAD_FACTOR * 100) / Self::FULLTHRESHOLD;
        let initial_size = Size::from_bytes(needed_bytes.next_multiple_of(MEGABYTE)).plus(Self::FIXED_OVERHEAD);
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

    /// The same INITSIZE, with a SIZE that holds the most messages that there can ever be.
    pub fn with_maximum(self, maximum: Self) -> Self {
        Self { max_size: maximum.initial_size.max(self.initial_size), ..self }
    }
}
