//! The rule `duplex-needs-two-cfs`.

use sysplex_model::cfrm::{DuplexMode, Policy, Structure, keys};
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplex-needs-two-cfs",
    severity: Severity::Error,
    summary: "A structure may be duplexed, but its PREFLIST has one CF.",
    effect: "IXCMIAPU reports IXC745I and stores nothing",
    background: "",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) DUPLEX(ENABLED) PREFLIST(CF01)")],
        fix: Change { from: "(CF01)", to: "(CF01,CF02)" },
    },
    quiet: Quiet::Replace { from: "ENABLED", to: "DISABLED" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if let Some([only]) = structure.preflist().value()
        && structure.duplex().value().is_some_and(|duplex| duplex.mode != DuplexMode::Disabled)
    {
        let message =
            format!("{} is to be duplexed, but its PREFLIST has only {}", structure.label(), excerpt(only.name()));
        context
            .report_on(structure, keys::DUPLEX, message)
            .related(structure.span_of(keys::PREFLIST.name()), "one CF")
            .help("add a second CF to PREFLIST, or remove DUPLEX");
    }
}
