use sysplex_model::broker::{ACTIONS, Dispatcher};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-size-without-actions",
    severity: Severity::Warning,
    summary: "`Queue.size.N` is set for a queue that has no actions.",
    effect: "the setting caps nothing, and the action that it was meant for keeps its old cap",
    background: "Queues 0 to 2 have built-in actions, and need no list.",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "Queue.actions.4=execute", "Queue.size.5=30")],
        change: ("size.5", "size.4"),
    },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let is_built_in = |number| ACTIONS.iter().any(|(_, queue)| *queue == number);
    for queue in dispatcher
        .queues()
        .iter()
        .filter(|queue| queue.actions.is_empty() && !is_built_in(queue.number) && dispatcher.lists_are_whole())
    {
        if let Some(size) = dispatcher.property(&format!("Queue.size.{}", queue.number)) {
            context
                .report(size.span, &size.key, format!("queue {} has a size but no actions", queue.number))
                .help(format!("add Queue.actions.{}, or correct the number", queue.number));
        }
    }
}
