//! The rule `queue-not-recoverable`.

use sysplex_model::ims::keys;
use sysplex_model::site::Queue;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-not-recoverable",
    severity: Severity::Note,
    summary: "A queue structure has RECOVERABLE=NO.",
    effect: "nothing is logged, so a structure failure loses every queued message and each connected CQS abends \
        U0373",
    background: "",
    example: Example {
        files: &[cqssg!("OBJAVGSZ=960, RECOVERABLE=NO")],
        fix: Change { from: ", RECOVERABLE=NO", to: "" },
    },
    quiet: Quiet::Replace { from: "RECOVERABLE=NO", to: "RECOVERABLE=YES" },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    if queue.definition.get(keys::RECOVERABLE).value() == Some(false) {
        let message = format!("the messages in {} cannot be recovered", queue.definition.label());
        context
            .report_on(queue.definition, keys::RECOVERABLE, message)
            .help("remove RECOVERABLE=NO, unless the messages are expendable");
    }
}
