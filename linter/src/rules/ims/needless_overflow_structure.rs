//! The rule `needless-overflow-structure`.

use sysplex_model::ims::keys;
use sysplex_model::site::Queue;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: ", OVFLWSTR=IMSEMHQ01OFLW", to: "" },
    },
    quiet: Quiet::Replace { from: "dedb-only = true", to: "dedb-only = false" },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    if let Some(overflow) = queue.definition.get(keys::OVFLWSTR).value()
        && super::is_dedb_only(queue, context)
    {
        let message = format!("{} serves no Fast Path messages, and needs no {overflow}", queue.definition.label());
        context.report_on(queue.definition, keys::OVFLWSTR, message).help("remove OVFLWSTR at the next cold start");
    }
}
