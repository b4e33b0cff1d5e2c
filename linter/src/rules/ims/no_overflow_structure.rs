use sysplex_model::Size;
use sysplex_model::ims::{Ratio, storage_floor};
use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "no-overflow-structure",
    severity: Severity::Warning,
    summary: "A queue structure has no OVFLWSTR.",
    effect: "at OVFLWMAX, CQS rejects new messages for the longest queues instead of moving them",
    background: "This is a note, unless the profile's `terminals` shows that SIZE cannot hold one message from \
        each. It is silent when SIZE can, and for `dedb-only`. Adding an overflow structure later takes a \
        cold start of the structure and every CQS.",
    example: Example {
        files: &[cqssg!("OBJAVGSZ=960")],
        change: ("OBJAVGSZ=960", "OBJAVGSZ=960, OVFLWSTR=IMSEMHQ01OFLW"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let name = queue.definition.label();
    if !queue.definition.word("OVFLWSTR").is_absent() || super::is_dedb_only(queue, context) {
        return;
    }
    let needed = absolute_maximum(queue, context);
    let smallest = queue.primaries().filter_map(|(_, structure)| structure.max_size().written()).min();
    let help = "add OVFLWSTR and define it in the policy, or size the primary for one message from every terminal";
    match needed.zip(smallest) {
        Some((needed, (size, _))) if size >= needed => {}
        Some((needed, (size, span))) => {
            context
                .report_on(
                    queue.definition,
                    "STRNAME",
                    format!(
                        "{name} has no overflow structure, and its terminals can queue at least {}",
                        needed.rounded()
                    ),
                )
                .related(span, format!("it can grow to {size}"))
                .help(help);
        }
        None => {
            context
                .report_on(queue.definition, "STRNAME", format!("{name} has no overflow structure"))
                .help(help)
                .at_most(Severity::Note, true);
        }
    }
}

/// The storage for one message from each terminal. Without a profile of sizes, OBJAVGSZ stands in for it.
fn absolute_maximum(queue: Queue<'_>, context: &Context<'_>) -> Option<Size> {
    let name = queue.definition.label();
    let terminals = context.facts.profile(name)?.terminals?.get();
    let elements = match context.traffic(name) {
        Some((traffic, _)) => traffic.elements_for(terminals),
        None => terminals.saturating_mul(Ratio::of_objavgsz(queue.definition.number("OBJAVGSZ").value()?).least),
    };
    Some(storage_floor(terminals, elements))
}
