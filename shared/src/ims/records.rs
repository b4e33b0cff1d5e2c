//! How IMS cuts a full-function message into queue records, each of which takes one entry.

use super::ratio::CQS_PREFIX_BYTES;

/// The lengths of IMS's queue records, and of the prefix that each of them carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueueRecords {
    short_bytes: u64,
    long_bytes: u64,
    prefix_bytes: u64,
}

impl QueueRecords {
    /// SHMSGSZ where neither it nor RECLNG is coded.
    pub const DEFAULT_SHORT_BYTES: u64 = 504;
    /// LGMSGSZ, likewise.
    pub const DEFAULT_LONG_BYTES: u64 = 2520;
    /// The most that either may be.
    pub const MAX_BYTES: u64 = 30632;

    /// From SHMSGSZ and LGMSGSZ. As in IMS, each is raised to 1.5 times the prefix plus 4, and to a multiple of 4.
    pub fn new(short_bytes: u64, long_bytes: u64, prefix_bytes: u64) -> Self {
        let prefix_bytes = prefix_bytes.min(Self::MAX_BYTES);
        let in_effect = |bytes: u64| bytes.min(Self::MAX_BYTES).max(prefix_bytes * 3 / 2 + 4).next_multiple_of(4);
        Self { short_bytes: in_effect(short_bytes), long_bytes: in_effect(long_bytes), prefix_bytes }
    }

    /// SHMSGSZ and LGMSGSZ as IMS uses them.
    pub fn lengths(self) -> (u64, u64) {
        (self.short_bytes, self.long_bytes)
    }

    /// The stored sizes of a message's records, each with how many there are of that size.
    ///
    /// IMS chooses between short and long records by its destination's average. This takes the message for that.
    pub fn stored_sizes(self, text_bytes: u64) -> Vec<(u64, u64)> {
        let in_short = self.short_bytes - self.prefix_bytes;
        let room = if 2 * in_short >= text_bytes { in_short } else { self.long_bytes - self.prefix_bytes };
        let overhead = CQS_PREFIX_BYTES + self.prefix_bytes;
        let mut sizes = Vec::new();
        if text_bytes >= room {
            sizes.push((overhead + room, text_bytes / room));
        }
        if !text_bytes.is_multiple_of(room) {
            sizes.push((overhead + text_bytes % room, 1));
        }
        sizes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_record_carries_the_prefix() {
        // 5 and 4 elements.
        assert_eq!(QueueRecords::new(504, 2520, 600).stored_sizes(3000), [(2552, 1), (1712, 1)]);
        assert_eq!(QueueRecords::new(504, 2520, 600).stored_sizes(3840), [(2552, 2)]);
    }

    #[test]
    fn a_message_that_fits_two_short_records_gets_those() {
        assert_eq!(QueueRecords::new(504, 2520, 200).stored_sizes(608), [(536, 2)]);
        assert_eq!(QueueRecords::new(504, 2520, 200).stored_sizes(609), [(841, 1)]);
    }
}
