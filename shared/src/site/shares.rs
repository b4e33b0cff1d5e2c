//! Divides the files, members and policies of a run among the drafts of its sites, as `sorting` has decided.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::Linking;
use super::evidence::Evidence;
use super::making::Draft;
use super::nearby::Placed;
use super::owners::Owners;
use super::paths::folder_of;
use super::places::{Owner, only};
use super::sorting::{Placing, sort};
use super::survey::Survey;
use super::sysplexes::{Sysplex, claimed_policies};
use super::unsorted::items_of;
use crate::cfrm::Policy;
use crate::text::Span;

pub(super) struct Shares<'a> {
    /// One for each sysplex.
    pub(super) drafts: Vec<Draft<'a>>,
    /// The policies of no known sysplex, the members that go with them, and the files that need no policy.
    pub(super) rest: Draft<'a>,
    /// The members of which nothing says whose they are.
    pub(super) undecided: Draft<'a>,
}

/// `all` has the whole run. Each of the `drafts` has only the policies of one of the `sysplexes` so far.
pub(super) fn share_out<'a>(
    all: &Draft<'a>,
    outside: &[Placed<'a, Policy>],
    mut drafts: Vec<Draft<'a>>,
    sysplexes: &[Sysplex<'a>],
    other_sysplexes: &[Sysplex<'a>],
    survey: &Survey<'a>,
) -> Shares<'a> {
    let claimed = claimed_policies(sysplexes);
    let (whole, fragments): (Vec<Placed<'a, Policy>>, Vec<_>) =
        all.own_policies.iter().partition(|one| one.definition.header().is_some());
    let other_policies: Vec<_> = whole.into_iter().filter(|one| !claimed.contains(&one.definition.span())).collect();
    let systems = systems_of(sysplexes, other_sysplexes, survey);
    let of_declared_sites = outside.iter().map(|policy| Placed { folder: folder_of(policy.path), ..*policy });
    let of_no_sysplex: Vec<_> = other_policies.iter().copied().chain(of_declared_sites).collect();
    let owners = Owners { sysplexes, systems: &systems, other_sysplexes, other_policies: &of_no_sysplex };
    let items = items_of(&all.files, survey);
    let placings = sort(&items, &owners, survey);

    for (draft, systems) in drafts.iter_mut().zip(&systems) {
        draft.systems = Some(systems.clone());
    }
    let unplaced_names: HashSet<&str> = other_policies.iter().filter_map(|one| one.definition.name()).collect();
    for (draft, sysplex) in drafts.iter_mut().zip(sysplexes) {
        for name in sysplex.couples.iter().filter_map(|couple| couple.policy.as_deref()) {
            let has_it = sysplex.policies.iter().any(|policy| policy.definition.name() == Some(name));
            if !has_it && unplaced_names.contains(name) {
                draft.unplaced_policies.push(name.to_owned());
            }
        }
    }
    let mut rest = Draft::of_policies(other_policies, Linking::ByNearness);
    let mut undecided = Draft::of_policies(Vec::new(), Linking::ByNearness);
    undecided.is_undecided = true;
    // By owner, and one further on for what has none.
    let mut by_owner: Vec<&mut Draft<'a>> = drafts.iter_mut().chain([&mut rest, &mut undecided]).collect();
    let nobody = Placing { owners: BTreeSet::from([owners.rest() + 1]), evidence: Evidence::Folder };

    let mut owners_of_file: HashMap<&str, BTreeSet<Owner>> = HashMap::default();
    for (owner, draft) in by_owner.iter().enumerate() {
        for policy in &draft.own_policies {
            owners_of_file.entry(policy.path).or_default().insert(owner);
        }
    }
    let fragments: HashMap<Span, _> = fragments.into_iter().map(|one| (one.definition.span(), one)).collect();
    for (item, placing) in items.iter().zip(&placings) {
        let placing = placing.as_ref().unwrap_or(&nobody);
        for &owner in &placing.owners {
            let draft = &mut by_owner[owner];
            draft.share.get_or_insert_default().insert(item.span, placing.evidence);
            draft.own_policies.extend(fragments.get(&item.span));
            draft.candidates.extend(fragments.get(&item.span));
        }
        owners_of_file.entry(&item.file.path).or_default().extend(&placing.owners);
    }
    for &file in &all.files {
        for owner in owners_of_file.remove(file.path.as_str()).unwrap_or_else(|| BTreeSet::from([owners.rest()])) {
            by_owner[owner].files.push(file);
        }
    }
    Shares { drafts, rest, undecided }
}

/// For each sysplex, its systems in order: those that start with its COUPLExx, and those that are beside only its own.
fn systems_of(sysplexes: &[Sysplex<'_>], other_sysplexes: &[Sysplex<'_>], survey: &Survey<'_>) -> Vec<Vec<usize>> {
    let mut systems = vec![Vec::new(); sysplexes.len()];
    let mut by_library: HashMap<&str, Vec<usize>> = HashMap::default();
    for (owner, sysplex) in sysplexes.iter().chain(other_sysplexes).enumerate() {
        for couple in &sysplex.couples {
            by_library.entry(couple.member.folder).or_default().push(owner);
            if let Some(list) = systems.get_mut(owner) {
                list.extend(&couple.systems);
            }
        }
    }
    for (index, system) in survey.systems.iter().enumerate().filter(|(_, system)| system.couple().is_none()) {
        let owner = by_library.get(system.library).and_then(only);
        if let Some(list) = owner.and_then(|&owner| systems.get_mut(owner)) {
            list.push(index);
        }
    }
    for list in &mut systems {
        list.sort_unstable();
        list.dedup();
    }
    systems
}
