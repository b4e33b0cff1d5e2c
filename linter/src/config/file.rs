//! The keys of `sysplex-lint.toml`. The doc comments below are the descriptions in its JSON Schema, so users read them.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use schemars::JsonSchema;
use serde::Deserialize;

use super::roles::Roles;
use super::values::{Duration, Globs, RuleId, Size};

/// Settings for sysplex-lint: what the members cannot say.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(title = "sysplex-lint.toml")]
pub(crate) struct ConfigFile {
    /// Files and folders to leave out, as patterns from this file's folder.
    pub(crate) exclude: Globs,
    /// Files that belong together, where nearness in the folder tree does not say.
    pub(crate) site: Vec<SiteTable>,
    /// Severities by rule id.
    pub(crate) rules: BTreeMap<RuleId, Level>,
    /// Findings that are known and accepted.
    pub(crate) ignore: Vec<Ignore>,
    /// Coupling facilities by name.
    pub(crate) cf: BTreeMap<String, Facility>,
    pub(crate) ims: Ims,
    pub(crate) mq: Mq,
    pub(crate) broker: Broker,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SiteTable {
    pub(crate) name: String,
    /// Patterns from this file's folder.
    pub(crate) files: Globs,
    /// DEFINE POLICY names, such as the active and the backout. Each must fit the members.
    #[serde(default)]
    pub(crate) policies: Vec<String>,
    /// What each policy is for. Default: what COUPLExx shows.
    #[serde(default)]
    pub(crate) roles: Roles,
    #[serde(default)]
    pub(crate) cf: BTreeMap<String, Facility>,
    #[serde(default)]
    pub(crate) ims: Ims,
    #[serde(default)]
    pub(crate) mq: SiteMq,
    #[serde(default)]
    pub(crate) broker: Broker,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Off,
    Note,
    Warning,
    Error,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ignore {
    pub(crate) rule: RuleId,
    /// Patterns for the structure, CF, queue or property. Default: any.
    pub(crate) objects: Option<Globs>,
    /// Patterns from this file's folder. Default: any.
    #[serde(alias = "files")]
    pub(crate) paths: Option<Globs>,
    /// Why this is acceptable, for the next reader. The reports of `review` and `diff` quote it.
    pub(crate) reason: Option<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Facility {
    /// Its memory: TOTAL SPACE in `D CF`.
    pub(crate) storage: Option<Size>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Ims {
    /// Message profiles by primary structure name.
    pub(crate) queue: BTreeMap<String, Profile>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub(crate) struct Profile {
    /// The average number of 512-byte elements that a message takes.
    #[schemars(range(min = 1))]
    pub(crate) elements_per_message: Option<f64>,
    /// Typical stored sizes in bytes, prefixes included. Instead of elements-per-message.
    pub(crate) message_sizes: Option<Vec<NonZeroU64>>,
    /// Messages a second.
    pub(crate) peak_rate: Option<f64>,
    /// How long the structure must hold the peak with nothing being processed.
    pub(crate) backlog: Option<Duration>,
    /// Terminals that can enter Fast Path transactions. Each has at most one message queued.
    pub(crate) terminals: Option<NonZeroU64>,
    /// Fast Path serves only DEDBs, so the EMHQ stays unused.
    pub(crate) dedb_only: bool,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub(crate) struct Broker {
    /// The most threads that the dispatcher's queues may have together.
    pub(crate) max_threads: Option<NonZeroU64>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Mq {
    /// Queue sharing groups by name. If there is only one, it names the group where no ZPARM job does.
    pub(crate) group: BTreeMap<String, MqGroup>,
    pub(crate) mqmr: Mqmr,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct SiteMq {
    /// Queue sharing groups by name.
    pub(crate) group: BTreeMap<String, MqGroup>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub(crate) struct MqGroup {
    /// Active logs, of one copy.
    pub(crate) active_logs: Option<NonZeroU64>,
    /// The size of one active log.
    pub(crate) log_size: Option<Size>,
    /// Default: from CSQ6LOGP.
    pub(crate) maxarch: Option<u64>,
    /// By structure: the shared message data sets of all members together.
    pub(crate) smds_size: BTreeMap<String, Size>,
}

/// The names in an MQMR IniFile, which we could not confirm.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub(crate) struct Mqmr {
    /// What stands before the source queue in a section's name. Default: `Q:`.
    pub(crate) section_prefix: Option<String>,
    /// The key that lists the targets. Default: `TargetQueues`.
    pub(crate) target_key: Option<String>,
    /// What separates them. Default: `;`.
    pub(crate) separator: Option<char>,
}
