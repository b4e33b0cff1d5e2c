//! The rule `vso-copies-in-one-cf`.

use sysplex_model::cfrm::{self, Structure};
use sysplex_model::ims::keys;
use sysplex_model::text::excerpt;

use crate::diagnostic::Severity;
use crate::rules::cfrm::first_choice;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "vso-copies-in-one-cf",
    severity: Severity::Warning,
    summary: "Both structures of a shared VSO area prefer the same CF, and neither excludes the other.",
    effect: "one CF failure takes both copies, and the area stops until it is recovered",
    background: "DBRC's CFSTR1 and CFSTR2 name the two. The rule is silent for a policy with one CF.",
    example: Example {
        files: &[
            policy!(
                " STRUCTURE NAME(ACCT01A) SIZE(64M) PREFLIST(CF01,CF02)",
                " STRUCTURE NAME(ACCT01B) SIZE(64M) PREFLIST(CF01,CF02)"
            ),
            member!("DBRC": " INIT.DBDS DBD(ACCT) AREA(ACCT01) VSO -", "    CFSTR1(ACCT01A) CFSTR2(ACCT01B)"),
        ],
        fix: Change { from: "B) SIZE(64M) PREFLIST(CF01,CF02)", to: "B) SIZE(64M) PREFLIST(CF02,CF01)" },
    },
    quiet: Quiet::Replace { from: "NAME(ACCT01B)", to: "NAME(ACCT01B) EXCLLIST(ACCT01A)\n   " },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for area in context.site.extracts() {
        let (Some(first), Some(second)) = (area.extract.known(keys::CFSTR1), area.extract.get(keys::CFSTR2)) else {
            continue;
        };
        for (policy, copy) in area.link.defining(&second.text) {
            let Some(original) = policy.structure(first).filter(|_| policy.facilities().len() != 1) else { continue };
            let Some(cf) = first_choice(copy).filter(|cf| first_choice(original) == Some(cf)) else { continue };
            if may_exclude(copy, original) || may_exclude(original, copy) {
                continue;
            }
            let name = excerpt(area.extract.known(keys::AREA).unwrap_or_default());
            let message =
                format!("{first} and {}, the two copies of the area {name}, both prefer {}", copy.label(), excerpt(cf));
            context
                .report_on(copy, cfrm::keys::PREFLIST, message)
                .related(second.span, "the second copy")
                .help(format!("put another CF first, and add EXCLLIST({first})"));
        }
    }
}

fn may_exclude(one: &Structure, other: &Structure) -> bool {
    let is_unknown = one.get(cfrm::keys::EXCLLIST).value().is_none() && !one.get(cfrm::keys::EXCLLIST).is_absent();
    is_unknown || one.exclusions().iter().any(|excluded| excluded.name() == other.label())
}
