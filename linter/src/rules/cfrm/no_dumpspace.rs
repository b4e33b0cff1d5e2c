use sysplex_model::Size;
use sysplex_model::cfrm::Policy;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "no-dumpspace",
    severity: Severity::Note,
    summary: "A CF has no DUMPSPACE.",
    effect: "no structure in that CF can be dumped, so a failure leaves IBM nothing to look at",
    background: "",
    example: Example {
        files: &[policy!(" CF NAME(CF03) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000CCC03)", "    PARTITION(0F)")],
        change: ("PARTITION(0F)", "PARTITION(0F) DUMPSPACE(20M)"),
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    for facility in policy.facilities().iter().filter(|_| policy.header().is_some()) {
        let space = facility.size("DUMPSPACE");
        if space.is_absent() || space.value() == Some(Size::default()) {
            context
                .report_on(facility, "DUMPSPACE", format!("{} has no dump space", facility.label()))
                .help("add DUMPSPACE; about 5% of the CF's storage is customary");
        }
    }
}
