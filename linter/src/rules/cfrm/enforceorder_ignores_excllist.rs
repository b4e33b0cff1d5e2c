//! The rule `enforceorder-ignores-excllist`.

use sysplex_model::cfrm::{Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "enforceorder-ignores-excllist",
    severity: Severity::Warning,
    summary: "ENFORCEORDER(YES) is set together with an EXCLLIST.",
    effect: "with ENFORCEORDER(YES) the PREFLIST alone decides, and the exclusions have no effect",
    background: "",
    example: Example {
        files: &[fragment!(
            " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)",
            "    ENFORCEORDER(YES) EXCLLIST(APP2)"
        )],
        fix: Change { from: " EXCLLIST(APP2)", to: "" },
    },
    quiet: Quiet::Replace { from: "ENFORCEORDER(YES)", to: "ENFORCEORDER(NO)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if !structure.exclusions().is_empty() && structure.get(keys::ENFORCEORDER).value() == Some(true) {
        context
            .report_on(structure, keys::EXCLLIST, format!("the EXCLLIST of {} is ignored", structure.label()))
            .related(structure.span_of(keys::ENFORCEORDER.name()), "because of this")
            .help("remove one of the two; to keep structures apart, give them different first CFs");
    }
}
