//! The rule `unused-cf`.

use foldhash::HashSet;
use sysplex_model::cfrm::Policy;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "(CF01,CF02)", to: "(CF01,CF02,CF03)" },
    },
    // The last choice of one structure is enough.
    quiet: Quiet::Replace {
        from: "(CF01,CF02)",
        to: "(CF01,CF02)\n STRUCTURE NAME(APP2) SIZE(64M) PREFLIST(CF02,CF03)",
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    if !policy.is_whole() || policy.structures().is_empty() {
        return;
    }
    let mut unused: HashSet<&str> = policy.facilities().iter().map(|facility| facility.label()).collect();
    for structure in policy.structures() {
        if unused.is_empty() {
            return;
        }
        // A list that we cannot read, or a mistyped name in it, may mean the CF that seems unused.
        let Some(facilities) = policy.preferred(structure) else { return };
        for facility in facilities {
            unused.remove(facility.label());
        }
    }
    for facility in policy.facilities() {
        if unused.contains(facility.label()) {
            context
                .report_on_name(facility, format!("no structure may use {}", facility.label()))
                .help("add it to the PREFLISTs, or remove it");
        }
    }
}
