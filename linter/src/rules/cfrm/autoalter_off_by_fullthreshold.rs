//! The rule `autoalter-off-by-fullthreshold`.

use sysplex_model::cfrm::{Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "autoalter-off-by-fullthreshold",
    severity: Severity::Warning,
    summary: "ALLOWAUTOALT(YES) is set together with FULLTHRESHOLD(0).",
    effect: "FULLTHRESHOLD(0) turns off both full monitoring and automatic alter, so the structure fills \
        without a message and does not grow",
    background: "",
    example: Example {
        files: &[fragment!(
            " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)",
            "    ALLOWAUTOALT(YES) FULLTHRESHOLD(0)"
        )],
        fix: Change { from: "FULLTHRESHOLD(0)", to: "FULLTHRESHOLD(60)" },
    },
    quiet: Quiet::Replace { from: "FULLTHRESHOLD(0)", to: "FULLTHRESHOLD(1)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if structure.full_threshold().value() == Some(0) && structure.auto_alter().value() == Some(true) {
        let message = format!("FULLTHRESHOLD(0) undoes the ALLOWAUTOALT(YES) of {}", structure.label());
        context
            .report_on(structure, keys::FULLTHRESHOLD, message)
            .related(structure.span_of(keys::ALLOWAUTOALT.name()), "has no effect")
            .help("set the percentage at which the structure should grow, or remove ALLOWAUTOALT");
    }
}
