//! The rule `duplicate-keyword`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplicate-keyword",
    severity: Severity::Error,
    summary: "A keyword is given twice in one statement.",
    effect: "",
    background: "The statement contradicts itself, and whoever edits one value will miss the other. A repeated \
        property is a warning, since Java takes the last.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) SIZE(128M) PREFLIST(CF01,CF02)")],
        fix: Change { from: "SIZE(64M) ", to: "" },
    },
    quiet: Quiet::Replace { from: "SIZE(64M)", to: "INITSIZE(64M)" },
    check: Check::Problems(ProblemKind::DuplicateKeyword),
};
