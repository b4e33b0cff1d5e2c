//! The rule `offload-to-db2`.

use sysplex_model::mq::{Group, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "offload-to-db2",
    severity: Severity::Warning,
    summary: "A structure has OFFLOAD(DB2).",
    effect: "large messages go to Db2 tables, which is slower and costlier than shared message data sets",
    background: "IBM keeps the option mainly for migration.",
    example: Example {
        files: &[member!("CSQ4INYG": "DEFINE CFSTRUCT(APP1) CFLEVEL(5) OFFLOAD(DB2)")],
        fix: Change { from: "OFFLOAD(DB2)", to: "OFFLOAD(SMDS) DSGROUP('MQ.*.APP1')" },
    },
    // Below level 5 the keyword itself is the mistake, which `cflevel-too-low` reports.
    quiet: Quiet::Replace { from: "CFLEVEL(5)", to: "CFLEVEL(4)" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for structure in super::level_5_structures(group) {
        if structure.get(keys::OFFLOAD).value() == Some("DB2") {
            context
                .report_on(structure, keys::OFFLOAD, format!("{} offloads to Db2", structure.label()))
                .help("use OFFLOAD(SMDS) with a DSGROUP");
        }
    }
}
