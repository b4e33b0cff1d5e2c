//! One thing that is wrong, and what it is wrong with.

use jiff::Timestamp;
use serde::Serialize;

use super::{Alert, Severity};
use crate::config::SourceKind;
use crate::health::Reading;
use crate::sources::Source;
use crate::view::{NameInGroup, Seen};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    #[serde(rename = "cf")]
    Facility,
    Structure,
    Queue,
    QueueManager,
    Group,
    Broker,
    Sysplex,
    Source,
    Exporter,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Object {
    pub(crate) kind: Kind,
    /// Empty for what belongs to none.
    pub(crate) sysplex: String,
    /// The queue sharing group of a queue or a queue manager, if that is known.
    pub(crate) group: String,
    pub(crate) name: String,
}

impl Object {
    pub(crate) fn new(kind: Kind, sysplex: &str, name: &str) -> Self {
        Self::in_group(kind, sysplex, NameInGroup { group: "", name })
    }

    pub(crate) fn of_source(source: &Source) -> Self {
        let sysplex = if source.kind() == SourceKind::Broker { "" } else { source.sysplex() };
        Self::new(Kind::Source, sysplex, source.name())
    }

    pub(crate) fn in_group(kind: Kind, sysplex: &str, key: NameInGroup<'_>) -> Self {
        Self { kind, sysplex: sysplex.to_owned(), group: key.group.to_owned(), name: key.name.to_owned() }
    }
}

/// What makes a problem the same one from one poll to the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Identity {
    pub(crate) object: Object,
    pub(crate) alert: Alert,
    /// The CF, queue manager or command, where an object can have this problem more than once.
    pub(crate) part: String,
}

#[derive(Clone)]
pub(crate) struct Problem {
    pub(crate) id: Identity,
    /// The product that the object belongs to. Empty for one that all products share.
    pub(crate) exploiter: String,
    pub(crate) severity: Severity,
    /// One or two sentences, with the figures.
    pub(crate) text: String,
    /// The pool that is short, if that is what it is about.
    pub(crate) pool: Option<Reading>,
    /// When it was first seen.
    pub(crate) since: Timestamp,
    /// When it was last seen.
    pub(crate) seen: Seen,
}

/// Collects the problems of one object.
pub(super) struct Report<'a> {
    problems: &'a mut Vec<Problem>,
    object: Object,
    exploiter: &'a str,
}

impl<'a> Report<'a> {
    pub(super) fn on(object: Object, exploiter: &'a str, problems: &'a mut Vec<Problem>) -> Self {
        Self { problems, object, exploiter }
    }

    pub(super) fn add(&mut self, alert: Alert, seen: Seen, text: impl Into<String>) -> &mut Problem {
        self.add_for_part(alert, "", seen, text)
    }

    pub(super) fn add_for_part(
        &mut self,
        alert: Alert,
        part: &str,
        seen: Seen,
        text: impl Into<String>,
    ) -> &mut Problem {
        self.problems.push_mut(Problem {
            id: Identity { object: self.object.clone(), alert, part: part.to_owned() },
            exploiter: self.exploiter.to_owned(),
            severity: alert.severity(),
            text: text.into(),
            pool: None,
            since: seen.time,
            seen,
        })
    }

    pub(super) fn add_for_pool(&mut self, alert: Alert, pool: Reading, text: String) -> &mut Problem {
        let problem = self.add(alert, pool.seen, text);
        problem.pool = Some(pool);
        problem
    }
}
