//! The rule `instream-data-cut-short`.

use sysplex_model::ProblemKind;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(in crate::rules) const RULE: Rule = Rule {
    id: "instream-data-cut-short",
    severity: Severity::Error,
    summary: "`/*` or `//*` in column 1 ends in-stream data, and more statements follow.",
    effect: "JES ends the data at this line and the program never sees the rest, so a shortened policy or \
        member can be stored",
    background: "The later statements are still read here, so that nothing else is reported missing. The fix is \
        unsafe, because people park retired structures behind such a line.",
    example: Example {
        files: &[member!("DEFINE.jcl":
            "//DEFINE   EXEC PGM=IXCMIAPU",
            "//SYSIN    DD *",
            " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)",
            "/* ADDED FOR PAYMENTS */",
            " STRUCTURE NAME(APP2) SIZE(64M) PREFLIST(CF02,CF01)",
            "/*"
        )],
        fix: Change { from: "/* ADDED", to: " /* ADDED" },
    },
    // The comment ends the data, but nothing follows it.
    quiet: Quiet::Replace { from: " STRUCTURE NAME(APP2) SIZE(64M) PREFLIST(CF02,CF01)\n/*\n", to: "" },
    check: Check::Problems(ProblemKind::DataCutShort),
};
