use foldhash::HashMap;
use sysplex_model::broker::Dispatcher;
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "action-in-two-queues",
    severity: Severity::Warning,
    summary: "The file assigns an action to two queues.",
    effect: "which thread cap then applies is not documented",
    background: "Only what the file writes out counts: an action that it assigns leaves its built-in queue.",
    example: Example {
        files: &[member!("JobDispatcherConfig.properties":
            "Queue.actions.1=execute,reallocateAllocation",
            "Queue.actions.4=execute"
        )],
        change: ("1=execute,", "1="),
    },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let mut first_lists = HashMap::default();
    for action in dispatcher.queues().iter().flat_map(|queue| &queue.actions) {
        let Some(list) = action.written.filter(|list| !list.has_placeholder()) else { continue };
        let first = *first_lists.entry(action.name).or_insert(list);
        if first.key != list.key {
            context
                .report(
                    list.span,
                    &list.key,
                    format!("{} is in both {} and {}", excerpt(action.name), first.key, list.key),
                )
                .detail(action.name)
                .related(first.span, "also here")
                .help("remove it from one of the two");
        }
    }
}
