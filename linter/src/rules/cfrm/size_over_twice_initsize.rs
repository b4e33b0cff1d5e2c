//! The rule `size-over-twice-initsize`.

use sysplex_model::Size;
use sysplex_model::cfrm::{Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "INITSIZE(32M)", to: "INITSIZE(48M)" },
    },
    quiet: Quiet::Replace { from: "SIZE(96M)", to: "SIZE(64M)" },
    check: Check::Structure(check),
};

fn check(_: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let Some(initial) = structure.initial_size().value() else { return };
    let Some(max) = structure.max_size().value() else { return };
    let twice_initial = initial.plus(initial);
    // `initsize-without-alter-support` has better advice for a structure that cannot grow.
    if max <= twice_initial || !structure.can_be_altered() {
        return;
    }
    let is_cqs_primary = context.cqs_primaries.contains(&structure.span());
    // A policy counts in whole K.
    let half_of_max = Size::from_bytes(max.bytes().div_ceil(2).next_multiple_of(1024));
    let message = format!("SIZE {max} of {} is more than twice its INITSIZE {initial}", structure.label());
    let finding = context
        .report_on(structure, keys::SIZE, message)
        .amount(max.bytes().saturating_mul(100) / initial.bytes().max(1), "percent of INITSIZE")
        .related(structure.span_of(keys::INITSIZE.name()), format!("INITSIZE is {initial}"))
        .help(format!("raise INITSIZE to {half_of_max}, or lower SIZE to {twice_initial}"));
    if is_cqs_primary {
        finding.at_most(Severity::Note);
    }
}
