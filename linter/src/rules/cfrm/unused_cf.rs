use foldhash::HashSet;
use sysplex_model::cfrm::Policy;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "unused-cf",
    severity: Severity::Note,
    summary: "No structure's PREFLIST names a CF.",
    effect: "nothing will ever be allocated in it, not even when the others fail",
    background: "",
    example: Example {
        files: &[policy!(
            " CF NAME(CF03) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000CCC03)",
            "    PARTITION(0F) DUMPSPACE(20M)",
            " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)"
        )],
        change: ("(CF01,CF02)", "(CF01,CF02,CF03)"),
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    if !policy.is_whole() || policy.structures().is_empty() {
        return;
    }
    let mut unused: HashSet<_> = policy.facilities().iter().map(|facility| facility.label()).collect();
    for structure in policy.structures() {
        // A list that we cannot read, or a name that is a slip, may mean the CF that seems unused.
        let Some(facilities) = policy.preferred(structure).filter(|_| !unused.is_empty()) else { return };
        for facility in facilities {
            unused.remove(facility.label());
        }
    }
    for facility in policy.facilities().iter().filter(|facility| unused.contains(facility.label())) {
        context
            .report_on(facility, "NAME", format!("no structure may use {}", facility.label()))
            .help("add it to the PREFLISTs, or remove it");
    }
}
