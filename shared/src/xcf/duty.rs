//! What a structure is for. That decides which figures mean trouble, and what becomes of it when its CF is lost.

use super::{StructureType, exploiter};
use crate::mq::ADMIN_STRUCTURE;

/// MQ's offload rules hold a structure's storage at up to 90%. Only past this have they lost.
const MQ_STORAGE_PAST_OFFLOAD: f64 = 0.92;

/// What a structure is for, and whether it is in use on an ordinary day.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duty {
    /// What it holds.
    pub contents: Contents,
    /// It is allocated only when another structure fills or fails, as an overflow structure or a spare is.
    pub is_standby: bool,
    /// The structure in which IMS keeps a second copy of the same VSO area.
    pub other_copy: Option<String>,
}

/// What a structure holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents {
    /// JES2's checkpoint. JES2 formats the whole of it, so it is always full.
    Checkpoint,
    /// Log streams. They fill and are offloaded in turn, so one high reading means nothing.
    LogStreams,
    /// XCF's signals between the systems, which stay in it only for a moment.
    Signals,
    /// Locks.
    Locks,
    /// Data that is on disk too, or soon will be. It runs with all of its space in use.
    Cache,
    /// IMS messages.
    ImsQueues,
    /// What IMS's Resource Manager knows.
    ImsResources,
    /// MQ messages, the larger of which are offloaded as it fills.
    MqQueues,
    /// MQ messages in a structure whose CFLEVEL is too low for that.
    MqQueuesWithoutOffload,
    /// What MQ or Db2 needs in order to recover: CSQ_ADMIN, or an SCA. It is nearly empty until something fails.
    RecoveryData,
    /// Anything else, or we do not know.
    #[default]
    Other,
}

/// One of the kinds of room in a structure. It is full when any one of them runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PoolName {
    /// List entries, or a cache's directory entries.
    Entries,
    /// Data elements.
    Elements,
    /// MQ's SIZEUSED, which it reports in place of the elements.
    Storage,
    /// Event monitor controls.
    Emcs,
}

impl Duty {
    /// For a structure that no member tells of. `exploiter` is the product that its connectors suggest.
    pub fn guess(name: &str, exploiter: Option<&str>, structure_type: StructureType) -> Self {
        let exploiter = exploiter.or(exploiter::of_structure_name(name)).unwrap_or_default();
        let is_overflow = ["OFLW", "OVFL"].iter().any(|mark| name.contains(mark)) || name.ends_with("_OVF");
        Self { contents: Contents::of(name, exploiter, structure_type), is_standby: is_overflow, other_copy: None }
    }

    pub(crate) fn holding(contents: Contents) -> Self {
        Self { contents, ..Self::default() }
    }
}

impl Contents {
    /// By the product that uses the structure, such as `ims`, and by its type or else its name.
    pub fn of(name: &str, exploiter: &str, structure_type: StructureType) -> Self {
        match (exploiter, structure_type) {
            ("jes2", _) => Self::Checkpoint,
            ("logger", _) => Self::LogStreams,
            ("mq", _) if name.ends_with(ADMIN_STRUCTURE) => Self::RecoveryData,
            ("mq", _) => Self::MqQueues,
            (_, StructureType::Cache) => Self::Cache,
            (_, StructureType::Lock) | ("grs", _) => Self::Locks,
            ("xcf", _) => Self::Signals,
            ("db2", _) if name.ends_with("_SCA") => Self::RecoveryData,
            ("db2" | "rls", _) if name.contains("LOCK") => Self::Locks,
            ("db2" | "rls" | "racf", StructureType::Unknown) => Self::Cache,
            ("ims", _) if name.contains("RSRC") => Self::ImsResources,
            ("ims", _) => Self::ImsQueues,
            _ => Self::Other,
        }
    }

    /// Whether a pool is only as full as MQ's offload rules let it get, which says nothing about how short it is.
    pub fn is_held_by_offload(self, pool: PoolName, share: f64) -> bool {
        self == Self::MqQueues
            && matches!(pool, PoolName::Elements | PoolName::Storage)
            && share < MQ_STORAGE_PAST_OFFLOAD
    }
}

impl PoolName {
    /// The name in lower case, as metrics and reports have it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Entries => "entries",
            Self::Elements => "elements",
            Self::Storage => "storage",
            Self::Emcs => "emcs",
        }
    }
}
