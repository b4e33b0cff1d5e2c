//! Chooses the policies that a member is checked against.

use std::ops::Range;

use foldhash::HashMap;

use super::evidence::Evidence;
use super::nearby::{Nearby, Placed};
use crate::cfrm::{Policy, Structure};
use crate::structure_ref::StructureRef;

/// The policies that one member is checked against.
#[derive(Clone, Copy, Debug)]
pub struct Link<'s> {
    all: &'s Policies<'s>,
    /// Indexes into `all`, in order.
    chosen: &'s [usize],
    evidence: Evidence,
}

/// A member's policies, as its site keeps them.
#[derive(Debug)]
pub(super) struct Choice {
    /// Indexes into the site's policies, in order.
    pub(super) policies: Vec<usize>,
    pub(super) evidence: Evidence,
}

impl<'s> Link<'s> {
    /// Why these are the member's policies.
    pub fn evidence(self) -> Evidence {
        self.evidence
    }

    /// In the order of their folders and paths.
    pub fn policies(self) -> impl ExactSizeIterator<Item = Placed<'s, Policy>> {
        self.chosen.iter().map(move |&index| self.all.at(index))
    }

    /// Each definition of a structure that the member names.
    pub fn defining(self, name: &str) -> impl Iterator<Item = (&'s Policy, &'s Structure)> + use<'s> {
        self.definitions(name).map(move |found| (self.all.at(found.policy).definition, found.structure))
    }

    fn definitions(self, name: &str) -> impl Iterator<Item = &'s StructureInPolicy<'s>> + use<'s> {
        let first_to_last = match (self.chosen.first(), self.chosen.last()) {
            (Some(&first), Some(&last)) => first..last + 1,
            _ => 0..0,
        };
        self.all
            .definitions_of(name, first_to_last)
            .iter()
            .filter(move |found| self.chosen.binary_search(&found.policy).is_ok())
    }

    /// The policies that should define a structure that the member names, and are known not to.
    ///
    /// One that has a role or that the user has named must define it. Of the others, one is enough.
    pub fn lacking(self, name: &str) -> Vec<&'s Policy> {
        let is_met_by_others = self.one_of_the_others_may_define(name);
        let mut lacking = Vec::new();
        for &index in self.chosen {
            let policy = self.all.at(index).definition;
            if (self.all.must_fit(index) || !is_met_by_others) && policy.is_whole() && policy.structure(name).is_none()
            {
                lacking.push(policy);
            }
        }
        lacking
    }

    /// Whether a policy that need not fit defines the structure, or has a part that could not be read and so might.
    fn one_of_the_others_may_define(self, name: &str) -> bool {
        let is_other = |index: usize| !self.all.must_fit(index);
        let mut others = self.chosen.iter().filter(|&&index| is_other(index)).map(|&index| self.all.at(index));
        self.definitions(name).any(|found| is_other(found.policy))
            || others.any(|placed| placed.definition.header().is_some() && !placed.definition.is_whole())
    }
}

/// A site's policies, with an index of the structures that its members need.
#[derive(Debug)]
pub(super) struct Policies<'a> {
    nearby: Nearby<'a, Policy>,
    /// The indexes, in order, of the policies that must each define all that the members need.
    that_must_fit: Vec<usize>,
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
        must_fit: impl Fn(&Policy) -> bool,
        needed: impl Iterator<Item = &'r StructureRef>,
    ) -> Self {
        let definitions = needed.map(|reference| (reference.name.clone(), Vec::new())).collect();
        let that_must_fit = (0..nearby.all().len()).filter(|&index| must_fit(nearby.all()[index].definition)).collect();
        let mut policies = Self { nearby, that_must_fit, definitions };
        if !policies.definitions.is_empty() {
            policies.find_definitions();
        }
        policies
    }

    fn find_definitions(&mut self) {
        for (index, policy) in self.nearby.all().iter().enumerate() {
            // Go through the shorter of the two lists, and look each name up in the other.
            if self.definitions.len() < policy.definition.structures().len() {
                for (name, found) in &mut self.definitions {
                    found.extend(
                        policy
                            .definition
                            .structure(name)
                            .map(|structure| StructureInPolicy { policy: index, structure }),
                    );
                }
                continue;
            }
            for structure in policy.definition.structures() {
                let Some(found) = self.definitions.get_mut(structure.label()) else { continue };
                let is_repeat = found.last().is_some_and(|last| last.policy == index);
                if !is_repeat {
                    found.push(StructureInPolicy { policy: index, structure });
                }
            }
        }
    }

    /// The indexes, in order, of the policies for a member in `folder`: those that must fit, and of the others the
    /// nearest that define any of its structures.
    pub(super) fn choose(&self, folder: &str, refs: &[StructureRef]) -> Vec<usize> {
        if refs.is_empty() {
            return Vec::new();
        }
        let mut chosen = self.nearest_defining(folder, refs);
        if !self.that_must_fit.is_empty() && chosen.iter().all(|&index| self.is_fragment(index)) {
            chosen.extend(self.nearest_whole(folder));
        }
        self.with_those_that_must_fit(chosen)
    }

    /// The same, but the nearest whole ones whatever they define.
    pub(super) fn choose_by_folder(&self, folder: &str) -> Vec<usize> {
        self.with_those_that_must_fit(self.nearest_whole(folder))
    }

    fn with_those_that_must_fit(&self, mut chosen: Vec<usize>) -> Vec<usize> {
        chosen.extend(&self.that_must_fit);
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }

    fn nearest_defining(&self, folder: &str, refs: &[StructureRef]) -> Vec<usize> {
        for level in self.nearby.levels(folder) {
            let mut chosen = Vec::new();
            for reference in refs {
                chosen.extend(self.definitions_of(&reference.name, level.clone()).iter().map(|found| found.policy));
            }
            chosen.retain(|&index| !self.must_fit(index));
            // Failing that, a policy in the member's own folder counts, even though it defines none of them.
            if chosen.iter().all(|&index| self.is_fragment(index)) {
                chosen.extend(self.nearby.range_in_folder(folder).filter(|&index| self.is_whole_and_optional(index)));
            }
            if !chosen.is_empty() {
                return chosen;
            }
        }
        Vec::new()
    }

    fn nearest_whole(&self, folder: &str) -> Vec<usize> {
        for level in self.nearby.levels(folder) {
            let whole: Vec<usize> = level.filter(|&index| self.is_whole_and_optional(index)).collect();
            if !whole.is_empty() {
                return whole;
            }
        }
        Vec::new()
    }

    fn is_whole_and_optional(&self, index: usize) -> bool {
        !self.is_fragment(index) && !self.must_fit(index)
    }

    fn must_fit(&self, index: usize) -> bool {
        self.that_must_fit.binary_search(&index).is_ok()
    }

    /// Whether any of the policies defines a structure that a member needs.
    pub(super) fn define(&self, name: &str) -> bool {
        self.definitions.get(name).is_some_and(|found| !found.is_empty())
    }

    pub(super) fn link<'s>(&'s self, choice: &'s Choice) -> Link<'s> {
        Link { all: self, chosen: &choice.policies, evidence: choice.evidence }
    }

    pub(super) fn nearby(&self) -> &Nearby<'a, Policy> {
        &self.nearby
    }

    pub(super) fn at(&self, index: usize) -> Placed<'a, Policy> {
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
