//! The plan for emptying a CF before it is upgraded, after IBM's workflow for that.

use sysplex_model::cfrm::{Fate, Move, Policy, Scenario, keys};
use sysplex_model::xcf::Role;

use crate::cli::step::{REALLOCATE, Step};
use crate::diagnostic::listed;
use crate::project::Observed;

pub(super) struct Drain<'a> {
    pub(super) cf: &'a str,
    pub(super) scenario: Scenario<'a>,
    /// The structures that REALLOCATE skips.
    pub(super) by_hand: Vec<&'a str>,
    pub(super) steps: Vec<Step>,
}

impl<'a> Drain<'a> {
    pub(super) fn new(cf: &'a str, scenario: Scenario<'a>, policy: &Policy, observed: &Observed) -> Self {
        let mut by_hand = Vec::new();
        let mut own_commands = Vec::new();
        for moved in &scenario.moves {
            let allows_reallocate =
                policy.structure(moved.structure).and_then(|one| one.get(keys::ALLOWREALLOCATE).value());
            if allows_reallocate == Some(false)
                && let Some(command) = command_to_move(moved, cf, observed)
            {
                by_hand.push(moved.structure);
                own_commands.push(command);
            }
        }

        let mut steps = Vec::new();
        let stuck =
            listed(scenario.moves.iter().filter(|moved| moved.has_nowhere_to_go()).map(|moved| moved.structure));
        if !stuck.is_empty() {
            steps.push(Step::without_commands(format!(
                "First activate a policy in which another CF can take {stuck}, or stop the work that uses them. A CF \
                 does not shut down while it holds a structure."
            )));
        }
        let close = format!("SETXCF START,MAINTMODE,CFNAME={cf}");
        steps.push(Step::new(
            format!(
                "Close {cf} to new structures, see what REALLOCATE would do, and run it. Message IXC543I marks its end:"
            ),
            [close.as_str()].into_iter().chain(REALLOCATE),
        ));
        if !own_commands.is_empty() {
            steps.push(Step::new("Move the structures that have ALLOWREALLOCATE(NO):", own_commands));
        }
        steps.push(Step::new(
            format!(
                "Check that {cf} is empty. Then take its paths offline, and shut it down. If it gets a new CF level or \
                 new hardware, have a policy ready with CFSizer's new sizes and its new identity."
            ),
            [format!("D XCF,CF,CFNAME={cf}")],
        ));
        let open = format!("SETXCF STOP,MAINTMODE,CFNAME={cf}");
        steps.push(Step::new(
            "When it is back, open it, and move the structures home:",
            [open.as_str()].into_iter().chain(REALLOCATE),
        ));
        Self { cf, scenario, by_hand, steps }
    }
}

fn command_to_move(moved: &Move<'_>, cf: &str, observed: &Observed) -> Option<String> {
    let name = moved.structure;
    match moved.fate {
        Fate::Rebuilt(_) => Some(format!("SETXCF START,REBUILD,STRNAME={name},LOC=OTHER")),
        Fate::Simplex(_) | Fate::Reduplexed(_) => {
            // Keeping the wrong copy would leave it in the CF, and only a display says which is which.
            let leaving = observed.structure(name).and_then(|live| live.instances.iter().find(|copy| copy.cf == cf));
            let kept = match leaving.map(|copy| copy.role) {
                Some(Role::Primary) => "NEW".to_owned(),
                Some(_) => "OLD".to_owned(),
                None => format!("<OLD or NEW: the copy that is not in {cf}>"),
            };
            Some(format!("SETXCF STOP,REBUILD,DUPLEX,STRNAME={name},KEEP={kept}"))
        }
        _ => None,
    }
}
