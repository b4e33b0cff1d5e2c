use sysplex_model::cfrm::{DuplexMode, Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "single-cf",
    severity: Severity::Warning,
    summary: "A PREFLIST has one CF, and the policy has more.",
    effect: "the structure has nowhere to go when that CF fails or is taken down, and the health check \
        XCF_CF_STR_AVAILABILITY raises IXCH0212E",
    background: "",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01)")],
        change: ("PREFLIST(CF01)", "PREFLIST(CF01,CF02)"),
    },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if let Some([only]) = structure.preflist().value()
        && policy.facility(only.name()).is_some()
        && structure.duplex().value().is_some_and(|duplex| duplex.mode == DuplexMode::Disabled)
        && let Some(other) =
            policy.facilities().iter().filter_map(|facility| facility.name()).find(|name| *name != only.name())
    {
        context
            .report_on(structure, "PREFLIST", format!("{} can live only in {}", structure.label(), only.name()))
            .help(format!("add another CF, such as {other}, to PREFLIST"));
    }
}
