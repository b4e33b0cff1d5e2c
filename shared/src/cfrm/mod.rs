//! CFRM policies: which coupling facilities there are, and which structures they may hold.

mod diff;
mod failover;
mod format;
pub(crate) mod grammar;
pub mod keys;
pub(crate) mod listing;
mod policy;
pub(crate) mod read;

pub use diff::{Change, Effect, Side, diff};
pub use failover::{Failover, Fate, Load, Move, Scenario};
pub use format::CdsFormat;
pub(crate) use format::read as read_format;
pub use grammar::DEFAULT_FULLTHRESHOLD;
pub use policy::{Duplex, DuplexMode, Facility, Policy, Structure};
