//! A site's parmlib members and the like, each as its systems see it, and their policies.

use foldhash::HashSet;

use super::evidence::Usage;
use super::link::Site;
use super::making::Draft;
use super::policies::{Choice, Link, Policies};
use super::roles::Role;
use super::survey::Survey;
use crate::cfrm::Policy;
use crate::kind::Kind;
use crate::statement::Extract;
use crate::structure_ref::StructureRef;
use crate::{ims, zos};

/// A member with the symbols of some systems replaced. One that differs between systems is given once for each text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LinkedExtract<'s> {
    /// The [`File::path`](super::File::path) of its file.
    pub path: &'s str,
    /// What was read of it.
    pub extract: &'s Extract,
    /// Whether it is in use.
    pub usage: Usage,
    /// The policies that it is checked against.
    pub link: Link<'s>,
}

/// The same, as a site keeps it.
#[derive(Debug)]
pub(super) struct SeenExtract<'a> {
    path: &'a str,
    extract: Extract,
    pub(super) refs: Vec<StructureRef>,
    pub(super) usage: Usage,
    /// Another member says which structure is used, whatever this one says.
    pub(super) is_outranked: bool,
    /// The systems that see it so, as indexes into the survey's. Empty for all.
    systems: Vec<usize>,
    pub(super) chosen: Choice,
}

impl Site<'_> {
    /// Its members of one of the kinds that are read as an [`Extract`], in the order of the files.
    pub fn extracts(&self) -> impl Iterator<Item = LinkedExtract<'_>> {
        self.extracts.iter().map(|seen| LinkedExtract {
            path: seen.path,
            extract: &seen.extract,
            usage: seen.usage,
            link: self.policies.link(&seen.chosen),
        })
    }
}

/// The site's extracts, with no policies chosen yet.
pub(super) fn seen_extracts<'a>(draft: &Draft<'a>, survey: &Survey<'a>) -> Vec<SeenExtract<'a>> {
    let mut all = Vec::new();
    for file in &draft.files {
        // These two are where the symbols come from.
        let takes_symbols = |extract: &&Extract| !matches!(extract.kind, Kind::Ieasym | Kind::Load);
        for extract in file.member.extracts.iter().filter(takes_symbols) {
            if !draft.owns(extract.span) {
                continue;
            }
            let systems = draft.systems.as_deref().unwrap_or_else(|| survey.systems_near(file.library()));
            let variants = survey.variants(extract, systems);
            let has_several = variants.len() > 1;
            let is_overridden = survey.is_overridden_on(extract, systems);
            for variant in variants {
                let mut seen_by = variant.systems.iter().map(|&index| &survey.systems[index]);
                let is_doubtful = has_several && seen_by.all(|system| system.has_doubtful_symbols);
                all.push(SeenExtract {
                    path: &file.path,
                    refs: variant.extract.structure_refs(),
                    extract: variant.extract,
                    usage: if is_doubtful || is_overridden { Usage::Spare } else { survey.usage_of(extract.span) },
                    is_outranked: false,
                    systems: variant.systems,
                    chosen: Choice { policies: Vec::new(), evidence: draft.evidence_of(extract.span) },
                });
            }
        }
    }
    // An IRLM ignores its LOCKTAB when IMS names the lock structure.
    let has_cfnames = all.iter().any(|seen| seen.extract.known(ims::keys::CFIRLM).is_some());
    for seen in all.iter_mut().filter(|seen| seen.extract.kind == Kind::IrlmProcedure) {
        seen.is_outranked = has_cfnames;
    }
    all
}

pub(super) fn choose_policies(
    extracts: &mut [SeenExtract<'_>],
    draft: &Draft<'_>,
    policies: &Policies<'_>,
    survey: &Survey<'_>,
) {
    let recovery = Recovery::new(extracts, draft, survey);
    for seen in extracts.iter_mut().filter(|seen| !seen.refs.is_empty()) {
        let folder = draft.linking.folder_of(seen.path);
        // That a policy further off has a name which every sysplex has is no sign that it is the member's.
        let has_common_names = matches!(seen.extract.kind, Kind::Ieasys | Kind::Igdsms | Kind::Couple | Kind::Atcstr);
        let mut chosen = if has_common_names { Vec::new() } else { policies.choose(folder, &seen.refs) };
        if chosen.is_empty() {
            chosen = policies.choose_by_folder(folder);
        }
        let started = started_policies(seen, survey);
        chosen.retain(|&index| recovery.concerns(seen, &started, policies.at(index).definition, draft));
        seen.chosen.policies = chosen;
    }
}

/// The CFRMPOLs under which a member is seen so, of which some may be empty. None at all means under any.
fn started_policies(seen: &SeenExtract<'_>, survey: &Survey<'_>) -> HashSet<String> {
    if seen.extract.kind == Kind::Couple {
        return [seen.extract.known(zos::keys::CFRMPOL).unwrap_or_default().to_owned()].into_iter().collect();
    }
    seen.systems.iter().map(|&index| survey.systems[index].policy()).collect()
}

/// A recovery site may have its own COUPLExx, IEASYSxx and symbols. What only one site needs, only its policies must have.
struct Recovery {
    /// The names of the policies for disaster recovery that a COUPLExx names, and of those that a system starts with.
    of_couples: HashSet<String>,
    of_systems: HashSet<String>,
}

impl Recovery {
    fn new(extracts: &[SeenExtract<'_>], draft: &Draft<'_>, survey: &Survey<'_>) -> Self {
        let names_of = |role| -> HashSet<&str> {
            let policies = draft.own_policies.iter().map(|policy| policy.definition);
            policies.filter(|policy| draft.roles.get(&policy.span()) == Some(&role)).filter_map(Policy::name).collect()
        };
        // A name that both sites use tells them apart no more than none.
        let names = &names_of(Role::Dr) - &names_of(Role::Active);
        let of_couples = extracts.iter().filter_map(|seen| seen.extract.known(zos::keys::CFRMPOL));
        let systems = extracts.iter().flat_map(|seen| &seen.systems).map(|&index| survey.systems[index].policy());
        Self {
            of_couples: of_couples.filter(|name| names.contains(name)).map(str::to_owned).collect(),
            of_systems: systems.filter(|name| names.contains(name.as_str())).collect(),
        }
    }

    fn concerns(&self, seen: &SeenExtract<'_>, started: &HashSet<String>, policy: &Policy, draft: &Draft<'_>) -> bool {
        let at_recovery_site = if seen.extract.kind == Kind::Couple { &self.of_couples } else { &self.of_systems };
        let name = policy.name().unwrap_or_default();
        if started.is_empty() {
            true
        } else if at_recovery_site.contains(name) && draft.roles.get(&policy.span()) == Some(&Role::Dr) {
            started.contains(name)
        } else {
            !started.is_subset(at_recovery_site)
        }
    }
}
