//! The rule `single-cf`.

use sysplex_model::cfrm::{DuplexMode, Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "single-cf",
    severity: Severity::Warning,
    summary: "A PREFLIST has one CF, and the policy has more.",
    effect: "the structure has nowhere to go when that CF fails or is taken down, and the health check \
        XCF_CF_STR_AVAILABILITY raises IXCH0212E",
    background: "",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01)")],
        fix: Change { from: "PREFLIST(CF01)", to: "PREFLIST(CF01,CF02)" },
    },
    // The policy has no other CF.
    quiet: Quiet::Replace {
        from: " CF NAME(CF02) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000BBB02)\n    PARTITION(0E) DUMPSPACE(20M)\n",
        to: "",
    },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let Some([only]) = structure.preflist().value() else { return };
    // `undefined-cf` and `duplex-needs-two-cfs` report the other cases, as errors.
    let is_simplex = structure.duplex().value().is_some_and(|duplex| duplex.mode == DuplexMode::Disabled);
    if policy.facility(only.name()).is_none() || !is_simplex {
        return;
    }
    let mut cf_names = policy.facilities().iter().filter_map(|facility| facility.name());
    if let Some(other) = cf_names.find(|name| *name != only.name()) {
        context
            .report_on(structure, keys::PREFLIST, format!("{} can live only in {}", structure.label(), only.name()))
            .help(format!("add another CF, such as {other}, to PREFLIST"));
    }
}
