use sysplex_model::Setting;
use sysplex_model::cfrm::{Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "scm-keywords-unpaired",
    severity: Severity::Warning,
    summary: "Only one of SCMMAXSIZE and SCMALGORITHM is given.",
    effect: "storage-class memory needs both",
    background: "",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(QSG1APP1) SIZE(1G) PREFLIST(CF01,CF02)", "    SCMMAXSIZE(4G)")],
        change: ("SCMMAXSIZE(4G)", "SCMMAXSIZE(4G) SCMALGORITHM(KEYPRIORITY1)"),
    },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let (given, lacking) = match (structure.size("SCMMAXSIZE"), structure.word("SCMALGORITHM")) {
        (Setting::Written(size, _), Setting::Absent) if size.bytes() > 0 => {
            ("SCMMAXSIZE", "SCMALGORITHM(KEYPRIORITY1)")
        }
        (Setting::Absent, Setting::Written(..)) => ("SCMALGORITHM", "SCMMAXSIZE"),
        _ => return,
    };
    context
        .report_on(structure, given, format!("{} has {given} without its partner", structure.label()))
        .help(format!("add {lacking}, or remove {given}"));
}
