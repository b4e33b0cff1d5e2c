//! The list of source kinds. No match here has a `_` arm, so the compiler shows each place that a new kind must fill.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use jiff::Timestamp;
use sysplex_model::capture::ReplyKind;

use super::collector::LivePoll;
use super::file_input::FileInput;
use super::observation::{Observation, Summary};
use super::{Source, broker, cqs, definitions, events, mq, rmf, smf, xcf};
use crate::config::{SourceEntry, SourceKind};

/// The fixed facts about a kind of source.
pub(crate) struct KindInfo {
    /// As `kind` is written in the config.
    pub(crate) name: &'static str,
    /// Those of [`SourceEntry::transports`] that it takes.
    pub(super) transports: &'static [&'static str],
    /// Those of [`SourceEntry::kind_keys`] that it takes.
    pub(super) keys: &'static [&'static str],
    /// The default time between polls of a running system. `None` if it only reads files.
    pub(super) live_interval: Option<Duration>,
    pub(crate) files: FileLayout,
    /// The saved replies that `--capture` gives to this kind.
    pub(super) reads: Option<ReplyKind>,
}

/// What a kind's `file` names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileLayout {
    OneFile,
    /// A file, or a folder whose files make one source.
    Folder,
    /// The same, but so large that reading it has no timeout.
    LargeFolder,
    /// A log that grows, of which each poll reads only what is new.
    Followed,
}

impl SourceKind {
    /// In the order in which the demo shows them. The compiler cannot tell that one is missing, so a test does.
    pub(super) const ALL: [Self; 8] =
        [Self::Xcf, Self::Rmf, Self::Cqs, Self::Definitions, Self::Mq, Self::MqSmf, Self::Broker, Self::Events];

    pub(crate) fn info(self) -> &'static KindInfo {
        match self {
            Self::Xcf => &xcf::INFO,
            Self::Cqs => &cqs::INFO,
            Self::Rmf => &rmf::INFO,
            Self::Definitions => &definitions::INFO,
            Self::Mq => &mq::INFO,
            Self::MqSmf => &smf::INFO,
            Self::Broker => &broker::INFO,
            Self::Events => &events::INFO,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.info().name
    }
}

/// The error for a poll that should have gone to a follower.
const FOLLOWS_A_LOG: &str = "this kind follows a log";

/// The checked keys of a source's own kind.
#[derive(Clone, PartialEq)]
pub(super) enum SourceSettings {
    Xcf(xcf::Settings),
    Cqs(cqs::Settings),
    Rmf(rmf::Settings),
    Definitions(definitions::Settings),
    Mq(mq::Settings),
    MqSmf(smf::Settings),
    Broker(broker::Settings),
    Events(events::Settings),
}

impl SourceSettings {
    /// Relative paths start at `folder`.
    pub(super) fn new(entry: &SourceEntry, folder: &Path) -> Result<Self> {
        Ok(match entry.kind {
            SourceKind::Xcf => Self::Xcf(xcf::Settings::new(entry)?),
            SourceKind::Cqs => Self::Cqs(cqs::Settings::new(entry)?),
            SourceKind::Rmf => Self::Rmf(rmf::Settings::new(entry)?),
            SourceKind::Definitions => Self::Definitions(definitions::Settings::new(entry)?),
            SourceKind::Mq => Self::Mq(mq::Settings::new(entry)?),
            SourceKind::MqSmf => Self::MqSmf(smf::Settings::new(entry)?),
            SourceKind::Broker => Self::Broker(broker::Settings::new(entry, folder)?),
            SourceKind::Events => Self::Events(events::Settings::new(entry)?),
        })
    }

    /// `Some` for the kind whose polls build on each other, to which the collector gives a follower of its own.
    pub(super) fn of_followed_log(&self) -> Option<&events::Settings> {
        match self {
            Self::Events(settings) => Some(settings),
            Self::Xcf(_)
            | Self::Cqs(_)
            | Self::Rmf(_)
            | Self::Definitions(_)
            | Self::Mq(_)
            | Self::MqSmf(_)
            | Self::Broker(_) => None,
        }
    }

    pub(super) async fn poll_live(&self, poll: LivePoll<'_>) -> Result<Observation> {
        match self {
            Self::Xcf(settings) => xcf::poll(settings, poll).await,
            Self::Cqs(settings) => cqs::poll(settings, poll).await,
            Self::Rmf(settings) => rmf::poll(settings, poll).await,
            Self::Mq(settings) => mq::poll(settings, poll).await,
            Self::Broker(settings) => broker::poll(settings, poll).await,
            Self::Definitions(_) | Self::MqSmf(_) => bail!("this kind only reads files"),
            Self::Events(_) => bail!(FOLLOWS_A_LOG),
        }
    }

    pub(super) fn read_files(&self, source: &Source, input: &mut FileInput<'_>) -> Result<Observation> {
        let times = input.times;
        match self {
            Self::Xcf(settings) => input.read_console(|text| xcf::read(settings, source, text, times)),
            Self::Cqs(settings) => input.read_console(|text| cqs::read(settings, source, text, times)),
            Self::Rmf(settings) => input.read_reply(|text| rmf::read(settings, text, times)),
            Self::Mq(settings) => input.read_console(|text| mq::read(settings, source, text, times)),
            Self::Definitions(settings) => definitions::read_files(settings, input),
            Self::MqSmf(settings) => input.read_all(|paths| smf::read_files(settings, source, paths, times)),
            Self::Broker(settings) => broker::read_files(settings, input),
            Self::Events(_) => bail!(FOLLOWS_A_LOG),
        }
    }

    pub(super) fn read_demo(&self, source: &Source, now: Timestamp) -> Result<Observation> {
        match self {
            Self::Xcf(settings) => xcf::demo(settings, source, now),
            Self::Cqs(settings) => cqs::demo(settings, source, now),
            Self::Rmf(settings) => rmf::demo(settings, now),
            Self::Definitions(settings) => definitions::demo(settings, now),
            Self::Mq(settings) => mq::demo(settings, source, now),
            Self::MqSmf(settings) => smf::demo(settings, source, now),
            Self::Broker(settings) => broker::demo(settings, source, now),
            Self::Events(settings) => events::demo(settings, source, now),
        }
    }
}

/// What a poll of each kind learns.
pub(crate) enum Data {
    Xcf(xcf::Structures),
    Cqs(cqs::Queues),
    Rmf(xcf::Structures),
    Definitions(definitions::Definitions),
    Mq(mq::Status),
    MqSmf(smf::Activity),
    Broker(broker::Broker),
    Events(events::Log),
}

impl Data {
    pub(crate) fn summary(&self) -> &dyn Summary {
        match self {
            Self::Xcf(structures) | Self::Rmf(structures) => structures,
            Self::Cqs(queues) => queues,
            Self::Definitions(definitions) => definitions,
            Self::Mq(status) => status,
            Self::MqSmf(activity) => activity,
            Self::Broker(broker) => broker,
            Self::Events(log) => log,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::from_yaml;

    #[test]
    fn every_kind_is_listed_under_the_name_that_the_config_gives_it() {
        for kind in SourceKind::ALL {
            assert!(from_yaml::<SourceKind>(kind.name()).unwrap() == kind, "{}", kind.name());
        }
        // The error for an unknown kind lists all that there are.
        let error = serde_json::from_str::<SourceKind>("\"?\"").err().unwrap().to_string();
        let (_, known) = error.split_once("expected one of").unwrap();
        for name in known.split('`').skip(1).step_by(2) {
            assert!(SourceKind::ALL.iter().any(|kind| kind.name() == name), "{name} is missing from SourceKind::ALL");
        }
    }
}
