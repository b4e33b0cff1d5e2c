//! What MQ's DISPLAY commands say. Whatever a reply did not give is `None`.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use crate::Size;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StructureStatus {
    /// Whether a TYPE(SUMMARY) reply gave the next five fields, or left them out.
    pub has_summary: bool,
    pub failed: Option<bool>,
    pub size: Option<Size>,
    /// From 0 to 1.
    pub storage_used: Option<f64>,
    pub entries_used: Option<u64>,
    pub entries_capacity: Option<u64>,
    /// When that reply was logged, in the system's local time.
    pub summary_logged: Option<DateTime>,
    pub recoverable: Option<bool>,
    pub backup: Option<Backup>,
    /// Each member's state, such as `ACTIVE`, `FAILED` or `NONE`.
    pub connections: BTreeMap<String, String>,
    /// Whether each member's shared message data set has failed or is being recovered.
    pub smds_failed: BTreeMap<String, bool>,
    pub smds_space: BTreeMap<String, SmdsSpace>,
    pub smds_buffers: BTreeMap<String, SmdsBuffers>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backup {
    Never,
    /// The time is local, and the reply does not say to where.
    Taken(DateTime, Option<Size>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SmdsSpace {
    pub messages: u64,
    pub blocks_used: u64,
    /// The blocks for message data, without those of the space map.
    pub blocks_capacity: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SmdsBuffers {
    pub block_size: Size,
    pub capacity: u64,
    pub used: u64,
    /// Below zero, it is the most requests that waited for a buffer. It restarts each statistics interval.
    pub lowest_free: i64,
    /// The share of requests that waited, from 0 to 1.
    pub waited: f64,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LogStatus {
    pub max_archives: Option<u64>,
    pub archiving: Option<bool>,
    pub dual: Option<bool>,
    /// How full the current active log is, from 0 to 1.
    pub current_used: Option<f64>,
    /// The latest relative byte address, which is all that was ever written.
    pub written: Option<u64>,
    pub awaiting_offload: Option<u64>,
    pub active_logs: Option<u64>,
}

impl LogStatus {
    /// The archive logs that recovery can use.
    pub fn archives(&self) -> Option<u64> {
        if self.archiving? { self.max_archives } else { Some(0) }
    }
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct QueueStatus {
    pub is_shared: bool,
    pub structure: Option<String>,
    pub depth: Option<u64>,
    pub max_depth: Option<u64>,
    pub input_handles: Option<u64>,
    pub output_handles: Option<u64>,
}
