use sysplex_model::cfrm::Policy;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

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
        change: ("GBP32K0", "GBP32K"),
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    for (group, lock, _) in super::db2_groups(policy).filter(|_| policy.is_whole()) {
        let needed = ["GBP0", "GBP8K0", "GBP16K0", "GBP32K"].map(|pool| format!("{group}_{pool}"));
        for name in needed.iter().filter(|name| policy.structure(name).is_none()) {
            context
                .report(lock.span(), name, format!("the Db2 group {group} has no {name}"))
                .help(format!("add STRUCTURE NAME({name})"));
        }
    }
}
