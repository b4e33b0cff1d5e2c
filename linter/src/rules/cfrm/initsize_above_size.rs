use sysplex_model::cfrm::{Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "initsize-above-size",
    severity: Severity::Error,
    summary: "INITSIZE is above SIZE.",
    effect: "SIZE is the most that the structure can ever have, so it cannot start out larger",
    background: "A size without a unit is in K, which is the usual cause.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(8192) INITSIZE(10M) PREFLIST(CF01,CF02)")],
        change: ("SIZE(8192)", "SIZE(16M)"),
    },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if let (Some(initial), Some(max)) = (structure.initial_size().value(), structure.max_size().value())
        && initial > max
    {
        context
            .report_on(
                structure,
                "INITSIZE",
                format!("INITSIZE {initial} of {} is above its SIZE {max}", structure.label()),
            )
            .related(structure.span_of("SIZE"), format!("SIZE is {max}"))
            .help(format!("raise SIZE to at least {initial}, or lower INITSIZE; a size without a unit is in K"));
    }
}
