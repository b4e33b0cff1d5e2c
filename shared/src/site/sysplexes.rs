//! Finds the sysplexes that COUPLExx members describe, and which policies are theirs.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};

use super::File;
use super::evidence::Usage;
use super::nearby::{Nearby, Placed, in_libraries};
use super::places::{Owner, Places, only};
use super::similar_policies::claim_similar_policies;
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
    let formatted_for = FormattedFor::new(files);
    let mut sysplexes = gather_couples(survey, &formatted_for);
    if sysplexes.is_empty() {
        return sysplexes;
    }
    let places = places_of_couples(&sysplexes);
    let whole: Vec<_> = policies.iter().copied().filter(|policy| policy.definition.header().is_some()).collect();
    claim_named_policies(&mut sysplexes, &whole, &places, &formatted_for);
    claim_for_sysplexes_without_policies(&mut sysplexes, &whole, &places);
    claim_similar_policies(&mut sysplexes, &whole, &places, files);
    sysplexes
}

/// The sysplexes that format jobs name.
#[derive(Default)]
struct FormattedFor<'a> {
    by_data_set: HashMap<&'a str, &'a str>,
    by_library: HashMap<&'a str, BTreeSet<&'a str>>,
}

impl<'a> FormattedFor<'a> {
    fn new(files: &[&'a File]) -> Self {
        let mut found = Self::default();
        for format in in_libraries(files, |member| &member.formats) {
            let Some(sysplex) = format.definition.sysplex.as_deref() else { continue };
            found.by_library.entry(format.folder).or_default().insert(sysplex);
            if let Some(data_set) = format.definition.data_set.as_deref() {
                found.by_data_set.insert(data_set, sysplex);
            }
        }
        found
    }

    fn data_set(&self, name: &str) -> Option<&'a str> {
        self.by_data_set.get(name).copied()
    }

    /// The one sysplex that all of the library's format jobs are for.
    fn library(&self, folder: &str) -> Option<&'a str> {
        only(self.by_library.get(folder)?.iter().copied())
    }
}

/// What the COUPLExx members of one sysplex have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity<'a> {
    Name(String),
    /// The name is an unknown symbol. A member whose CFRMPOL differs between systems may then serve several sysplexes.
    Unnamed {
        library: &'a str,
        policy: Option<String>,
    },
}

fn gather_couples<'a>(survey: &Survey<'a>, formatted_for: &FormattedFor<'_>) -> Vec<Sysplex<'a>> {
    let mut by_identity: BTreeMap<Identity<'a>, Sysplex<'a>> = BTreeMap::new();
    for &member in survey.extracts.iter().filter(|member| member.definition.kind == Kind::Couple) {
        let span = member.definition.span;
        let readers = survey.systems_reading(span);
        let candidates = if readers.is_empty() { survey.systems_near(member.folder) } else { readers };
        let variants = survey.variants(member.definition, candidates);
        let starts_several_policies =
            only(variants.iter().map(|variant| variant.extract.known(keys::CFRMPOL))).is_none();
        for variant in variants {
            let seen = &variant.extract;
            let data_sets: Vec<String> =
                seen.all(keys::CFRM_DATA_SET).filter_map(|entry| entry.known()).map(str::to_owned).collect();
            let by_format_job = || data_sets.iter().find_map(|name| formatted_for.data_set(name));
            let name = seen.known(keys::SYSPLEX).or_else(by_format_job).map(str::to_owned);
            // IBM's own member, for a system that is by itself.
            if name.as_deref() == Some("LOCAL") {
                continue;
            }
            let policy = seen.known(keys::CFRMPOL).map(str::to_owned);
            let identity = match &name {
                Some(name) => Identity::Name(name.clone()),
                None => Identity::Unnamed {
                    library: member.folder,
                    policy: policy.clone().filter(|_| starts_several_policies),
                },
            };
            let sysplex = by_identity.entry(identity).or_default();
            sysplex.name = name;
            sysplex.couples.push(Couple {
                member,
                policy,
                data_sets,
                usage: survey.usage_of(span),
                systems: if readers.is_empty() { Vec::new() } else { variant.systems },
            });
        }
    }
    by_identity.into_values().collect()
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
    formatted_for: &FormattedFor<'_>,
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
            let by_format_job = formatted_for.library(policy.folder).and_then(|name| by_own_name.get(name).copied());
            let suggested = [by_format_job, places.owner(policy.folder)];
            only(owners.iter().copied()).or_else(|| suggested.into_iter().flatten().find(|one| owners.contains(one)))
        };
        let name = policy.definition.name().unwrap_or_default();
        let stored_for = policy.definition.data_set().and_then(|data_set| match by_data_set.get(data_set) {
            Some(owners) => choose(owners),
            None => by_own_name.get(formatted_for.data_set(data_set)?).copied(),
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

/// Where CFRMPOL is left out, a policy may still be told from another sysplex's: by its folder, or by the signalling
/// structures that only one of them has. With only one sysplex there is nothing to tell apart, and nearness will do.
fn claim_for_sysplexes_without_policies<'a>(
    sysplexes: &mut [Sysplex<'a>],
    policies: &[Placed<'a, Policy>],
    places: &Places<'_>,
) {
    let mut by_path: HashMap<String, BTreeSet<Owner>> = HashMap::default();
    let mut in_use = BTreeSet::new();
    for (owner, sysplex) in sysplexes.iter().enumerate() {
        for couple in sysplex.couples.iter().filter(|couple| couple.usage != Usage::Spare) {
            in_use.insert(owner);
            for path in couple.member.definition.structure_refs() {
                by_path.entry(path.name).or_default().insert(owner);
            }
        }
    }
    let lacking: BTreeSet<Owner> =
        in_use.iter().copied().filter(|&owner| sysplexes[owner].policies.is_empty()).collect();
    if in_use.len() < 2 || lacking.is_empty() {
        return;
    }
    let claimed = claimed_policies(sysplexes);
    for &policy in policies.iter().filter(|policy| !claimed.contains(&policy.definition.span())) {
        let signalling = policy.definition.structures().iter().filter_map(|one| only(by_path.get(one.label())?));
        let owner = only(signalling.copied()).or_else(|| places.owner(policy.folder));
        if let Some(owner) = owner.filter(|owner| lacking.contains(owner)) {
            sysplexes[owner].policies.push(policy);
        }
    }
}

/// The places of the policies that some sysplex has.
pub(super) fn claimed_policies(sysplexes: &[Sysplex<'_>]) -> HashSet<Span> {
    sysplexes.iter().flat_map(|sysplex| &sysplex.policies).map(|policy| policy.definition.span()).collect()
}

/// The policies and fragments of the files, each placed in its library.
pub(super) fn policies_of<'a>(files: &[&'a File]) -> Vec<Placed<'a, Policy>> {
    in_libraries(files, |member| &member.policies).collect()
}
