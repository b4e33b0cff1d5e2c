//! The rule `structure-not-in-cfrm`.

use foldhash::HashMap;
use sysplex_model::cfrm::{CdsFormat, Policy, Structure};
use sysplex_model::site::{Need, Role, Site, Usage};
use sysplex_model::text::{Span, closest};
use sysplex_model::{Kind, StructureRef};

use crate::diagnostic::{Severity, listed};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "structure-not-in-cfrm",
    severity: Severity::Error,
    summary: "A structure that a member needs is not defined in its CFRM policy.",
    effect: "the structure cannot be allocated, so whatever connects to it fails",
    background: "The active, the backout and each disaster recovery policy must define it, and so must each that a \
        `[[site]]` names. Among policies without a role, one is enough. It is only a warning where it rests on an \
        inference, such as a policy's role or that a parmlib member is in use, and where the product can run without \
        the structure. A spare member, which the others do not pick, is not judged.",
    example: Example {
        files: &[policy!(" STRUCTURE NAME(IMSEMHQ1) SIZE(64M) PREFLIST(CF01,CF02)"), cqssg!("OBJAVGSZ=960")],
        fix: Change { from: "NAME(IMSEMHQ1)", to: "NAME(IMSEMHQ01)" },
    },
    // One of the equally near policies is enough.
    quiet: Quiet::AddFiles(&[
        member!("CFRMPOL2": " DEFINE POLICY NAME(POL2) REPLACE(YES)", " STRUCTURE NAME(IMSEMHQ01) SIZE(64M) PREFLIST(CF01,CF02)"),
    ]),
    check: Check::Site(check),
};

/// Each search goes over a whole policy. With more missing than this, the cause is no misspelling anyway.
const MAX_SEARCHES: usize = 20;
const MAX_RELATED: usize = 4;

/// What becomes one finding.
struct Gap<'a> {
    need: Need<'a>,
    /// That of the need, and any that follow from the same keyword.
    names: Vec<&'a str>,
    lacking: Vec<&'a Policy>,
    /// Where other members need the same structure.
    other_places: Vec<Span>,
}

fn check(context: &mut Context<'_>) {
    for gap in gaps(context.site) {
        report(&gap, context);
    }
}

fn gaps<'a>(site: &'a Site<'a>) -> Vec<Gap<'a>> {
    let mut gaps: Vec<Gap<'a>> = Vec::new();
    let mut by_name = HashMap::default();
    for need in site.needs().filter(|need| is_judged(need, site)) {
        let StructureRef { name, span, .. } = need.reference;
        let mut lacking = need.link.lacking(name);
        // `policy-defined-twice` reports that two jobs differ about one policy.
        let identity = |policy: &'a Policy| (policy.name(), policy.data_set(), site.role(policy));
        let is_other_version = |policy| need.link.defining(name).any(|(other, _)| identity(other) == identity(policy));
        lacking.retain(|policy| site.is_declared(policy) || !is_other_version(policy));
        let Some(first) = lacking.first() else { continue };
        // Without roles, a site may hold several sysplexes, and each has its own mistake.
        let sysplex = if site.role(first).is_some() { None } else { Some(first.span()) };
        if is_extract(&need)
            && let Some(earlier) = by_name.get(&(name, sysplex)).and_then(|&index| gaps.get_mut(index))
        {
            Gap::add_need(earlier, need, &lacking);
            continue;
        }
        match gaps.last_mut() {
            Some(last) if need.reference.named_by == Kind::Db2Zparm && last.need.reference.span == *span => {
                last.names.push(name);
                last.add_need(need, &lacking);
            }
            _ => gaps.push(Gap { need, names: vec![name], lacking, other_places: Vec::new() }),
        }
        by_name.insert((name, sysplex), gaps.len() - 1);
    }
    gaps
}

/// Only the needs of parmlib members and the like say what happens without the structure.
fn is_extract(need: &Need<'_>) -> bool {
    !need.reference.if_missing.is_empty()
}

fn is_judged(need: &Need<'_>, site: &Site<'_>) -> bool {
    // `db2-missing-structure` reports these for any group that has its lock structure and its SCA.
    let is_buffer_pool = need.reference.named_by == Kind::Db2Zparm && need.reference.name.contains("_GBP");
    let is_excused = need.usage == Usage::Spare && (is_extract(need) || is_in_some_policy(need, site));
    !need.is_repeat && !is_buffer_pool && !is_excused
}

fn is_in_some_policy(need: &Need<'_>, site: &Site<'_>) -> bool {
    let name = &need.reference.name;
    need.link.defining(name).next().is_some()
        || super::with_role(site, Role::Retired).any(|policy| policy.structure(name).is_some())
}

impl<'a> Gap<'a> {
    fn add_need(&mut self, need: Need<'a>, lacking: &[&'a Policy]) {
        for &policy in lacking {
            if self.lacking.iter().all(|known| known.span() != policy.span()) {
                self.lacking.push(policy);
            }
        }
        let (own, other) = (self.need.reference.span, need.reference.span);
        let is_new_file = other.file() != own.file() && self.other_places.iter().all(|one| one.file() != other.file());
        if is_new_file && self.other_places.len() < MAX_RELATED {
            self.other_places.push(other);
        }
    }

    /// Whether z/OS is sure to fail, whichever of the policies is the active one.
    fn is_certain(&self, site: &Site<'_>) -> bool {
        let is_in_use = !is_extract(&self.need) || self.need.usage == Usage::Picked;
        let needs_no_inference =
            self.lacking.iter().any(|policy| site.is_declared(policy)) || !is_in_some_policy(&self.need, site);
        self.need.reference.is_essential && is_in_use && needs_no_inference
    }

    fn message(&self, site: &Site<'_>) -> String {
        let verb = if self.names.len() == 1 { "is not a structure" } else { "are not structures" };
        let fact = format!("{} {verb} of {}", listed(&self.names), self.policies_in_words(site));
        match (self.need.reference.if_missing, self.need.usage) {
            ("", _) => fact,
            (consequence, Usage::Picked) => format!("{fact}: {consequence}"),
            (consequence, Usage::Possible | Usage::Spare) => format!("{fact}; if this member is used, {consequence}"),
        }
    }

    /// "the policy A (active) and B (backout)".
    fn policies_in_words(&self, site: &Site<'_>) -> String {
        let mut policies = self.lacking.clone();
        policies.sort_by_key(|policy| site.role(policy));
        policies.dedup_by_key(|policy| policy.name());
        let names = policies.iter().map(|policy| {
            let role = site.role(policy).map(|role| format!(" ({})", role.as_str())).unwrap_or_default();
            format!("{}{role}", policy.name().unwrap_or_default())
        });
        format!("the {} {}", if policies.len() == 1 { "policy" } else { "policies" }, listed(names))
    }
}

fn report(gap: &Gap<'_>, context: &mut Context<'_>) {
    let site = context.site;
    let StructureRef { name, span, .. } = gap.need.reference;
    let Some(policy) = gap.lacking.iter().min_by_key(|policy| site.role(policy)) else { return };
    let elsewhere = gap.need.link.defining(name).next();
    let may_be_misspelt = elsewhere.is_none() && context.findings.len() < MAX_SEARCHES;
    let similar = if may_be_misspelt { similar_structure(name, policy) } else { None };

    let finding = context.report(*span, name, gap.message(site));
    if let Some(similar) = similar {
        finding
            .related(similar.span(), "the policy has this one")
            .help(format!("add STRUCTURE NAME({name}) to the policy, or correct the name"));
    } else if let Some((other, _)) = elsewhere {
        let (other, name) = (other.name().unwrap_or("the other statements"), policy.name().unwrap_or_default());
        let advice =
            if site.is_declared(policy) { "" } else { "; if it is never started, say so under `roles` in the config" };
        finding
            .related(policy.span(), "not defined in this policy")
            .help(format!("copy the STRUCTURE from {other} to {name}{advice}"));
    } else {
        finding
            .related(policy.span(), "not defined in this policy")
            .help(format!("add STRUCTURE NAME({name}) to the policy"));
    }
    for &place in &gap.other_places {
        finding.related(place, "needed here too");
    }
    if !gap.is_certain(site) {
        finding.at_most(Severity::Warning);
    }
}

/// The structure that `name` may be a misspelling of.
fn similar_structure<'a>(name: &str, policy: &'a Policy) -> Option<&'a Structure> {
    // No real policy has more, and the limit keeps the search short on one that does.
    let structures = policy.structures().iter().take(CdsFormat::MAX_STRUCTURES as usize);
    policy.structure(closest(name, structures.map(|structure| structure.label()))?)
}
