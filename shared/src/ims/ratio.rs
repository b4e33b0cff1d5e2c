//! The entry-to-element ratio: what OBJAVGSZ asks for, and what the traffic needs.

use crate::Size;

/// A message takes one list entry and one or more data elements of this size.
pub const ELEMENT_BYTES: u64 = 512;
const ADJUNCT_BYTES: u64 = 64;
pub(super) const CQS_PREFIX_BYTES: u64 = 32;

/// The data elements that a stored message takes, its prefixes included.
pub fn elements_for(stored_bytes: u64) -> u64 {
    stored_bytes.div_ceil(ELEMENT_BYTES).max(1)
}

/// The OBJAVGSZ that gives one entry to so many elements, whether or not CQS adds its prefix first.
pub fn objavgsz_for(elements_per_entry: u64) -> u64 {
    elements_per_entry.max(1).saturating_mul(ELEMENT_BYTES) - 64
}

/// The storage that entries and elements take without the coupling facility's own overhead, which only CFSizer knows.
pub fn storage_floor(entries: u64, elements: u64) -> Size {
    Size::from_bytes(elements.saturating_mul(ELEMENT_BYTES).saturating_add(entries.saturating_mul(ADJUNCT_BYTES)))
}

/// The messages that arrive at `rate` a second while nothing is processed for `backlog`.
pub fn backlog_messages(rate: f64, backlog: std::time::Duration) -> u64 {
    // The allowance keeps 0.1 x 30 from rounding up to 4.
    (rate * backlog.as_secs_f64() - 1e-6).ceil() as u64
}

/// Elements per entry. IBM does not publish whether CQS adds its 32-byte prefix to OBJAVGSZ before rounding up,
/// so in the last 32 bytes of each band there are two answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ratio {
    pub least: u64,
    pub most: u64,
}

impl Ratio {
    pub fn of_objavgsz(objavgsz: u64) -> Self {
        Self { least: elements_for(objavgsz), most: elements_for(objavgsz.saturating_add(CQS_PREFIX_BYTES)) }
    }
}

/// So many messages that take so many data elements. Kept as counts, so that sizing from it is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traffic {
    messages: u64,
    elements: u64,
}

impl Traffic {
    /// An idle structure holds only CQS's own few entries, which say nothing about the traffic.
    pub const LEAST_OBSERVED_ENTRIES: u64 = 1000;

    pub fn from_counts(messages: u64, elements: u64) -> Option<Self> {
        (messages > 0).then_some(Self { messages, elements: elements.max(messages) })
    }

    /// From a structure's entries and elements in use, if there are enough of them to go by.
    pub fn observed(entries: u64, elements: u64) -> Option<Self> {
        Self::from_counts(entries, elements).filter(|_| entries >= Self::LEAST_OBSERVED_ENTRIES)
    }

    /// From stored sizes and their weights. It averages the element counts, never the sizes.
    pub fn from_sizes(sizes: impl IntoIterator<Item = (u64, u64)>) -> Option<Self> {
        let (messages, elements) =
            sizes.into_iter().try_fold((0_u64, 0_u64), |(messages, elements), (size, weight)| {
                Some((messages.checked_add(weight)?, elements.checked_add(elements_for(size).checked_mul(weight)?)?))
            })?;
        Self::from_counts(messages, elements)
    }

    pub fn from_average(elements_per_message: f64) -> Option<Self> {
        const SCALE: u64 = 1_000_000;
        let plausible = (1.0..=1e6).contains(&elements_per_message);
        Self::from_counts(SCALE, (elements_per_message * SCALE as f64).round() as u64).filter(|_| plausible)
    }

    pub fn elements_per_message(self) -> f64 {
        self.elements as f64 / self.messages as f64
    }

    /// The average rounded down: CQS watches only elements, so running out of entries is the worse failure.
    pub fn elements_per_entry(self) -> u64 {
        self.elements / self.messages
    }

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
