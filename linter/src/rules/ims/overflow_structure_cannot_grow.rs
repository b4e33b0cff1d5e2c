use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "overflow-structure-cannot-grow",
    severity: Severity::Note,
    summary: "An overflow structure's INITSIZE is below its SIZE, without auto-alter.",
    effect: "CQS grows only the primary structure, so this one stays at INITSIZE until an operator alters it",
    background: "",
    example: Example {
        files: &[
            fragment!(" STRUCTURE NAME(IMSEMHQ01OFLW) SIZE(64M) INITSIZE(32M)", "    PREFLIST(CF02,CF01)"),
            cqssg!("OBJAVGSZ=960, OVFLWSTR=IMSEMHQ01OFLW"),
        ],
        change: (" INITSIZE(32M)", ""),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    for (_, structure) in queue.overflows().filter(|(_, structure)| structure.auto_alter().value() == Some(false)) {
        if let (Some(initial), Some(max)) = (structure.initial_size().value(), structure.max_size().value())
            && initial < max
        {
            context
                .report_on(
                    structure,
                    "INITSIZE",
                    format!("nothing will grow the overflow structure {} from {initial} to {max}", structure.label()),
                )
                .related(queue.definition.span_of("OVFLWSTR"), "a CQS overflow structure")
                .help("remove INITSIZE, or set ALLOWAUTOALT(YES)");
        }
    }
}
