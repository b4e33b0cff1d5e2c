//! The rule `excllist-same-first-cf`.

use sysplex_model::cfrm::{Policy, Structure, keys};
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "SIZE(32M) PREFLIST(CF01,CF02)", to: "SIZE(32M) PREFLIST(CF02,CF01)" },
    },
    // The exclusion then has no effect at all, which another rule reports.
    quiet: Quiet::Replace { from: "EXCLLIST(APP2)", to: "EXCLLIST(APP2)\n    ENFORCEORDER(YES)" },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let exclusions = structure.exclusions();
    if exclusions.is_empty() || structure.get(keys::ENFORCEORDER).value() != Some(false) {
        return;
    }
    // With one CF there is nothing to choose from, and a recovery site may well have no more.
    if policy.facilities().len() == 1 && context.is_for_recovery(policy) {
        return;
    }
    let Some(cf) = super::first_choice(structure) else { return };
    let name = structure.label();
    for excluded in exclusions.iter().filter(|excluded| excluded.name() != name) {
        let Some(other) = policy.structure(excluded.name()) else { continue };
        // Of two that exclude each other, only the earlier gets the finding.
        let was_reported = other.span() < structure.span() && other.exclusions().iter().any(|item| item.name() == name);
        if super::first_choice(other) == Some(cf) && !was_reported {
            let message = format!("{name} excludes {}, but both prefer {}", other.label(), excerpt(cf));
            context
                .report(excluded.span(), name, message)
                .detail(other.label())
                .related(other.span_of(keys::PREFLIST.name()), "the same first CF")
                .help("put another CF first in one of the two PREFLISTs");
        }
    }
}
