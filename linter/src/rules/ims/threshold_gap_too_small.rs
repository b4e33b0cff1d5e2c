use sysplex_model::site::Queue;

use crate::finding::Severity;
use crate::rules::context::if_default;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "threshold-gap-too-small",
    severity: Severity::Warning,
    summary: "With ALLOWAUTOALT(YES), FULLTHRESHOLD is only 1 to 4 points below OVFLWMAX.",
    effect: "z/OS cancels an alter that CQS has begun, and CQS then goes into overflow even if the z/OS alter \
        made room",
    background: "IBM's manual on structure alter for CQS advises a gap of at least 5.",
    example: Example {
        files: &[emhq!("    MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD(68)"), cqssg!("OBJAVGSZ=960, OVFLWMAX=70")],
        change: ("FULLTHRESHOLD(68)", "FULLTHRESHOLD(65)"),
    },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let overflow = queue.definition.number("OVFLWMAX");
    for (_, structure) in queue.primaries().filter(|(_, structure)| structure.auto_alter().value() == Some(true)) {
        let full = structure.full_threshold();
        if let (Some(threshold @ 1..), Some(maximum)) = (full.value(), overflow.value())
            && (1..super::THRESHOLD_GAP).contains(&maximum.saturating_sub(threshold))
        {
            let wanted = maximum.saturating_sub(super::THRESHOLD_GAP);
            let edit = context.set_number(structure, "FULLTHRESHOLD", wanted);
            let message = format!(
                "FULLTHRESHOLD {threshold}{} of {} is only {} below its OVFLWMAX {maximum}{}",
                if_default(&full),
                structure.label(),
                maximum - threshold,
                if_default(&overflow)
            );
            context
                .report_on(structure, "FULLTHRESHOLD", message)
                .related(queue.definition.span_of("OVFLWMAX"), format!("CQS starts overflow processing at {maximum}%"))
                .help(format!("set FULLTHRESHOLD({wanted}) or lower"))
                .edits(edit);
        }
    }
}
