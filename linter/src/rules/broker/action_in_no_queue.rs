use sysplex_model::broker::{ACTIONS, Dispatcher};
use sysplex_model::text::closest;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "action-in-no-queue",
    severity: Severity::Note,
    summary: "A list replaces a built-in queue's, and one of that queue's actions is assigned nowhere else.",
    effect: "what the dispatcher does with an action that has no queue is not documented",
    background: "",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties": "Queue.actions.1=execute")],
        change: ("=execute", "=execute,reallocateAllocation"),
    },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let queues = dispatcher.queues();
    // A misspelt action is reported as that.
    let is_assigned =
        |name| queues.iter().flat_map(|queue| &queue.actions).any(|action| closest(action.name, [name]).is_some());
    for &(name, number) in ACTIONS.iter().filter(|(name, _)| dispatcher.lists_are_whole() && !is_assigned(*name)) {
        if let Some(list) = dispatcher.property(&format!("Queue.actions.{number}")) {
            context
                .report(list.span, &list.key, format!("this list leaves {name} without a queue"))
                .detail(name)
                .help(format!("add {name} to one of the lists"));
        }
    }
}
