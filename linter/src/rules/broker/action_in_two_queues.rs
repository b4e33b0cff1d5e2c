//! The rule `action-in-two-queues`.

use foldhash::HashMap;
use sysplex_model::broker::Dispatcher;
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "1=execute,", to: "1=" },
    },
    // Its other queue is only the built-in one.
    quiet: Quiet::Replace { from: "4=execute", to: "4=cancel" },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let mut first_lists = HashMap::default();
    for action in dispatcher.queues().iter().flat_map(|queue| &queue.actions) {
        let Some(list) = action.written else { continue };
        if list.has_placeholder() {
            continue;
        }
        let first = *first_lists.entry(action.name).or_insert(list);
        if first.key != list.key {
            let message = format!("{} is in both {} and {}", excerpt(action.name), first.key, list.key);
            context
                .report(list.span, &list.key, message)
                .detail(action.name)
                .related(first.span, "also here")
                .help("remove it from one of the two");
        }
    }
}
