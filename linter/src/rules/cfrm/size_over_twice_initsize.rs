use sysplex_model::Size;
use sysplex_model::cfrm::{Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "size-over-twice-initsize",
    severity: Severity::Warning,
    summary: "SIZE is more than twice INITSIZE.",
    effect: "the health check XCF_CF_STR_POLICYSIZE raises IXCH0255E, and the controls for so large a maximum \
        can leave too little of the first allocation for data",
    background: "IBM advises a SIZE of 1.5 to 2 times INITSIZE; exactly twice passes. For a CQS primary structure \
        this is a note, because the IMS sizing help suggests a small INITSIZE with a large SIZE.",
    example: Example {
        files: &[fragment!(" STRUCTURE NAME(APP1) SIZE(96M) INITSIZE(32M) PREFLIST(CF01,CF02)")],
        change: ("INITSIZE(32M)", "INITSIZE(48M)"),
    },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let (Some(initial), Some(max)) = (structure.initial_size().value(), structure.max_size().value()) else { return };
    if initial.plus(initial) < max && !super::cannot_be_altered(structure) {
        let is_queue = context.cqs_primaries.contains(&structure.span());
        let half = Size::from_bytes(max.bytes().div_ceil(2048) * 1024);
        context
            .report_on(
                structure,
                "SIZE",
                format!("SIZE {max} of {} is more than twice its INITSIZE {initial}", structure.label()),
            )
            .related(structure.span_of("INITSIZE"), format!("INITSIZE is {initial}"))
            .help(format!("raise INITSIZE to {half}, or lower SIZE to {}", initial.plus(initial)))
            .at_most(Severity::Note, is_queue);
    }
}
