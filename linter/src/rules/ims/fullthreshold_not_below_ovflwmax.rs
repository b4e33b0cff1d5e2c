use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::context::if_default;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "fullthreshold-not-below-ovflwmax",
    severity: Severity::Warning,
    summary: "A primary queue structure's FULLTHRESHOLD is not below its OVFLWMAX.",
    effect: "CQS starts overflow processing before z/OS alters the structure, and unlike z/OS it cannot change \
        the ratio of entries to elements",
    background: "The defaults, 80 and 70, are in this wrong order. IBM's IMS manuals and the CFSizer help for the \
        EMHQ both advise the lower FULLTHRESHOLD. Without ALLOWAUTOALT(YES) this is a note: z/OS then \
        alters nothing, but its warning IXC585E still comes late.",
    example: Example {
        files: &[emhq!("    MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD(80)"), cqssg!("OBJAVGSZ=960, OVFLWMAX=70")],
        change: ("FULLTHRESHOLD(80)", "FULLTHRESHOLD(65)"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let overflow = queue.definition.number("OVFLWMAX");
    for (_, structure) in queue.primaries() {
        let full = structure.full_threshold();
        if let (Some(threshold), Some(maximum)) = (full.value(), overflow.value())
            && threshold >= maximum
        {
            let alters = structure.auto_alter().value() == Some(true);
            let wanted = maximum.saturating_sub(super::THRESHOLD_GAP);
            let edit = context.set_number(structure, "FULLTHRESHOLD", wanted).filter(|_| alters);
            let message = format!(
                "FULLTHRESHOLD {threshold}{} of {} is not below its OVFLWMAX {maximum}{}",
                if_default(&full),
                structure.label(),
                if_default(&overflow)
            );
            context
                .report_on(structure, "FULLTHRESHOLD", message)
                .related(queue.definition.span_of("OVFLWMAX"), format!("CQS starts overflow processing at {maximum}%"))
                .help(format!("set FULLTHRESHOLD({wanted}) or lower"))
                .at_most(Severity::Note, !alters)
                .edits(edit);
        }
    }
}
