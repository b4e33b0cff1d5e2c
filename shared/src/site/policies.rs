//! Chooses the policies that a member is checked against.

use std::ops::Range;

use foldhash::HashMap;

use super::Linking;
use super::nearby::{Nearby, Placed};
use crate::cfrm::{Policy, Structure};
use crate::structure_ref::StructureRef;

/// The policies that one member is checked against.
#[derive(Clone, Copy, Debug)]
pub struct Link<'s> {
    all: &'s Policies<'s>,
    /// Indexes into `all`, in order.
    chosen: &'s [usize],
}

impl<'s> Link<'s> {
    /// In the order of their folders and paths.
    pub fn policies(self) -> impl ExactSizeIterator<Item = Placed<'s, Policy>> {
        self.chosen.iter().map(move |&index| self.all.at(index))
    }

    /// Each definition of a structure that the member names.
    pub fn defining(self, name: &str) -> impl Iterator<Item = (&'s Policy, &'s Structure)> + use<'s> {
        let first_to_last = match (self.chosen.first(), self.chosen.last()) {
            (Some(&first), Some(&last)) => first..last + 1,
            _ => 0..0,
        };
        self.all
            .definitions_of(name, first_to_last)
            .iter()
            .filter(move |found| self.chosen.binary_search(&found.policy).is_ok())
            .map(move |found| (self.all.at(found.policy).definition, found.structure))
    }

    /// The policies that should define a structure that the member names, and are known not to.
    pub fn lacking(self, name: &str) -> Vec<&'s Policy> {
        if !self.all.linking.each_policy_must_fit() && self.any_may_define(name) {
            return Vec::new();
        }
        self.policies()
            .map(|placed| placed.definition)
            .filter(|policy| policy.is_whole() && policy.structure(name).is_none())
            .collect()
    }

    /// Whether a policy defines the structure, or has a part that could not be read and so might.
    fn any_may_define(self, name: &str) -> bool {
        self.defining(name).next().is_some()
            || self.policies().any(|placed| placed.definition.header().is_some() && !placed.definition.is_whole())
    }
}

/// A site's policies, with an index of the structures that its members need.
#[derive(Debug)]
pub(super) struct Policies<'a> {
    nearby: Nearby<'a, Policy>,
    linking: Linking,
    /// For each structure that a member needs, its first definition in each policy, in the order of the policies.
    definitions: HashMap<String, Vec<StructureInPolicy<'a>>>,
}

#[derive(Debug)]
struct StructureInPolicy<'a> {
    /// An index into [`Policies::nearby`].
    policy: usize,
    structure: &'a Structure,
}

impl<'a> Policies<'a> {
    /// Indexes only the `needed` structures, since policies have many more that no member names.
    pub(super) fn new<'r>(
        nearby: Nearby<'a, Policy>,
        linking: Linking,
        needed: impl Iterator<Item = &'r StructureRef>,
    ) -> Self {
        let definitions = needed.map(|reference| (reference.name.clone(), Vec::new())).collect();
        let mut policies = Self { nearby, linking, definitions };
        if !policies.definitions.is_empty() {
            policies.find_definitions();
        }
        policies
    }

    fn find_definitions(&mut self) {
        for (index, policy) in self.nearby.all().iter().enumerate() {
            for structure in policy.definition.structures() {
                let Some(found) = self.definitions.get_mut(structure.label()) else { continue };
                let is_repeat = found.last().is_some_and(|last| last.policy == index);
                if !is_repeat {
                    found.push(StructureInPolicy { policy: index, structure });
                }
            }
        }
    }

    /// The indexes, in order, of the policies for a member in `folder`: the nearest that define any of its structures.
    pub(super) fn choose(&self, folder: &str, refs: &[StructureRef]) -> Vec<usize> {
        if refs.is_empty() {
            return Vec::new();
        }
        if self.linking.each_policy_must_fit() {
            return (0..self.nearby.all().len()).collect();
        }
        for level in self.nearby.levels(folder) {
            let mut chosen = Vec::new();
            for reference in refs {
                chosen.extend(self.definitions_of(&reference.name, level.clone()).iter().map(|found| found.policy));
            }
            // Failing that, a policy in the member's own folder counts, even though it defines none of them.
            if chosen.iter().all(|&index| self.is_fragment(index)) {
                chosen.extend(self.nearby.range_in_folder(folder).filter(|&index| !self.is_fragment(index)));
            }
            if !chosen.is_empty() {
                chosen.sort_unstable();
                chosen.dedup();
                return chosen;
            }
        }
        Vec::new()
    }

    /// The link to policies that [`choose`](Self::choose) gave.
    pub(super) fn link<'s>(&'s self, chosen: &'s [usize]) -> Link<'s> {
        Link { all: self, chosen }
    }

    pub(super) fn nearby(&self) -> &Nearby<'a, Policy> {
        &self.nearby
    }

    fn at(&self, index: usize) -> Placed<'a, Policy> {
        self.nearby.all()[index]
    }

    /// Whether it is only some statements of a policy, without `DEFINE POLICY`.
    fn is_fragment(&self, index: usize) -> bool {
        self.at(index).definition.header().is_none()
    }

    /// A needed structure's definitions in a range of the policies.
    fn definitions_of(&self, name: &str, policies: Range<usize>) -> &[StructureInPolicy<'a>] {
        let Some(all) = self.definitions.get(name) else { return &[] };
        let start = all.partition_point(|found| found.policy < policies.start);
        let end = all.partition_point(|found| found.policy < policies.end);
        &all[start..end]
    }
}
