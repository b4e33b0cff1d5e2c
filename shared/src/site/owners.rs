//! What `sorting` gives members to, and which of those have a member's structures.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::evidence::Usage;
use super::group_name::groups_in;
use super::nearby::Placed;
use super::places::{Owner, Places};
use super::survey::Survey;
use super::sysplexes::{Sysplex, places_of_couples};
use super::unsorted::Item;
use crate::cfrm::Policy;
use crate::kind::Kind;
use crate::mq::cfrm_name;

/// What there is to sort the items into.
pub(super) struct Owners<'s, 'a> {
    /// Those that have policies.
    pub(super) sysplexes: &'s [Sysplex<'a>],
    /// The systems of each, as indexes into the survey's and in order.
    pub(super) systems: &'s [Vec<usize>],
    /// Those that have none. Their members belong to the rest, and so do the policies of no sysplex.
    pub(super) other_sysplexes: &'s [Sysplex<'a>],
    /// With those of the declared sites.
    pub(super) other_policies: &'s [Placed<'a, Policy>],
}

impl<'a> Owners<'_, 'a> {
    pub(super) fn rest(&self) -> Owner {
        self.sysplexes.len()
    }

    /// Whether a sysplex in use has no policy in the run. A structure that no policy has may then be one of its.
    pub(super) fn lack_policies(&self) -> bool {
        let mut couples = self.other_sysplexes.iter().flat_map(|sysplex| &sysplex.couples);
        self.other_policies.is_empty() && couples.any(|couple| couple.usage != Usage::Spare)
    }

    /// Each owner's COUPLExx members and policies.
    pub(super) fn places(&self) -> Places<'a> {
        let mut places = places_of_couples(self.sysplexes);
        for (owner, policy) in self.policies() {
            places.add(policy.folder, owner);
            places.add_names(policy.folder, owner);
        }
        for couple in self.other_sysplexes.iter().flat_map(|sysplex| &sysplex.couples) {
            if couple.usage != Usage::Spare {
                places.add(couple.member.folder, self.rest());
                places.add_names(couple.member.folder, self.rest());
            }
        }
        places
    }

    fn policies(&self) -> impl Iterator<Item = (Owner, Placed<'a, Policy>)> {
        let lists = self.sysplexes.iter().map(|sysplex| sysplex.policies.as_slice()).chain([self.other_policies]);
        lists.enumerate().flat_map(|(owner, policies)| policies.iter().map(move |&policy| (owner, policy)))
    }
}

/// Whose policies have each structure.
pub(super) struct StructureIndex<'a> {
    by_name: HashMap<&'a str, BTreeSet<Owner>>,
    /// The same for MQ's structures, without their groups' prefixes.
    by_mq_name: HashMap<&'a str, BTreeSet<Owner>>,
}

/// Whose policies have an item's structures.
#[derive(Default)]
pub(super) struct Vote {
    /// The owners that have the most of them. Empty if nobody has any.
    pub(super) best: BTreeSet<Owner>,
    /// Those, and any that have more than half.
    pub(super) plausible: BTreeSet<Owner>,
}

impl<'a> StructureIndex<'a> {
    pub(super) fn new(owners: &Owners<'_, 'a>) -> Self {
        let mut index = Self { by_name: HashMap::default(), by_mq_name: HashMap::default() };
        for (owner, policy) in owners.policies() {
            let prefixes: HashSet<String> = groups_in(&[policy]).map(|group| cfrm_name(group, "")).collect();
            for name in policy.definition.structures().iter().map(|structure| structure.label()) {
                index.by_name.entry(name).or_default().insert(owner);
                if let Some((prefix, own_name)) = name.split_at_checked(4)
                    && prefixes.contains(prefix)
                {
                    index.by_mq_name.entry(own_name).or_default().insert(owner);
                }
            }
        }
        index
    }

    /// `near` is the owner of the item's part of the folder tree.
    pub(super) fn vote(
        &self,
        item: &Item<'_>,
        near: Option<Owner>,
        owners: &Owners<'_, '_>,
        survey: &Survey<'_>,
    ) -> Vote {
        let mut counts: BTreeMap<Owner, usize> = BTreeMap::new();
        let by_name = if item.kind == Kind::Mqsc { &self.by_mq_name } else { &self.by_name };
        for &owner in item.names.iter().filter_map(|name| by_name.get(name.as_str())).flatten() {
            *counts.entry(owner).or_default() += 1;
        }
        // Each sysplex reads such a member with its own symbols. One name that fits is a sign, and more are no stronger.
        if let Some(extract) = item.symbolic {
            for (owner, systems) in owners.systems.iter().enumerate() {
                // Its folder will decide anyway, and replacing the symbols of every sysplex takes long.
                if near.is_some_and(|near| near != owner) {
                    continue;
                }
                let variants = survey.variants(extract, systems);
                let mut refs = variants.iter().flat_map(|variant| variant.extract.structure_refs());
                let is_known = |name: &str| by_name.get(name).is_some_and(|having| having.contains(&owner));
                if refs.any(|reference| !item.names.contains(&reference.name) && is_known(&reference.name)) {
                    *counts.entry(owner).or_default() += 1;
                }
            }
        }
        let most = counts.values().copied().max().unwrap_or_default();
        let mut vote = Vote::default();
        for (owner, count) in counts {
            // An owner that lacks only one of them may be the right one, and have lost just that.
            let is_best = count == most || (count + 1 == most && most == item.names.len());
            if is_best {
                vote.best.insert(owner);
            }
            if is_best || count * 2 > item.names.len() {
                vote.plausible.insert(owner);
            }
        }
        vote
    }
}
