//! The rule `size-below-observed-need`.

use sysplex_model::cfrm::{Policy, keys};
use sysplex_model::review::shortfall;
use sysplex_model::site::Role;

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(crate) const RULE: Rule = Rule {
    id: "size-below-observed-need",
    severity: Severity::Warning,
    summary: "A SIZE or an INITSIZE is lowered below what the structure was seen to need.",
    effect: "after its next rebuild the structure fills under a load that it has already had, or is too small to \
        be rebuilt at all",
    background: "It needs `--observed` or `--prometheus`, and compares with the sizes that were in effect there; \
        the example is checked with `--observed capture.txt`. The need is the highest share in use times the size \
        that the structure had then, and only changed data counts in a cache. It is a note if the peak would pass \
        FULLTHRESHOLD but stay under 90%, and for an INITSIZE whose value in effect is not known. It is silent for \
        Logger's structures, for backout, recovery and retired policies, and for a structure that was seen only in \
        other CFs than the policy's. `check` cannot judge by IXC585E or `/CQQUERY` alone, since they show no size.",
    example: Example {
        files: &[
            policy!(" STRUCTURE NAME(APP1) SIZE(32M) PREFLIST(CF01,CF02)"),
            member!("capture.txt":
                "IXC360I  09.30.00  DISPLAY XCF",
                "STRNAME: APP1",
                " STATUS: ALLOCATED",
                " POLICY INFORMATION:",
                "  POLICY SIZE    : 100 M",
                " ACTIVE STRUCTURE",
                "  CFNAME         : CF01",
                "  ACTUAL SIZE    : 100 M",
                "  ENTRIES:  IN-USE:  400 TOTAL:  1000,  40% FULL",
                "  ELEMENTS: IN-USE:  600 TOTAL:  2000,  30% FULL",
                "EVENT MANAGEMENT: POLICY-BASED"
            ),
        ],
        fix: Change { from: "SIZE(32M)", to: "SIZE(80M)" },
    },
    // The 40M in use are just under 80% of it.
    quiet: Quiet::Replace { from: "SIZE(32M)", to: "SIZE(51201K)" },
    check: Check::Policy(check),
};

/// The peak is a lower bound, and a smaller structure has more overhead. So from here on it would not fit.
const NEARLY_FULL: f64 = 0.9;

fn check(policy: &Policy, context: &mut Context<'_>) {
    let (site, observed) = (context.site, context.observed);
    if observed.history.is_empty() || !matches!(site.role(policy), None | Some(Role::Active)) {
        return;
    }
    let duties = site.duties();
    for structure in policy.structures() {
        let name = structure.label();
        let Some(measured) = observed.measured_under(policy, name) else { continue };
        let Some(short) = shortfall(structure, measured, &observed.duty_of(name, duties)) else { continue };

        let (keyword, value, needed) = (short.keyword, short.lowered_to, short.needed.rounded());
        let change = match short.lowered_from {
            Some(before) => format!("{keyword} of {name} is lowered from {before} to {value}"),
            None => format!("{keyword} of {name} is {value}"),
        };
        let when = short.at.map(|at| format!(" on {}", at.date())).unwrap_or_default();
        let would_fit = short.needed < value;
        let message = if would_fit {
            format!("{change}, so the {needed} that it held{when} would pass its threshold")
        } else {
            format!("{change}, but it held {needed}{when}")
        };
        let finding = context
            .report_on(structure, keyword, message)
            .amount(short.enough.bytes().saturating_sub(value.bytes()), "bytes too few")
            .help(format!("keep {keyword} at {} or more; it had {}", short.enough, short.working));
        // An alter explains a structure that is larger than its INITSIZE.
        let may_be_unchanged = short.lowered_from.is_none() && keyword.name() == keys::INITSIZE.name();
        let has_some_room = (short.needed.bytes() as f64) < NEARLY_FULL * value.bytes() as f64;
        if has_some_room || may_be_unchanged {
            finding.at_most(Severity::Note);
        }
    }
}
