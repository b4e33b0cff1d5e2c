//! The rule `preflist-one-machine`.

use sysplex_model::cfrm::{CdsFormat, Facility, Policy, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "preflist-one-machine",
    severity: Severity::Warning,
    summary: "All of a structure's CFs are on one machine, and the policy has a CF on another.",
    effect: "the structure has nowhere to go when that machine fails, and the health check \
        XCF_CF_STR_AVAILABILITY raises IXCH0212E",
    background: "CFs with the same TYPE, MFG, PLANT and SEQUENCE are taken to be on one machine.",
    example: Example {
        files: &[policy!(
            " CF NAME(CF03) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000AAA01)",
            "    PARTITION(0F) DUMPSPACE(20M)",
            " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF03)"
        )],
        fix: Change { from: "(CF01,CF03)", to: "(CF01,CF02,CF03)" },
    },
    // All CFs are then on one machine, which `one-machine-policy` reports once.
    quiet: Quiet::Replace { from: "BBB02", to: "AAA01" },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    // No real policy has more CFs, and the limit keeps the comparisons few on one that does.
    let facilities = &policy.facilities()[..policy.facilities().len().min(CdsFormat::MAX_FACILITIES as usize)];
    if !any_share_a_machine(facilities) {
        return;
    }
    for structure in policy.structures() {
        let Some(machine) = policy.preferred(structure).and_then(super::common_machine) else { continue };
        let elsewhere = facilities.iter().find(|facility| facility.machine().is_some_and(|other| other != machine));
        if let Some(elsewhere) = elsewhere {
            let message = format!("every CF of {} is on the machine {}", structure.label(), machine.join("."));
            context
                .report_on(structure, keys::PREFLIST, message)
                .help(format!("add a CF on another machine, such as {}, to PREFLIST", elsewhere.label()));
        }
    }
}

fn any_share_a_machine(facilities: &[Facility]) -> bool {
    let mut seen = Vec::new();
    for machine in facilities.iter().filter_map(Facility::machine) {
        if seen.contains(&machine) {
            return true;
        }
        seen.push(machine);
    }
    false
}
