//! Keeps a page's problem on the list while the side command that would show its end fails, as its alert does.

use jiff::SignedDuration;

use super::{Alert, Moment, Problem};
use crate::view::{Sysplex, View};

const HELD_FOR: SignedDuration = SignedDuration::from_hours(6);

pub(super) fn command_that_shows(alert: Alert) -> Option<&'static str> {
    match alert {
        Alert::CFFailed => Some("D XCF,CF,CFNAME=ALL"),
        Alert::IMSQueueInOverflow | Alert::IMSQueueUnavailable => Some("/DIS STRUCTURE ALL"),
        Alert::MQSMDSFailed => Some("DISPLAY CFSTATUS(*) TYPE(SMDS)"),
        _ => None,
    }
}

/// Those of the `earlier` problems whose command fails, and of which no other source has word.
pub(super) fn while_a_command_fails<'a>(
    earlier: impl Iterator<Item = &'a Problem>,
    view: &View<'_>,
    moment: Moment<'_>,
) -> Vec<Problem> {
    let mut held = Vec::new();
    for problem in earlier {
        if moment.now.duration_since(problem.seen.time) > HELD_FOR || !does_command_fail(problem, moment) {
            continue;
        }
        let sysplex = view.sysplexes.iter().find(|sysplex| sysplex.name == problem.id.object.sysplex);
        if !sysplex.is_some_and(|sysplex| is_reported(problem, sysplex)) {
            held.push(problem.clone());
        }
    }
    held
}

fn does_command_fail(problem: &Problem, moment: Moment<'_>) -> bool {
    let command = command_that_shows(problem.id.alert);
    let states = moment.states.iter().filter(|state| state.source.sysplex() == problem.id.object.sysplex);
    let mut outcomes = states.flat_map(|state| &state.commands);
    outcomes.any(|outcome| Some(outcome.command.as_str()) == command && outcome.error.is_some())
}

/// Whether some source says how it stands, for better or worse.
fn is_reported(problem: &Problem, sysplex: &Sysplex<'_>) -> bool {
    let name = problem.id.object.name.as_str();
    match problem.id.alert {
        Alert::CFFailed => sysplex
            .facilities
            .get(name)
            .is_some_and(|facility| facility.live.failed.is_some() || facility.live.maintenance == Some(true)),
        Alert::MQSMDSFailed => sysplex.mq.structures.values().any(|structure| {
            structure.name == name
                && structure.by_member(|status| &status.smds_failed).contains_key(problem.id.part.as_str())
        }),
        _ => sysplex.queues.get(name).is_some_and(|queue| queue.status.is_some()),
    }
}
