//! The rule `persistent-queue-not-recoverable`.

use sysplex_model::mq::{Group, keys};

use crate::diagnostic::Severity;
use crate::rules::context::if_default;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "persistent-queue-not-recoverable",
    severity: Severity::Error,
    summary: "A shared queue has DEFPSIST(YES), and its structure has RECOVER(NO).",
    effect: "every persistent put fails with reason 2048",
    background: "RECOVER(NO) is the default.",
    example: Example {
        files: &[member!("CSQ4INYG":
            "DEFINE CFSTRUCT(APP1) CFLEVEL(4)",
            "DEFINE QLOCAL(PAY.IN) QSGDISP(SHARED) CFSTRUCT(APP1) DEFPSIST(YES)"
        )],
        fix: Change { from: "CFLEVEL(4)", to: "CFLEVEL(4) RECOVER(YES)" },
    },
    quiet: Quiet::Replace { from: "DEFPSIST(YES)", to: "DEFPSIST(NO)" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for queue in group.shared_queues() {
        if super::is_persistent(queue)
            && let Some(structure) = super::structure_where(group, queue, super::is_unrecoverable)
        {
            let message =
                format!("{} is persistent, but its structure {} is not recoverable", queue.label(), structure.label());
            let label = format!("RECOVER(NO){}", if_default(&structure.get(keys::RECOVER)));
            context
                .report_on(queue, keys::DEFPSIST, message)
                .related(structure.span_of(keys::RECOVER.name()), label)
                .help("set RECOVER(YES) on the structure and back it up regularly, or move the queue");
        }
    }
}
