use sysplex_model::mq::Group;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "exclint-out-of-range",
    severity: Severity::Error,
    summary: "EXCLINT is not from 30 to 600.",
    effect: "the command fails, and no backup is taken",
    background: "EXCLINT leaves the messages of the last so many seconds out of the backup, since the log already \
        has them.",
    example: Example { files: &[member!("BACKUP": "BACKUP CFSTRUCT(APP1) EXCLINT(10)")], change: ("(10)", "(30)") },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for backup in group.commands("BACKUP CFSTRUCT") {
        if let Some(seconds) = backup.number("EXCLINT").value().filter(|seconds| !(30..=600).contains(seconds)) {
            context
                .report_on(backup, "EXCLINT", format!("EXCLINT({seconds}) is outside 30 to 600 seconds"))
                .help(format!("set EXCLINT({})", seconds.clamp(30, 600)));
        }
    }
}
