//! IMS shared queues: message queues that several IMS systems share through CF structures.
//!
//! The Common Queue Server (CQS) keeps them. Both it and IMS are set up by members of a library called PROCLIB.
//! Of the members for data sharing, which need structures too, only those names are read.

pub(crate) mod cqs_procedure;
pub(crate) mod cslri;
pub(crate) mod dbrc;
pub(crate) mod dfsvsm;
mod grammar;
pub(crate) mod irlm;
pub mod keys;
mod log;
mod member;
mod ratio;
mod read;
pub(crate) mod recognise;
mod records;
mod replies;
pub(crate) mod sections;
mod sizing;

pub use grammar::DEFAULT_OVFLWMAX;
pub use log::{BadLog, LogScan};
pub use member::ProclibMember;
pub use ratio::{
    ELEMENT_BYTES, Ratio, Traffic, backlog_messages, elements_for, entries_run_out_first, objavgsz_for, storage_floor,
};
pub(crate) use read::{read, statements_of};
pub use records::QueueRecords;
pub(crate) use replies::Reader as ReplyReader;
pub use replies::{QueueStatus, QueueUsage, Replies};
pub use sizing::{EMH_HEADER_BYTES, QueueSizing, stored_size};
