use sysplex_model::cfrm::{Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "minsize-above-initsize",
    severity: Severity::Error,
    summary: "MINSIZE is above INITSIZE, or above SIZE where there is no INITSIZE.",
    effect: "MINSIZE is the least that the structure can be altered to, so it cannot start out smaller",
    background: "",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(64M) INITSIZE(32M) MINSIZE(48M)", "    PREFLIST(CF01,CF02)")],
        change: ("MINSIZE(48M)", "MINSIZE(24M)"),
    },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if let (Some((min, _)), Some(initial)) = (structure.size("MINSIZE").written(), structure.initial_size().value())
        && min > initial
    {
        let keyword = if structure.initial_size().is_default() { "SIZE" } else { "INITSIZE" };
        context
            .report_on(
                structure,
                "MINSIZE",
                format!("MINSIZE {min} of {} is above its {keyword} {initial}", structure.label()),
            )
            .related(structure.span_of(keyword), format!("{keyword} is {initial}"))
            .help(format!("lower MINSIZE to {initial} or less, or raise {keyword}"));
    }
}
