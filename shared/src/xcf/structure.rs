//! A structure as it was seen at one time.

use jiff::civil::DateTime;

use super::{Connector, ConnectorState, LivePolicy};
use crate::size::Size;

/// A structure: a named area in a coupling facility that programs on several systems share.
///
/// Whatever the report did not give is `None`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LiveStructure {
    /// Its name in the CFRM policy.
    pub name: String,
    /// Whether it is a list, a cache or a lock structure.
    pub structure_type: StructureType,
    /// The product that seems to own it, such as `ims` or `db2`.
    pub exploiter: Option<&'static str>,
    /// Whether it exists in a coupling facility, and not only in the policy.
    pub allocated: Option<bool>,
    /// Whether two copies of it are kept in step.
    pub duplexed: Option<bool>,
    /// Whether the active policy has a change for it that takes effect when it is reallocated.
    pub policy_change_pending: Option<bool>,
    /// The policy that is in effect for it. RMF does not report it.
    pub policy: Option<LivePolicy>,
    /// What the policy will be once the structure is reallocated.
    pub pending_policy: Option<LivePolicy>,
    /// The active policy no longer has it, and it goes once it is deallocated.
    pub is_pending_delete: bool,
    /// Its copies: at most one for each role.
    pub instances: Vec<Instance>,
    /// The state of each program that is connected to it.
    pub connectors: Option<Vec<ConnectorState>>,
    /// The same programs with their names. Empty where `connectors` is `None`.
    pub named_connectors: Vec<Connector>,
    /// When its display was logged, in the system's local time.
    pub logged: Option<DateTime>,
    /// It is known only from the warning IXC585E, which tells its CF and its counts and nothing else.
    pub is_only_warned_of: bool,
}

impl LiveStructure {
    /// The instance whose role is [`Role::Primary`].
    pub fn primary(&self) -> Option<&Instance> {
        self.instances.iter().find(|instance| instance.role == Role::Primary)
    }

    /// The share in use of an instance's fullest pool, from 0 to 1.
    ///
    /// A cache normally runs with all of its space in use, so it is judged by changed data alone. With a pool that
    /// could not be read there is no answer, since that one may be the fullest.
    pub fn fullness(&self, instance: &Instance) -> Option<f64> {
        let shares = self.filled_shares(instance);
        [shares.entries, shares.elements, shares.emcs].into_iter().flatten().reduce(f64::max)
    }

    /// The shares of which [`fullness`](Self::fullness) is the largest.
    pub fn filled_shares(&self, instance: &Instance) -> FilledShares {
        if instance.usage_has_gaps {
            return FilledShares::default();
        }
        // Only caches have changed entries, which tells one whose type the report left out.
        let structure_type =
            if instance.entries.changed.is_some() { StructureType::Cache } else { self.structure_type };
        FilledShares {
            entries: instance.entries.filled_share(structure_type),
            elements: instance.elements.filled_share(structure_type),
            emcs: instance.emcs.filled_share(structure_type),
        }
    }

    /// Takes the counts of a newer IXC585E, and says whether it has. It does not for a cache, or from another CF.
    pub fn take_counts_from(&mut self, warned: &Self) -> bool {
        let Some(newer) = warned.primary() else { return false };
        // We only recall what the rows of a cache count.
        if self.structure_type == StructureType::Cache || newer.entries.used.is_none() {
            return false;
        }
        let Some(instance) = self.instances.iter_mut().find(|shown| shown.cf == newer.cf) else { return false };
        instance.entries = newer.entries;
        instance.elements = newer.elements;
        if newer.emcs.used.is_some() {
            instance.emcs = newer.emcs;
        }
        instance.usage_has_gaps = newer.usage_has_gaps;
        self.logged = warned.logged;
        true
    }
}

/// How full each of an instance's pools is, from 0 to 1. `None` for a pool that it lacks, or that is not known.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FilledShares {
    /// Of [`Instance::entries`].
    pub entries: Option<f64>,
    /// Of [`Instance::elements`].
    pub elements: Option<f64>,
    /// Of [`Instance::emcs`].
    pub emcs: Option<f64>,
}

/// How a structure's contents are organised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StructureType {
    /// Lists of entries, as for queues and logs.
    List,
    /// Lists with a lock table that guards them.
    SerializedList,
    /// Shared buffers for data on disk.
    Cache,
    /// A table of locks.
    Lock,
    /// The report gave no type, as for a structure that is not allocated, or one that we do not know.
    #[default]
    Unknown,
}

impl StructureType {
    /// The type in lower case, as a metric's label has it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::List => "list",
            Self::SerializedList => "serialized_list",
            Self::Cache => "cache",
            Self::Lock => "lock",
            Self::Unknown => "unknown",
        }
    }

    pub(super) fn from_word(word: &str) -> Self {
        match word {
            "LIST" => Self::List,
            "SERIALIZED LIST" | "SLIST" => Self::SerializedList,
            "CACHE" => Self::Cache,
            "LOCK" => Self::Lock,
            _ => Self::Unknown,
        }
    }
}

/// One copy of a structure in one coupling facility.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Instance {
    /// Which of the structure's copies it is.
    pub role: Role,
    /// The coupling facility that holds it. Empty if the report does not name it.
    pub cf: String,
    /// The storage that is allocated to it.
    pub size: Option<Size>,
    /// The size that it can grow to without being reallocated.
    pub max_size: Option<Size>,
    /// List entries, or a cache's directory entries: one for each item that is stored.
    pub entries: Pool,
    /// Data elements: the blocks that hold the items' contents.
    pub elements: Pool,
    /// Event monitor controls, by which programs learn that a list has work for them.
    pub emcs: Pool,
    /// The entries of its lock table.
    pub locks: Pool,
    /// Whether the display marks it as failed. RMF does not report it.
    pub failed: Option<bool>,
    /// Its request rates and service times. Only RMF reports them.
    pub activity: Option<Box<Activity>>,
    /// A pool that counts towards fullness could not be read.
    pub(super) usage_has_gaps: bool,
}

/// Which copy an instance is. A structure has two while it is duplexed or being rebuilt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The only instance, or the old one of two.
    #[default]
    Primary,
    /// The new one of two.
    Secondary,
}

impl Role {
    /// The role in lower case, as a metric's label has it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Primary => "primary",
            Self::Secondary => "secondary",
        }
    }
}

/// The counts of one kind of object in an instance. A structure is full when any one kind runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pool {
    /// How many are in use.
    pub used: Option<u64>,
    /// How many there are, used or not.
    pub capacity: Option<u64>,
    /// In a cache: how many hold data that is not yet written to disk.
    pub changed: Option<u64>,
}

impl Pool {
    /// The count that fills the pool: what has changed in a cache, and what is in use elsewhere.
    pub(super) fn filled(&self, structure_type: StructureType) -> Option<u64> {
        if structure_type == StructureType::Cache { self.changed } else { self.used }
    }

    pub(crate) fn filled_share(&self, structure_type: StructureType) -> Option<f64> {
        let filled = self.filled(structure_type)?;
        let capacity = self.capacity.filter(|&capacity| capacity > 0)?;
        Some(filled as f64 / capacity as f64)
    }
}

/// An instance's averages over one RMF interval.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Activity {
    /// Synchronous requests per second: those that the processor waits for.
    pub sync_rate: Option<f64>,
    /// The seconds that a synchronous request took.
    pub sync_service_time: Option<f64>,
    /// Asynchronous requests per second.
    pub async_rate: Option<f64>,
    /// The seconds that an asynchronous request took.
    pub async_service_time: Option<f64>,
    /// The share of requests that had to wait for a lock, from 0 to 1.
    pub contention: Option<f64>,
    /// The share of requests that waited only because two resources have the same lock entry, from 0 to 1.
    pub false_contention: Option<f64>,
}
