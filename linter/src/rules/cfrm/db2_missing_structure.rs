//! The rule `db2-missing-structure`.

use sysplex_model::cfrm::Policy;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "db2-missing-structure",
    severity: Severity::Warning,
    summary: "A Db2 data sharing group lacks one of the four group buffer pools that every group needs.",
    effect: "Db2 cannot share the catalog and directory pages that use this pool",
    background: "A group is known by its `_LOCK1` and `_SCA`, and needs GBP0, GBP8K0, GBP16K0 and GBP32K.",
    example: Example {
        files: &[policy!(
            " STRUCTURE NAME(DBP0_LOCK1) SIZE(64M) PREFLIST(CF01,CF02)",
            " STRUCTURE NAME(DBP0_SCA) SIZE(64M) PREFLIST(CF01,CF02)",
            " STRUCTURE NAME(DBP0_GBP0) SIZE(64M) PREFLIST(CF02,CF01)",
            " STRUCTURE NAME(DBP0_GBP8K0) SIZE(64M) PREFLIST(CF02,CF01)",
            " STRUCTURE NAME(DBP0_GBP16K0) SIZE(64M) PREFLIST(CF02,CF01)",
            " STRUCTURE NAME(DBP0_GBP32K0) SIZE(64M) PREFLIST(CF02,CF01)"
        )],
        fix: Change { from: "GBP32K0", to: "GBP32K" },
    },
    // A lock structure without its SCA is no group.
    quiet: Quiet::Replace { from: "DBP0_SCA", to: "DBP1_SCA" },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    if !policy.is_whole() {
        return;
    }
    for group in super::db2_groups(policy) {
        for pool in super::NEEDED_POOLS {
            let name = format!("{}_{pool}", group.name);
            if policy.structure(&name).is_none() {
                context
                    .report(group.lock.span(), &name, format!("the Db2 group {} has no {name}", group.name))
                    .help(format!("add STRUCTURE NAME({name})"));
            }
        }
    }
}
