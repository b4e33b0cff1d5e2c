//! CFRM policies: which coupling facilities (CFs) a sysplex has, and which structures they may hold.
//!
//! A CF is memory that the z/OS systems of a sysplex share, and a structure is one named area of it. CFRM, coupling
//! facility resource management, is the part of z/OS that places the structures.

mod facility;
mod format;
pub(crate) mod grammar;
pub mod keys;
pub(crate) mod listing;
mod policy;
pub(crate) mod read;
pub(crate) mod recognise;
mod structure;

pub use facility::Facility;
pub use format::CdsFormat;
pub(crate) use format::{STATEMENTS as FORMAT_STATEMENTS, read as read_format};
pub use grammar::DEFAULT_FULLTHRESHOLD;
pub use policy::Policy;
pub use structure::{Duplex, DuplexMode, Sizes, Structure};

// These were released under `cfrm`. Nothing in this folder uses them.
pub use crate::compare::diff::{Change, Effect, Side, diff};
pub use crate::compare::failover::{Failover, Fate, Load, Move, Scenario};
