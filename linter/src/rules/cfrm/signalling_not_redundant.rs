//! The rule `signalling-not-redundant`.

use sysplex_model::cfrm::{Policy, keys};
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "signalling-not-redundant",
    severity: Severity::Note,
    summary: "There is one XCF signalling structure, or all of them prefer the same CF.",
    effect: "the systems cannot signal through the CFs while that one is rebuilt",
    background: "Signalling structures are those whose names start with IXC, other than IXCNP_ note pads. A site \
        that also has CTC links is not affected.",
    example: Example {
        files: &[policy!(
            " STRUCTURE NAME(IXCSIG1) SIZE(64M) PREFLIST(CF01,CF02)",
            " STRUCTURE NAME(IXCSIG2) SIZE(32M) PREFLIST(CF01,CF02)"
        )],
        fix: Change { from: "SIZE(32M) PREFLIST(CF01,CF02)", to: "SIZE(32M) PREFLIST(CF02,CF01)" },
    },
    // One of three that prefers another CF is enough.
    quiet: Quiet::Replace {
        from: " STRUCTURE NAME(IXCSIG2)",
        to: " STRUCTURE NAME(IXCSIG3) SIZE(32M) PREFLIST(CF02,CF01)\n STRUCTURE NAME(IXCSIG2)",
    },
    check: Check::Policy(check),
};

fn check(policy: &Policy, context: &mut Context<'_>) {
    if !policy.is_whole() || policy.facilities().len() < 2 {
        return;
    }
    let signalling: Vec<_> = policy.structures().iter().filter(|structure| is_signalling(structure.label())).collect();
    let Some((first, others)) = signalling.split_first() else { return };
    if others.is_empty() {
        context
            .report_on_name(first, format!("{} is the only signalling structure", first.label()))
            .help("add a second one that prefers another CF");
    } else if let Some(cf) = super::first_choice(first)
        && others.iter().all(|other| super::first_choice(other) == Some(cf))
    {
        context
            .report_on(first, keys::PREFLIST, format!("every signalling structure prefers {}", excerpt(cf)))
            .help("put another CF first for some of them");
    }
}

fn is_signalling(name: &str) -> bool {
    name.starts_with("IXC") && !name.starts_with("IXCNP_")
}
