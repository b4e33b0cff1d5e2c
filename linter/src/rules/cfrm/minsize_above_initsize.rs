//! The rule `minsize-above-initsize`.

use sysplex_model::cfrm::{Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "minsize-above-initsize",
    severity: Severity::Error,
    summary: "MINSIZE is above INITSIZE, or above SIZE where there is no INITSIZE.",
    effect: "MINSIZE is the least that the structure can be altered to, so it cannot start out smaller",
    background: "",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) INITSIZE(32M) MINSIZE(48M)", "    PREFLIST(CF01,CF02)")],
        fix: Change { from: "MINSIZE(48M)", to: "MINSIZE(24M)" },
    },
    quiet: Quiet::Replace { from: "MINSIZE(48M)", to: "MINSIZE(32M)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let Some((min, _)) = structure.get(keys::MINSIZE).written() else { return };
    let Some(initial) = structure.initial_size().value() else { return };
    if min > initial {
        let keyword = if structure.initial_size().is_default() { keys::SIZE } else { keys::INITSIZE };
        let message = format!("MINSIZE {min} of {} is above its {keyword} {initial}", structure.label());
        context
            .report_on(structure, keys::MINSIZE, message)
            .related(structure.span_of(keyword.name()), format!("{keyword} is {initial}"))
            .help(format!("lower MINSIZE to {initial} or less, or raise {keyword}"));
    }
}
