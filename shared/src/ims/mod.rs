//! IMS shared queues and the Common Queue Server (CQS) that keeps them.

mod grammar;
pub(crate) mod member;
mod ratio;
mod replies;

pub use member::ProclibMember;
pub use ratio::{ELEMENT_BYTES, Ratio, Traffic, backlog_messages, elements_for, objavgsz_for, storage_floor};
pub use replies::{QueueStatus, QueueUsage, Replies};
