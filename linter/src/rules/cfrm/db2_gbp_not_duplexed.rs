//! The rule `db2-gbp-not-duplexed`.

use sysplex_model::cfrm::{DuplexMode, Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "db2-gbp-not-duplexed",
    severity: Severity::Note,
    summary: "A Db2 group buffer pool does not have DUPLEX(ENABLED).",
    effect: "if its CF fails, the changed pages must be recovered from the logs, and the data is unavailable \
        meanwhile",
    background: "IBM recommends DUPLEX(ENABLED) for group buffer pools. The rule is silent where the PREFLIST has \
        one CF, and in a policy for disaster recovery.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(DBP0_GBP0) SIZE(512M) PREFLIST(CF01,CF02)")],
        fix: Change { from: "CF02)", to: "CF02)\n    DUPLEX(ENABLED)" },
    },
    quiet: Quiet::Replace { from: "(CF01,CF02)", to: "(CF01)" },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if structure.name().and_then(super::group_of_buffer_pool).is_some()
        && !context.is_for_recovery(policy)
        && structure.duplex().value().is_some_and(|duplex| duplex.mode != DuplexMode::Enabled)
        && structure.preflist().value().is_some_and(|cfs| cfs.len() > 1)
    {
        let message = format!("the group buffer pool {} is not duplexed automatically", structure.label());
        context.report_on(structure, keys::DUPLEX, message).help("set DUPLEX(ENABLED)");
    }
}
