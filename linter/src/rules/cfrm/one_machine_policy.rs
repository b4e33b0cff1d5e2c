//! The rule `one-machine-policy`.

use sysplex_model::cfrm::Policy;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "one-machine-policy",
    severity: Severity::Note,
    summary: "All of a policy's two or more CFs are on one machine.",
    effect: "every structure is lost at once if that machine fails",
    background: "That is usual for a test sysplex. A policy for disaster recovery is not judged.",
    example: Example {
        files: &[member!("CFRMPOL1":
            " DEFINE POLICY NAME(POL1) REPLACE(YES)",
            " CF NAME(CF01) TYPE(003931) MFG(IBM) PLANT(02) DUMPSPACE(20M)",
            "    SEQUENCE(0000000AAA01) PARTITION(0E)",
            " CF NAME(CF02) TYPE(003931) MFG(IBM) PLANT(02) DUMPSPACE(20M)",
            "    SEQUENCE(0000000AAA01) PARTITION(0F)"
        )],
        fix: Change { from: "AAA01) PARTITION(0F)", to: "BBB02) PARTITION(0F)" },
    },
    quiet: Quiet::Replace { from: "AAA01) PARTITION(0F)", to: "AAA02) PARTITION(0F)" },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    if policy.is_whole()
        && !context.is_for_recovery(policy)
        && let Some(machine) = super::common_machine(policy.facilities())
    {
        let name = policy.name().unwrap_or_default();
        context
            .report(policy.span(), name, format!("every CF of {name} is on the machine {}", machine.join(".")))
            .help("for production, add a CF on a second machine");
    }
}
