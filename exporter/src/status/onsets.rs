//! Remembers when each problem began, and which have lately ended.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

use super::problem::Identity;
use super::{Problem, Severity, unconfirmed};

/// The longest that an alert keeps firing after its condition has ended. Whoever it called finds it on the page.
const ENDED_KEPT_FOR: SignedDuration = SignedDuration::from_mins(15);

#[derive(Default)]
pub(super) struct Onsets {
    open: BTreeMap<Identity, Open>,
    ended: BTreeMap<Identity, Ended>,
}

struct Open {
    since: Timestamp,
    severity: Severity,
    exploiter: String,
    /// The whole of it, if it is one that outlasts the failure of the command that shows it.
    held: Option<Box<Problem>>,
}

pub(crate) struct Ended {
    pub(crate) id: Identity,
    pub(crate) exploiter: String,
    pub(crate) severity: Severity,
    pub(crate) since: Timestamp,
    /// When it was first found to be gone.
    pub(crate) until: Timestamp,
}

impl Onsets {
    pub(super) fn record(&mut self, problems: &[Problem], now: Timestamp) {
        let current: BTreeMap<&Identity, Severity> = problems.iter().map(|it| (&it.id, it.severity)).collect();
        // One that has become a mere note has ended too.
        let is_marked = |id: &Identity| current.get(id).is_some_and(|severity| *severity != Severity::Info);
        self.ended.retain(|id, ended| ended.is_recent(now) && !is_marked(id));
        self.open.retain(|id, open| {
            if open.severity != Severity::Info && !is_marked(id) {
                let Open { since, severity, .. } = *open;
                let ended = Ended { id: id.clone(), exploiter: open.exploiter.clone(), severity, since, until: now };
                self.ended.insert(id.clone(), ended);
            }
            current.contains_key(id)
        });
        for problem in problems {
            let is_held = unconfirmed::command_that_shows(problem.id.alert).is_some();
            let open = Open {
                since: problem.since,
                severity: problem.severity,
                exploiter: problem.exploiter.clone(),
                held: if is_held { Some(Box::new(problem.clone())) } else { None },
            };
            self.open.insert(problem.id.clone(), open);
        }
    }

    pub(super) fn since(&self, id: &Identity) -> Option<Timestamp> {
        Some(self.open.get(id)?.since)
    }

    pub(super) fn held(&self) -> impl Iterator<Item = &Problem> {
        self.open.values().filter_map(|open| open.held.as_deref())
    }

    /// The latest first.
    pub(super) fn ended(&self, now: Timestamp) -> Vec<&Ended> {
        let mut ended: Vec<_> = self.ended.values().filter(|ended| ended.is_recent(now)).collect();
        ended.sort_by_key(|ended| (std::cmp::Reverse(ended.until), ended.id.alert));
        ended
    }
}

impl Ended {
    fn is_recent(&self, now: Timestamp) -> bool {
        now.duration_since(self.until) <= ENDED_KEPT_FOR
    }
}
