//! Turns the config file into sources that are ready to poll.

mod endpoint;
mod file;
mod validate;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
pub(crate) use endpoint::{Credential, DatabaseEndpoint, Driver, HttpEndpoint};
pub(crate) use file::{Amount, Code, Columns, Database, Dialect, Kind, Settings};
use jiff::tz::TimeZone;
pub(crate) use validate::is_identifier;

use crate::files::Watched;
use crate::secret::Secret;

#[derive(Clone, PartialEq)]
pub(crate) struct Source {
    pub(crate) settings: Settings,
    pub(crate) transport: Transport,
    pub(crate) timezone: TimeZone,
    /// From `--capture`, where nothing says what a display without its command asked for.
    pub(crate) is_capture: bool,
}

/// With the secrets and certificates that it needs already read.
#[derive(Clone, PartialEq)]
pub(crate) enum Transport {
    File(PathBuf),
    Demo,
    Command { arguments: Vec<String>, folder: PathBuf },
    Zosmf(HttpEndpoint),
    Dds(HttpEndpoint),
    Mqweb(HttpEndpoint),
    Database(Box<DatabaseEndpoint>),
}

pub(crate) fn load(path: &Path, watched: &mut Watched) -> Result<Vec<Source>> {
    let text = watched.read(path)?;
    let mut load = || {
        let file: file::ConfigFile = from_yaml(&text)?;
        ensure!(!file.sources.is_empty(), "it has no sources");
        let mut sources: Vec<Source> = Vec::new();
        for settings in file.sources {
            let name = sysplex_model::text::excerpt(&settings.name);
            ensure!(sources.iter().all(|earlier| earlier.name() != settings.name), "two sources are named {name}");
            sources.push(Source::new(settings, folder_of(path), watched).with_context(|| format!("source {name}"))?);
        }
        Ok(sources)
    };
    load().with_context(|| path.display().to_string())
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// Errors give the line and column but quote no source text, which may hold a secret.
pub(crate) fn from_yaml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    Ok(serde_saphyr::from_str_with_options(text, serde_saphyr::options! { with_snippet: false })?)
}

impl Source {
    /// Relative paths start at `folder`.
    pub(crate) fn new(mut settings: Settings, folder: &Path, watched: &mut Watched) -> Result<Self> {
        validate::settings(&mut settings)?;
        settings.properties = settings.properties.map(|path| folder.join(path));
        let mut reader = endpoint::Reader { folder, watched };
        let transport = match &settings {
            Settings { file: Some(path), .. } => Transport::File(folder.join(path)),
            Settings { command: Some(arguments), .. } => {
                Transport::Command { arguments: arguments.clone(), folder: std::path::absolute(folder.join("."))? }
            }
            Settings { zosmf: Some(http), .. } => Transport::Zosmf(reader.http(http).context("zosmf")?),
            Settings { dds: Some(http), .. } => Transport::Dds(reader.http(http).context("dds")?),
            Settings { mqweb: Some(http), .. } => Transport::Mqweb(reader.http(http).context("mqweb")?),
            Settings { database: Some(database), .. } => {
                Transport::Database(Box::new(reader.database(database).context("database")?))
            }
            _ => bail!("it needs a transport"),
        };
        let timezone = settings
            .timezone
            .as_deref()
            .map_or(Ok(TimeZone::UTC), TimeZone::get)
            .context("timezone: expected a name such as Europe/Rome")?;
        Ok(Self { settings, transport, timezone, is_capture: false })
    }

    pub(crate) fn name(&self) -> &str {
        &self.settings.name
    }

    pub(crate) fn kind(&self) -> Kind {
        self.settings.kind
    }

    pub(crate) fn sysplex(&self) -> &str {
        self.settings.sysplex.as_deref().unwrap_or("default")
    }

    pub(crate) fn is_live(&self) -> bool {
        !matches!(self.transport, Transport::File(_) | Transport::Demo)
    }

    pub(crate) fn interval(&self) -> Duration {
        let seconds = match self.kind() {
            _ if !self.is_live() => 15,
            Kind::Xcf => 300,
            Kind::Rmf => 100,
            Kind::Mq => 60,
            _ => 30,
        };
        self.settings.interval.map_or(Duration::from_secs(seconds), |time| time.0)
    }

    /// For each command or query.
    pub(crate) fn timeout(&self) -> Duration {
        self.settings.timeout.map_or(Duration::from_mins(1), |time| time.0)
    }

    pub(crate) fn max_age(&self) -> Duration {
        self.settings.max_age.map_or_else(|| (self.interval() * 3).max(Duration::from_mins(15)), |time| time.0)
    }

    /// Whether `structures:` lets a name through.
    pub(crate) fn wants(&self, structure: &str) -> bool {
        let patterns = &self.settings.structures;
        patterns.is_empty() || patterns.iter().any(|pattern| sysplex_model::text::matches_generic(pattern, structure))
    }

    /// What to scrub from anything that the other side says.
    pub(crate) fn secrets(&self) -> Vec<Secret> {
        match &self.transport {
            Transport::Zosmf(http) | Transport::Dds(http) | Transport::Mqweb(http) => {
                http.credential.iter().flat_map(Credential::secrets).collect()
            }
            Transport::Database(database) => database.credential.iter().flat_map(Credential::secrets).collect(),
            Transport::Command { arguments, .. } => {
                let words: Vec<_> = arguments.iter().flat_map(|argument| argument.split([' ', '='])).collect();
                let is_secret_flag = |word: &str| {
                    word.starts_with('-') && ["pass", "pw", "token"].iter().any(|part| word.contains(part))
                };
                words.windows(2).filter(|pair| is_secret_flag(pair[0])).map(|pair| Secret::new(pair[1])).collect()
            }
            Transport::File(_) | Transport::Demo => Vec::new(),
        }
    }
}
