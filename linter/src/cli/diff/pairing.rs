//! Which policy of the old checkout each policy of the new one takes the place of.

use std::collections::BTreeSet;

use sysplex_model::cfrm::{Policy, Side, diff};
use sysplex_model::site::Role;

use super::load::SideFiles;
use crate::cli::findings::relative_path;
use crate::project::{LinkedSite, roles_by_place};

/// A policy of one side, with all that may tell which it is.
pub(super) struct Known<'a> {
    pub(super) policy: &'a Policy,
    pub(super) role: Option<Role>,
    pub(super) linked: &'a LinkedSite<'a>,
    /// Its file's path within the checkout.
    member: String,
    hardware: BTreeSet<String>,
}

/// A side is `None` if it has no such policy.
#[derive(Clone, Copy)]
pub(super) struct Pair<'k, 'a> {
    pub(super) old: Option<&'k Known<'a>>,
    pub(super) new: Option<&'k Known<'a>>,
}

/// Each policy once, with the first site that has it.
pub(super) fn known_policies<'a>(side: &'a SideFiles<'_>, sites: &'a [LinkedSite<'a>]) -> Vec<Known<'a>> {
    let roles = roles_by_place(sites);
    let mut seen = BTreeSet::new();
    let mut known = Vec::new();
    for linked in sites {
        for policy in linked.site.own_policies().iter().map(|placed| placed.definition) {
            if seen.insert(policy.span()) {
                let hardware =
                    policy.facilities().iter().map(|cf| cf.identity().unwrap_or_else(|| cf.label().to_owned()));
                known.push(Known {
                    policy,
                    role: roles.get(&policy.span()).copied(),
                    linked,
                    member: relative_path(side.project.origin(policy.span()), side.path),
                    hardware: hardware.collect(),
                });
            }
        }
    }
    known
}

/// The active policies first. A policy that was retired, or is now, is left out.
pub(super) fn pair_up<'k, 'a>(olds: &'k [Known<'a>], news: &'k [Known<'a>]) -> Vec<Pair<'k, 'a>> {
    if let ([old], [new]) = (olds, news) {
        return vec![Pair { old: Some(old), new: Some(new) }];
    }
    let mut pairs = Vec::new();
    for new in news {
        let old = predecessor(new, olds, news);
        // A policy that no CFRMPOL names yet can look retired, but then the old checkout does not have it.
        let is_retired = new.role == Some(Role::Retired) && old.is_none_or(|old| old.has_name_of(new));
        if !is_retired {
            pairs.push(Pair { old, new: Some(new) });
        }
    }
    let replaced: BTreeSet<_> = pairs.iter().filter_map(|pair| Some(pair.old?.policy.span())).collect();
    for old in olds {
        if old.role != Some(Role::Retired) && !replaced.contains(&old.policy.span()) && !old.lives_on_in(news) {
            pairs.push(Pair { old: Some(old), new: None });
        }
    }
    pairs.sort_by_key(|pair| pair.new.or(pair.old).and_then(|known| known.role).unwrap_or(Role::Active));
    pairs
}

fn predecessor<'k, 'a>(new: &Known<'a>, olds: &'k [Known<'a>], news: &[Known<'a>]) -> Option<&'k Known<'a>> {
    let mut relatives: Vec<&Known<'_>> = olds.iter().filter(|old| old.is_related_to(new)).collect();
    relatives
        .sort_by_key(|old| (old.linked.name() != new.linked.name(), old.member != new.member, !old.has_name_of(new)));
    let first_that = |test: &dyn Fn(&Known<'a>) -> bool| relatives.iter().copied().find(|old| test(old));

    let active = first_that(&|old| old.role == Some(Role::Active));
    if new.role == Some(Role::Active) && active.is_some() {
        return active;
    }
    if let Some(namesake) = first_that(&|old| old.has_name_of(new)) {
        return Some(namesake);
    }
    if let Some(renamed) = first_that(&|old| old.member == new.member && !old.lives_on_in(news)) {
        return Some(renamed);
    }
    if new.role == Some(Role::Dr) {
        return first_that(&|old| old.role == Some(Role::Dr));
    }
    // It is a new policy, and will be started in place of the active one. Without roles, that is the most similar.
    active.or_else(|| {
        relatives.iter().copied().min_by_key(|old| diff(Side::Defined(old.policy), Side::Defined(new.policy)).len())
    })
}

impl Known<'_> {
    /// Whether the two are of one sysplex, as far as can be told.
    fn is_related_to(&self, other: &Self) -> bool {
        match (self.linked.name(), other.linked.name()) {
            _ if self.member == other.member => true,
            (Some(own), Some(others)) => own == others,
            _ => !self.hardware.is_disjoint(&other.hardware),
        }
    }

    fn has_name_of(&self, other: &Self) -> bool {
        self.policy.name() == other.policy.name()
    }

    fn lives_on_in(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.has_name_of(self) && other.is_related_to(self))
    }
}
