//! The rule `duplicate-name`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplicate-name",
    severity: Severity::Error,
    summary: "A name is defined twice in one policy or member.",
    effect: "",
    background: "Only one definition can hold. The usual cause is a copied statement whose name was not changed. A \
        name that is repeated within a PREFLIST or EXCLLIST is a warning.",
    example: Example {
        files: &[fragment!(
            " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)",
            " STRUCTURE NAME(APP1) SIZE(32M) PREFLIST(CF02,CF01)"
        )],
        fix: Change { from: "NAME(APP1) SIZE(32M)", to: "NAME(APP2) SIZE(32M)" },
    },
    // The same name in another policy.
    quiet: Quiet::Replace {
        from: " STRUCTURE NAME(APP1) SIZE(32M)",
        to: " DEFINE POLICY NAME(POL2)\n STRUCTURE NAME(APP1) SIZE(32M)",
    },
    check: Check::Problems(ProblemKind::DuplicateName),
};
