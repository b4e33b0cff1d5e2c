//! Gives each member to its sysplex.
//!
//! A member's structures show whose it is, but one wrong name must not carry it off to the sysplex that has that name.
//! So members that are tied to each other decide together, and where a repository is sorted, the folder wins.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::evidence::Evidence;
use super::owners::{Owners, StructureIndex, Vote};
use super::places::{Owner, Places, only};
use super::survey::Survey;
use super::unsorted::{Item, clusters};
use crate::kind::Kind;
use crate::text::Span;

/// Whose an item is, and why.
#[derive(Clone)]
pub(super) struct Placing {
    /// Several sysplexes may share a parmlib member or an MQ script.
    pub(super) owners: BTreeSet<Owner>,
    pub(super) evidence: Evidence,
}

/// One result for each item. It is `None` where nothing says whose the item is.
pub(super) fn sort<'a>(items: &[Item<'a>], owners: &Owners<'_, 'a>, survey: &Survey<'a>) -> Vec<Option<Placing>> {
    let index = StructureIndex::new(owners);
    let mut places = owners.places();
    let votes: Vec<Vote> =
        items.iter().map(|item| index.vote(item, places.owner(item.file.library()), owners, survey)).collect();
    let folders = owners_by_folder(items, &votes, &places);
    let positions = items.iter().enumerate().map(|(index, item)| (item.span, index)).collect();
    let mut sorter = Sorter { items, positions, votes, folders, placings: vec![None; items.len()] };

    sorter.place_by_parmlib(owners, survey, &places);
    let kept_at_home = sorter.kinds_kept_at_home();
    for cluster in clusters(items) {
        sorter.place_by_names(&cluster, &kept_at_home);
    }
    sorter.place_with_namesakes(survey, &places);
    sorter.place_with_users_of_log_streams();
    sorter.place_scripts_with_their_readers(survey);
    sorter.place_with_policies_that_are_absent(owners, &places);
    sorter.place_by_neighbours(&mut places);
    sorter.place_scripts_with_their_readers(survey);
    sorter.placings
}

/// For each item, the owner of its part of the folder tree, or else that of all other members in its library.
fn owners_by_folder(items: &[Item<'_>], votes: &[Vote], places: &Places<'_>) -> Vec<Option<Owner>> {
    let mut tallies: HashMap<&str, BTreeMap<Owner, usize>> = HashMap::default();
    for (item, vote) in items.iter().zip(votes) {
        if let Some(&owner) = only(&vote.best) {
            *tallies.entry(item.file.library()).or_default().entry(owner).or_default() += 1;
        }
    }
    let of_library = |library: &str| tallies.get(library).and_then(clear_winner).filter(|&(_, count)| count > 1);
    let owner_of = |library| places.owner(library).or_else(|| of_library(library).map(|(owner, _)| owner));
    items.iter().map(|item| owner_of(item.file.library())).collect()
}

/// The owner with the most votes and their number, if no other has more than one or as many.
fn clear_winner(tally: &BTreeMap<Owner, usize>) -> Option<(Owner, usize)> {
    let (&winner, &most) = tally.iter().max_by_key(|(_, count)| **count)?;
    let is_clear = tally.iter().all(|(&owner, &count)| owner == winner || (count == 1 && most > 1));
    if is_clear { Some((winner, most)) } else { None }
}

/// Its lists each have one entry for each item.
struct Sorter<'s, 'a> {
    items: &'s [Item<'a>],
    /// Each item's index, by its place.
    positions: HashMap<Span, usize>,
    votes: Vec<Vote>,
    folders: Vec<Option<Owner>>,
    placings: Vec<Option<Placing>>,
}

impl<'a> Sorter<'_, 'a> {
    /// Does nothing if the item has been placed, or if there is no owner.
    fn place(&mut self, index: usize, owners: impl IntoIterator<Item = Owner>, evidence: Evidence) {
        let owners: BTreeSet<Owner> = owners.into_iter().collect();
        if self.placings[index].is_none() && !owners.is_empty() {
            self.placings[index] = Some(Placing { owners, evidence });
        }
    }

    /// Places what names its sysplex, what an IPL reads, and what has its names from an IPL's symbols.
    fn place_by_parmlib(&mut self, owners: &Owners<'_, 'a>, survey: &Survey<'a>, places: &Places<'a>) {
        let mut by_couple: HashMap<Span, BTreeSet<Owner>> = HashMap::default();
        let mut by_name = HashMap::default();
        let others = owners.other_sysplexes.iter().map(|sysplex| (owners.rest(), sysplex));
        for (owner, sysplex) in owners.sysplexes.iter().enumerate().chain(others) {
            by_name.extend(sysplex.name.as_deref().map(|name| (name, owner)));
            for couple in &sysplex.couples {
                by_couple.entry(couple.member.definition.span).or_default().insert(owner);
            }
        }
        let mut by_system: HashMap<usize, Owner> = HashMap::default();
        for (owner, systems) in owners.systems.iter().enumerate() {
            by_system.extend(systems.iter().map(|&system| (system, owner)));
        }
        let symbolic_kinds = self.items.iter().filter(|item| item.symbolic.is_some()).map(|item| item.kind);
        let mut symbolic_counts: BTreeMap<Kind, usize> = BTreeMap::new();
        for kind in symbolic_kinds {
            *symbolic_counts.entry(kind).or_default() += 1;
        }

        for (index, item) in self.items.iter().enumerate() {
            self.place(index, by_couple.remove(&item.span).unwrap_or_default(), Evidence::SysplexName);
            self.place(index, item.sysplex.and_then(|name| by_name.get(name).copied()), Evidence::SysplexName);
            let readers = survey.systems_reading(item.span).iter();
            self.place(index, readers.filter_map(|system| by_system.get(system).copied()), Evidence::Ipl);
            if item.symbolic.is_some() {
                self.place(index, places.owner(item.file.library()), Evidence::Folder);
                // The only one of its kind is shared by the sysplexes, even by one whose policies have lost its names.
                let near = survey.systems_near(item.file.library());
                let is_beside_parmlib =
                    near.iter().any(|&system| survey.systems[system].library == item.file.library());
                if is_beside_parmlib && symbolic_counts.get(&item.kind) == Some(&1) {
                    self.place(index, near.iter().filter_map(|system| by_system.get(system).copied()), Evidence::Ipl);
                }
                self.place(index, self.votes[index].best.clone(), Evidence::StructureNames);
            }
        }
    }

    /// The kinds of member of which an owner keeps some in its own folders.
    fn kinds_kept_at_home(&self) -> HashSet<(Owner, Kind)> {
        let mut kinds = HashSet::default();
        for (index, item) in self.items.iter().enumerate() {
            kinds.extend(self.folder_that_fits(index).map(|owner| (owner, item.kind)));
        }
        kinds
    }

    fn folder_that_fits(&self, index: usize) -> Option<Owner> {
        self.folders[index].filter(|owner| self.votes[index].plausible.contains(owner))
    }

    fn leaning(&self, index: usize) -> Option<Owner> {
        self.folder_that_fits(index).or_else(|| only(self.votes[index].best.iter().copied()))
    }

    /// Gives a cluster to the owner that its members' structures point to. Scripts wait, since theirs say too little.
    fn place_by_names(&mut self, cluster: &[usize], kept_at_home: &HashSet<(Owner, Kind)>) {
        let mut tally: BTreeMap<Owner, usize> = BTreeMap::new();
        let voters: Vec<usize> =
            cluster.iter().copied().filter(|&index| self.items[index].kind != Kind::Mqsc).collect();
        for owner in voters.iter().filter_map(|&index| self.leaning(index)) {
            *tally.entry(owner).or_default() += 1;
        }
        let Some((winner, _)) = clear_winner(&tally) else {
            // One wrong suffix has joined the members of two sysplexes.
            if tally.len() > 1 {
                for index in voters {
                    self.place_by_names(&[index], kept_at_home);
                }
            }
            return;
        };
        // It lies among one sysplex's files, and the other keeps its own members of this kind. So it has wrong names.
        let folder = only(cluster.iter().map(|&index| self.folders[index])).flatten();
        let is_misnamed = folder.is_some_and(|folder| folder != winner)
            && voters.iter().any(|&index| kept_at_home.contains(&(winner, self.items[index].kind)));
        if is_misnamed {
            for &index in cluster {
                self.place(index, folder, Evidence::Folder);
            }
            return;
        }
        let is_named_alone = |index: usize| only(&self.votes[index].best) == Some(&winner);
        let of_others =
            if voters.iter().any(|&index| is_named_alone(index)) { Evidence::OtherMember } else { Evidence::Folder };
        let evidence: Vec<Evidence> = cluster
            .iter()
            .map(|&index| if is_named_alone(index) { Evidence::StructureNames } else { of_others })
            .collect();
        for (&index, evidence) in cluster.iter().zip(evidence) {
            self.place(index, [winner], evidence);
        }
    }

    /// A member whose structures no policy has goes with those that name the same ones, and a queue manager with those
    /// that run the same script.
    fn place_with_namesakes(&mut self, survey: &Survey<'a>, places: &Places<'a>) {
        let mut lists: Vec<Vec<usize>> = Vec::new();
        for calls in survey.readers.values() {
            lists.push(calls.iter().filter_map(|call| self.positions.get(&call.span()).copied()).collect());
        }
        let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, item) in self.items.iter().enumerate().filter(|(_, item)| item.kind != Kind::Mqsc) {
            for name in &item.names {
                by_name.entry(name).or_default().push(index);
            }
        }
        lists.extend(by_name.into_values());

        let mut suggested: BTreeMap<usize, BTreeSet<Owner>> = BTreeMap::new();
        for list in lists {
            let owners = list.iter().filter_map(|&index| self.placings[index].as_ref());
            let Some(&owner) = only(owners.flat_map(|placing| &placing.owners)) else { continue };
            for index in list.into_iter().filter(|&index| self.votes[index].best.is_empty()) {
                suggested.entry(index).or_default().insert(owner);
            }
        }
        for (index, owners) in suggested {
            let by_tree = places.owner(self.items[index].file.library());
            let owner = only(owners).filter(|owner| by_tree.is_none_or(|by_tree| by_tree == *owner));
            self.place(index, owner, Evidence::OtherMember);
        }
    }

    /// Every sysplex has Logger structures of the same names, but the log streams of its CQSs are its own.
    fn place_with_users_of_log_streams(&mut self) {
        let mut users: HashMap<&str, BTreeSet<Owner>> = HashMap::default();
        for (item, placing) in self.items.iter().zip(&self.placings) {
            if let Some(placing) = placing.as_ref().filter(|_| item.kind == Kind::Cqssg) {
                for &name in &item.log_streams {
                    users.entry(name).or_default().extend(&placing.owners);
                }
            }
        }
        for (index, item) in self.items.iter().enumerate().filter(|(_, item)| item.kind == Kind::Logr) {
            let owners = item.log_streams.iter().filter_map(|name| users.get(name)).flatten();
            let owner = only(owners.copied()).filter(|owner| self.votes[index].best.contains(owner));
            self.place(index, owner, Evidence::OtherMember);
        }
    }

    fn place_scripts_with_their_readers(&mut self, survey: &Survey<'a>) {
        for (script, calls) in &survey.readers {
            let Some(&index) = self.positions.get(script) else { continue };
            let placings = calls.iter().filter_map(|call| self.placings[*self.positions.get(&call.span())?].as_ref());
            let owners: BTreeSet<Owner> = placings.flat_map(|placing| placing.owners.iter().copied()).collect();
            if !owners.is_empty() {
                self.placings[index] = Some(Placing { owners, evidence: Evidence::OtherMember });
            }
        }
    }

    /// If a sysplex's policies are not in the run, a member whose structures no policy has may well be its.
    fn place_with_policies_that_are_absent(&mut self, owners: &Owners<'_, 'a>, places: &Places<'a>) {
        if !owners.lack_policies() {
            return;
        }
        for (index, item) in self.items.iter().enumerate() {
            if self.votes[index].best.is_empty() && places.owner(item.file.library()).is_none() {
                self.place(index, [owners.rest()], Evidence::Folder);
            }
        }
    }

    /// What is left goes by its folder, then by the nearest members that have been placed, and last by its names.
    fn place_by_neighbours(&mut self, places: &mut Places<'a>) {
        for (item, placing) in self.items.iter().zip(&self.placings) {
            for &owner in placing.iter().flat_map(|placing| &placing.owners) {
                places.add(item.file.library(), owner);
            }
        }
        for (index, item) in self.items.iter().enumerate() {
            let best = &self.votes[index].best;
            let may_own = |owner: &Owner| best.is_empty() || best.contains(owner) || item.kind == Kind::Mqsc;
            let neighbour = places.owner(item.file.library()).filter(may_own);
            self.place(index, self.folders[index].or(neighbour), Evidence::Folder);
            self.place(index, only(self.votes[index].best.iter().copied()), Evidence::StructureNames);
        }
    }
}
