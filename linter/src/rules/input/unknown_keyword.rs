//! The rule `unknown-keyword`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "unknown-keyword",
    severity: Severity::Error,
    summary: "A keyword or statement is not one that the member can have.",
    effect: "",
    background: "IXCMIAPU stores no policy that has one, and CQS and IMS do not start. The CFRM keywords are those \
        of z/OS 3.1, and the CQS keywords those of IMS 15.5. For broker and MQMR keys, of which no full \
        list is published, this is a note. MQSC and LOGR keywords that we do not model pass without a \
        word.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) FULTHRESHOLD(70) PREFLIST(CF01,CF02)")],
        fix: Change { from: "FULTHRESHOLD", to: "FULLTHRESHOLD" },
    },
    quiet: Quiet::Replace { from: "FULTHRESHOLD(70)", to: "/* FULTHRESHOLD(70) */\n   " },
    check: Check::Problems(ProblemKind::UnknownKeyword),
};
