//! The keys of the config file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ConfigFile {
    pub(super) sources: Vec<Settings>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    #[default]
    Xcf,
    Cqs,
    Rmf,
    Definitions,
    Mq,
    MqSmf,
    Broker,
}

impl Kind {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Xcf => "xcf",
            Self::Cqs => "cqs",
            Self::Rmf => "rmf",
            Self::Definitions => "definitions",
            Self::Mq => "mq",
            Self::MqSmf => "mq-smf",
            Self::Broker => "broker",
        }
    }
}

/// One source, as written.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) kind: Kind,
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
    pub(crate) states: BTreeMap<Code, String>,

    pub(crate) file: Option<PathBuf>,
    pub(crate) command: Option<Vec<String>>,
    pub(crate) zosmf: Option<Http>,
    pub(crate) dds: Option<Http>,
    pub(crate) mqweb: Option<Http>,
    pub(crate) database: Option<Database>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Http {
    pub(super) url: String,
    #[serde(default)]
    pub(super) fallback_urls: Vec<String>,
    /// z/OSMF only.
    pub(crate) console: Option<String>,
    /// z/OSMF only: the system that commands are routed to.
    pub(crate) system: Option<String>,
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

#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Database {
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

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Columns {
    pub(crate) state: Option<String>,
    pub(crate) submit_time: Option<String>,
    pub(crate) start_time: Option<String>,
    pub(crate) end_time: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Time(pub(crate) Duration);

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let plausible = Duration::from_millis(10)..=Duration::from_hours(24 * 3660);
        // To humantime, an M is a month.
        let duration =
            humantime::parse_duration(&text.to_lowercase()).ok().filter(|duration| plausible.contains(duration));
        duration
            .map(Self)
            .ok_or_else(|| format!("`{text}` is not a time from 10ms to ten years with its unit, such as 30s or 5m"))
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Amount(pub(crate) sysplex_model::Size);

impl TryFrom<String> for Amount {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

/// A broker state's code. JSON, which is YAML too, can write it only as a string.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Code(pub(crate) i64);

impl TryFrom<String> for Code {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
            .map(Self)
            .map_err(|_| format!("`{text}` is not a state code; write the number first, as in `2: EXECUTING`"))
    }
}
