//! The rule `threshold-gap-too-small`.

use sysplex_model::cfrm;
use sysplex_model::ims::keys;
use sysplex_model::site::Queue;

use crate::diagnostic::Severity;
use crate::rules::context::if_default;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "threshold-gap-too-small",
    severity: Severity::Warning,
    summary: "With ALLOWAUTOALT(YES), FULLTHRESHOLD is only 1 to 4 points below OVFLWMAX.",
    effect: "z/OS cancels an alter that CQS has begun, and CQS then goes into overflow even if the z/OS alter \
        made room",
    background: "IBM's manual on structure alter for CQS advises a gap of at least 5.",
    example: Example {
        files: &[emhq!("    MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD(68)"), cqssg!("OBJAVGSZ=960, OVFLWMAX=70")],
        fix: Change { from: "FULLTHRESHOLD(68)", to: "FULLTHRESHOLD(65)" },
    },
    quiet: Quiet::Replace { from: "OVFLWMAX=70", to: "OVFLWMAX=73" },
    check: Check::Queue(check),
};

fn check(queue: Queue<'_>, context: &mut Context<'_>) {
    let ovflwmax = queue.definition.get(keys::OVFLWMAX);
    let Some(maximum) = ovflwmax.value() else { return };
    for (_, structure) in queue.primaries() {
        let fullthreshold = structure.full_threshold();
        let Some(threshold) = fullthreshold.value() else { continue };
        // FULLTHRESHOLD(0) turns automatic alter off.
        let is_altered = structure.auto_alter().value() == Some(true) && threshold > 0;
        // No gap at all is left to `fullthreshold-not-below-ovflwmax`.
        let gap = maximum.saturating_sub(threshold);
        if !is_altered || gap == 0 || gap >= super::THRESHOLD_GAP {
            continue;
        }
        let wanted = maximum.saturating_sub(super::THRESHOLD_GAP);
        let edit = context.set_number(structure, cfrm::keys::FULLTHRESHOLD, wanted);
        let message = format!(
            "FULLTHRESHOLD {threshold}{} of {} is only {gap} below its OVFLWMAX {maximum}{}",
            if_default(&fullthreshold),
            structure.label(),
            if_default(&ovflwmax)
        );
        let ovflwmax_span = queue.definition.span_of(keys::OVFLWMAX.name());
        context
            .report_on(structure, cfrm::keys::FULLTHRESHOLD, message)
            .related(ovflwmax_span, format!("CQS starts overflow processing at {maximum}%"))
            .help(format!("set FULLTHRESHOLD({wanted}) or lower"))
            .edits(edit);
    }
}
