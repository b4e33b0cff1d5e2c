//! The rule `undefined-excllist-structure`.

use sysplex_model::cfrm::{Policy, Structure};
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "undefined-excllist-structure",
    severity: Severity::Error,
    summary: "An EXCLLIST names a structure that the policy does not define.",
    effect: "IXCMIAPU reports IXC742I and stores nothing",
    background: "The usual cause is a structure that was removed or renamed.",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02) EXCLLIST(APP2)")],
        fix: Change { from: " EXCLLIST(APP2)", to: "" },
    },
    // It may be defined further down.
    quiet: Quiet::Replace {
        from: "EXCLLIST(APP2)",
        to: "EXCLLIST(APP2)\n STRUCTURE NAME(APP2) SIZE(64M) PREFLIST(CF02,CF01)",
    },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if !policy.is_whole() {
        return;
    }
    for excluded in structure.exclusions() {
        if policy.structure(excluded.name()).is_none() {
            let message = format!(
                "the EXCLLIST of {} names {}, which is not a structure of this policy",
                structure.label(),
                excerpt(excluded.name())
            );
            context
                .report(excluded.span(), structure.label(), message)
                .detail(excluded.name())
                .help("remove it from the list, or correct the name");
        }
    }
}
