//! A coupling facility as it was seen at one time.

use crate::size::Size;

/// A coupling facility (CF): the memory, shared by all systems, that holds structures.
///
/// Whatever the report did not give is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LiveFacility {
    /// Its name in the CFRM policy.
    pub name: String,
    /// All of its storage, used or not.
    pub storage: Option<Size>,
    /// The storage that is left for new or growing structures.
    pub free_storage: Option<Size>,
    /// Its CFLEVEL, the version of its control code.
    pub level: Option<u64>,
    /// Whether it would lose its contents in a power failure.
    pub volatile: Option<bool>,
    /// Whether z/OS has marked it as failed. Only `D XCF,CF` reports it.
    pub failed: Option<bool>,
    /// Whether it is in maintenance mode, in which no new structure is placed in it.
    pub maintenance: Option<bool>,
    /// Whether the system that answered `D CF` can reach it. `None` also for a CF that this sysplex does not use.
    pub connected: Option<bool>,
    /// How busy its processors were, from 0 to 1. Only RMF reports it.
    pub processor_busy: Option<f64>,
}

impl LiveFacility {
    /// Takes what this observation lacks from an older one. Total and free storage are taken only as a pair.
    pub fn fill_from(&mut self, older: &Self) {
        if self.storage.is_none() && self.free_storage.is_none() {
            self.storage = older.storage;
            self.free_storage = older.free_storage;
        }
        self.level = self.level.or(older.level);
        self.volatile = self.volatile.or(older.volatile);
        self.failed = self.failed.or(older.failed);
        self.maintenance = self.maintenance.or(older.maintenance);
        self.connected = self.connected.or(older.connected);
        self.processor_busy = self.processor_busy.or(older.processor_busy);
    }
}
