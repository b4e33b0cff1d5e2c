//! A structure as it was seen at one time. Whatever the report did not give is `None`.

use super::LivePolicy;
use crate::Size;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LiveStructure {
    pub name: String,
    pub structure_type: StructureType,
    /// The product that seems to own it, such as `ims` or `db2`.
    pub exploiter: Option<&'static str>,
    pub allocated: Option<bool>,
    pub duplexed: Option<bool>,
    pub policy_change_pending: Option<bool>,
    pub policy: Option<LivePolicy>,
    /// What the policy will be once the structure is reallocated.
    pub(crate) pending_policy: Option<LivePolicy>,
    /// The active policy no longer has it, and it goes once it is deallocated.
    pub(crate) is_pending_delete: bool,
    /// At most one for each role.
    pub instances: Vec<Instance>,
    pub connectors: Option<Vec<ConnectorState>>,
    /// When its display was logged, in the system's local time.
    pub logged: Option<jiff::civil::DateTime>,
}

impl LiveStructure {
    pub fn primary(&self) -> Option<&Instance> {
        self.instances.iter().find(|instance| instance.role == Role::Primary)
    }

    /// The share in use of an instance's fullest pool.
    ///
    /// A cache normally runs with all of its space in use, so it is judged by changed data alone. With a pool that
    /// could not be read there is no answer, since that one may be the fullest.
    pub fn fullness(&self, instance: &Instance) -> Option<f64> {
        let is_cache = self.structure_type == StructureType::Cache || instance.entries.changed.is_some();
        let share = |pool: &Pool| {
            let filled = if is_cache { pool.changed } else { pool.used };
            Some(filled? as f64 / pool.capacity.filter(|&capacity| capacity > 0)? as f64)
        };
        let pools = [&instance.entries, &instance.elements, &instance.emcs];
        pools.into_iter().filter_map(share).reduce(f64::max).filter(|_| !instance.usage_has_gaps)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StructureType {
    List,
    SerializedList,
    Cache,
    Lock,
    #[default]
    Unknown,
}

impl StructureType {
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
    pub role: Role,
    /// Empty if the report does not name it.
    pub cf: String,
    pub size: Option<Size>,
    pub max_size: Option<Size>,
    pub entries: Pool,
    pub elements: Pool,
    /// Event monitor controls.
    pub emcs: Pool,
    pub locks: Pool,
    pub failed: Option<bool>,
    pub activity: Option<Box<Activity>>,
    pub(super) usage_has_gaps: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The only instance, or the old one of a rebuild.
    #[default]
    Primary,
    Secondary,
}

impl Role {
    pub fn as_str(self) -> &'static str {
        if self == Self::Primary { "primary" } else { "secondary" }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pool {
    pub used: Option<u64>,
    pub capacity: Option<u64>,
    /// In a cache: not yet written to disk.
    pub changed: Option<u64>,
}

/// Averages over one RMF interval. Rates are per second, times in seconds, and ratios from 0 to 1.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Activity {
    pub sync_rate: Option<f64>,
    pub sync_service_time: Option<f64>,
    pub async_rate: Option<f64>,
    pub async_service_time: Option<f64>,
    pub contention: Option<f64>,
    pub false_contention: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConnectorState {
    Active,
    LostConnectivity,
    FailedPersistent,
    Failing,
    Disconnecting,
    Other,
}

impl ConnectorState {
    pub const ALL: &[Self] = &[
        Self::Active,
        Self::LostConnectivity,
        Self::FailedPersistent,
        Self::Failing,
        Self::Disconnecting,
        Self::Other,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::LostConnectivity => "lost_connectivity",
            Self::FailedPersistent => "failed_persistent",
            Self::Failing => "failing",
            Self::Disconnecting => "disconnecting",
            Self::Other => "other",
        }
    }
}
