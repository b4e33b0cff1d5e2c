//! The rule `queue-without-autoalter`.

use sysplex_model::cfrm;
use sysplex_model::site::Queue;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-without-autoalter",
    severity: Severity::Note,
    summary: "A primary queue structure does not have ALLOWAUTOALT(YES).",
    effect: "CQS watches only elements and never changes the ratio, so nothing will fix a shortage of entries",
    background: "",
    example: Example {
        files: &[emhq!("    MINSIZE(32M) FULLTHRESHOLD(60)"), cqssg!("OBJAVGSZ=960")],
        fix: Change { from: "FULLTHRESHOLD(60)", to: "FULLTHRESHOLD(60) ALLOWAUTOALT(YES)" },
    },
    quiet: Quiet::AddFiles(&[member!("sysplex-lint.toml": "[ims.queue.IMSEMHQ01]", "dedb-only = true")]),
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    if super::is_dedb_only(queue, context) {
        return;
    }
    for (_, structure) in queue.primaries() {
        if structure.auto_alter().value() == Some(false) {
            let message = format!("z/OS may not alter the queue structure {}", structure.label());
            context
                .report_on(structure, cfrm::keys::ALLOWAUTOALT, message)
                .related(queue.definition.span(), "a CQS primary structure")
                .help("set ALLOWAUTOALT(YES), with a MINSIZE and a FULLTHRESHOLD at least 5 below OVFLWMAX");
        }
    }
}
