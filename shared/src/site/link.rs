//! Links each member with its policies. All that this needs of a member is its [`StructureRef`]s.

use super::groups::gather_groups;
use super::ims::CqsMembers;
use super::nearby::{Nearby, Placed, placed};
use super::paths::folder_of;
use super::policies::{Link, Policies};
use super::{File, Linking};
use crate::cfrm::{CdsFormat, Policy};
use crate::logr;
use crate::member::Definition;
use crate::mq::{self, Group};
use crate::structure_ref::StructureRef;
use crate::text::Span;

/// Files that may refer to each other, with each member's links resolved.
#[derive(Debug)]
pub struct Site<'a> {
    pub(super) files: Vec<&'a File>,
    pub(super) linking: Linking,
    pub(super) policies: Policies<'a>,
    /// In the order of the files.
    pub(super) parts: Vec<LinkedPart<'a>>,
    /// Apart from `parts`, since a queue sharing group is made of several files.
    pub(super) groups: Vec<LinkedGroup>,
    pub(super) formats: Nearby<'a, CdsFormat>,
    pub(super) logr: Nearby<'a, logr::Definitions>,
    pub(super) cqs: CqsMembers<'a>,
}

/// A definition in one file, the structures that it needs, and the policies that should have them.
#[derive(Debug)]
pub(super) struct LinkedPart<'a> {
    pub(super) path: &'a str,
    pub(super) folder: &'a str,
    pub(super) definition: Definition<'a>,
    refs: Vec<StructureRef>,
    /// Indexes into [`Site::policies`], in order.
    pub(super) chosen: Vec<usize>,
}

/// The same for a queue sharing group.
#[derive(Debug)]
pub(super) struct LinkedGroup {
    pub(super) group: Group,
    refs: Vec<StructureRef>,
    pub(super) chosen: Vec<usize>,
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
    /// Links members with what is nearest to them. `outside` adds policies that other sites check.
    /// `mq_group` names the queue sharing group where no ZPARM job does.
    pub fn by_nearness(files: Vec<&'a File>, outside: &[Placed<'a, Policy>], mq_group: Option<&str>) -> Self {
        let own = placed(&files, Linking::ByNearness, |member| &member.policies);
        let outside = outside.iter().map(|policy| Placed { folder: folder_of(policy.path), ..*policy });
        let policies = Nearby::new(own.chain(outside));
        Self::link(files, policies, Linking::ByNearness, mq_group)
    }

    /// Links members with every policy that has one of the names, or with all of the files' policies if none is named.
    pub fn declared(files: Vec<&'a File>, policy_names: &[String], mq_group: Option<&str>) -> Self {
        let linking = if policy_names.is_empty() { Linking::DeclaredFiles } else { Linking::DeclaredPolicies };
        let wanted = placed(&files, linking, |member| &member.policies)
            .filter(|policy| policy_names.is_empty() || is_named(policy.definition, policy_names));
        let policies = Nearby::new(wanted);
        Self::link(files, policies, linking, mq_group)
    }

    fn link(files: Vec<&'a File>, policies: Nearby<'a, Policy>, linking: Linking, mq_group: Option<&str>) -> Self {
        let mut parts = unlinked_parts(&files, linking);
        let gathered = gather_groups(&files, linking, &policies, mq_group);
        let group_refs: Vec<_> = gathered.iter().map(|gathered| gathered.group.structure_refs()).collect();

        let all_refs = parts.iter().flat_map(|part| &part.refs).chain(group_refs.iter().flatten());
        let policies = Policies::new(policies, linking, all_refs);

        for part in &mut parts {
            part.chosen = policies.choose(part.folder, &part.refs);
        }
        let mut groups = Vec::with_capacity(gathered.len());
        for (gathered, refs) in gathered.into_iter().zip(group_refs) {
            let chosen = policies.choose(gathered.folder, &refs);
            groups.push(LinkedGroup { group: gathered.group, refs, chosen });
        }
        Self {
            linking,
            policies,
            parts,
            groups,
            formats: Nearby::new(placed(&files, linking, |member| &member.formats)),
            logr: Nearby::new(placed(&files, linking, |member| &member.logr)),
            cqs: CqsMembers::new(&files, linking),
            files,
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
        links.into_iter()
    }

    /// Each structure that a member needs, with the policies that should define it.
    ///
    /// A reference that only repeats another member's is left out, so that one missing structure shows in one place:
    /// those of an IMS member that has a CQSSG member to go with, and a group's CSQ_ADMIN where a ZPARM job names it.
    pub fn required_structures(&self) -> impl Iterator<Item = (&StructureRef, Link<'_>)> {
        let mut required = Vec::new();
        for part in &self.parts {
            if !self.repeats_cqssg(part) {
                let link = self.policies.link(&part.chosen);
                required.extend(part.refs.iter().map(|reference| (reference, link)));
            }
        }
        for group in &self.groups {
            let link = self.policies.link(&group.chosen);
            required.extend(group.own_refs().iter().map(|reference| (reference, link)));
        }
        required.into_iter()
    }
}

impl LinkedGroup {
    /// Its references, without the last one, CSQ_ADMIN, where a ZPARM job has that one too.
    fn own_refs(&self) -> &[StructureRef] {
        match self.refs.split_last() {
            Some((_admin, others)) if self.group.is_named_in_zparm() => others,
            _ => &self.refs,
        }
    }
}

fn is_named(policy: &Policy, names: &[String]) -> bool {
    policy.name().is_some_and(|name| names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name)))
}

/// The parts of every file, with no policies chosen yet.
fn unlinked_parts<'a>(files: &[&'a File], linking: Linking) -> Vec<LinkedPart<'a>> {
    let mut parts = Vec::new();
    for file in files {
        for part in file.member.parts() {
            parts.push(LinkedPart {
                path: &file.path,
                folder: linking.folder_of(&file.path),
                definition: part.definition,
                refs: part.refs,
                chosen: Vec::new(),
            });
        }
    }
    parts
}
