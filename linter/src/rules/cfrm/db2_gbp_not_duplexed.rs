use sysplex_model::cfrm::{DuplexMode, Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "db2-gbp-not-duplexed",
    severity: Severity::Note,
    summary: "A Db2 group buffer pool does not have DUPLEX(ENABLED).",
    effect: "if its CF fails, the changed pages must be recovered from the logs, and the data is unavailable \
        meanwhile",
    background: "IBM recommends DUPLEX(ENABLED) for group buffer pools. The rule is silent where the PREFLIST has \
        one CF.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(DBP0_GBP0) SIZE(512M) PREFLIST(CF01,CF02)")],
        change: ("CF02)", "CF02)\n    DUPLEX(ENABLED)"),
    },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let is_pool = structure
        .name()
        .and_then(|name| name.rsplit_once('_'))
        .and_then(|(_, pool)| pool.strip_prefix("GBP"))
        .is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()));
    if is_pool
        && structure.duplex().value().is_some_and(|duplex| duplex.mode != DuplexMode::Enabled)
        && structure.preflist().value().is_some_and(|cfs| cfs.len() > 1)
    {
        context
            .report_on(
                structure,
                "DUPLEX",
                format!("the group buffer pool {} is not duplexed automatically", structure.label()),
            )
            .help("set DUPLEX(ENABLED)");
    }
}
