//! The rule `action-in-no-queue`.

use sysplex_model::broker::{ACTIONS, DispatchQueue, Dispatcher};
use sysplex_model::text::closest;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "action-in-no-queue",
    severity: Severity::Note,
    summary: "A list replaces a built-in queue's, and one of that queue's actions is assigned nowhere else.",
    effect: "what the dispatcher does with an action that has no queue is not documented",
    background: "",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "Queue.actions.1=execute")],
        fix: Change { from: "=execute", to: "=execute,reallocateAllocation" },
    },
    quiet: Quiet::Replace { from: "=execute", to: "=execute\nQueue.actions.4=reallocateAllocation" },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    if !dispatcher.lists_are_whole() {
        return;
    }
    let queues = dispatcher.queues();
    for &(name, built_in_queue) in ACTIONS {
        if !is_assigned(name, &queues)
            && let Some(list) = dispatcher.property(&format!("Queue.actions.{built_in_queue}"))
        {
            context
                .report(list.span, &list.key, format!("this list leaves {name} without a queue"))
                .detail(name)
                .help(format!("add {name} to one of the lists"));
        }
    }
}

/// A misspelling of the name counts too, since `unknown-action` reports that.
fn is_assigned(name: &str, queues: &[DispatchQueue<'_>]) -> bool {
    queues.iter().flat_map(|queue| &queue.actions).any(|action| closest(action.name, [name]).is_some())
}
