use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "needless-overflow-structure",
    severity: Severity::Note,
    summary: "An EMHQ that the profile calls `dedb-only` has an overflow structure.",
    effect: "the structure is never used, so it never overflows",
    background: "",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=960, OVFLWSTR=IMSEMHQ01OFLW"),
            member!("sysplex-lint.toml": "[ims.queue.IMSEMHQ01]", "dedb-only = true"),
        ],
        change: (", OVFLWSTR=IMSEMHQ01OFLW", ""),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    if let Some(overflow) = queue.definition.word("OVFLWSTR").value()
        && super::is_dedb_only(queue, context)
    {
        context
            .report_on(
                queue.definition,
                "OVFLWSTR",
                format!("{} serves no Fast Path messages, and needs no {overflow}", queue.definition.label()),
            )
            .help("remove OVFLWSTR at the next cold start");
    }
}
