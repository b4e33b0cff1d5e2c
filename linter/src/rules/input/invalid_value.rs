//! The rule `invalid-value`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "invalid-value",
    severity: Severity::Error,
    summary: "A value has the wrong form or is out of range.",
    effect: "",
    background: "z/OS rejects the definition. This is a warning where the limit is recalled and not confirmed. \
        Either way, the rules that need the value stay silent.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(1.5G) PREFLIST(CF01,CF02)")],
        fix: Change { from: "1.5G", to: "1536M" },
    },
    // 4 is the highest RECPRTY.
    quiet: Quiet::Replace { from: "SIZE(1.5G)", to: "SIZE(1G) RECPRTY(4)" },
    check: Check::Problems(ProblemKind::InvalidValue),
};
