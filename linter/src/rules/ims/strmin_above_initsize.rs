use sysplex_model::Size;
use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "strmin-above-initsize",
    severity: Severity::Warning,
    summary: "STRMIN is above the size that the structure is first allocated with.",
    effect: "CQS ends when an empty structure is allocated smaller than STRMIN",
    background: "STRMIN counts 4 KB blocks, while a policy counts in K.",
    example: Example {
        files: &[emhq!("    MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD(60)"), cqssg!("OBJAVGSZ=960, STRMIN=32768")],
        change: ("32768", "8192"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    const BLOCK_BYTES: u64 = 4096;
    let Some(blocks) = queue.definition.number("STRMIN").value() else { return };
    let least = Size::from_bytes(blocks * BLOCK_BYTES);
    for (_, structure) in queue.primaries() {
        if let Some(initial) = structure.initial_size().value().filter(|initial| least > *initial) {
            let keyword = if structure.initial_size().is_default() { "SIZE" } else { "INITSIZE" };
            context
                .report_on(
                    queue.definition,
                    "STRMIN",
                    format!("STRMIN {blocks} of {} is {least}, above its {keyword} {initial}", structure.label()),
                )
                .related(structure.span_of(keyword), format!("allocated with {initial}"))
                .help(format!(
                    "STRMIN is in 4 KB blocks: lower it to {} or less, or raise {keyword}",
                    initial.bytes() / BLOCK_BYTES
                ));
        }
    }
}
