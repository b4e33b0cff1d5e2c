//! The rule `cqs-member-missing`.

use sysplex_model::site::Usage;
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cqs-member-missing",
    severity: Severity::Warning,
    summary: "A CQS's procedure or CQSIP names a member that its library lacks.",
    effect: "CQS ends at its start, and IMS waits for it",
    background: "CQSINIT picks CQSIPxxx, and STRDEFG and STRDEFL pick CQSSGxxx and CQSSLxxx. The rule is silent \
        unless the library has other members of that kind, under their own names. It is a note if the run lacks the \
        procedure, which may override the suffix, or one of its PROCLIB data sets.",
    example: Example {
        files: &[
            member!("CQS1":
                "//CQS1    PROC INIT=002",
                "//CQS     EXEC PGM=CQSINIT0,PARM='CQSINIT=&INIT'",
                "//PROCLIB DD DISP=SHR,DSN=IMS.PROCLIB"
            ),
            member!("CQSIP001": "SSN=CQS1,CQSGROUP=PLX1"),
        ],
        fix: Change { from: "INIT=002", to: "INIT=001" },
    },
    // The suffix is then left to the START command.
    quiet: Quiet::Replace { from: "INIT=002", to: "INIT=" },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for server in context.site.cqs_servers().iter().filter(|server| server.usage != Usage::Spare) {
        for missing in &server.missing {
            let name = excerpt(&missing.name);
            let finding = context
                .report(missing.span, &name, format!("CQS starts with {name}, which is not in its PROCLIB"))
                .help(format!("correct the suffix, or add {name} to the run"));
            if !missing.is_certain {
                finding.at_most(Severity::Note);
            }
        }
    }
}
