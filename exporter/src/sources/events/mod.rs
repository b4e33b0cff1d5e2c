//! Kind `events`: what the system's log says has happened to structures, as soon as it says so.
//!
//! Unlike the other kinds, a poll reads only what is new, and adds it to a [`Tally`].

mod api;
mod cursor;
mod demo;
mod file;
mod followed;
mod tally;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub(super) use api::ApiFollower;
pub(super) use demo::demo;
pub(super) use file::FileFollower;
use jiff::Timestamp;
use sysplex_model::events::EventKind;
use sysplex_model::xcf::LiveStructure;
use tally::Tally;

use super::filters::StructureFilter;
use super::kinds::KindInfo;
use super::mq::GROUP_NAME;
use super::observation::Summary;
use super::{FileLayout, Source};
use crate::config::SourceEntry;

pub(super) const INFO: KindInfo = KindInfo {
    name: "events",
    transports: &["zosmf", "file"],
    keys: &["structures", "qsg"],
    live_interval: Some(Duration::from_secs(15)),
    files: FileLayout::Followed,
    reads: None,
};

#[derive(Clone, PartialEq)]
pub(super) struct Settings {
    structures: StructureFilter,
    /// The queue sharing group whose admin structure MQ's messages mean.
    group: Option<String>,
}

impl Settings {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        GROUP_NAME.check("qsg", &entry.qsg)?;
        Ok(Self { structures: StructureFilter::new(entry)?, group: entry.qsg.clone() })
    }
}

/// All that a log has said since the source was started.
///
/// `history` and `usage` stay the very same values while nothing in them changes, so that a poll that finds nothing
/// new has nothing encoded again.
#[derive(Clone, Default)]
pub(crate) struct Log {
    pub(crate) history: Arc<History>,
    pub(crate) usage: Arc<Usage>,
    pub(crate) gaps: Gaps,
    /// The time of its last line, even if that is in the future.
    last_line: Option<Timestamp>,
    warning: Option<&'static str>,
}

/// By structure, and then by what happened.
pub(crate) type History = BTreeMap<String, BTreeMap<EventKind, Occurrences>>;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Occurrences {
    pub(crate) count: u64,
    /// `None` if none of them has a known time.
    pub(crate) last: Option<Timestamp>,
}

/// What IXC585E has said within `max_age`, by structure.
pub(crate) type Usage = BTreeMap<String, Warned>;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Warned {
    /// One for each instance whose warning still stands, the newest last.
    pub(crate) counts: Vec<Counts>,
    /// When a warning last showed a pool with nothing left. This stays when the warning is taken back.
    pub(crate) ran_out: Option<Timestamp>,
}

#[derive(Clone)]
pub(crate) struct Counts {
    instance: Option<String>,
    pub(crate) time: Timestamp,
    pub(crate) structure: Box<LiveStructure>,
}

impl PartialEq for Counts {
    fn eq(&self, other: &Self) -> bool {
        let pools = |counts: &Self| counts.structure.primary().map(|it| [it.entries, it.elements, it.emcs]);
        self.instance == other.instance && self.time == other.time && pools(self) == pools(other)
    }
}

/// The times that a part of the log may have been missed.
#[derive(Clone, Default)]
pub(crate) struct Gaps {
    pub(crate) count: u64,
    pub(crate) last: Option<Gap>,
}

#[derive(Clone)]
pub(crate) struct Gap {
    /// When it was noticed.
    pub(crate) time: Timestamp,
    pub(crate) cause: String,
}

impl Summary for Log {
    fn contents(&self) -> String {
        let events: u64 = self.history.values().flat_map(BTreeMap::values).map(|seen| seen.count).sum();
        let contents = format!("{events} event(s) of {} structure(s)", self.history.len());
        match self.last_line {
            Some(time) => format!("{contents}; the log's last line is from {time:.0}"),
            None => contents,
        }
    }

    fn latest_time(&self, _: &Source, _: Timestamp) -> Option<Timestamp> {
        self.last_line
    }

    fn names(&self) -> Vec<&str> {
        self.history.keys().map(String::as_str).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.warning.iter().map(|warning| (*warning).to_owned()).collect()
    }
}
