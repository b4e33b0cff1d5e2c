//! The rule `duplicate-cf-identity`.

use foldhash::HashMap;
use sysplex_model::cfrm::Policy;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplicate-cf-identity",
    severity: Severity::Warning,
    summary: "Two CF statements describe the same hardware.",
    effect: "z/OS knows a CF by its machine, PARTITION and CPCID, so the two names mean one CF",
    background: "",
    example: Example {
        files: &[policy!(
            " CF NAME(CF03) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000AAA01)",
            "    PARTITION(E) DUMPSPACE(20M)"
        )],
        fix: Change { from: "PARTITION(E)", to: "PARTITION(F)" },
    },
    quiet: Quiet::Replace { from: "PARTITION(E)", to: "PARTITION(E) CPCID(01)" },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    let mut first_by_identity = HashMap::default();
    for facility in policy.facilities() {
        let Some(identity) = facility.identity() else { continue };
        let first = *first_by_identity.entry(identity.clone()).or_insert(facility);
        if first.label() != facility.label() {
            let message = format!("{} and {} are the same CF: {identity}", first.label(), facility.label());
            context
                .report_on_name(facility, message)
                .related(first.span(), "first described here")
                .help("correct SEQUENCE or PARTITION from the output of D CF");
        }
    }
}
