use sysplex_model::cfrm::{DuplexMode, Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "db2-lock-sca-duplex-mismatch",
    severity: Severity::Note,
    summary: "Only one of a Db2 group's lock structure and SCA is duplexed.",
    effect: "the group needs both, so it pays for duplexing and can still be lost with one CF",
    background: "",
    example: Example {
        files: &[fragment!(
            " STRUCTURE NAME(DBP0_LOCK1) SIZE(64M) PREFLIST(CF01,CF02)",
            " STRUCTURE NAME(DBP0_SCA) SIZE(64M) PREFLIST(CF01,CF02) DUPLEX(ENABLED)"
        )],
        change: (" DUPLEX(ENABLED)", ""),
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    for (_, lock, sca) in super::db2_groups(policy) {
        let is_duplexed =
            |structure: &Structure| structure.duplex().value().map(|duplex| duplex.mode == DuplexMode::Enabled);
        let (duplexed, simplex) = match (is_duplexed(lock), is_duplexed(sca)) {
            (Some(true), Some(false)) => (lock, sca),
            (Some(false), Some(true)) => (sca, lock),
            _ => continue,
        };
        context
            .report_on(simplex, "DUPLEX", format!("{} is duplexed, but {} is not", duplexed.label(), simplex.label()))
            .related(duplexed.span_of("DUPLEX"), "duplexed")
            .help("duplex both or neither");
    }
}
