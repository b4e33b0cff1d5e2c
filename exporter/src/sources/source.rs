//! A source that has been checked and is ready to poll.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use sysplex_model::text::Clock;

use super::kinds::SourceSettings;
use crate::config::{self, ConfigFile, SourceEntry, SourceKind, Transport};
use crate::files::Watched;
use crate::secret::Secret;

/// The default time between looks at a file.
const FILE_INTERVAL: Duration = Duration::from_secs(15);
const DEFAULT_TIMEOUT: Duration = Duration::from_mins(1);
/// The default `max_age` is three intervals, but no less than this.
const MIN_DEFAULT_MAX_AGE: Duration = Duration::from_mins(15);

#[derive(Clone, PartialEq)]
pub(crate) struct Source {
    entry: SourceEntry,
    pub(super) settings: SourceSettings,
    pub(crate) transport: Transport,
    pub(crate) timezone: TimeZone,
    /// Made by `--capture`, so nothing says what a display that lacks its command asked for.
    pub(crate) is_capture: bool,
}

/// Reads the config file. It and every secret and certificate that it names are added to `watched`.
pub(crate) fn load_config(path: &Path, watched: &mut Watched) -> Result<Vec<Source>> {
    let text = watched.read(path)?;
    parse_config(&text, config::folder_of(path), watched).with_context(|| path.display().to_string())
}

fn parse_config(text: &str, folder: &Path, watched: &mut Watched) -> Result<Vec<Source>> {
    let file: ConfigFile = config::from_yaml(text)?;
    ensure!(!file.sources.is_empty(), "it has no sources");
    let mut sources = Vec::new();
    let mut names = BTreeSet::new();
    for entry in file.sources {
        let name = sysplex_model::text::excerpt(&entry.name);
        ensure!(names.insert(entry.name.clone()), "two sources are named {name}");
        sources.push(Source::new(entry, folder, watched).with_context(|| format!("source {name}"))?);
    }
    Ok(sources)
}

impl Source {
    /// Checks an entry of the config. Relative paths start at `folder`.
    pub(super) fn new(mut entry: SourceEntry, folder: &Path, watched: &mut Watched) -> Result<Self> {
        config::check_labels(&entry)?;
        check_keys_fit_kind(&entry)?;
        config::check_transport_keys(&entry)?;
        entry.put_names_in_upper_case();
        let settings = SourceSettings::new(&entry, folder)?;
        let transport = Transport::load(&entry, folder, watched)?;
        let timezone = match &entry.timezone {
            Some(name) => TimeZone::get(name).context("timezone: expected a name such as Europe/Rome")?,
            None => TimeZone::UTC,
        };
        Ok(Self { entry, settings, transport, timezone, is_capture: false })
    }

    /// A source that serves its kind's built-in data.
    pub(super) fn demo(entry: SourceEntry) -> Result<Self> {
        let settings = SourceSettings::new(&entry, Path::new(""))?;
        Ok(Self { entry, settings, transport: Transport::Demo, timezone: TimeZone::UTC, is_capture: false })
    }

    pub(crate) fn name(&self) -> &str {
        &self.entry.name
    }

    pub(crate) fn kind(&self) -> SourceKind {
        self.entry.kind
    }

    pub(crate) fn sysplex(&self) -> &str {
        self.entry.sysplex.as_deref().unwrap_or("default")
    }

    /// Whether the config says the same of both, although a secret or certificate file may have changed.
    pub(crate) fn has_same_keys(&self, other: &Self) -> bool {
        self.entry == other.entry
    }

    /// The site's own names that the config gives for this source.
    pub(crate) fn configured_names(&self) -> impl Iterator<Item = &String> {
        self.entry.qsg.iter().chain(&self.entry.qmgr).chain(&self.entry.structures)
    }

    /// The key `structures`.
    pub(crate) fn structure_patterns(&self) -> &[String] {
        &self.entry.structures
    }

    pub(crate) fn is_live(&self) -> bool {
        self.transport.is_live()
    }

    pub(crate) fn interval(&self) -> Duration {
        if let Some(written) = self.entry.interval {
            return written.0;
        }
        if !self.is_live() {
            return FILE_INTERVAL;
        }
        self.kind().info().live_interval.unwrap_or(FILE_INTERVAL)
    }

    /// The limit for each command or query.
    pub(super) fn timeout(&self) -> Duration {
        self.entry.timeout.map_or(DEFAULT_TIMEOUT, |written| written.0)
    }

    /// How long the last good data is served.
    pub(crate) fn max_age(&self) -> Duration {
        match self.entry.max_age {
            Some(written) => written.0,
            None => (self.interval() * 3).max(MIN_DEFAULT_MAX_AGE),
        }
    }

    /// Whether data can expire while polls succeed. A file is served however old it is, unless `max_age` is written.
    pub(crate) fn data_expires(&self) -> bool {
        self.is_live() || self.entry.max_age.is_some()
    }

    /// The age at which the alerts find its data too old. `None` for definitions, which change seldom.
    fn stale_after(&self) -> Option<Duration> {
        if self.kind() == SourceKind::Definitions {
            None
        } else if self.kind() == SourceKind::MqSmf {
            // SMF data may come once a day.
            Some(Duration::from_hours(26))
        } else if self.data_expires() {
            Some(self.max_age().mul_f64(0.8))
        } else {
            Some(Duration::from_hours(1))
        }
    }

    /// Whether data from that time is older than [`stale_after`](Self::stale_after).
    pub(crate) fn is_stale(&self, time: Timestamp, now: Timestamp) -> bool {
        self.stale_after().is_some_and(|limit| now.duration_since(time).as_secs_f64() > limit.as_secs_f64())
    }

    /// The age past which the replies in a saved log no longer count, if there is one.
    pub(super) fn log_max_age(&self) -> Option<Duration> {
        if self.is_live() {
            return None;
        }
        self.entry.max_age.map(|written| written.0)
    }

    /// What is known of the system's clock. Without `timezone`, it may be that of any zone.
    pub(crate) fn clock(&self, now: Timestamp) -> Clock {
        Clock::new(self.entry.timezone.as_ref().map(|_| self.timezone.clone()), now)
    }

    /// Converts a time on the system's clock. An hour that a clock change repeats has two readings, of which this is
    /// the latest that has passed.
    pub(crate) fn timestamp_of(&self, local: DateTime, now: Timestamp) -> Option<Timestamp> {
        let readings = self.timezone.to_ambiguous_timestamp(local);
        match readings.later() {
            Ok(later) if later <= now => Some(later),
            _ => readings.compatible().ok(),
        }
    }

    /// Converts the time in a log line's prefix. A live reply is as new as its poll, so there the prefix is ignored,
    /// and a wrong `timezone` does no harm.
    pub(crate) fn log_time(&self, logged: Option<DateTime>, now: Timestamp) -> Option<Timestamp> {
        if self.is_live() {
            return None;
        }
        self.timestamp_of(logged?, now)
    }

    /// What to remove from anything that the other side says.
    pub(crate) fn secrets(&self) -> Vec<Secret> {
        self.transport.secrets()
    }
}

/// A key that the kind would ignore is a mistake.
fn check_keys_fit_kind(entry: &SourceEntry) -> Result<()> {
    let kind = entry.kind.info();
    ensure!(
        matches!(entry.transports()[..], [only] if kind.transports.contains(&only)),
        "kind {} needs exactly one of these transports: {}",
        kind.name,
        kind.transports.join(", ")
    );
    for key in entry.kind_keys() {
        ensure!(kind.keys.contains(&key), "{key} does not apply to kind {}", kind.name);
    }
    ensure!(entry.log_size.is_some() == entry.active_logs.is_some(), "log_size and active_logs go together");
    Ok(())
}
