//! The entry-to-element ratio: what OBJAVGSZ asks for, and what the traffic needs.
//!
//! A queue structure's storage is divided into entries and data elements. A message takes one entry, and as many
//! elements as its size needs. The structure is full when either runs out.

use std::time::Duration;

use crate::size::Size;

/// A message takes one list entry and one or more data elements of this size.
pub const ELEMENT_BYTES: u64 = 512;
/// The fixed area that comes with each entry.
const ADJUNCT_BYTES: u64 = 64;
/// What CQS puts before each message.
pub(super) const CQS_PREFIX_BYTES: u64 = 32;

/// The data elements that a stored message takes, its prefixes included.
pub fn elements_for(stored_bytes: u64) -> u64 {
    stored_bytes.div_ceil(ELEMENT_BYTES).max(1)
}

/// The OBJAVGSZ that gives one entry to so many elements, whether or not CQS adds its prefix first.
pub fn objavgsz_for(elements_per_entry: u64) -> u64 {
    /// Room for the prefix, and as much to spare.
    const MARGIN_BYTES: u64 = 2 * CQS_PREFIX_BYTES;
    elements_per_entry.max(1).saturating_mul(ELEMENT_BYTES) - MARGIN_BYTES
}

/// The storage that entries and elements take without the coupling facility's own overhead, which only IBM's sizing
/// tool CFSizer knows.
pub fn storage_floor(entries: u64, elements: u64) -> Size {
    Size::from_bytes(elements.saturating_mul(ELEMENT_BYTES).saturating_add(entries.saturating_mul(ADJUNCT_BYTES)))
}

/// Whether the last entry goes before the elements reach the share at which CQS reacts, with messages like those
/// that fill these shares of each. All three are from 0 to 1.
pub fn entries_run_out_first(entries: f64, elements: f64, overflow_threshold: f64) -> bool {
    elements < overflow_threshold * entries
}

/// The messages that arrive at `rate` a second while nothing is processed for `backlog`.
pub fn backlog_messages(rate: f64, backlog: Duration) -> u64 {
    /// Keeps a floating-point error in 0.1 x 30 from rounding up to 4.
    const TOLERANCE: f64 = 1e-6;
    (rate * backlog.as_secs_f64() - TOLERANCE).ceil() as u64
}

/// Elements per entry. IBM does not publish whether CQS adds its 32-byte prefix to OBJAVGSZ before rounding up,
/// so in the last 32 bytes of each band there are two answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ratio {
    /// The answer if CQS does not add the prefix.
    pub least: u64,
    /// The answer if it does: the same, or one more.
    pub most: u64,
}

impl Ratio {
    /// The ratio that CQS allocates a structure with, for an OBJAVGSZ in bytes.
    pub fn of_objavgsz(objavgsz: u64) -> Self {
        Self { least: elements_for(objavgsz), most: elements_for(objavgsz.saturating_add(CQS_PREFIX_BYTES)) }
    }
}

/// So many messages that take so many data elements. Kept as counts, so that sizing from it is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traffic {
    /// Never 0.
    messages: u64,
    /// At least `messages`.
    elements: u64,
}

impl Traffic {
    /// An idle structure holds only CQS's own few entries, which say nothing about the traffic.
    pub const LEAST_OBSERVED_ENTRIES: u64 = 1000;

    /// `None` without messages. Each message counts as taking at least one element.
    pub fn from_counts(messages: u64, elements: u64) -> Option<Self> {
        if messages > 0 { Some(Self { messages, elements: elements.max(messages) }) } else { None }
    }

    /// From a structure's entries and elements in use, if there are enough of them to go by.
    pub fn observed(entries: u64, elements: u64) -> Option<Self> {
        if entries < Self::LEAST_OBSERVED_ENTRIES {
            return None;
        }
        Self::from_counts(entries, elements)
    }

    /// From pairs of a stored size and its weight. It averages the element counts, never the sizes.
    ///
    /// `None` if the weights add up to 0, or a total overflows.
    pub fn from_sizes(sizes: impl IntoIterator<Item = (u64, u64)>) -> Option<Self> {
        let mut messages = 0_u64;
        let mut elements = 0_u64;
        for (size, weight) in sizes {
            messages = messages.checked_add(weight)?;
            elements = elements.checked_add(elements_for(size).checked_mul(weight)?)?;
        }
        Self::from_counts(messages, elements)
    }

    /// From an average, kept to six decimals. `None` unless it is from 1 to a million.
    pub fn from_average(elements_per_message: f64) -> Option<Self> {
        const MESSAGES: u64 = 1_000_000;
        if !(1.0..=1e6).contains(&elements_per_message) {
            return None;
        }
        Self::from_counts(MESSAGES, (elements_per_message * MESSAGES as f64).round() as u64)
    }

    /// The average, which is at least 1.
    pub fn elements_per_message(self) -> f64 {
        self.elements as f64 / self.messages as f64
    }

    /// The average rounded down: CQS watches only elements, so running out of entries is the worse failure.
    pub fn elements_per_entry(self) -> u64 {
        self.elements / self.messages
    }

    /// The data elements that so many of these messages take, rounded up.
    pub fn elements_for(self, messages: u64) -> u64 {
        let elements = (u128::from(messages) * u128::from(self.elements)).div_ceil(u128::from(self.messages));
        u64::try_from(elements).unwrap_or(u64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_of_each_band_has_two_answers() {
        for (objavgsz, least, most) in
            [(480, 1, 1), (481, 1, 2), (512, 1, 2), (513, 2, 2), (992, 2, 2), (1024, 2, 3), (1280, 3, 3)]
        {
            assert_eq!(Ratio::of_objavgsz(objavgsz), Ratio { least, most }, "{objavgsz}");
        }
    }

    #[test]
    fn the_suggested_size_has_one_answer() {
        for ratio in 1..=119 {
            assert_eq!(Ratio::of_objavgsz(objavgsz_for(ratio)), Ratio { least: ratio, most: ratio });
        }
    }

    #[test]
    fn element_counts_are_averaged_and_not_sizes() {
        assert_eq!([600, 1000, 1025, 1200].map(elements_for), [2, 2, 3, 3]);
        let traffic = Traffic::from_sizes([(600, 1), (1200, 1)]).unwrap();
        assert_eq!((traffic.elements_per_message(), traffic.elements_per_entry()), (2.5, 2));
        assert_eq!(traffic.elements_for(3000), 7500);
    }
}
