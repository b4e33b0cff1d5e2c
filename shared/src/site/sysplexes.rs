//! Finds the sysplexes that COUPLExx members describe, and which policies are theirs.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::File;
use super::evidence::Usage;
use super::nearby::{Nearby, Placed, in_libraries};
use super::places::{Owner, Places, only};
use super::survey::Survey;
use crate::cfrm::Policy;
use crate::kind::Kind;
use crate::statement::Extract;
use crate::text::Span;
use crate::zos::keys;

#[derive(Default)]
pub(super) struct Sysplex<'a> {
    /// `None` if it is a symbol that nothing in the run defines.
    pub(super) name: Option<String>,
    pub(super) couples: Vec<Couple<'a>>,
    /// Each placed in its library. Empty if nothing ties a policy to the sysplex.
    pub(super) policies: Vec<Placed<'a, Policy>>,
    /// The places of those that a CFRMPOL means. A copy with the same name that lies further off is not among them.
    pub(super) named_policies: HashSet<Span>,
}

/// A COUPLExx member, as the systems of one sysplex see it.
pub(super) struct Couple<'a> {
    pub(super) member: Placed<'a, Extract>,
    pub(super) policy: Option<String>,
    /// Its CFRM couple data sets.
    pub(super) data_sets: Vec<String>,
    pub(super) usage: Usage,
    /// The systems that start with it, as indexes into the survey's.
    pub(super) systems: Vec<usize>,
}

impl Couple<'_> {
    /// Whether the policy's job stores it in one of these couple data sets.
    pub(super) fn holds(&self, policy: &Policy) -> bool {
        policy.data_set().is_some_and(|stored_in| self.data_sets.iter().any(|name| name == stored_in))
    }
}

/// The sysplexes of the files, with those of the `policies` that are theirs. The policies are placed in their libraries.
pub(super) fn find_sysplexes<'a>(
    files: &[&'a File],
    survey: &Survey<'a>,
    policies: &[Placed<'a, Policy>],
) -> Vec<Sysplex<'a>> {
    let mut formatted_for = HashMap::default();
    for format in files.iter().flat_map(|file| &file.member.formats) {
        formatted_for.extend(format.data_set.as_deref().zip(format.sysplex.as_deref()));
    }
    let mut sysplexes = gather_couples(survey, &formatted_for);
    if sysplexes.is_empty() {
        return sysplexes;
    }
    let places = places_of_couples(&sysplexes);
    let whole: Vec<_> = policies.iter().copied().filter(|policy| policy.definition.header().is_some()).collect();
    claim_named_policies(&mut sysplexes, &whole, &places, &formatted_for);
    claim_similar_policies(&mut sysplexes, &whole, &places, files);
    sysplexes
}

fn gather_couples<'a>(survey: &Survey<'a>, formatted_for: &HashMap<&str, &str>) -> Vec<Sysplex<'a>> {
    // Members that leave the name to an unknown symbol are taken for one sysplex's if they are in one library.
    let mut by_name_or_library: BTreeMap<Result<String, &str>, Sysplex<'a>> = BTreeMap::new();
    for &member in survey.extracts.iter().filter(|member| member.definition.kind == Kind::Couple) {
        let span = member.definition.span;
        let readers = survey.systems_reading(span);
        let candidates = if readers.is_empty() { survey.systems_near(member.folder) } else { readers };
        for variant in survey.variants(member.definition, candidates) {
            let seen = &variant.extract;
            let data_sets: Vec<String> =
                seen.all(keys::CFRM_DATA_SET).filter_map(|entry| entry.known()).map(str::to_owned).collect();
            let by_format_job = || data_sets.iter().find_map(|name| formatted_for.get(name.as_str()).copied());
            let name = seen.known(keys::SYSPLEX).or_else(by_format_job).map(str::to_owned);
            // IBM's own member, for a system that is by itself.
            if name.as_deref() == Some("LOCAL") {
                continue;
            }
            let sysplex = by_name_or_library.entry(name.clone().ok_or(member.folder)).or_default();
            sysplex.name = name;
            sysplex.couples.push(Couple {
                member,
                policy: seen.known(keys::CFRMPOL).map(str::to_owned),
                data_sets,
                usage: survey.usage_of(span),
                systems: if readers.is_empty() { Vec::new() } else { variant.systems },
            });
        }
    }
    by_name_or_library.into_values().collect()
}

/// Spare members are left out, since they may be those of a sysplex that is long gone.
pub(super) fn places_of_couples<'a>(sysplexes: &[Sysplex<'a>]) -> Places<'a> {
    let mut places = Places::default();
    for (owner, sysplex) in sysplexes.iter().enumerate() {
        for couple in sysplex.couples.iter().filter(|couple| couple.usage != Usage::Spare) {
            places.add(couple.member.folder, owner);
            places.add_names(couple.member.folder, owner);
        }
        if let Some(name) = &sysplex.name {
            places.add_names(name, owner);
        }
    }
    places
}

/// Gives each sysplex the policies that are stored in its couple data sets, or that its CFRMPOLs name.
fn claim_named_policies<'a>(
    sysplexes: &mut [Sysplex<'a>],
    policies: &[Placed<'a, Policy>],
    places: &Places<'_>,
    formatted_for: &HashMap<&str, &str>,
) {
    let mut by_data_set: HashMap<String, BTreeSet<Owner>> = HashMap::default();
    let mut by_policy_name: HashMap<String, BTreeSet<Owner>> = HashMap::default();
    let mut by_own_name = HashMap::default();
    for (owner, sysplex) in sysplexes.iter().enumerate() {
        // With nothing but spare members it is no sysplex that runs, and must not take another's policies.
        if sysplex.couples.iter().all(|couple| couple.usage == Usage::Spare) {
            continue;
        }
        by_own_name.extend(sysplex.name.clone().map(|name| (name, owner)));
        for couple in &sysplex.couples {
            for data_set in &couple.data_sets {
                by_data_set.entry(data_set.clone()).or_default().insert(owner);
            }
            if let Some(policy) = &couple.policy {
                by_policy_name.entry(policy.clone()).or_default().insert(owner);
            }
        }
    }

    let mut namesakes: BTreeMap<(Owner, &str), Vec<Placed<'a, Policy>>> = BTreeMap::new();
    for &policy in policies {
        let choose = |owners: &BTreeSet<Owner>| {
            only(owners.iter().copied()).or_else(|| places.owner(policy.folder).filter(|near| owners.contains(near)))
        };
        let name = policy.definition.name().unwrap_or_default();
        let stored_for = policy.definition.data_set().and_then(|data_set| match by_data_set.get(data_set) {
            Some(owners) => choose(owners),
            None => by_own_name.get(*formatted_for.get(data_set)?).copied(),
        });
        if let Some(owner) = stored_for {
            sysplexes[owner].policies.push(policy);
            sysplexes[owner].named_policies.insert(policy.definition.span());
        } else if let Some(owner) = by_policy_name.get(name).and_then(choose) {
            namesakes.entry((owner, name)).or_default().push(policy);
        }
    }
    for ((owner, name), policies) in namesakes {
        claim_nearest(&mut sysplexes[owner], name, &Nearby::new(policies.into_iter()));
    }
}

/// Of the policies with a name that the sysplex has as CFRMPOL, it takes the nearest, if those are about the same CFs.
fn claim_nearest<'a>(sysplex: &mut Sysplex<'a>, name: &str, namesakes: &Nearby<'a, Policy>) {
    for couple in sysplex.couples.iter().filter(|couple| couple.policy.as_deref() == Some(name)) {
        let nearest = namesakes.nearest(couple.member.folder);
        let hardware = nearest.first().map(|first| first.definition.hardware()).unwrap_or_default();
        if nearest.iter().skip(1).any(|other| other.definition.hardware().is_disjoint(&hardware)) {
            continue;
        }
        for &policy in nearest {
            if sysplex.named_policies.insert(policy.definition.span()) {
                sysplex.policies.push(policy);
            }
        }
    }
}

/// Adds the backout and the retired policies, which nothing names. They have a sysplex's CFs or most of its structures.
fn claim_similar_policies<'a>(
    sysplexes: &mut [Sysplex<'a>],
    policies: &[Placed<'a, Policy>],
    places: &Places<'_>,
    files: &[&'a File],
) {
    let likeness = Likeness::new(sysplexes);
    let mut claimed: HashSet<Span> = sysplexes.iter().flat_map(|sysplex| &sysplex.named_policies).copied().collect();
    let mut on_other_hardware = Vec::new();
    for &policy in policies {
        if claimed.contains(&policy.definition.span()) {
            continue;
        }
        match likeness.owner(policy.definition, places.owner(policy.folder)) {
            Some(Like::InHardware(owner)) => {
                claimed.insert(policy.definition.span());
                sysplexes[owner].policies.push(policy);
            }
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
        let mut shared: BTreeMap<Owner, usize> = BTreeMap::new();
        for &owner in policy.structures().iter().filter_map(|one| self.by_structure.get(one.label())).flatten() {
            *shared.entry(owner).or_default() += 1;
        }
        shared.retain(|_, count| *count * 2 > policy.structures().len());
        let most_similar = |owners: Vec<Owner>| {
            let most = owners.iter().map(|owner| shared.get(owner)).max()?;
            let best = owners.iter().copied().filter(|owner| shared.get(owner) == most);
            near.filter(|near| owners.contains(near)).or_else(|| only(best))
        };

        let in_both = with_its_cfs.iter().copied().filter(|owner| shared.contains_key(owner)).collect();
        if let Some(owner) = most_similar(in_both) {
            return Some(Like::InHardware(owner));
        }
        // A partition may have passed from one sysplex to another, so a CF alone counts for less than the structures.
        let fits_place = |owner: &Owner| near.is_none_or(|near| near == *owner);
        if let Some(owner) = most_similar(shared.keys().copied().collect()).filter(fits_place) {
            return Some(Like::InStructuresOnly(owner));
        }
        most_similar(with_its_cfs.into_iter().collect()).filter(fits_place).map(Like::InHardware)
    }
}

/// The policies and fragments of the files, each placed in its library.
pub(super) fn policies_of<'a>(files: &[&'a File]) -> Vec<Placed<'a, Policy>> {
    in_libraries(files, |member| &member.policies).collect()
}
