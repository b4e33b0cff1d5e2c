use sysplex_model::Setting;
use sysplex_model::cfrm::{Policy, Structure};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "duplex-site-unsatisfiable",
    severity: Severity::Error,
    summary: "No two CFs of a PREFLIST meet the site option of DUPLEX.",
    effect: "IXCMIAPU reports IXC745I and stores nothing",
    background: "CROSSSITE needs two CFs with different SITE values. SAMESITE and SAMESITEONLY need two with the \
        same.",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)", "    DUPLEX(ENABLED,CROSSSITE)")],
        change: (",CROSSSITE", ""),
    },
    check: Check::Structure(check),
};

fn check(policy: &Policy, structure: &Structure, context: &mut Context<'_>) {
    let Some(option) = structure.duplex().value().and_then(|duplex| duplex.site) else { return };
    let Some(facilities) = policy.preferred(structure).filter(|facilities| facilities.len() > 1) else { return };
    let sites: Vec<_> = facilities.iter().map(|facility| facility.word("SITE")).collect();
    let at = |site| sites.iter().filter(|setting| setting.value() == Some(site)).count();
    let (satisfied, needed) = match option {
        "CROSSSITE" => (at("SITE1") > 0 && at("SITE2") > 0, "at different sites"),
        _ => (at("SITE1") > 1 || at("SITE2") > 1, "at one site"),
    };
    if !satisfied && !sites.contains(&Setting::Unknown) {
        context
            .report_on(
                structure,
                "DUPLEX",
                format!("{} asks for {option}, but its PREFLIST has no two CFs {needed}", structure.label()),
            )
            .help(format!("list two CFs whose SITE keywords put them {needed}, or remove {option}"));
    }
}
