//! The rule `lower-case`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "lower-case",
    severity: Severity::Warning,
    summary: "CFRM or CQS text is in lower case.",
    effect: "",
    background: "Every IBM sample is in upper case, and whether IXCMIAPU folds or rejects lower case is not \
        documented. CQS values are case sensitive, so a structure name in lower case is another name. \
        `--fix` raises CFRM text and CQS keywords; CQS values need `--unsafe-fixes`.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) size(64M) PREFLIST(CF01,CF02)")],
        fix: Change { from: "size", to: "SIZE" },
    },
    quiet: Quiet::Replace { from: "size(64M)", to: "SIZE(64M) /* size */" },
    check: Check::Problems(ProblemKind::LowerCase),
};
