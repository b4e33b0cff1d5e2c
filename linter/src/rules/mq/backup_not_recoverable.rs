//! The rule `backup-not-recoverable`.

use sysplex_model::mq::{Group, keys};

use crate::diagnostic::Severity;
use crate::rules::context::if_default;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "backup-not-recoverable",
    severity: Severity::Error,
    summary: "BACKUP CFSTRUCT names a structure that has RECOVER(NO).",
    effect: "the command fails, and the job that issues it may still end with return code 0",
    background: "",
    example: Example {
        files: &[member!("BACKUP": "DEFINE CFSTRUCT(APP1) CFLEVEL(4)", "BACKUP CFSTRUCT(APP1)")],
        fix: Change { from: "CFLEVEL(4)", to: "CFLEVEL(4) RECOVER(YES)" },
    },
    quiet: Quiet::Replace { from: "BACKUP", to: "ALTER CFSTRUCT(APP1) RECOVER(YES)\nBACKUP" },
    check: Check::Group(check),
};

fn check(group: &Group, context: &mut Context<'_>) {
    for backup in group.commands("BACKUP CFSTRUCT") {
        let definitions = group.structures_named(backup.label(), backup.span());
        if let Some(structure) = super::first_if_all(&definitions, super::is_unrecoverable) {
            let label = format!("RECOVER(NO){}", if_default(&structure.get(keys::RECOVER)));
            context
                .report_on_name(backup, format!("{} is backed up, but is not recoverable", structure.label()))
                .related(structure.span_of(keys::RECOVER.name()), label)
                .help("set RECOVER(YES), or remove the backup");
        }
    }
}
