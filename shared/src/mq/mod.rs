//! IBM MQ for z/OS queue sharing groups: their definitions, their command replies and their SMF data.

mod grammar;
pub(crate) mod group;
pub mod keys;
pub(crate) mod mqmr;
pub(crate) mod mqsc;
mod mqsc_text;
mod owner;
mod replication;
mod replies;
mod reports;
mod sizing;
mod smf;
mod smf_row;
mod status;
pub(crate) mod structure_refs;
pub(crate) mod zparm;

pub use grammar::{DEFAULT_DSBUFS, DEFAULT_EXCLINT, DEFAULT_MAXMSGL};
pub use group::Group;
pub use mqmr::MqmrNames;
pub use mqsc::Script;
pub use replication::{Replication, Route};
pub use replies::{Replies, rest_reply_text};
pub use sizing::{cfrm_name, excluded_bytes, longest_backup_age, mqmr_memory, recoverable_bytes};
pub use smf::{Adapters, BufferActivity, GetActivity, ManagerActivity, NotSmf, SmfReader, StructureActivity};
pub use status::{Backup, LogStatus, QueueStatus, SmdsBuffers, SmdsSpace, StructureStatus};
