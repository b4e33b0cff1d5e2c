//! IMS shared queues and the Common Queue Server (CQS) that keeps them.

mod grammar;
pub mod keys;
mod log;
pub(crate) mod member;
mod ratio;
mod replies;
mod sizing;

pub use grammar::DEFAULT_OVFLWMAX;
pub use log::{BadLog, LogScan};
pub use member::ProclibMember;
pub use ratio::{ELEMENT_BYTES, Ratio, Traffic, backlog_messages, elements_for, objavgsz_for, storage_floor};
pub use replies::{QueueStatus, QueueUsage, Replies};
pub use sizing::{EMH_HEADER_BYTES, QueueSizing, stored_size};
