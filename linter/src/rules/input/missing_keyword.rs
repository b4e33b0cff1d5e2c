//! The rule `missing-keyword`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "missing-keyword",
    severity: Severity::Error,
    summary: "A statement lacks a required keyword.",
    effect: "the definition is not accepted without it",
    background: "This is a warning where we could not confirm that the keyword is required. Statements without \
        DEFINE POLICY are a fragment, and are not judged by what they lack.",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) PREFLIST(CF01,CF02)")],
        fix: Change { from: "NAME(APP1)", to: "NAME(APP1) SIZE(64M)" },
    },
    // The same statements as a fragment.
    quiet: Quiet::Replace { from: " DEFINE POLICY NAME(POL1) REPLACE(YES)\n", to: "" },
    check: Check::Problems(ProblemKind::MissingKeyword),
};
