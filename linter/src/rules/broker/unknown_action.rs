use sysplex_model::broker::{ACTIONS, Dispatcher};
use sysplex_model::text::{closest, excerpt};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "unknown-action",
    severity: Severity::Warning,
    summary: "A queue lists an action that is not one of the nine documented ones.",
    effect: "the action that was meant stays where it was, or is left with no queue",
    background: "Names are case sensitive.",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "Queue.actions.4=Execute", "Queue.size.4=30")],
        change: ("Execute", "execute"),
    },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let known = || ACTIONS.iter().map(|(name, _)| *name);
    for action in dispatcher.queues().iter().flat_map(|queue| &queue.actions) {
        if let Some(list) =
            action.written.filter(|list| !list.has_placeholder() && !known().any(|name| name == action.name))
        {
            let help = closest(action.name, known()).map_or_else(
                || format!("the actions are {}", known().collect::<Vec<_>>().join(", ")),
                |meant| format!("did you mean {meant}?"),
            );
            context
                .report(list.span, &list.key, format!("`{}` is not a dispatcher action", excerpt(action.name)))
                .detail(action.name)
                .help(help);
        }
    }
}
