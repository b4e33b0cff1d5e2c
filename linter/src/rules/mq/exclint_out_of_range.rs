//! The rule `exclint-out-of-range`.

use sysplex_model::mq::{Group, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "exclint-out-of-range",
    severity: Severity::Error,
    summary: "EXCLINT is not from 30 to 600.",
    effect: "the command fails, and no backup is taken",
    background: "EXCLINT leaves the messages of the last so many seconds out of the backup, since the log already \
        has them.",
    example: Example {
        files: &[member!("BACKUP": "BACKUP CFSTRUCT(APP1) EXCLINT(10)")],
        fix: Change { from: "(10)", to: "(30)" },
    },
    quiet: Quiet::Replace { from: "(10)", to: "(600)" },
    check: Check::Group(check),
};

const MIN_SECONDS: u64 = 30;
const MAX_SECONDS: u64 = 600;

fn check(group: &Group, context: &mut Context<'_>) {
    for backup in group.commands("BACKUP CFSTRUCT") {
        let Some(seconds) = backup.get(keys::EXCLINT).value() else { continue };
        let nearest_allowed = seconds.clamp(MIN_SECONDS, MAX_SECONDS);
        if seconds != nearest_allowed {
            let message = format!("EXCLINT({seconds}) is outside {MIN_SECONDS} to {MAX_SECONDS} seconds");
            context.report_on(backup, keys::EXCLINT, message).help(format!("set EXCLINT({nearest_allowed})"));
        }
    }
}
