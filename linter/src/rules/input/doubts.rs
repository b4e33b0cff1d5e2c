//! The notes of `not-checked` about what the members leave open, so that a mistake might hide there.

use std::collections::BTreeMap;

use foldhash::HashSet;
use sysplex_model::Kind;
use sysplex_model::cfrm::Policy;
use sysplex_model::site::{Role, Site, Usage};
use sysplex_model::text::{Span, excerpt};
use sysplex_model::zos::keys;

use super::not_checked::RULE;
use crate::diagnostic::{Finding, Severity};
use crate::project::{LinkedSite, roles_by_place};
use crate::rules::cfrm::known_cfs;
use crate::rules::sysplex::with_role;

pub(super) fn note_all(sites: &[LinkedSite<'_>], findings: &mut Vec<Finding>) {
    let roles = roles_by_place(sites);
    for site in sites.iter().map(|linked| &linked.site) {
        note_unknown_symbols(site, findings);
        note_later_policies(site, findings);
        note_unplaced_policies(site, findings);
        if !site.is_one_sysplex() {
            note_members_of_any_sysplex(site, &roles, findings);
        }
    }
}

/// Such a member passes if any policy has its structure. That matters only where another sysplex's policy lacks it.
fn note_members_of_any_sysplex(site: &Site<'_>, roles: &BTreeMap<Span, Role>, findings: &mut Vec<Finding>) {
    let mut noted_files = HashSet::default();
    for (reference, link) in site.required_structures() {
        let name = &reference.name;
        let lacks_it = |policy: &&Policy| policy.is_whole() && policy.structure(name).is_none();
        let lacking = if link.defining(name).next().is_none() {
            None
        } else if site.is_undecided() {
            let policies = site.policies().iter().map(|policy| policy.definition);
            policies.filter(lacks_it).find(|policy| roles.contains_key(&policy.span()))
        } else if matches!(reference.named_by, Kind::Ieasys | Kind::Igdsms) {
            // Every sysplex has these names, so only the hardware shows that the policies are not all one's.
            let cfs: HashSet<String> = link.defining(name).flat_map(|(policy, _)| known_cfs(policy)).collect();
            let policies = link.policies().map(|policy| policy.definition);
            policies.filter(lacks_it).find(|policy| known_cfs(policy).all(|cf| !cfs.contains(&cf)))
        } else {
            None
        };
        if let Some(policy) = lacking.filter(|_| noted_files.insert(reference.span.file())) {
            let policy_name = policy.name().unwrap_or_default();
            let message = format!("nothing says which sysplex this member is of, and {policy_name} lacks its {name}");
            findings
                .push_mut(Finding::new(RULE.info(), reference.span, Some(name), message))
                .related(policy.span(), "not defined in this policy")
                .help("put it and its policies into a [[site]] of the config, or into a folder of their own")
                .detail("any sysplex")
                .at_most(Severity::Note);
        }
    }
}

fn note_unknown_symbols(site: &Site<'_>, findings: &mut Vec<Finding>) {
    for member in site.extracts().filter(|member| member.usage != Usage::Spare) {
        let Some(unknown) = member.extract.first_unknown_structure() else { continue };
        let message =
            format!("{} has a placeholder whose value is not known, and was not looked for", excerpt(&unknown.name));
        findings
            .push_mut(Finding::new(RULE.info(), unknown.span, None, message))
            .help("for a system symbol, check IEASYMxx and LOADxx in the same run")
            .detail("unknown symbol")
            .at_most(Severity::Note);
    }
}

/// Two sysplexes may call their policies the same.
fn note_unplaced_policies(site: &Site<'_>, findings: &mut Vec<Finding>) {
    for member in site.extracts().filter(|member| member.usage != Usage::Spare) {
        let Some(entry) = member.extract.get(keys::CFRMPOL) else { continue };
        let Some(name) = site.unplaced_policies().iter().find(|name| entry.known() == Some(name)) else { continue };
        let message = format!("nothing says whether a {name} in this run is this sysplex's, so it has no role");
        findings
            .push_mut(Finding::new(RULE.info(), entry.span, Some(name), message))
            .help("put the sysplex's members and policies into a [[site]] of the config, or into a folder of their own")
            .detail("unplaced policy")
            .at_most(Severity::Note);
    }
}

/// A policy that is being prepared looks just like a retired one, but for its name.
fn note_later_policies(site: &Site<'_>, findings: &mut Vec<Finding>) {
    let Some(active) = with_role(site, Role::Active).next() else { return };
    let Some((stem, number)) = active.name().and_then(split_number) else { return };
    for policy in with_role(site, Role::Retired).filter(|policy| !site.is_declared(policy)) {
        let name = policy.name().unwrap_or_default();
        if split_number(name).is_some_and(|(other_stem, other)| other_stem == stem && other > number) {
            let message = format!("{name} is taken for retired, and was not compared with the members");
            findings
                .push_mut(Finding::new(RULE.info(), policy.span(), Some(name), message))
                .help("if it is the next to be started, name it in CFRMPOL, or under `roles` in the config")
                .detail("retired")
                .at_most(Severity::Note);
        }
    }
}

/// `("POL", 42)` for `POL42`.
fn split_number(name: &str) -> Option<(&str, u32)> {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}
