//! The rule `overflow-structure-cannot-grow`.

use sysplex_model::cfrm;
use sysplex_model::ims::keys;
use sysplex_model::site::Queue;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: " INITSIZE(32M)", to: "" },
    },
    quiet: Quiet::Replace { from: "INITSIZE(32M)", to: "INITSIZE(64M)" },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    for (_, structure) in queue.overflows() {
        if structure.auto_alter().value() == Some(false)
            && let Some(initial) = structure.initial_size().value()
            && let Some(max) = structure.max_size().value()
            && initial < max
        {
            let message =
                format!("nothing will grow the overflow structure {} from {initial} to {max}", structure.label());
            context
                .report_on(structure, cfrm::keys::INITSIZE, message)
                .related(queue.definition.span_of(keys::OVFLWSTR.name()), "a CQS overflow structure")
                .help("remove INITSIZE, or set ALLOWAUTOALT(YES)");
        }
    }
}
