//! Console output: the replies to operator commands, and the logs that record them.
//!
//! The text may be bare, or cut from the system's log (SYSLOG or OPERLOG), an SDSF user's log (ULOG) or a job's log.
//! Each log puts a prefix of its own before the lines, and may mix the lines of several messages.

mod connect_ids;
mod line;
mod message;
mod message_id;
mod pending;
mod picker;
mod prefix;
mod recency;
mod refusal;
mod splitter;
mod unread;

pub(crate) use line::{Line, lines};
pub(crate) use message::Message;
pub(crate) use picker::{Picked, Picker};
pub(crate) use recency::{IN_FUTURE, Recency, earliest};
pub use refusal::Refusal;
pub(crate) use splitter::{Splitter, for_each_message};
pub use unread::Unread;
