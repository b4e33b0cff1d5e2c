//! The rule `excludes-itself`.

use sysplex_model::cfrm::{Policy, Structure};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "excludes-itself",
    severity: Severity::Error,
    summary: "A structure is in its own EXCLLIST.",
    effect: "IXCMIAPU reports IXC742I and stores nothing",
    background: "The usual cause is a statement copied from the structure's partner.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02) EXCLLIST(APP1)")],
        fix: Change { from: "EXCLLIST(APP1)", to: "EXCLLIST(APP2)" },
    },
    quiet: Quiet::Replace { from: "EXCLLIST(APP1)", to: "EXCLLIST(APP10)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if let Some(itself) = structure.exclusions().iter().find(|excluded| Some(excluded.name()) == structure.name()) {
        context
            .report(itself.span(), structure.label(), format!("{} is in its own EXCLLIST", structure.label()))
            .help("name the structure that it should be kept apart from");
    }
}
