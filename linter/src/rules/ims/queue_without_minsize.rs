//! The rule `queue-without-minsize`.

use sysplex_model::cfrm;
use sysplex_model::site::Queue;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "queue-without-minsize",
    severity: Severity::Warning,
    summary: "A primary queue structure has ALLOWAUTOALT(YES) and no MINSIZE.",
    effect: "z/OS can shrink a quiet structure until it goes into overflow, or loses the event monitor controls \
        by which IMS learns of work",
    background: "IBM's manual on structure alter for CQS advises coding MINSIZE, and CFSizer gives the least that \
        keeps the controls.",
    example: Example {
        files: &[emhq!("    ALLOWAUTOALT(YES) FULLTHRESHOLD(60)"), cqssg!("OBJAVGSZ=960")],
        fix: Change { from: "ALLOWAUTOALT", to: "MINSIZE(32M) ALLOWAUTOALT" },
    },
    quiet: Quiet::Replace { from: "ALLOWAUTOALT", to: "MINSIZE(0) ALLOWAUTOALT" },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    for (_, structure) in queue.primaries() {
        if structure.auto_alter().value() == Some(true) && structure.get(cfrm::keys::MINSIZE).is_absent() {
            let message = format!("the queue structure {} may be altered, but has no MINSIZE", structure.label());
            let mut help = "add a MINSIZE of at least what CFSizer gives".to_owned();
            if let Some(initial) = structure.initial_size().value() {
                help += &format!("; MINSIZE({initial}) stops all shrinking");
            }
            context
                .report_on(structure, cfrm::keys::ALLOWAUTOALT, message)
                .related(queue.definition.span(), "a CQS primary structure")
                .help(help);
        }
    }
}
