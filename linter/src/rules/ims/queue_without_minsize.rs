use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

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
        change: ("ALLOWAUTOALT", "MINSIZE(32M) ALLOWAUTOALT"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    for (_, structure) in queue.primaries() {
        if structure.auto_alter().value() == Some(true) && structure.size("MINSIZE").is_absent() {
            let example = structure
                .initial_size()
                .value()
                .map(|size| format!("; MINSIZE({size}) stops all shrinking"))
                .unwrap_or_default();
            context
                .report_on(
                    structure,
                    "ALLOWAUTOALT",
                    format!("the queue structure {} may be altered, but has no MINSIZE", structure.label()),
                )
                .related(queue.definition.span(), "a CQS primary structure")
                .help(format!("add a MINSIZE of at least what CFSizer gives{example}"));
        }
    }
}
