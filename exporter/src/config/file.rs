//! The keys of the config file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use super::values::{Amount, StateCode, Time};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConfigFile {
    pub(crate) sources: Vec<SourceEntry>,
}

/// The values of `kind`. Each has a folder in `sources`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SourceKind {
    #[default]
    Xcf,
    Cqs,
    Rmf,
    Definitions,
    Mq,
    MqSmf,
    Broker,
    Events,
}

/// One source, as written: the keys of all kinds side by side.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SourceEntry {
    pub(crate) name: String,
    pub(crate) kind: SourceKind,
    pub(crate) sysplex: Option<String>,
    pub(crate) interval: Option<Time>,
    pub(crate) timeout: Option<Time>,
    pub(crate) max_age: Option<Time>,
    pub(crate) timezone: Option<String>,

    pub(crate) require_end_mark: Option<bool>,
    pub(crate) side_commands: Option<bool>,
    #[serde(default)]
    pub(crate) structures: Vec<String>,
    #[serde(default)]
    pub(crate) exploiters: BTreeMap<String, String>,
    pub(crate) prefix: Option<String>,
    pub(crate) policy: Option<String>,

    pub(crate) qsg: Option<String>,
    pub(crate) qmgr: Option<String>,
    pub(crate) log_size: Option<Amount>,
    pub(crate) active_logs: Option<u64>,
    pub(crate) queues: Option<Vec<String>>,
    #[serde(default)]
    pub(crate) exclude_queues: Vec<String>,
    pub(crate) max_queues: Option<usize>,

    pub(crate) properties: Option<PathBuf>,
    #[serde(default)]
    pub(crate) states: BTreeMap<StateCode, String>,

    pub(crate) file: Option<PathBuf>,
    pub(crate) command: Option<Vec<String>>,
    pub(crate) zosmf: Option<HttpEntry>,
    pub(crate) dds: Option<HttpEntry>,
    pub(crate) mqweb: Option<HttpEntry>,
    pub(crate) database: Option<DatabaseEntry>,
}

/// What messages call `queues`, `exclude_queues` and `max_queues`. A kind takes all three or none.
pub(crate) const QUEUE_FILTER_KEYS: &str = "a queue filter";

impl SourceEntry {
    /// The transports that are written. A valid source has one.
    pub(crate) fn transports(&self) -> Vec<&'static str> {
        written(&[
            ("file", self.file.is_some()),
            ("command", self.command.is_some()),
            ("zosmf", self.zosmf.is_some()),
            ("dds", self.dds.is_some()),
            ("mqweb", self.mqweb.is_some()),
            ("database", self.database.is_some()),
        ])
    }

    /// Of the keys that only some kinds take, those that are written, as messages name them.
    pub(crate) fn kind_keys(&self) -> Vec<&'static str> {
        // Every field is named, so that a new key cannot be left out and be accepted for all kinds.
        let Self {
            require_end_mark,
            side_commands,
            structures,
            exploiters,
            prefix,
            policy,
            qsg,
            qmgr,
            log_size,
            queues,
            exclude_queues,
            max_queues,
            properties,
            states,
            // It must go together with `log_size`.
            active_logs: _,
            // Every kind takes these.
            name: _,
            kind: _,
            sysplex: _,
            interval: _,
            timeout: _,
            max_age: _,
            timezone: _,
            // See `transports`.
            file: _,
            command: _,
            zosmf: _,
            dds: _,
            mqweb: _,
            database: _,
        } = self;
        written(&[
            ("require_end_mark", require_end_mark.is_some()),
            ("structures", !structures.is_empty()),
            ("exploiters", !exploiters.is_empty()),
            ("side_commands", side_commands.is_some()),
            ("prefix", prefix.is_some()),
            ("policy", policy.is_some()),
            ("qsg", qsg.is_some()),
            ("qmgr", qmgr.is_some()),
            ("log_size", log_size.is_some()),
            (QUEUE_FILTER_KEYS, queues.is_some() || !exclude_queues.is_empty() || max_queues.is_some()),
            ("properties", properties.is_some()),
            ("states", !states.is_empty()),
        ])
    }

    /// z/OS and the broker have these names in upper case, however the user writes them.
    pub(crate) fn put_names_in_upper_case(&mut self) {
        let names = self.structures.iter_mut().chain(self.states.values_mut());
        for name in names.chain(&mut self.qsg).chain(&mut self.qmgr).chain(&mut self.policy) {
            name.make_ascii_uppercase();
        }
    }
}

/// The names of the keys that are written, from pairs of a name and whether it is.
fn written(keys: &[(&'static str, bool)]) -> Vec<&'static str> {
    keys.iter().filter(|(_, is_written)| *is_written).map(|(key, _)| *key).collect()
}

/// The keys under `zosmf`, `dds` or `mqweb`.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HttpEntry {
    pub(super) url: String,
    #[serde(default)]
    pub(super) fallback_urls: Vec<String>,
    /// z/OSMF only.
    pub(super) console: Option<String>,
    /// z/OSMF only: the system that commands are routed to.
    pub(super) system: Option<String>,
    pub(super) user: Option<String>,
    pub(super) password_file: Option<PathBuf>,
    pub(super) password_env: Option<String>,
    pub(super) ca_file: Option<PathBuf>,
    pub(super) cert_file: Option<PathBuf>,
    pub(super) key_file: Option<PathBuf>,
    #[serde(default)]
    pub(super) insecure_skip_verify: bool,
    #[serde(default)]
    pub(super) allow_plain_http: bool,
}

/// The keys under `database`.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DatabaseEntry {
    pub(super) postgres: Option<String>,
    pub(super) odbc: Option<String>,
    /// The ODBC driver manager, or a driver to load directly.
    pub(super) library: Option<PathBuf>,
    pub(super) user: Option<String>,
    pub(super) password_file: Option<PathBuf>,
    pub(super) password_env: Option<String>,
    pub(super) ca_file: Option<PathBuf>,
    pub(super) cert_file: Option<PathBuf>,
    pub(super) key_file: Option<PathBuf>,
    #[serde(default)]
    pub(super) insecure_skip_verify: bool,
    pub(crate) dialect: Option<Dialect>,
    pub(crate) schema: Option<String>,
    pub(crate) table: Option<String>,
    #[serde(default)]
    pub(crate) columns: Columns,
    pub(crate) query: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Dialect {
    Db2,
    Postgresql,
    Oracle,
    Sqlserver,
    Generic,
}

/// The job table's columns, where the user names them.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Columns {
    pub(crate) state: Option<String>,
    pub(crate) submit_time: Option<String>,
    pub(crate) start_time: Option<String>,
    pub(crate) end_time: Option<String>,
}
