use sysplex_model::cfrm::{Policy, Structure};
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::printable::listed;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "undefined-cf",
    severity: Severity::Error,
    summary: "A PREFLIST names a CF that the policy does not define.",
    effect: "IXCMIAPU reports IXC742I and stores nothing",
    background: "",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF03)")],
        change: ("CF03", "CF02"),
    },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let listed_cfs = structure.preflist().value().filter(|_| policy.is_whole()).unwrap_or_default();
    for cf in listed_cfs.iter().filter(|cf| policy.facility(cf.name()).is_none()) {
        let help = match policy.facilities() {
            [] => "add its CF statement: the policy has none".to_owned(),
            facilities => format!(
                "add its CF statement, or choose among {}",
                listed(facilities.iter().take(16).map(|facility| facility.label()))
            ),
        };
        let message = format!(
            "the PREFLIST of {} names {}, which is not a CF of this policy",
            structure.label(),
            excerpt(cf.name())
        );
        context.report(cf.span(), structure.label(), message).detail(cf.name()).help(help);
    }
}
