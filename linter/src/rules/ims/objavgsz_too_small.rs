use sysplex_model::ims::{QueueSizing, Ratio, objavgsz_for};
use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::printable::counted;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "objavgsz-too-small",
    severity: Severity::Note,
    summary: "OBJAVGSZ gives each entry fewer elements than the profile's messages use, rounded down.",
    effect: "the elements run out while entries lie unused, so overflow starts earlier than it need",
    background: "This is the milder way to be wrong, since CQS sees it coming.",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=448"),
            member!("sysplex-lint.toml": "[ims.queue.IMSEMHQ01]", "message-sizes = [600, 1200]"),
        ],
        change: ("448", "960"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let name = queue.definition.label();
    let (Some(size), Some((traffic, source))) = (queue.definition.number("OBJAVGSZ").value(), context.traffic(name))
    else {
        return;
    };
    let (ratio, right) =
        (Ratio::of_objavgsz(size), traffic.elements_per_entry().min(QueueSizing::MAX_ELEMENTS_PER_ENTRY));
    if ratio.most < right {
        let message = format!(
            "OBJAVGSZ {size} gives {name} 1 entry to {}, but a message takes {:.2} {source}",
            counted(ratio.least as usize, "element"),
            traffic.elements_per_message()
        );
        context
            .report_on(queue.definition, "OBJAVGSZ", message)
            .help(format!("set OBJAVGSZ={} for 1:{right}", objavgsz_for(right)));
    }
}
