//! What a poll learned, and where a source stands.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use sysplex_model::broker::{Dispatcher, Phase};
use sysplex_model::cfrm::Policy;
use sysplex_model::text::Unread;
use sysplex_model::xcf::Displays;
use sysplex_model::{Statement, ims, mq};

use crate::config::Source;

pub(crate) struct Observation {
    /// The time inside the data, else the poll's or the file's. Never the future.
    pub(crate) time: Timestamp,
    pub(crate) complete: bool,
    pub(crate) unread: Unread,
    pub(crate) data: Data,
    /// When the oldest part of a log passes `max_age`, so that the file must be read again without it.
    pub(crate) partly_expires: Option<Timestamp>,
}

impl Observation {
    pub(crate) fn new(time: Timestamp, complete: bool, unread: Unread, data: Data) -> Self {
        Self { time, complete, unread, data, partly_expires: None }
    }
}

pub(crate) enum Data {
    Xcf(Displays),
    Rmf(Displays),
    Cqs(ims::Replies),
    Definitions(Definitions),
    Mq(mq::Replies),
    Smf(BTreeMap<String, mq::ManagerActivity>),
    Broker(Broker),
}

#[derive(Default)]
pub(crate) struct Definitions {
    /// Only the chosen one, if the config chooses.
    pub(crate) policies: Vec<Policy>,
    /// CQSSG's `STRUCTURE` statements, by primary structure.
    pub(crate) queues: BTreeMap<String, Statement>,
}

#[derive(Default)]
pub(crate) struct Broker {
    /// By the state's label: its name, or `code_N`.
    pub(crate) jobs: BTreeMap<(String, Phase), Jobs>,
    pub(crate) dispatcher: Option<Dispatcher>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Jobs {
    pub(crate) count: u64,
    pub(crate) oldest_submission: Option<Timestamp>,
}

#[derive(Clone)]
pub(crate) struct SourceState {
    pub(crate) source: Arc<Source>,
    pub(crate) polls: u64,
    pub(crate) failures: u64,
    pub(crate) duration: Duration,
    /// Why the last poll failed.
    pub(crate) error: Option<String>,
    /// The commands of the last poll, each with why it failed.
    pub(crate) commands: Vec<(String, Option<String>)>,
    /// The last good observation, which stays for the page and `data_timestamp` after its values have expired.
    pub(crate) last: Option<Arc<Observation>>,
    pub(crate) expires: Option<Timestamp>,
}

impl SourceState {
    pub(crate) fn new(source: Arc<Source>) -> Self {
        Self {
            source,
            polls: 0,
            failures: 0,
            duration: Duration::ZERO,
            error: None,
            commands: Vec::new(),
            last: None,
            expires: None,
        }
    }

    /// The observation, if it may still be shown as current.
    pub(crate) fn current(&self, now: Timestamp) -> Option<&Arc<Observation>> {
        self.last.as_ref().filter(|_| self.expires.is_none_or(|expires| now < expires))
    }
}
