//! The rule `duplex-site-unsatisfiable`.

use sysplex_model::Setting;
use sysplex_model::cfrm::{Facility, Policy, Structure, keys};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplex-site-unsatisfiable",
    severity: Severity::Error,
    summary: "No two CFs of a PREFLIST meet the site option of DUPLEX.",
    effect: "IXCMIAPU reports IXC745I and stores nothing",
    background: "CROSSSITE needs two CFs with different SITE values. SAMESITE and SAMESITEONLY need two with the \
        same.",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)", "    DUPLEX(ENABLED,CROSSSITE)")],
        fix: Change { from: ",CROSSSITE", to: "" },
    },
    // One CF at each site.
    quiet: Quiet::Replace { from: " CF NAME(CF02)", to: "    SITE(SITE1)\n CF NAME(CF02) SITE(SITE2)\n   " },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let Some(option) = structure.duplex().value().and_then(|duplex| duplex.site) else { return };
    let Some(facilities) = policy.preferred(structure) else { return };
    // A PREFLIST of one CF is left to `duplex-needs-two-cfs`.
    if facilities.len() < 2 || facilities.iter().any(|facility| facility.get(keys::SITE) == Setting::Unknown) {
        return;
    }
    let at_site_1 = count_at("SITE1", &facilities);
    let at_site_2 = count_at("SITE2", &facilities);
    let (is_satisfied, needed) = if option == "CROSSSITE" {
        (at_site_1 > 0 && at_site_2 > 0, "at different sites")
    } else {
        (at_site_1 > 1 || at_site_2 > 1, "at one site")
    };
    if !is_satisfied {
        let message = format!("{} asks for {option}, but its PREFLIST has no two CFs {needed}", structure.label());
        context
            .report_on(structure, keys::DUPLEX, message)
            .help(format!("list two CFs whose SITE keywords put them {needed}, or remove {option}"));
    }
}

fn count_at(site: &str, facilities: &[&Facility]) -> usize {
    facilities.iter().filter(|facility| facility.get(keys::SITE).value() == Some(site)).count()
}
