//! The rule `undefined-cf`.

use sysplex_model::cfrm::{CdsFormat, Policy, Structure};
use sysplex_model::text::excerpt;

use crate::diagnostic::{Severity, listed};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "undefined-cf",
    severity: Severity::Error,
    summary: "A PREFLIST names a CF that the policy does not define.",
    effect: "IXCMIAPU reports IXC742I and stores nothing",
    background: "",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF03)")],
        fix: Change { from: "CF03", to: "CF02" },
    },
    quiet: Quiet::Replace { from: "NAME(CF02)", to: "NAME(CF03)" },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    if !policy.is_whole() {
        return;
    }
    let name = structure.label();
    for cf in structure.preflist().value().unwrap_or_default() {
        if policy.facility(cf.name()).is_none() {
            let message =
                format!("the PREFLIST of {name} names {}, which is not a CF of this policy", excerpt(cf.name()));
            context.report(cf.span(), name, message).detail(cf.name()).help(help(policy));
        }
    }
}

fn help(policy: &Policy) -> String {
    if policy.facilities().is_empty() {
        return "add its CF statement: the policy has none".to_owned();
    }
    let facilities = policy.facilities().iter().take(CdsFormat::MAX_FACILITIES as usize);
    format!("add its CF statement, or choose among {}", listed(facilities.map(|facility| facility.label())))
}
