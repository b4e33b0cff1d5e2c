//! The rule `initsize-without-alter-support`.

use sysplex_model::cfrm::{Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "initsize-without-alter-support",
    severity: Severity::Warning,
    summary: "ISGLOCK or a RACF cache has an INITSIZE below its SIZE.",
    effect: "GRS and RACF do not support structure alter, so the structure stays at INITSIZE",
    background: "The health check XCF_CF_STR_POLICYSIZE objects too, and RACF issues IRRX012I.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(ISGLOCK) SIZE(66M) INITSIZE(33M) PREFLIST(CF01,CF02)")],
        fix: Change { from: " INITSIZE(33M)", to: "" },
    },
    quiet: Quiet::Replace { from: "INITSIZE(33M)", to: "INITSIZE(66M)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if !structure.can_be_altered()
        && let Some(initial) = structure.initial_size().value()
        && let Some(max) = structure.max_size().value()
        && initial < max
    {
        let message = format!("{} can never grow from {initial} to its SIZE {max}", structure.label());
        context
            .report_on(structure, keys::INITSIZE, message)
            .help("remove INITSIZE, and set SIZE to what the structure needs");
    }
}
