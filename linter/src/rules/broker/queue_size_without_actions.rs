//! The rule `queue-size-without-actions`.

use sysplex_model::broker::{ACTIONS, Dispatcher};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-size-without-actions",
    severity: Severity::Warning,
    summary: "`Queue.size.N` is set for a queue that has no actions.",
    effect: "the setting caps nothing, and the action that it was meant for keeps its old cap",
    background: "Queues 0 to 2 have built-in actions, and need no list.",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "Queue.actions.4=execute", "Queue.size.5=30")],
        fix: Change { from: "size.5", to: "size.4" },
    },
    // The last of the built-in queues.
    quiet: Quiet::Replace { from: "size.5", to: "size.2" },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    if !dispatcher.lists_are_whole() {
        return;
    }
    for queue in dispatcher.queues() {
        let number = queue.number;
        let is_built_in = ACTIONS.iter().any(|&(_, built_in_queue)| built_in_queue == number);
        if queue.actions.is_empty()
            && !is_built_in
            && let Some(size) = dispatcher.property(&format!("Queue.size.{number}"))
        {
            context
                .report(size.span, &size.key, format!("queue {number} has a size but no actions"))
                .help(format!("add Queue.actions.{number}, or correct the number"));
        }
    }
}
