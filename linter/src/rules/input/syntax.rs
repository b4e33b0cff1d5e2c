//! The rule `syntax`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "syntax",
    severity: Severity::Error,
    summary: "The text cannot be parsed.",
    effect: "z/OS rejects input that it cannot parse",
    background: "Reading resumes at the next keyword or statement, and nothing that merely follows from the error \
        is reported. In LOGR statements, whose grammar we know only in part, this is a warning.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M PREFLIST(CF01,CF02)")],
        fix: Change { from: "SIZE(64M ", to: "SIZE(64M) " },
    },
    // A value may be closed on the next line.
    quiet: Quiet::Replace { from: "SIZE(64M ", to: "SIZE(64M\n    ) " },
    check: Check::Problems(ProblemKind::Syntax),
};
