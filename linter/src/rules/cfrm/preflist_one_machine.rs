use sysplex_model::cfrm::{CdsFormat, Policy};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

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
        change: ("(CF01,CF03)", "(CF01,CF02,CF03)"),
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    let machines: Vec<_> = policy
        .facilities()
        .iter()
        .take(CdsFormat::MAX_FACILITIES as usize)
        .filter_map(|facility| Some((facility.machine()?, facility.label())))
        .collect();
    let shares_a_machine = machines
        .iter()
        .enumerate()
        .any(|(index, (machine, _))| machines[..index].iter().any(|(earlier, _)| earlier == machine));
    for structure in policy.structures().iter().filter(|_| shares_a_machine) {
        if let Some(machine) = policy.preferred(structure).and_then(super::common_machine)
            && let Some((_, elsewhere)) = machines.iter().find(|(other, _)| *other != machine)
        {
            context
                .report_on(
                    structure,
                    "PREFLIST",
                    format!("every CF of {} is on the machine {}", structure.label(), machine.join(".")),
                )
                .help(format!("add a CF on another machine, such as {elsewhere}, to PREFLIST"));
        }
    }
}
