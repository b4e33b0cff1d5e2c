use sysplex_model::broker::Dispatcher;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-threads-over-limit",
    severity: Severity::Warning,
    summary: "The queue sizes add up to more than `[broker] max-threads`.",
    effect: "the queues can ask for more threads than the server has",
    background: "The vendor says that the sizes must satisfy a formula, which we could not find. So the limit is \
        yours to give, and the rule is silent without it. A queue whose size is neither written nor \
        documented is left out of the sum.",
    example: Example {
        files: &[
            member!("JobDispatcherConfig.properties": "Queue.actions.4=execute", "Queue.size.4=200"),
            member!("sysplex-lint.toml": "[broker]", "max-threads = 150"),
        ],
        change: ("=200", "=100"),
    },
    check: Check::Dispatcher(check),
};

fn check(dispatcher: &Dispatcher, context: &mut Context<'_>) {
    let Some(limit) = context.facts.max_threads() else { return };
    let queues = dispatcher.queues();
    let serving = || {
        queues.iter().filter(|queue| {
            !queue.actions.is_empty() || dispatcher.property(&format!("Queue.size.{}", queue.number)).is_some()
        })
    };
    let sizes = || serving().filter_map(|queue| queue.threads.value());
    let total = sizes().fold(0, u64::saturating_add);
    if total > limit {
        let largest = serving()
            .filter_map(|queue| queue.threads.written())
            .max()
            .map_or_else(|| dispatcher.span(), |(_, span)| span);
        let sum = sizes().take(20).map(|size| size.to_string()).collect::<Vec<_>>().join(" + ");
        context
            .report(
                largest,
                "Queue.size",
                format!("the queues have {total} threads ({sum}), and max-threads is {limit}"),
            )
            .help("lower the sizes, or raise the server's limit and max-threads with it");
    }
}
