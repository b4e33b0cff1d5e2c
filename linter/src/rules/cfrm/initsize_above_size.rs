//! The rule `initsize-above-size`.

use sysplex_model::cfrm::{Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "initsize-above-size",
    severity: Severity::Error,
    summary: "INITSIZE is above SIZE.",
    effect: "SIZE is the most that the structure can ever have, so it cannot start out larger",
    background: "A size without a unit is in K, which is the usual cause.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(8192) INITSIZE(10M) PREFLIST(CF01,CF02)")],
        fix: Change { from: "SIZE(8192)", to: "SIZE(16M)" },
    },
    // That is 10M.
    quiet: Quiet::Replace { from: "SIZE(8192)", to: "SIZE(10240)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let Some(initial) = structure.initial_size().value() else { return };
    let Some(max) = structure.max_size().value() else { return };
    if initial > max {
        let message = format!("INITSIZE {initial} of {} is above its SIZE {max}", structure.label());
        context
            .report_on(structure, keys::INITSIZE, message)
            .related(structure.span_of(keys::SIZE.name()), format!("SIZE is {max}"))
            .help(format!("raise SIZE to at least {initial}, or lower INITSIZE; a size without a unit is in K"));
    }
}
