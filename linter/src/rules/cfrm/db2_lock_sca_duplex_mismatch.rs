//! The rule `db2-lock-sca-duplex-mismatch`.

use sysplex_model::cfrm::{DuplexMode, Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: " DUPLEX(ENABLED)", to: "" },
    },
    quiet: Quiet::Replace { from: "ENABLED", to: "ALLOWED" },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    for group in super::db2_groups(policy) {
        let (duplexed, simplex) = match (is_duplexed(group.lock), is_duplexed(group.sca)) {
            (Some(true), Some(false)) => (group.lock, group.sca),
            (Some(false), Some(true)) => (group.sca, group.lock),
            _ => continue,
        };
        context
            .report_on(
                simplex,
                keys::DUPLEX,
                format!("{} is duplexed, but {} is not", duplexed.label(), simplex.label()),
            )
            .related(duplexed.span_of(keys::DUPLEX.name()), "duplexed")
            .help("duplex both or neither");
    }
}

/// `None` if its DUPLEX is not known.
fn is_duplexed(structure: &Structure) -> Option<bool> {
    Some(structure.duplex().value()?.mode == DuplexMode::Enabled)
}
