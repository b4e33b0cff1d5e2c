//! The rule `unknown-action`.

use sysplex_model::broker::{ACTIONS, Dispatcher};
use sysplex_model::text::{closest, excerpt};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "unknown-action",
    severity: Severity::Warning,
    summary: "A queue lists an action that is not one of the nine documented ones.",
    effect: "the action that was meant stays where it was, or is left with no queue",
    background: "Names are case sensitive.",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "Queue.actions.4=Execute", "Queue.size.4=30")],
        fix: Change { from: "Execute", to: "execute" },
    },
    quiet: Quiet::Replace { from: "=Execute", to: "= execute ," },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let known: Vec<&str> = ACTIONS.iter().map(|&(name, _)| name).collect();
    for action in dispatcher.queues().iter().flat_map(|queue| &queue.actions) {
        let Some(list) = action.written else { continue };
        if list.has_placeholder() || known.contains(&action.name) {
            continue;
        }
        let help = match closest(action.name, known.iter().copied()) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("the actions are {}", known.join(", ")),
        };
        context
            .report(list.span, &list.key, format!("`{}` is not a dispatcher action", excerpt(action.name)))
            .detail(action.name)
            .help(help);
    }
}
