//! Finds a sysplex's backout and retired policies. Nothing names those, but they are like the ones that are named.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::File;
use super::evidence::Usage;
use super::nearby::{Nearby, Placed};
use super::places::{Owner, Places, only};
use super::sysplexes::{Couple, Sysplex, claimed_policies};
use crate::cfrm::Policy;
use crate::text::Span;

/// How the names start that z/OS itself gives to structures, and that every sysplex therefore has.
const COMMON_PREFIXES: [&str; 6] = ["IXC", "ISG", "IRR", "IGW", "IST", "SYS"];

/// Adds the policies that have a sysplex's CFs or most of its structures.
pub(super) fn claim_similar_policies<'a>(
    sysplexes: &mut [Sysplex<'a>],
    policies: &[Placed<'a, Policy>],
    places: &Places<'_>,
    files: &[&'a File],
) {
    let likeness = Likeness::new(sysplexes);
    let mut claimed = claimed_policies(sysplexes);
    // The CFRMPOLs of the sysplexes that have no policy yet. `None` is a sysplex that leaves it out.
    let mut still_wanted: HashSet<Option<String>> = HashSet::default();
    for sysplex in sysplexes.iter().filter(|sysplex| sysplex.policies.is_empty()) {
        let in_use = sysplex.couples.iter().filter(|couple| couple.usage != Usage::Spare);
        still_wanted.extend(in_use.map(|couple| couple.policy.clone()));
    }
    let mut on_other_hardware = Vec::new();
    for &policy in policies {
        if claimed.contains(&policy.definition.span()) {
            continue;
        }
        let near = places.owner(policy.folder);
        let name = policy.definition.name().map(str::to_owned);
        let is_wanted = still_wanted.contains(&None) || still_wanted.contains(&name);
        match likeness.owner(policy.definition, near) {
            Some(Like::InHardware(owner)) => {
                claimed.insert(policy.definition.span());
                sysplexes[owner].policies.push(policy);
            }
            // It may just as well be that of the sysplex which has none.
            Some(Like::InStructuresOnly(_)) if is_wanted && near.is_none() => {}
            Some(Like::InStructuresOnly(owner)) => on_other_hardware.push((policy, owner)),
            None => {}
        }
    }
    // Test often has production's structure names. If its COUPLExx is not in the run, only its own members show that
    // its policy is not an old one of production's.
    let with_own_members = policies_with_own_members(policies, &claimed, files);
    let mut doubtful: BTreeMap<Owner, Vec<Placed<'a, Policy>>> = BTreeMap::new();
    for (policy, owner) in on_other_hardware {
        if with_own_members.contains(&policy.definition.span()) {
            doubtful.entry(owner).or_default().push(policy);
        } else {
            sysplexes[owner].policies.push(policy);
        }
    }
    for (owner, policies) in doubtful {
        claim_for_couple_without_policy(&mut sysplexes[owner], &Nearby::new(policies.into_iter()));
    }
}

/// Often only the recovery site's COUPLExx has a CFRMPOL. The home site then has the nearest of the similar policies.
fn claim_for_couple_without_policy<'a>(sysplex: &mut Sysplex<'a>, similar: &Nearby<'a, Policy>) {
    let has_policy = |couple: &Couple<'_>| {
        let mut policies = sysplex.policies.iter().map(|policy| policy.definition);
        policies.any(|policy| policy.name() == couple.policy.as_deref() || couple.holds(policy))
    };
    if let Some(couple) = sysplex.couples.iter().find(|couple| couple.usage != Usage::Spare && !has_policy(couple)) {
        sysplex.policies.extend_from_slice(similar.nearest(couple.member.folder));
    }
}

/// The policies that some member is nearer to than to any that is `claimed`.
fn policies_with_own_members(
    policies: &[Placed<'_, Policy>],
    claimed: &HashSet<Span>,
    files: &[&File],
) -> HashSet<Span> {
    let nearby = Nearby::new(policies.iter().copied());
    let mut ranges = HashSet::default();
    for file in files.iter().filter(|file| !file.member.mqsc.is_empty() || !file.member.structure_refs().is_empty()) {
        ranges.insert(nearby.nearest_range(file.library()));
    }
    let mut with_own_members = HashSet::default();
    for range in ranges {
        let spans = nearby.all()[range].iter().map(|policy| policy.definition.span());
        if spans.clone().all(|span| !claimed.contains(&span)) {
            with_own_members.extend(spans);
        }
    }
    with_own_members
}

/// Which sysplexes have each CF and each structure, by the policies that are known to be theirs.
struct Likeness<'a> {
    by_hardware: HashMap<String, BTreeSet<Owner>>,
    by_structure: HashMap<&'a str, BTreeSet<Owner>>,
}

enum Like {
    InHardware(Owner),
    InStructuresOnly(Owner),
}

impl<'a> Likeness<'a> {
    fn new(sysplexes: &[Sysplex<'a>]) -> Self {
        let mut likeness = Self { by_hardware: HashMap::default(), by_structure: HashMap::default() };
        for (owner, sysplex) in sysplexes.iter().enumerate() {
            for policy in &sysplex.policies {
                for hardware in policy.definition.hardware() {
                    likeness.by_hardware.entry(hardware).or_default().insert(owner);
                }
                for structure in policy.definition.structures() {
                    likeness.by_structure.entry(structure.label()).or_default().insert(owner);
                }
            }
        }
        likeness
    }

    /// `near` is the sysplex that the policy's folder suggests.
    fn owner(&self, policy: &Policy, near: Option<Owner>) -> Option<Like> {
        let hardware = policy.hardware();
        let with_its_cfs: BTreeSet<Owner> =
            hardware.iter().filter_map(|cf| self.by_hardware.get(cf)).flatten().copied().collect();
        let names = telling_names(policy);
        let having: Vec<&BTreeSet<Owner>> = names.iter().filter_map(|name| self.by_structure.get(name)).collect();
        // How many of its structures each of the owners has, if that is more than half.
        let sharing = |owners: &BTreeSet<Owner>| {
            let count = |owner| having.iter().filter(|having| having.contains(&owner)).count();
            let counts = owners.iter().map(|&owner| (owner, count(owner)));
            counts.filter(|(_, count)| count * 2 > names.len()).collect::<BTreeMap<Owner, usize>>()
        };

        if let Some(owner) = most_similar(&sharing(&with_its_cfs), near) {
            return Some(Like::InHardware(owner));
        }
        // A partition may have passed from one sysplex to another, so a CF alone counts for less than the structures.
        let fits_place = |owner: &Owner| near.is_none_or(|near| near == *owner);
        let with_its_structures = match near {
            Some(near) => BTreeSet::from([near]),
            None => having.iter().copied().flatten().copied().collect(),
        };
        if let Some(owner) = most_similar(&sharing(&with_its_structures), near) {
            return Some(Like::InStructuresOnly(owner));
        }
        only(with_its_cfs.into_iter().filter(fits_place)).map(Like::InHardware)
    }
}

/// The owner that is `near`, if it is among them, or else the one that shares most.
fn most_similar(shared: &BTreeMap<Owner, usize>, near: Option<Owner>) -> Option<Owner> {
    let most = shared.values().max()?;
    let best = shared.iter().filter(|(_, count)| *count == most).map(|(&owner, _)| owner);
    near.filter(|near| shared.contains_key(near)).or_else(|| only(best))
}

/// The names of the structures that the site has chosen, or all of them if it has chosen none.
fn telling_names(policy: &Policy) -> Vec<&str> {
    let all = policy.structures().iter().map(|structure| structure.label());
    let chosen: Vec<&str> =
        all.clone().filter(|name| !COMMON_PREFIXES.iter().any(|prefix| name.starts_with(prefix))).collect();
    if chosen.is_empty() { all.collect() } else { chosen }
}
