//! The rule `unused-suppression`.

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(in crate::rules) const RULE: Rule = Rule {
    id: "unused-suppression",
    severity: Severity::Warning,
    summary: "An inline suppression is malformed or suppresses nothing.",
    effect: "",
    background: "It would hide the next real mistake in that statement. Suppressions of rules that compare files \
        are not judged when only single files are named.",
    example: Example {
        files: &[fragment!(
            " /* sysplex-lint: ignore size-over-twice-initsize grows on demand */",
            " STRUCTURE NAME(APP1) SIZE(64M) INITSIZE(32M) PREFLIST(CF01,CF02)"
        )],
        fix: Change { from: " /* sysplex-lint: ignore size-over-twice-initsize grows on demand */\n", to: "" },
    },
    // 1K less than half of SIZE gives it something to suppress.
    quiet: Quiet::Replace { from: "INITSIZE(32M)", to: "INITSIZE(32767K)" },
    check: Check::Suppressions,
};
