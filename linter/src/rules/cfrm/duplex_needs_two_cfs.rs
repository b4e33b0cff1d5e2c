use sysplex_model::cfrm::{DuplexMode, Policy, Structure};
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplex-needs-two-cfs",
    severity: Severity::Error,
    summary: "A structure may be duplexed, but its PREFLIST has one CF.",
    effect: "IXCMIAPU reports IXC745I and stores nothing",
    background: "",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) DUPLEX(ENABLED) PREFLIST(CF01)")],
        change: ("(CF01)", "(CF01,CF02)"),
    },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if let (Some(duplex), Some([only])) = (structure.duplex().value(), structure.preflist().value())
        && duplex.mode != DuplexMode::Disabled
    {
        context
            .report_on(
                structure,
                "DUPLEX",
                format!("{} is to be duplexed, but its PREFLIST has only {}", structure.label(), excerpt(only.name())),
            )
            .related(structure.span_of("PREFLIST"), "one CF")
            .help("add a second CF to PREFLIST, or remove DUPLEX");
    }
}
