//! The rule `cf-in-two-sysplexes`.

use std::collections::BTreeMap;

use sysplex_model::cfrm::Facility;
use sysplex_model::site::Role;

use crate::diagnostic::{Finding, Severity};
use crate::project::{LinkedSite, Project};
use crate::rules::{Change, Check, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cf-in-two-sysplexes",
    severity: Severity::Warning,
    summary: "The policies of two sysplexes describe the same CF.",
    effect: "a CF serves one sysplex, and the other asks its operator whether to take it over; one wrong reply loses \
        every structure in it",
    background: "The sysplexes are known by their COUPLExx members. It is a note if either policy is for disaster \
        recovery, since that often takes over the CF of a test sysplex on purpose.",
    example: Example {
        files: &[
            policy!(" STRUCTURE NAME(APP1) SIZE(64M) PREFLIST(CF01,CF02)"),
            member!("COUPLE00": "COUPLE SYSPLEX(PROD) CFRMPOL(POL1)"),
            member!("test/COUPLE00": "COUPLE SYSPLEX(TEST) CFRMPOL(TESTPOL)"),
            member!("test/CFRMPOL1":
                " DEFINE POLICY NAME(TESTPOL) REPLACE(YES)",
                " CF NAME(CFT1) TYPE(003931) MFG(IBM) PLANT(02) DUMPSPACE(20M)",
                "    SEQUENCE(0000000AAA01) PARTITION(0E)"
            ),
        ],
        fix: Change { from: "AAA01) PARTITION(0E)", to: "AAA01) PARTITION(1E)" },
    },
    quiet: Quiet::Replace { from: "SYSPLEX(TEST)", to: "SYSPLEX(PROD)" },
    check: Check::Project(check),
};

/// A CF as one policy has it.
#[derive(Clone, Copy)]
struct Claim<'a> {
    sysplex: &'a str,
    facility: &'a Facility,
    is_for_recovery: bool,
}

fn check(_: &Project, sites: &[LinkedSite<'_>]) -> Vec<Finding> {
    let mut by_hardware: BTreeMap<_, Vec<Claim<'_>>> = BTreeMap::new();
    for LinkedSite { site, boundary, .. } in sites {
        let Some(sysplex) = site.sysplex() else { continue };
        for policy in site.policies().iter().map(|policy| policy.definition) {
            // One without a role may be from before the CF changed hands.
            let Some(role) = site.role(policy) else { continue };
            for facility in policy.facilities() {
                let Some(identity) = facility.identity() else { continue };
                let claim = Claim { sysplex, facility, is_for_recovery: role == Role::Dr };
                by_hardware.entry((boundary, identity)).or_default().push(claim);
            }
        }
    }
    let mut findings = Vec::new();
    for ((_, identity), claims) in by_hardware {
        let Some(owner) = likeliest_owner(&claims) else { continue };
        for claim in claims.iter().filter(|claim| claim.sysplex != owner.sysplex) {
            findings.push(finding(*claim, owner, &identity));
        }
    }
    findings
}

/// The sysplex that has the CF in the most policies for everyday use, and of equals the first.
fn likeliest_owner<'a>(claims: &[Claim<'a>]) -> Option<Claim<'a>> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for claim in claims.iter().filter(|claim| !claim.is_for_recovery) {
        *counts.entry(claim.sysplex).or_default() += 1;
    }
    claims.iter().rev().max_by_key(|claim| (!claim.is_for_recovery, counts.get(claim.sysplex))).copied()
}

fn finding(claim: Claim<'_>, owner: Claim<'_>, identity: &str) -> Finding {
    let (name, owners_name) = (claim.facility.label(), owner.facility.label());
    let message =
        format!("{name} of {} is the same CF as {owners_name} of {}: {identity}", claim.sysplex, owner.sysplex);
    let mut finding = Finding::new(RULE.info(), claim.facility.span(), Some(name), message);
    finding
        .related(owner.facility.span(), "the other sysplex has it here")
        .help("correct SEQUENCE or PARTITION from the output of D CF on each sysplex");
    if claim.is_for_recovery || owner.is_for_recovery {
        finding.at_most(Severity::Note);
    }
    finding
}
