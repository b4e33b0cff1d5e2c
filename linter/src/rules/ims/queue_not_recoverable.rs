use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-not-recoverable",
    severity: Severity::Note,
    summary: "A queue structure has RECOVERABLE=NO.",
    effect: "nothing is logged, so a structure failure loses every queued message and each connected CQS abends \
        U0373",
    background: "",
    example: Example { files: &[cqssg!("OBJAVGSZ=960, RECOVERABLE=NO")], change: (", RECOVERABLE=NO", "") },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    if queue.definition.flag("RECOVERABLE").value() == Some(false) {
        context
            .report_on(
                queue.definition,
                "RECOVERABLE",
                format!("the messages in {} cannot be recovered", queue.definition.label()),
            )
            .help("remove RECOVERABLE=NO, unless the messages are expendable");
    }
}
