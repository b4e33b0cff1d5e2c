//! What each of a sysplex's policies is for, as far as its COUPLExx members show.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::evidence::Usage;
use super::survey::Survey;
use super::sysplexes::{Couple, Sysplex};
use crate::cfrm::Policy;
use crate::compare::diff::{Side, diff};
use crate::text::Span;

/// What a policy is kept for. All but a retired one must hold what the members need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// It is in force.
    Active,
    /// It is started again if a change must be taken back.
    Backout,
    /// It is started at the disaster recovery site.
    Dr,
    /// It is never started again.
    Retired,
}

impl Role {
    /// The name in lower case, as the config and reports have it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Backout => "backout",
            Self::Dr => "dr",
            Self::Retired => "retired",
        }
    }
}

/// By the policies' places. Without an active policy, only those for disaster recovery are in here.
pub(super) type Roles = HashMap<Span, Role>;

/// Works out the roles. A COUPLExx that turns out to be for disaster recovery is no longer taken for a spare.
pub(super) fn infer_roles<'a>(sysplex: &Sysplex<'a>, survey: &mut Survey<'a>) -> Roles {
    let mut roles = Roles::default();
    let Some(home) = couple_in_use(sysplex, survey) else { return roles };
    let active = active_policies(sysplex, home);
    roles.extend(active.iter().map(|policy| (policy.span(), Role::Active)));

    for other in &sysplex.couples {
        // An old copy of the member in use names the policy of its day.
        let is_old_copy = other.usage == Usage::Spare && shares_data_sets(other, home);
        if std::ptr::eq(other, home) || is_old_copy {
            continue;
        }
        for policy in recovery_policies(sysplex, other, home) {
            if !roles.contains_key(&policy.span()) && has_other_cfs(policy, &active, sysplex) {
                roles.insert(policy.span(), Role::Dr);
                survey.usage.insert(other.member.definition.span, other.usage.max(Usage::Possible));
            }
        }
    }

    if let Some(active) = active.first() {
        let others: Vec<&Policy> = all_policies(sysplex).filter(|policy| !roles.contains_key(&policy.span())).collect();
        let backout = most_similar(active, &others).and_then(Policy::name);
        for policy in others {
            let is_backout = policy.name() == backout && !policy.hardware().is_disjoint(&active.hardware());
            roles.insert(policy.span(), if is_backout { Role::Backout } else { Role::Retired });
        }
    }
    roles
}

fn all_policies<'a>(sysplex: &Sysplex<'a>) -> impl Iterator<Item = &'a Policy> {
    sysplex.policies.iter().map(|policy| policy.definition)
}

/// The member of the home site. That of a recovery site is picked by an IEASYSxx that overrides the usual ones, has
/// another suffix than 00, or names a policy with fewer CFs.
pub(super) fn couple_in_use<'s, 'a>(sysplex: &'s Sysplex<'a>, survey: &Survey<'a>) -> Option<&'s Couple<'a>> {
    sysplex.couples.iter().min_by_key(|couple| {
        let overrides = couple.systems.iter().map(|&index| survey.systems[index].overrides).min();
        let facilities = named_by(sysplex, couple).map(|policy| policy.facilities().len()).max();
        (
            Reverse(couple.usage),
            overrides.unwrap_or(usize::MAX),
            couple.member.name() != "COUPLE00",
            Reverse(facilities),
        )
    })
}

fn named_by<'a>(sysplex: &Sysplex<'a>, couple: &Couple<'a>) -> impl Iterator<Item = &'a Policy> {
    all_policies(sysplex)
        .filter(|policy| policy.name() == couple.policy.as_deref() && sysplex.named_policies.contains(&policy.span()))
}

fn shares_data_sets(one: &Couple<'_>, other: &Couple<'_>) -> bool {
    one.data_sets.iter().any(|name| other.data_sets.contains(name))
}

fn active_policies<'a>(sysplex: &Sysplex<'a>, home: &Couple<'a>) -> Vec<&'a Policy> {
    // The recovery site may have a policy of the same name, in its own couple data set.
    let is_elsewhere =
        |policy: &&Policy| !home.holds(policy) && sysplex.couples.iter().any(|other| other.holds(policy));
    named_by(sysplex, home).filter(|policy| !is_elsewhere(policy)).collect()
}

/// What another member than that in use would start: its CFRMPOL, or else the only policy in its own data sets.
fn recovery_policies<'a>(sysplex: &Sysplex<'a>, other: &Couple<'a>, home: &Couple<'a>) -> Vec<&'a Policy> {
    let named: Vec<&Policy> = named_by(sysplex, other).collect();
    if !named.is_empty() || shares_data_sets(other, home) {
        return named;
    }
    let stored: Vec<&Policy> = all_policies(sysplex).filter(|policy| other.holds(policy)).collect();
    if stored.len() == 1 { stored } else { Vec::new() }
}

/// Where the active policy is not known, it may be any of the sysplex's.
fn has_other_cfs(policy: &Policy, active: &[&Policy], sysplex: &Sysplex<'_>) -> bool {
    let hardware = policy.hardware();
    match active.first() {
        Some(active) => active.hardware() != hardware,
        None => all_policies(sysplex).any(|other| other.hardware().is_disjoint(&hardware)),
    }
}

/// Of the policies that have one of the active one's CFs, that with the fewest differences. Of equals, the one whose
/// name sorts last, since sites number their policies upwards.
fn most_similar<'a>(active: &Policy, others: &[&'a Policy]) -> Option<&'a Policy> {
    let hardware = active.hardware();
    let candidates =
        others.iter().filter(|other| other.name() != active.name() && !other.hardware().is_disjoint(&hardware));
    candidates
        .copied()
        .min_by_key(|other| (diff(Side::Defined(other), Side::Defined(active)).len(), Reverse(other.name())))
}
