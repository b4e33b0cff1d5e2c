//! Turns the sources' states into snapshots, from which scrapes are answered.

mod part;
mod publisher;
mod snapshot;

pub(crate) use publisher::{Event, Snapshots, start};
pub(crate) use snapshot::{Encoded, Snapshot};
