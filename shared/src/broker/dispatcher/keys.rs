//! The dispatcher's keys that we know. The vendor publishes no full list.

use std::fmt;

use crate::number::integer;

// The keys that the code names in more than one place.
pub(super) const ENABLE_PASSWORD_ENCRYPTION: &str = "EnablePasswordEncryption";
pub(super) const RA_ENDPOINT_ADDRESS: &str = "RAEndpointAddress";
pub(super) const JD_URL: &str = "JDURL";
pub(super) const MAX_PROCESSING_WORKERS: &str = "MaxProcessingWorkers";
const MOVE_HISTORY_DATA_FREQUENCY: &str = "MoveHistoryDataFrequencyInMins";
const SUCCESSFUL_JOBS_MAX_AGE: &str = "SuccessfulJobsMaxAge";
const UNSUCCESSFUL_JOBS_MAX_AGE: &str = "UnsuccessfulJobsMaxAge";
const ARCHIVED_JOBS_MAX_AGE: &str = "ArchivedJobsMaxAge";
const HISTORY_DATA_CHUNK: &str = "HistoryDataChunk";

/// The keys that no other file of the product has.
pub(super) const OWN_KEYS: [&str; 14] = [
    ENABLE_PASSWORD_ENCRYPTION,
    RA_ENDPOINT_ADDRESS,
    JD_URL,
    "FailQInterval",
    "MaxCancelJobAttemptsCount",
    MOVE_HISTORY_DATA_FREQUENCY,
    SUCCESSFUL_JOBS_MAX_AGE,
    UNSUCCESSFUL_JOBS_MAX_AGE,
    ARCHIVED_JOBS_MAX_AGE,
    "AgentConnectTimeout",
    "AgentReadTimeout",
    HISTORY_DATA_CHUNK,
    MAX_PROCESSING_WORKERS,
    "GatewayPollingTimeout",
];

/// The keys that the product's other files may have too.
pub(super) const COMMON_KEYS: [&str; 3] = ["DatabaseCheckInterval", "MaxNotificationCount", "GatewayConnectionTimeout"];

/// Those of [`OWN_KEYS`] that say when finished jobs are archived and deleted.
pub(super) const CLEANUP_KEYS: [&str; 5] = [
    MOVE_HISTORY_DATA_FREQUENCY,
    SUCCESSFUL_JOBS_MAX_AGE,
    UNSUCCESSFUL_JOBS_MAX_AGE,
    ARCHIVED_JOBS_MAX_AGE,
    HISTORY_DATA_CHUNK,
];

/// One of the two keys that each numbered queue has.
#[derive(Clone, Copy)]
pub(super) enum QueueKey {
    /// `Queue.actions.N`: the actions that it serves, with commas between them.
    Actions(u64),
    /// `Queue.size.N`: its number of threads.
    Size(u64),
}

const ACTIONS_PREFIX: &str = "Queue.actions.";
const SIZE_PREFIX: &str = "Queue.size.";

impl QueueKey {
    pub(super) fn parse(key: &str) -> Option<Self> {
        if let Some(number) = key.strip_prefix(ACTIONS_PREFIX) {
            return integer(number).map(Self::Actions);
        }
        integer(key.strip_prefix(SIZE_PREFIX)?).map(Self::Size)
    }
}

impl fmt::Display for QueueKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Actions(number) => write!(formatter, "{ACTIONS_PREFIX}{number}"),
            Self::Size(number) => write!(formatter, "{SIZE_PREFIX}{number}"),
        }
    }
}
