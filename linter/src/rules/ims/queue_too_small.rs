use sysplex_model::ims::storage_floor;
use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-too-small",
    severity: Severity::Warning,
    summary: "A queue structure's SIZE cannot hold the profile's backlog.",
    effect: "the structure fills before the backlog that it was meant to ride out is over",
    background: "The floor is 512 bytes for each element and 64 for each entry. The real need is higher by an \
        overhead that only CFSizer knows.",
    example: Example {
        files: &[
            emhq!("    MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD(60)"),
            cqssg!("OBJAVGSZ=960"),
            member!("sysplex-lint.toml":
                "[ims.queue.IMSEMHQ01]",
                "message-sizes = [600, 1200]",
                "peak-rate = 1000",
                "backlog = \"60s\""
            ),
        ],
        change: ("SIZE(64M) INITSIZE(32M)", "SIZE(192M) INITSIZE(96M)"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let name = queue.definition.label();
    let Some(messages) =
        context.facts.profile(name).filter(|profile| !profile.dedb_only).and_then(|profile| profile.backlog_messages())
    else {
        return;
    };
    let elements = context.traffic(name).map_or(messages, |(traffic, _)| traffic.elements_for(messages));
    let floor = storage_floor(messages, elements);
    for (_, structure) in queue.primaries() {
        if let Some(size) = structure.max_size().value().filter(|size| *size < floor) {
            context
                .report_on(
                    structure,
                    "SIZE",
                    format!(
                        "SIZE {size} of {name} cannot hold a backlog of {messages} messages, which takes at least {}",
                        floor.rounded()
                    ),
                )
                .related(queue.definition.span(), "a CQS primary structure")
                .help(format!("give CFSizer {messages} messages and {elements} data elements, and use its answer"));
        }
    }
}
