use sysplex_model::cfrm::{Policy, Structure};
use sysplex_model::text::excerpt;

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "excllist-same-first-cf",
    severity: Severity::Note,
    summary: "A structure and one that it excludes prefer the same CF.",
    effect: "an exclusion is the weakest of the allocation criteria, so where the two land depends on which is \
        allocated first",
    background: "",
    example: Example {
        files: &[fragment!(
            " STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02) EXCLLIST(APP2)",
            " STRUCTURE NAME(APP2) SIZE(32M) PREFLIST(CF01,CF02)"
        )],
        change: ("SIZE(32M) PREFLIST(CF01,CF02)", "SIZE(32M) PREFLIST(CF02,CF01)"),
    },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    for excluded in structure.exclusions().iter().filter(|excluded| excluded.name() != structure.label()) {
        let (Some(other), Some(cf)) = (policy.structure(excluded.name()), super::first_choice(structure)) else {
            continue;
        };
        let was_reported =
            other.span() < structure.span() && other.exclusions().iter().any(|back| back.name() == structure.label());
        if super::first_choice(other) == Some(cf)
            && !was_reported
            && structure.flag("ENFORCEORDER").value() == Some(false)
        {
            context
                .report(
                    excluded.span(),
                    structure.label(),
                    format!("{} excludes {}, but both prefer {}", structure.label(), other.label(), excerpt(cf)),
                )
                .detail(other.label())
                .related(other.span_of("PREFLIST"), "the same first CF")
                .help("put another CF first in one of the two PREFLISTs");
        }
    }
}
