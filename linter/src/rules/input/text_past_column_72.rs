//! The rule `text-past-column-72`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "text-past-column-72",
    severity: Severity::Error,
    summary: "Columns 73 and on hold statement text that is no sequence number.",
    effect: "in an 80-byte record the last eight columns are for a sequence number, and are not read",
    background: "This is an error where IBM documents that the text is dropped (MQSC, CQSSL, CQSIP and DFSSQ), and \
        a warning elsewhere. Comments and lines with placeholders are exempt. The text is still read here, \
        so that nothing else is reported.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APPLICATION_01) SIZE(64M) INITSIZE(32M) PREFLIST(CF01,CF02)")],
        fix: Change { from: " PREFLIST", to: "\n    PREFLIST" },
    },
    // The line then ends in column 72.
    quiet: Quiet::Replace { from: "APPLICATION_01", to: "APPLICATION" },
    check: Check::Problems(ProblemKind::PastColumn72),
};
