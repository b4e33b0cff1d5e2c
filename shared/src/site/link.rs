//! Links each member with its policies. All that this needs of a member is its [`StructureRef`]s.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use foldhash::HashSet;

use super::cqs_servers::CqsServer;
use super::evidence::{Evidence, Usage};
use super::extracts::{SeenExtract, seen_extracts};
use super::groups::{MqDefinitions, gather_groups};
use super::ims::CqsMembers;
use super::making::Draft;
use super::nearby::{Nearby, Placed, placed};
use super::paths::folder_of;
use super::policies::{Choice, Link, Policies};
use super::roles::{Role, Roles};
use super::survey::Survey;
use super::{File, Linking};
use crate::cfrm::{CdsFormat, Policy};
use crate::logr;
use crate::member::Definition;
use crate::mq::{self, Group};
use crate::structure_ref::StructureRef;
use crate::text::Span;
use crate::xcf::Duty;

/// Files that may refer to each other, with each member's links resolved.
#[derive(Debug)]
pub struct Site<'a> {
    pub(super) files: Vec<&'a File>,
    pub(super) linking: Linking,
    is_undecided: bool,
    pub(super) policies: Policies<'a>,
    own_policies: Vec<Placed<'a, Policy>>,
    pub(super) roles: Roles,
    declared_policies: HashSet<Span>,
    unplaced_policies: Vec<String>,
    sysplex: Option<String>,
    /// The CFRM couple data sets of the COUPLExx in use, and those of the sysplex's others.
    pub(super) data_sets_in_use: Vec<String>,
    pub(super) other_data_sets: Vec<String>,
    /// In the order of the files.
    pub(super) parts: Vec<LinkedPart<'a>>,
    /// Apart from `parts`, since a queue sharing group is made of several files.
    pub(super) groups: Vec<LinkedGroup>,
    /// Apart from them too, since each system may see another text.
    pub(super) extracts: Vec<SeenExtract<'a>>,
    pub(super) formats: Nearby<'a, CdsFormat>,
    pub(super) logr: Nearby<'a, logr::Definitions>,
    pub(super) cqs: CqsMembers<'a>,
    pub(super) servers: Vec<CqsServer<'a>>,
    /// Worked out when they are first asked for.
    pub(super) duties: OnceLock<BTreeMap<String, Duty>>,
}

/// A definition in one file, the structures that it needs, and the policies that should have them.
#[derive(Debug)]
pub(super) struct LinkedPart<'a> {
    pub(super) path: &'a str,
    pub(super) folder: &'a str,
    pub(super) definition: Definition<'a>,
    refs: Vec<StructureRef>,
    usage: Usage,
    pub(super) chosen: Choice,
}

/// The same for a queue sharing group.
#[derive(Debug)]
pub(super) struct LinkedGroup {
    pub(super) group: Group,
    refs: Vec<StructureRef>,
    pub(super) chosen: Choice,
}

/// A member's need for a structure, and the policies that should meet it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Need<'s> {
    /// The structure, and where the member names it.
    pub reference: &'s StructureRef,
    /// The member's policies.
    pub link: Link<'s>,
    /// Whether the member is in use.
    pub usage: Usage,
    /// Another member has the same need, or outranks this one.
    pub is_repeat: bool,
}

/// A member and its policies.
#[derive(Debug)]
#[non_exhaustive]
pub struct Linked<'s, T> {
    /// The member's definitions and its file.
    pub member: Placed<'s, T>,
    /// The policies that it is checked against.
    pub link: Link<'s>,
}

impl<'a> Site<'a> {
    pub(super) fn link(draft: Draft<'a>, survey: &Survey<'a>, mq_group: Option<&str>) -> Self {
        let linking = draft.linking;
        let is_own = |span| draft.owns(span);
        let live =
            draft.candidates.iter().filter(|one| draft.roles.get(&one.definition.span()) != Some(&Role::Retired));
        let live: Vec<_> = live.map(|one| Placed { folder: linking.folder_of(one.path), ..*one }).collect();
        // A sysplex's groups are in all of its policies, whichever of those a script is nearest to.
        let for_groups = Nearby::new(live.iter().map(|one| Placed { folder: linking.circle_of(one.path), ..*one }));
        let policies = Nearby::new(live.into_iter());

        let own_servers = survey.servers.iter().filter(|server| server.parts().next().is_some_and(is_own));
        let servers: Vec<_> = own_servers.cloned().collect();
        let mut parts = unlinked_parts(&draft, &servers);
        let mut extracts = seen_extracts(&draft, survey);
        let gathered = gather_groups(&MqDefinitions::of(&draft), linking, &for_groups, &survey.readers, mq_group);
        let group_refs: Vec<_> = gathered.iter().map(|gathered| gathered.group.structure_refs()).collect();

        let of_members = parts.iter().flat_map(|part| &part.refs).chain(extracts.iter().flat_map(|seen| &seen.refs));
        let must_fit = |policy: &Policy| {
            draft.roles.contains_key(&policy.span()) || draft.declared_policies.contains(&policy.span())
        };
        let policies = Policies::new(policies, must_fit, of_members.chain(group_refs.iter().flatten()));

        for part in &mut parts {
            part.chosen.policies = choose(&draft, &policies, part.path, &part.refs, part.chosen.evidence);
        }
        super::extracts::choose_policies(&mut extracts, &draft, &policies, survey);
        let mut groups = Vec::with_capacity(gathered.len());
        for (gathered, refs) in gathered.into_iter().zip(group_refs) {
            let evidence = draft.evidence_of(gathered.first_script);
            let chosen = Choice { policies: choose(&draft, &policies, gathered.folder, &refs, evidence), evidence };
            groups.push(LinkedGroup { group: gathered.group, refs, chosen });
        }

        let files = &draft.files;
        let formats = placed(files, linking, |member| &member.formats).filter(|one| is_own(one.definition.span()));
        let logr = placed(files, linking, |member| &member.logr).filter(|one| is_own(one.definition.span()));
        let ims = placed(files, linking, |member| &member.ims).filter(|one| is_own(one.definition.span()));
        Self {
            formats: Nearby::new(formats),
            logr: Nearby::new(logr),
            cqs: CqsMembers::new(ims.collect()),
            duties: OnceLock::new(),
            linking,
            policies,
            parts,
            groups,
            extracts,
            servers,
            is_undecided: draft.is_undecided,
            files: draft.files,
            own_policies: draft.own_policies,
            roles: draft.roles,
            declared_policies: draft.declared_policies,
            unplaced_policies: draft.unplaced_policies,
            sysplex: draft.sysplex,
            data_sets_in_use: draft.data_sets_in_use,
            other_data_sets: draft.other_data_sets,
        }
    }

    /// The files that the site was made of, in the order given.
    pub fn files(&self) -> &[&'a File] {
        &self.files
    }

    /// The policies that members may be linked with.
    pub fn policies(&self) -> &[Placed<'a, Policy>] {
        self.policies.nearby().all()
    }

    /// The policies and fragments in its files that are its own to check, the retired ones too.
    pub fn own_policies(&self) -> &[Placed<'a, Policy>] {
        &self.own_policies
    }

    /// What one of its policies is for, if the user or the members say.
    pub fn role(&self, policy: &Policy) -> Option<Role> {
        self.roles.get(&policy.span()).copied()
    }

    /// Whether the user has named the policy, so that its role rests on no inference.
    pub fn is_declared(&self, policy: &Policy) -> bool {
        self.declared_policies.contains(&policy.span())
    }

    /// Its CFRMPOLs that name a policy of the run of which nothing says whose it is.
    pub fn unplaced_policies(&self) -> &[String] {
        &self.unplaced_policies
    }

    /// The name of the one sysplex that its COUPLExx members describe.
    pub fn sysplex(&self) -> Option<&str> {
        self.sysplex.as_deref()
    }

    /// Whether the user or the members say that all of its files belong together.
    pub fn is_one_sysplex(&self) -> bool {
        self.linking != Linking::ByNearness
    }

    /// Whether the run has several sysplexes, and nothing says which of them these members are of.
    pub fn is_undecided(&self) -> bool {
        self.is_undecided
    }

    /// Equal for two files that should agree with each other: for all if the site is one sysplex, and else for those in
    /// one folder.
    pub fn circle<'p>(&self, path: &'p str) -> &'p str {
        self.linking.circle_of(path)
    }

    /// Every member that names CF structures: where it first does, and its policies.
    pub fn links(&self) -> impl Iterator<Item = (Span, Link<'_>)> {
        let mut links = Vec::new();
        for part in &self.parts {
            if !matches!(part.definition, Definition::Zparm(_))
                && let Some(first) = part.refs.first()
            {
                links.push((first.span, self.policies.link(&part.chosen)));
            }
        }
        // A group of unknown name has no references, but is listed all the same, with no policies.
        for (group, link) in self.mq_groups() {
            if let Some(&(_, span)) = group.needed_structures().first() {
                links.push((span, link));
            }
        }
        // A job that has both a script and a ZPARM step is known by its script, so the ZPARM calls come last.
        for (call, link) in self.mq_members() {
            links.push((call.span_of(mq::keys::QSGDATA.name()), link));
        }
        for seen in self.extracts.iter().filter(|seen| seen.usage != Usage::Spare) {
            links.extend(seen.refs.first().map(|first| (first.span, self.policies.link(&seen.chosen))));
        }
        links.into_iter()
    }

    /// Each structure that a member needs, with the policies that should define it.
    ///
    /// A reference that only repeats another member's is left out, so that one missing structure shows in one place:
    /// those of an IMS member that has a CQSSG member to go with, and a group's CSQ_ADMIN where a ZPARM job names it.
    /// Those of spare members are left out too.
    pub fn required_structures(&self) -> impl Iterator<Item = (&StructureRef, Link<'_>)> {
        let required = self.needs().filter(|need| !need.is_repeat && need.usage != Usage::Spare);
        required.map(|need| (need.reference, need.link))
    }

    /// Every need for a structure, with the repeats and those of spare members.
    pub fn needs(&self) -> impl Iterator<Item = Need<'_>> {
        let mut needs = Vec::new();
        for part in &self.parts {
            let (link, is_repeat) = (self.policies.link(&part.chosen), self.repeats_cqssg(part));
            needs.extend(part.refs.iter().map(|reference| Need { reference, link, usage: part.usage, is_repeat }));
        }
        for group in &self.groups {
            let link = self.policies.link(&group.chosen);
            let repeats = group.first_repeat(&self.policies);
            for (index, reference) in group.refs.iter().enumerate() {
                needs.push(Need { reference, link, usage: Usage::Possible, is_repeat: index >= repeats });
            }
        }
        for seen in &self.extracts {
            let (link, is_repeat) = (self.policies.link(&seen.chosen), seen.is_outranked);
            needs.extend(seen.refs.iter().map(|reference| Need { reference, link, usage: seen.usage, is_repeat }));
        }
        needs.into_iter()
    }
}

impl LinkedGroup {
    /// The index of the first of its references that its ZPARM job stands for. That is the last one, CSQ_ADMIN, or
    /// all of them if the job names a group that no policy has.
    fn first_repeat(&self, policies: &Policies<'_>) -> usize {
        if !self.group.is_named_in_zparm() {
            return self.refs.len();
        }
        let is_known =
            self.chosen.policies.is_empty() || self.refs.iter().any(|reference| policies.define(&reference.name));
        if is_known { self.refs.len().saturating_sub(1) } else { 0 }
    }
}

/// The policies of an IMS, MQ or Logger member. `path` may be that of its folder.
fn choose(
    draft: &Draft<'_>,
    policies: &Policies<'_>,
    path: &str,
    refs: &[StructureRef],
    evidence: Evidence,
) -> Vec<usize> {
    // Only its folder makes it the sysplex's, and it has nothing in common with it. It may well be a sample.
    if draft.linking == Linking::BySysplex && evidence == Evidence::Folder {
        let is_known = |reference: &StructureRef| {
            draft.own_policies.iter().any(|policy| policy.definition.structure(&reference.name).is_some())
        };
        let is_beside_one = draft.own_policies.iter().any(|policy| folder_of(policy.path) == folder_of(path));
        if !is_beside_one && !refs.iter().any(is_known) {
            return Vec::new();
        }
    }
    policies.choose(draft.linking.folder_of(path), refs)
}

/// The site's IMS, Logger and ZPARM definitions, with no policies chosen yet.
fn unlinked_parts<'a>(draft: &Draft<'a>, servers: &[CqsServer<'a>]) -> Vec<LinkedPart<'a>> {
    let usage_of_cqs = super::cqs_servers::UsageOfMembers::new(servers);
    let mut parts = Vec::new();
    for file in &draft.files {
        for part in file.member.parts() {
            let span = part.definition.span();
            let usage = match part.definition {
                Definition::Extract(_) => continue,
                Definition::Ims(member) => usage_of_cqs.of(member, file.library()),
                Definition::Logr(_) | Definition::Zparm(_) => Usage::Possible,
            };
            if draft.owns(span) {
                parts.push(LinkedPart {
                    path: &file.path,
                    folder: draft.linking.folder_of(&file.path),
                    definition: part.definition,
                    refs: part.refs,
                    usage,
                    chosen: Choice { policies: Vec::new(), evidence: draft.evidence_of(span) },
                });
            }
        }
    }
    parts
}
