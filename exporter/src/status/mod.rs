//! What is wrong right now, by the conditions of the alerts. The status page and its JSON both show this.
//!
//! A problem is listed as soon as its alert's condition holds, which is when Prometheus has that alert pending. What is
//! normal for a product comes from `health`, as it does for the alerts. The limits in `checks` and in `trends` are
//! those of examples/prometheus/alerts.yml, and `app/tests/alert_cases` plays those rules' cases to this module.

mod alert;
mod checks;
mod history;
mod onsets;
mod problem;
mod standing;
mod unconfirmed;
pub(crate) mod words;

use std::collections::BTreeMap;

pub(crate) use alert::{Alert, Severity};
pub(crate) use checks::{execute_threads, fullest_data_set};
pub(crate) use history::{History, SharedHistory};
use jiff::Timestamp;
pub(crate) use onsets::Ended;
pub(crate) use problem::{Identity, Kind, Object, Problem};
pub(crate) use standing::Standing;

use crate::config::Transport;
use crate::sources::SourceState;
use crate::trends::Trends;
use crate::view::View;

/// Where the exporter stands at one time.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) states: &'a [SourceState],
    pub(crate) reload_error: Option<&'a str>,
    pub(crate) now: Timestamp,
}

impl Moment<'_> {
    pub(crate) fn is_demo(&self) -> bool {
        self.states.iter().any(|state| state.source.transport == Transport::Demo)
    }

    fn has_tried_every_source(&self) -> bool {
        self.states.iter().all(|state| state.polls > 0)
    }
}

pub(crate) struct Views<'a> {
    /// What the metrics show, and so what is judged.
    current: View<'a>,
    /// `None` if nothing has expired.
    with_expired: Option<View<'a>>,
}

impl<'a> Views<'a> {
    pub(crate) fn of(moment: Moment<'a>) -> Self {
        let Moment { states, now, .. } = moment;
        let has_expired = states.iter().any(|state| state.last.is_some() && state.has_expired(now));
        let with_expired = if has_expired { Some(View::with_expired(states, now)) } else { None };
        Self { current: View::of(states, now), with_expired }
    }
}

pub(crate) struct Status<'a> {
    pub(crate) moment: Moment<'a>,
    /// The last that is known of everything.
    pub(crate) view: &'a View<'a>,
    pub(crate) trends: &'a Trends,
    /// Every structure, in the order of sysplex and name.
    pub(crate) structures: Vec<Standing<'a>>,
    /// The worst of each object is first.
    problems: BTreeMap<Object, Vec<Problem>>,
    /// The latest first.
    pub(crate) ended: Vec<&'a Ended>,
}

impl<'a> Status<'a> {
    pub(crate) fn of(moment: Moment<'a>, views: &'a Views<'a>, history: &'a History) -> Self {
        let mut all = history.problems(views, moment);
        all.sort_by_key(|problem| (problem.severity, problem.id.alert));
        let mut problems: BTreeMap<Object, Vec<Problem>> = BTreeMap::new();
        for problem in all {
            problems.entry(problem.id.object.clone()).or_default().push(problem);
        }
        let view = views.with_expired.as_ref().unwrap_or(&views.current);
        let mut structures = Vec::new();
        for sysplex in &view.sysplexes {
            structures.extend(Standing::all(sysplex, &history.trends, moment.now));
        }
        let mut ended = history.onsets.ended(moment.now);
        // One may have come back since the history was last added to, or have ended only by becoming worse.
        ended.retain(|Ended { id, .. }| {
            let open = problems.get(&id.object).map_or(&[][..], Vec::as_slice);
            let mut marked = open.iter().filter(|problem| problem.severity != Severity::Info);
            !marked.any(|problem| problem.id == *id || id.alert.is_covered_by(problem.id.alert))
        });
        Self { moment, view, trends: &history.trends, structures, problems, ended }
    }

    pub(crate) fn problems_of(&self, object: &Object) -> &[Problem] {
        self.problems.get(object).map_or(&[], Vec::as_slice)
    }

    /// The problems of each object that has any. The object with the worst is first, and of equals the fullest.
    pub(crate) fn by_object(&self) -> Vec<&[Problem]> {
        let mut objects: Vec<&[Problem]> = self.problems.values().map(Vec::as_slice).collect();
        objects.sort_by_key(|problems| {
            let worst = problems.first()?;
            let room_left = worst.pool.map(|pool| ((1.0 - pool.share) * 1e6) as i64);
            Some((worst.severity, worst.id.alert, room_left))
        });
        objects
    }
}
