//! A site's IMS members: their queue structures, and which members go with which.

use super::cqs_servers::CqsServer;
use super::link::{Linked, LinkedPart, Site};
use super::nearby::{Nearby, Placed};
use super::policies::Link;
use crate::cfrm::{Policy, Structure};
use crate::ims::{ProclibMember, keys};
use crate::kind::Kind;
use crate::member::{Definition, stored_name};
use crate::statement::Statement;

impl<'a> Site<'a> {
    /// Each CQSSG, CQSSL, CQSIP, DFSSQ and DFSDF member, in the order of the files.
    pub fn ims_members(&self) -> impl Iterator<Item = Linked<'_, ProclibMember>> {
        self.parts
            .iter()
            .filter_map(|part| Some(Linked { member: ims_member(part)?, link: self.policies.link(&part.chosen) }))
    }

    /// Each CQS that a procedure or a CQSIP member describes.
    pub fn cqs_servers(&self) -> &[CqsServer<'a>] {
        &self.servers
    }

    /// Those of them that start with a CQSIP member.
    pub fn cqs_servers_of(&self, cqsip: &ProclibMember) -> &[CqsServer<'a>] {
        let start = self.servers.partition_point(|server| server.cqsip_span() < Some(cqsip.span()));
        let end = self.servers.partition_point(|server| server.cqsip_span() <= Some(cqsip.span()));
        &self.servers[start..end]
    }

    /// Every primary structure of every CQSSG member.
    pub fn queues(&self) -> impl Iterator<Item = Queue<'_>> {
        let mut queues = Vec::new();
        for Linked { member, link } in self.ims_members() {
            if member.definition.kind == Kind::Cqssg {
                queues.extend(member.definition.queues().map(|definition| Queue { definition, member, link }));
            }
        }
        queues.into_iter()
    }

    /// The CQSSG, CQSSL or CQSIP members nearest to a file. Empty for any other kind.
    pub fn cqs_near(&self, path: &str, kind: Kind) -> &[Placed<'a, ProclibMember>] {
        match self.cqs.of_kind(kind) {
            Some(members) => members.nearest(self.linking.folder_of(path)),
            None => &[],
        }
    }

    /// The nearest CQSSG members that a CQSSL, DFSSQ or DFSDF member may go with. A CQSSG member has none.
    ///
    /// One in another folder must share a structure with the member, or it is some other sysplex's.
    pub fn cqssg_counterparts<'s>(
        &'s self,
        member: Placed<'s, ProclibMember>,
    ) -> impl Iterator<Item = Placed<'s, ProclibMember>> + use<'s> {
        let near: &'s [Placed<'s, ProclibMember>] =
            if member.definition.kind == Kind::Cqssg { &[] } else { self.cqs_near(member.path, Kind::Cqssg) };
        near.iter()
            .copied()
            .filter(move |global| global.is_beside(&member) || names_a_queue_of(member.definition, global.definition))
    }

    /// Whether it is an IMS member whose structure names only repeat those of a CQSSG member.
    pub(super) fn repeats_cqssg(&self, part: &LinkedPart<'a>) -> bool {
        ims_member(part).is_some_and(|member| self.cqssg_counterparts(member).next().is_some())
    }
}

fn ims_member<'a>(part: &LinkedPart<'a>) -> Option<Placed<'a, ProclibMember>> {
    let Definition::Ims(definition) = part.definition else { return None };
    Some(Placed { path: part.path, folder: part.folder, definition })
}

fn names_a_queue_of(member: &ProclibMember, global: &ProclibMember) -> bool {
    member.structure_names().any(|(_, name, _)| global.queues().any(|queue| queue.name() == Some(name)))
}

/// A primary queue structure as a CQSSG member defines it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Queue<'s> {
    /// Its `STRUCTURE` group.
    pub definition: &'s Statement,
    /// The CQSSG member that has the group.
    pub member: Placed<'s, ProclibMember>,
    /// That member's policies.
    pub link: Link<'s>,
}

impl<'s> Queue<'s> {
    /// The primary structure in each of the member's policies.
    pub fn primaries(self) -> impl Iterator<Item = (&'s Policy, &'s Structure)> {
        self.link.defining(self.definition.name().unwrap_or_default())
    }

    /// The overflow structure, if it has one, in each of the member's policies.
    pub fn overflows(self) -> impl Iterator<Item = (&'s Policy, &'s Structure)> {
        self.link.defining(self.definition.get(keys::OVFLWSTR).value().unwrap_or_default())
    }
}

impl<'a> Placed<'a, ProclibMember> {
    /// Equal for the members that are [beside](Self::is_beside) each other.
    pub fn folder(&self) -> &'a str {
        self.folder
    }

    /// Whether it is in the same folder, or the same declared site, as another.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.folder == other.folder
    }

    /// The name that it has in its library, such as `CQSSG000`.
    pub fn member_name(&self) -> String {
        stored_name(self.definition.stored_as.as_deref(), self.path)
    }
}

/// The members of CQS, each kind by itself, so that the nearest of one kind can be found.
#[derive(Debug)]
pub(super) struct CqsMembers<'a>([Nearby<'a, ProclibMember>; CQS_KINDS.len()]);

const CQS_KINDS: [Kind; 3] = [Kind::Cqssg, Kind::Cqssl, Kind::Cqsip];

impl<'a> CqsMembers<'a> {
    pub(super) fn new(members: Vec<Placed<'a, ProclibMember>>) -> Self {
        Self(CQS_KINDS.map(|kind| Nearby::new(members.iter().copied().filter(|member| member.definition.kind == kind))))
    }

    fn of_kind(&self, kind: Kind) -> Option<&Nearby<'a, ProclibMember>> {
        self.0.get(CQS_KINDS.iter().position(|&known| known == kind)?)
    }
}
