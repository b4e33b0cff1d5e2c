//! What a poll learned, and where a source stands.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use sysplex_model::text::Unread;

use super::events::Gaps;
use super::{Data, Source};

/// The result of one good poll.
pub(crate) struct Observation {
    /// The time inside the data, else the poll's or the file's. Never the future.
    pub(crate) time: Timestamp,
    /// Whether the reply had its end mark.
    pub(crate) complete: bool,
    pub(crate) unread: Unread,
    pub(crate) data: Data,
    /// When the oldest part of a log passes `max_age`, so that the file must be read again without it.
    pub(super) partly_expires: Option<Timestamp>,
}

/// What `doctor` and the warnings need to know of each kind's data.
pub(crate) trait Summary {
    /// What was read, such as "3 queue structure(s)".
    fn contents(&self) -> String;

    /// The latest time in the data that depends on `timezone`. If that is in the future, the zone is wrong.
    fn latest_time(&self, source: &Source, now: Timestamp) -> Option<Timestamp>;

    /// The site's own names in the replies that `--save` keeps, for `--mask` to replace.
    fn names(&self) -> Vec<&str>;

    /// The structures that the key `structures` has let through, for a kind that has that key.
    fn structures(&self) -> Vec<&str> {
        Vec::new()
    }

    /// What the data shows to be wrong with the way that the source is set up.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// How one command of a poll went.
#[derive(Clone, PartialEq)]
pub(crate) struct CommandOutcome {
    pub(crate) command: String,
    pub(crate) error: Option<String>,
}

#[derive(Clone)]
pub(crate) struct SourceState {
    pub(crate) source: Arc<Source>,
    pub(crate) polls: u64,
    pub(crate) failures: u64,
    /// How long the last poll took.
    pub(crate) duration: Duration,
    /// Why the last poll failed.
    pub(crate) error: Option<String>,
    /// The commands of the last poll.
    pub(crate) commands: Vec<CommandOutcome>,
    /// The last good observation, which stays for the page and `data_timestamp` after its values have expired.
    pub(crate) last: Option<Arc<Observation>>,
    /// When the values of `last` stop being served.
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
        if self.has_expired(now) { None } else { self.last.as_ref() }
    }

    /// `None` unless it follows a log.
    pub(crate) fn gaps(&self) -> Option<&Gaps> {
        let Data::Events(log) = &self.last.as_ref()?.data else { return None };
        Some(&log.gaps)
    }

    pub(crate) fn has_expired(&self, now: Timestamp) -> bool {
        self.expires.is_some_and(|expires| expires <= now)
    }
}
