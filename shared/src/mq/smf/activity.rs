//! What SMF records say that a queue manager did.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

/// One queue manager's activity in its latest statistics interval.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ManagerActivity {
    /// Its queue sharing group, which only MQ 10 records. Empty if such a queue manager is in no group.
    pub group: Option<String>,
    /// When its latest record was written, in the system's local time.
    pub time: DateTime,
    /// The length of its latest statistics interval.
    pub interval_seconds: Option<u64>,
    /// Its calls to each structure, by MQ's name for the structure.
    pub structures: BTreeMap<String, StructureActivity>,
    /// Its use of buffers for each structure's shared message data sets.
    pub buffers: BTreeMap<String, BufferActivity>,
    /// How busy its channel initiator was, if that is recorded.
    pub adapters: Option<Adapters>,
    /// The gets from each queue in the 30 minutes up to its latest accounting record.
    ///
    /// Generated names are cut to their stem and `*`.
    pub queues: BTreeMap<String, GetActivity>,
}

/// A queue manager's calls to one structure in an interval. A "redrive" is a call that had to be made again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructureActivity {
    /// Calls of IXLLSTE, the z/OS service that handles one entry.
    pub single_calls: u64,
    /// Redrives of IXLLSTE.
    pub single_redrives: u64,
    /// Calls of IXLLSTM, which reads or moves lists of entries.
    pub multiple_calls: u64,
    /// Redrives of IXLLSTM.
    pub multiple_redrives: u64,
    /// How often the structure was full.
    pub full_events: u64,
}

/// A queue manager's use of its buffers for one structure's shared message data sets, in an interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferActivity {
    /// Requests for a buffer.
    pub requests: Option<u64>,
    /// Requests that found no free buffer.
    pub waits: Option<u64>,
    /// The fewest buffers that were free. Below zero, the most requests that waited for one.
    pub lowest_free: Option<i32>,
}

/// How busy each adapter was. Adapters are the channel initiator's tasks that make MQ calls for its channels.
#[derive(Clone, Debug, Default)]
pub struct Adapters(pub(super) BTreeMap<u64, f64>);

impl Adapters {
    /// Each adapter's index, and the share of the interval that it was busy, from 0 to 1.
    pub fn busy(&self) -> impl Iterator<Item = (u64, f64)> {
        self.0.iter().map(|(index, busy)| (*index, *busy))
    }

    /// How many were under 1% busy, which IBM counts as spare.
    pub fn idle(&self) -> usize {
        self.0.values().filter(|busy| **busy < 0.01).count()
    }
}

/// The calls that got or browsed messages on one queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GetActivity {
    /// Gets that asked for a particular message, by its id or correlation id.
    pub specific: u64,
    /// Gets that asked for whichever message is next.
    pub next: u64,
    /// Gets that returned a message.
    pub valid: u64,
    /// Messages that were skipped in the search for a particular one. Only private queues count these.
    pub skipped: u64,
    /// Reads of the structure's lists, which is how such a search shows on a shared queue.
    pub list_reads: u64,
}

impl GetActivity {
    /// Adds another's counts to these. The sums saturate.
    pub fn add(&mut self, other: &Self) {
        self.specific = self.specific.saturating_add(other.specific);
        self.next = self.next.saturating_add(other.next);
        self.valid = self.valid.saturating_add(other.valid);
        self.skipped = self.skipped.saturating_add(other.skipped);
        self.list_reads = self.list_reads.saturating_add(other.list_reads);
    }
}
