//! The rule `no-dumpspace`.

use sysplex_model::Size;
use sysplex_model::cfrm::{Policy, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "no-dumpspace",
    severity: Severity::Note,
    summary: "A CF has no DUMPSPACE.",
    effect: "no structure in that CF can be dumped, so a failure leaves IBM nothing to look at",
    background: "",
    example: Example {
        files: &[policy!(" CF NAME(CF03) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000CCC03)", "    PARTITION(0F)")],
        fix: Change { from: "PARTITION(0F)", to: "PARTITION(0F) DUMPSPACE(20M)" },
    },
    quiet: Quiet::Replace { from: "PARTITION(0F)", to: "PARTITION(0F) DUMPSPACE(1K)" },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    // A fragment is not judged by what it lacks.
    if policy.header().is_none() {
        return;
    }
    for facility in policy.facilities() {
        let space = facility.get(keys::DUMPSPACE);
        if space.is_absent() || space.value() == Some(Size::from_bytes(0)) {
            context
                .report_on(facility, keys::DUMPSPACE, format!("{} has no dump space", facility.label()))
                .help("add DUMPSPACE; about 5% of the CF's storage is customary");
        }
    }
}
