//! Links each member with its policies.

use std::ops::Range;

use foldhash::HashMap;

use super::nearby::{Nearby, Placed, placed};
use super::{File, folder_of, member_name_of};
use crate::broker::Dispatcher;
use crate::cfrm::{CdsFormat, Policy, Structure};
use crate::ims::ProclibMember;
use crate::mq::{Group, cfrm_name};
use crate::text::Span;
use crate::{Kind, Statement, logr};

/// Files that may refer to each other, with each member's links resolved.
#[derive(Debug)]
pub struct Site<'a> {
    files: Vec<&'a File>,
    declared: bool,
    /// Named policies must each fit the members; otherwise one that does is enough.
    each_must_fit: bool,
    policies: Nearby<'a, Policy>,
    formats: Nearby<'a, CdsFormat>,
    logr: Nearby<'a, logr::Definitions>,
    /// CQSSG, CQSSL and CQSIP members, each kind by itself.
    cqs: [Nearby<'a, ProclibMember>; 3],
    /// For each structure that a member names, the policies that define it, in order.
    definitions: HashMap<String, Vec<(usize, &'a Structure)>>,
    ims_links: Vec<(Placed<'a, ProclibMember>, Chosen)>,
    logr_links: Vec<(Placed<'a, logr::Definitions>, Chosen)>,
    mq_links: Vec<(Group, Chosen)>,
    /// Each CSQ6SYSP call that names a group.
    zparm_links: Vec<(&'a Statement, Chosen)>,
}

/// Indexes of a member's policies, in order.
type Chosen = Vec<usize>;

const CQS_KINDS: [Kind; 3] = [Kind::Cqssg, Kind::Cqssl, Kind::Cqsip];

impl<'a> Site<'a> {
    /// Links members with what is nearest to them. `outside` adds policies that other sites check.
    /// `mq_group` names the queue sharing group where no ZPARM job does.
    pub fn by_nearness(files: Vec<&'a File>, outside: &[Placed<'a, Policy>], mq_group: Option<&str>) -> Self {
        let outside = outside.iter().map(|policy| Placed { folder: folder_of(policy.path), ..*policy });
        let policies = Nearby::new(placed(&files, false, |member| &member.policies).chain(outside));
        Self::link(files, policies, false, false, mq_group)
    }

    /// Links members with the named policies, or with all of the files' policies if none are named.
    pub fn declared(files: Vec<&'a File>, policy_names: &[String], mq_group: Option<&str>) -> Self {
        let is_named = |policy: &Policy| {
            policy.name().is_some_and(|name| policy_names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name)))
        };
        let all = placed(&files, true, |member| &member.policies);
        let policies = Nearby::new(all.filter(|policy| policy_names.is_empty() || is_named(policy.definition)));
        Self::link(files, policies, true, !policy_names.is_empty(), mq_group)
    }

    fn link(
        files: Vec<&'a File>,
        policies: Nearby<'a, Policy>,
        declared: bool,
        each_must_fit: bool,
        mq_group: Option<&str>,
    ) -> Self {
        let groups = super::groups::groups(&files, declared, &policies, mq_group);
        let zparm: Vec<_> = placed(&files, declared, |member| &member.zparm)
            .filter_map(|call| Some((call, cfrm_name(call.definition.word("QSGDATA").value()?, "CSQ_ADMIN"))))
            .collect();
        let ims: Vec<_> = placed(&files, declared, |member| &member.ims).collect();
        let mut site = Self {
            policies,
            formats: Nearby::new(placed(&files, declared, |member| &member.formats)),
            logr: Nearby::new(placed(&files, declared, |member| &member.logr)),
            cqs: CQS_KINDS.map(|kind| Nearby::new(ims.iter().copied().filter(|member| member.definition.kind == kind))),
            definitions: HashMap::default(),
            ims_links: Vec::new(),
            logr_links: Vec::new(),
            mq_links: Vec::new(),
            zparm_links: Vec::new(),
            files,
            declared,
            each_must_fit,
        };
        let ims_names = |member: &Placed<'a, ProclibMember>| {
            member.definition.structure_names().map(|(_, name, _)| name.to_owned()).collect::<Vec<_>>()
        };
        let logr_names = |member: &Placed<'a, logr::Definitions>| {
            member.definition.structures.iter().filter_map(Statement::name).map(str::to_owned).collect::<Vec<_>>()
        };
        let mq_names = |group: &Group| {
            let needed = group.needed_structures();
            let names = needed.iter().map(|(name, _)| *name).chain((!needed.is_empty()).then_some("CSQ_ADMIN"));
            names.filter_map(|name| Some(cfrm_name(group.name()?, name))).collect::<Vec<_>>()
        };
        let wanted = ims.iter().flat_map(ims_names).chain(site.logr.all().iter().flat_map(logr_names));
        site.index(
            wanted
                .chain(groups.iter().flat_map(|(_, group)| mq_names(group)))
                .chain(zparm.iter().map(|(_, name)| name.clone()))
                .collect(),
        );
        site.zparm_links =
            zparm.into_iter().map(|(call, name)| (call.definition, site.choose(call.folder, &[name]))).collect();
        let choose_for = |(folder, group): (&str, Group)| {
            let chosen = site.choose(folder, &mq_names(&group));
            (group, chosen)
        };
        site.mq_links = groups.into_iter().map(choose_for).collect();
        site.ims_links = ims.iter().map(|member| (*member, site.choose(member.folder, &ims_names(member)))).collect();
        site.logr_links =
            site.logr.all().iter().map(|member| (*member, site.choose(member.folder, &logr_names(member)))).collect();
        site
    }

    fn index(&mut self, wanted: Vec<String>) {
        if wanted.is_empty() {
            return;
        }
        self.definitions = wanted.into_iter().map(|name| (name, Vec::new())).collect();
        for (index, policy) in self.policies.all().iter().enumerate() {
            for structure in policy.definition.structures() {
                if let Some(found) = self
                    .definitions
                    .get_mut(structure.label())
                    .filter(|found| found.last().is_none_or(|(last, _)| *last != index))
                {
                    found.push((index, structure));
                }
            }
        }
    }

    fn defined_in(&self, name: &str, policies: Range<usize>) -> &[(usize, &'a Structure)] {
        let all = self.definitions.get(name).map_or(&[][..], Vec::as_slice);
        &all[all.partition_point(|(index, _)| *index < policies.start)
            ..all.partition_point(|(index, _)| *index < policies.end)]
    }

    /// The nearest policies that define any of `names`. One in the member's own folder counts even if it defines none.
    fn choose(&self, folder: &str, names: &[String]) -> Chosen {
        if names.is_empty() || self.each_must_fit {
            return (0..if names.is_empty() { 0 } else { self.policies.all().len() }).collect();
        }
        for level in self.policies.levels(folder) {
            let mut chosen: Chosen =
                names.iter().flat_map(|name| self.defined_in(name, level.clone())).map(|(index, _)| *index).collect();
            let is_policy = |index: &usize| self.policies.all()[*index].definition.header().is_some();
            if !chosen.iter().any(is_policy) {
                chosen.extend(self.policies.in_folder(folder).filter(is_policy));
            }
            if !chosen.is_empty() {
                chosen.sort_unstable();
                chosen.dedup();
                return chosen;
            }
        }
        Chosen::new()
    }

    pub fn files(&self) -> &[&'a File] {
        &self.files
    }

    /// The policies that members may be linked with.
    pub fn policies(&self) -> &[Placed<'a, Policy>] {
        self.policies.all()
    }

    pub fn ims_members(&self) -> impl Iterator<Item = Linked<'_, ProclibMember>> {
        self.ims_links.iter().map(|(member, chosen)| Linked { member: *member, link: Link { site: self, chosen } })
    }

    pub fn logr_members(&self) -> impl Iterator<Item = Linked<'_, logr::Definitions>> {
        self.logr_links.iter().map(|(member, chosen)| Linked { member: *member, link: Link { site: self, chosen } })
    }

    /// Every member that names CF structures: where it first does, and its policies.
    pub fn links(&self) -> impl Iterator<Item = (Span, Link<'_>)> {
        let ims = self
            .ims_members()
            .filter_map(|linked| Some((linked.member.definition.structure_names().next()?.2, linked.link)));
        let logr = self.logr_members().filter_map(|linked| {
            Some((
                linked.member.definition.structures.iter().find(|structure| structure.name().is_some())?.span(),
                linked.link,
            ))
        });
        let mq = self.mq_groups().filter_map(|(group, link)| Some((group.needed_structures().first()?.1, link)));
        ims.chain(logr).chain(mq).chain(self.mq_members().map(|(call, link)| (call.span_of("QSGDATA"), link)))
    }

    pub fn mq_groups(&self) -> impl Iterator<Item = (&Group, Link<'_>)> {
        self.mq_links.iter().map(|(group, chosen)| (group, Link { site: self, chosen }))
    }

    /// The CSQ6SYSP call of each queue manager that is in a group.
    pub fn mq_members(&self) -> impl Iterator<Item = (&Statement, Link<'_>)> {
        self.zparm_links.iter().map(|(call, chosen)| (*call, Link { site: self, chosen }))
    }

    /// Every primary structure of every CQSSG member.
    pub fn queues(&self) -> impl Iterator<Item = Queue<'_>> {
        self.ims_members().filter(|linked| linked.member.definition.kind == Kind::Cqssg).flat_map(|linked| {
            linked.member.definition.queues().map(move |definition| Queue {
                definition,
                member: linked.member,
                link: linked.link,
            })
        })
    }

    /// Each dispatcher file but the first of its group, with that first one. A group is the files of one folder, or
    /// those that are each alone in neighbouring folders, as a master's and its backup's are.
    pub fn dispatcher_pairs(&self) -> Vec<(&'a Dispatcher, &'a Dispatcher)> {
        let dispatchers = Nearby::new(placed(&self.files, self.declared, |member| &member.dispatchers));
        let mut firsts = HashMap::default();
        let pair = |file: &Placed<'a, Dispatcher>| {
            let is_alone = dispatchers.in_folder(file.folder).len() == 1;
            let server = ["broker/config/", "TDWB/config/"]
                .iter()
                .find_map(|product| file.folder.strip_suffix(product))
                .unwrap_or(file.folder);
            let group = if is_alone { folder_of(server.trim_end_matches('/')) } else { file.folder };
            let first = *firsts.entry((group, is_alone)).or_insert(file.definition);
            (!std::ptr::eq(first, file.definition)).then_some((file.definition, first))
        };
        dispatchers.all().iter().filter_map(pair).collect()
    }

    /// The format jobs nearest to a policy's file, but for those that have a nearer policy of their own.
    pub fn formats_near(&self, path: &str) -> Vec<Placed<'a, CdsFormat>> {
        let own = self.policies.in_folder(self.folder(path));
        let serves_it = |format: &Placed<'a, CdsFormat>| {
            self.policies
                .levels(format.folder)
                .next()
                .is_some_and(|nearest| own.is_empty() || nearest.contains(&own.start))
        };
        self.formats.nearest(self.folder(path)).iter().copied().filter(serves_it).collect()
    }

    pub fn logr_near(&self, path: &str) -> &[Placed<'a, logr::Definitions>] {
        self.logr.nearest(self.folder(path))
    }

    /// The CQSSG, CQSSL or CQSIP members nearest to a file.
    pub fn cqs_near(&self, path: &str, kind: Kind) -> &[Placed<'a, ProclibMember>] {
        let of_kind = CQS_KINDS.iter().zip(&self.cqs).find(|(known, _)| **known == kind);
        of_kind.map_or(&[], |(_, members)| members.nearest(self.folder(path)))
    }

    fn folder<'p>(&self, path: &'p str) -> &'p str {
        if self.declared { "" } else { folder_of(path) }
    }
}

impl Placed<'_, ProclibMember> {
    /// Whether it is in the same folder, or the same declared site, as another.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.folder == other.folder
    }

    /// The name that it has in its library, such as `CQSSG000`.
    pub fn member_name(&self) -> String {
        self.definition.stored_as.clone().unwrap_or_else(|| member_name_of(self.path))
    }
}

/// A member and its policies.
#[derive(Debug)]
#[non_exhaustive]
pub struct Linked<'s, T> {
    pub member: Placed<'s, T>,
    pub link: Link<'s>,
}

/// The policies that one member is checked against.
#[derive(Clone, Copy, Debug)]
pub struct Link<'s> {
    site: &'s Site<'s>,
    chosen: &'s [usize],
}

impl<'s> Link<'s> {
    pub fn policies(self) -> impl ExactSizeIterator<Item = Placed<'s, Policy>> {
        self.chosen.iter().map(move |&index| self.site.policies.all()[index])
    }

    /// Each definition of a structure that the member names.
    pub fn defining(self, name: &str) -> impl Iterator<Item = (&'s Policy, &'s Structure)> + use<'s> {
        let range = self.chosen.first().zip(self.chosen.last()).map_or(0..0, |(first, last)| *first..last + 1);
        let found =
            self.site.defined_in(name, range).iter().filter(move |(index, _)| self.chosen.binary_search(index).is_ok());
        found.map(move |&(index, structure)| (self.site.policies.all()[index].definition, structure))
    }

    /// The policies that should define a structure that the member names, and are known not to.
    pub fn lacking(self, name: &str) -> Vec<&'s Policy> {
        let policies = || self.policies().map(|placed| placed.definition);
        let may_define = |policy: &Policy| policy.header().is_some() && !policy.is_whole();
        if !self.site.each_must_fit && (self.defining(name).next().is_some() || policies().any(may_define)) {
            return Vec::new();
        }
        policies().filter(|policy| policy.is_whole() && policy.structure(name).is_none()).collect()
    }
}

/// A primary queue structure as a CQSSG member defines it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Queue<'s> {
    pub definition: &'s Statement,
    pub member: Placed<'s, ProclibMember>,
    pub link: Link<'s>,
}

impl<'s> Queue<'s> {
    /// The primary structure in each of the member's policies.
    pub fn primaries(self) -> impl Iterator<Item = (&'s Policy, &'s Structure)> {
        self.link.defining(self.definition.name().unwrap_or_default())
    }

    pub fn overflows(self) -> impl Iterator<Item = (&'s Policy, &'s Structure)> {
        self.link.defining(self.definition.word("OVFLWSTR").value().unwrap_or_default())
    }
}
