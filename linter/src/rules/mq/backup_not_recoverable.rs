use sysplex_model::mq::Group;

use crate::finding::Severity;
use crate::rules::context::if_default;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "backup-not-recoverable",
    severity: Severity::Error,
    summary: "BACKUP CFSTRUCT names a structure that has RECOVER(NO).",
    effect: "the command fails, and the job that issues it may still end with return code 0",
    background: "",
    example: Example {
        files: &[member!("BACKUP": "DEFINE CFSTRUCT(APP1) CFLEVEL(4)", "BACKUP CFSTRUCT(APP1)")],
        change: ("CFLEVEL(4)", "CFLEVEL(4) RECOVER(YES)"),
    },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for backup in group.commands("BACKUP CFSTRUCT") {
        if let Some(structure) =
            super::all_pass(group.structures_named(backup.label(), backup.span()), super::is_unrecoverable)
        {
            context
                .report_on(backup, "NAME", format!("{} is backed up, but is not recoverable", structure.label()))
                .related(structure.span_of("RECOVER"), format!("RECOVER(NO){}", if_default(&structure.flag("RECOVER"))))
                .help("set RECOVER(YES), or remove the backup");
        }
    }
}
