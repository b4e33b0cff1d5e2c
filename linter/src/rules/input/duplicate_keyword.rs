use sysplex_model::ProblemKind;

use crate::finding::Severity;
use crate::rules::{Check, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplicate-keyword",
    severity: Severity::Error,
    summary: "A keyword is given twice in one statement.",
    effect: "",
    background: "The statement contradicts itself, and whoever edits one value will miss the other. A repeated \
        property is a warning, since Java takes the last.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) SIZE(128M) PREFLIST(CF01,CF02)")],
        change: ("SIZE(64M) ", ""),
    },
    check: Check::Problems(ProblemKind::DuplicateKeyword),
};
