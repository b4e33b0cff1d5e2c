//! IBM MQ for z/OS queue sharing groups: their definitions, their command replies and their SMF data.
//!
//! A queue sharing group is a set of queue managers that keep queues in the same coupling facility structures.

pub(crate) mod grammar;
pub(crate) mod group;
pub mod keys;
pub(crate) mod mqmr;
pub(crate) mod mqsc;
pub(crate) mod procedure;
mod replies;
mod sizing;
mod smf;
pub(crate) mod structure_refs;
pub(crate) mod zparm;

pub use grammar::{DEFAULT_DSBUFS, DEFAULT_EXCLINT, DEFAULT_MAXMSGL};
pub use group::{Group, Replication, Route};
pub use mqmr::MqmrNames;
pub use mqsc::Script;
pub use replies::{Backup, LogStatus, QueueStatus, Replies, SmdsBuffers, SmdsSpace, StructureStatus, rest_reply_text};
pub(crate) use replies::{Reader as ReplyReader, text_of_rest_reply};
pub use sizing::{cfrm_name, excluded_bytes, longest_backup_age, mqmr_memory, recoverable_bytes};
pub use smf::{Adapters, BufferActivity, GetActivity, ManagerActivity, NotSmf, SmfReader, StructureActivity};
pub use structure_refs::ADMIN_STRUCTURE;
