//! The rule `scm-keywords-unpaired`.

use sysplex_model::cfrm::{Policy, Structure, keys};
use sysplex_model::{Key, Setting};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "scm-keywords-unpaired",
    severity: Severity::Warning,
    summary: "Only one of SCMMAXSIZE and SCMALGORITHM is given.",
    effect: "storage-class memory needs both",
    background: "",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(QSG1APP1) SIZE(1G) PREFLIST(CF01,CF02)", "    SCMMAXSIZE(4G)")],
        fix: Change { from: "SCMMAXSIZE(4G)", to: "SCMMAXSIZE(4G) SCMALGORITHM(KEYPRIORITY1)" },
    },
    quiet: Quiet::Replace { from: "SCMMAXSIZE(4G)", to: "SCMMAXSIZE(0)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    match (structure.get(keys::SCMMAXSIZE), structure.get(keys::SCMALGORITHM)) {
        (Setting::Written(size, _), Setting::Absent) if size.bytes() > 0 => {
            report(structure, keys::SCMMAXSIZE, "SCMALGORITHM(KEYPRIORITY1)", context);
        }
        (Setting::Absent, Setting::Written(..)) => report(structure, keys::SCMALGORITHM, "SCMMAXSIZE", context),
        _ => {}
    }
}

fn report<T: ?Sized>(structure: &Structure, given: Key<T>, lacking: &str, context: &mut Context<'_>) {
    context
        .report_on(structure, given, format!("{} has {given} without its partner", structure.label()))
        .help(format!("add {lacking}, or remove {given}"));
}
