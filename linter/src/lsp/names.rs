//! Finds where the members name a structure or a CF, and which of those places mean the same one.

use sysplex_model::cfrm::Policy;
use sysplex_model::mq::{self, ADMIN_STRUCTURE, Group, cfrm_name};
use sysplex_model::site::{Link, Site};
use sysplex_model::text::Span;
use sysplex_model::{Kind, Statement, logr};

use super::view::meet;
use crate::project::{LinkedSite, Project};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thing {
    Structure,
    Facility,
}

/// One place that names a structure or a CF.
pub(super) struct Mention<'a> {
    pub(super) thing: Thing,
    /// As a policy spells it.
    pub(super) name: String,
    /// The name alone, if it is written out. Else what it follows from.
    pub(super) span: Span,
    pub(super) by: By<'a>,
    /// The policy that it is in, or those that its member is linked with.
    policies: Vec<Span>,
    /// The position of its site, and its [`Site::circle`] there.
    circle: (usize, &'a str),
}

#[derive(Clone, Copy)]
pub(super) enum By<'a> {
    /// A policy's `CF` or `STRUCTURE` statement.
    Definition(&'a Policy, &'a Statement),
    /// The PREFLIST or EXCLLIST of this structure.
    List(&'a Statement),
    /// MQ's `DEFINE CFSTRUCT` or the Logger's `DEFINE STRUCTURE`, which needs the policy's structure.
    ProductDefinition(&'a Statement),
    /// A queue or a log stream in such a structure, or an MQ command about it.
    ProductUser(&'a Statement),
    /// Any other member.
    Member(Kind),
    /// A queue sharing group, which needs its CSQ_ADMIN without naming it.
    MqGroup,
}

/// A name under the cursor, and every place that means the same. Those are in file order, and include it.
pub(super) struct Subject<'a> {
    pub(super) at_cursor: Mention<'a>,
    pub(super) mentions: Vec<Mention<'a>>,
}

/// There are several where a symbol gives each system another name, or one keyword implies several structures.
pub(super) fn subjects_at<'a>(project: &'a Project, sites: &'a [LinkedSite<'a>], cursor: Span) -> Vec<Subject<'a>> {
    let mut subjects: Vec<Subject<'a>> = Vec::new();
    for at_cursor in find(project, sites, &|_, span| meet(span, cursor)) {
        let is_repeat = subjects.iter().any(|subject| subject.at_cursor.means_the_same(&at_cursor));
        if is_repeat || !meet(at_cursor.span, cursor) || matches!(at_cursor.by, By::MqGroup) {
            continue;
        }
        let mut mentions = find(project, sites, &|name, _| name == at_cursor.name);
        mentions.retain(|other| other.means_the_same(&at_cursor));
        mentions.sort_by_key(|mention| mention.span);
        mentions.dedup_by_key(|mention| mention.span);
        subjects.push(Subject { at_cursor, mentions });
    }
    subjects
}

impl Mention<'_> {
    fn means_the_same(&self, other: &Self) -> bool {
        (self.thing, &self.name) == (other.thing, &other.name)
            && (self.circle == other.circle || self.shares_policy(other))
    }

    fn shares_policy(&self, other: &Self) -> bool {
        self.policies.iter().any(|policy| other.policies.contains(policy))
    }
}

impl<'a> Subject<'a> {
    /// Its statements in the policies that count for the name under the cursor, or else in the other policies nearby.
    pub(super) fn definitions(&self) -> Vec<&Mention<'a>> {
        let all = self.mentions.iter().filter(|mention| matches!(mention.by, By::Definition(..)));
        let (own, others): (Vec<_>, Vec<_>) = all.partition(|mention| mention.shares_policy(&self.at_cursor));
        if own.is_empty() { others } else { own }
    }

    pub(super) fn uses(&self) -> impl Iterator<Item = &Mention<'a>> {
        self.mentions.iter().filter(|mention| !matches!(mention.by, By::Definition(..)))
    }
}

/// The mentions whose name and place `is_wanted` accepts. That place may be the whole keyword's.
fn find<'a>(
    project: &'a Project,
    sites: &'a [LinkedSite<'a>],
    is_wanted: &dyn Fn(&str, Span) -> bool,
) -> Vec<Mention<'a>> {
    let mut found = Vec::new();
    for (site_index, LinkedSite { site, .. }) in sites.iter().enumerate() {
        let mut search = Search { project, site, site_index, is_wanted, found: &mut found };
        for policy in site.own_policies() {
            search.in_policy(policy.definition);
        }
        for (group, link) in site.mq_groups() {
            search.in_mq_group(group, link);
        }
        for linked in site.logr_members() {
            search.in_logger(linked.member.definition, linked.link);
        }
        search.in_other_members();
    }
    found
}

struct Search<'a, 's> {
    project: &'a Project,
    site: &'a Site<'a>,
    site_index: usize,
    is_wanted: &'s dyn Fn(&str, Span) -> bool,
    found: &'s mut Vec<Mention<'a>>,
}

/// The policies in which a name is to be looked up.
#[derive(Clone, Copy)]
enum Within<'a> {
    Policy(&'a Policy),
    Linked(Link<'a>),
}

impl<'a> Search<'a, '_> {
    fn in_policy(&mut self, policy: &'a Policy) {
        let within = Within::Policy(policy);
        for facility in policy.facilities() {
            self.add(Thing::Facility, facility.label(), facility.span(), By::Definition(policy, facility), within);
        }
        for structure in policy.structures() {
            self.add(Thing::Structure, structure.label(), structure.span(), By::Definition(policy, structure), within);
            for item in structure.preflist().value().unwrap_or_default() {
                self.add(Thing::Facility, item.name(), item.span(), By::List(structure), within);
            }
            for item in structure.exclusions() {
                self.add(Thing::Structure, item.name(), item.span(), By::List(structure), within);
            }
        }
    }

    fn in_mq_group(&mut self, group: &'a Group, link: Link<'a>) {
        let mut add = |name: &str, span: Span, by: By<'a>| {
            // Without the group's name, a queue can still lead to its CFSTRUCT.
            let full_name = group.name().map_or_else(|| name.to_owned(), |group| cfrm_name(group, name));
            if (self.is_wanted)(&full_name, span) {
                self.add(Thing::Structure, &full_name, name_within(span, name, self.project), by, Within::Linked(link));
            }
        };
        for structure in group.structures() {
            add(structure.label(), structure.span(), By::ProductDefinition(structure));
            if let Some((name, span)) = structure.word("LIKE").written() {
                add(name, span, By::ProductUser(structure));
            }
        }
        for user in group.queues().chain(group.commands("SMDS")) {
            if let Some((name, span)) = user.get(mq::keys::CFSTRUCT).written() {
                add(name, span, By::ProductUser(user));
            }
        }
        for backup in group.commands("BACKUP CFSTRUCT").filter(|backup| !backup.label().ends_with('*')) {
            add(backup.label(), backup.span(), By::ProductUser(backup));
        }
    }

    fn in_logger(&mut self, definitions: &'a logr::Definitions, link: Link<'a>) {
        let within = Within::Linked(link);
        for structure in &definitions.structures {
            self.add(Thing::Structure, structure.label(), structure.span(), By::ProductDefinition(structure), within);
        }
        for stream in &definitions.log_streams {
            if let Some((name, span)) = stream.get(logr::keys::STRUCTNAME).written() {
                self.add(Thing::Structure, name, span, By::ProductUser(stream), within);
            }
        }
    }

    fn in_other_members(&mut self) {
        for need in self.site.needs() {
            let reference = need.reference;
            let by = match reference.named_by {
                Kind::Mqsc if reference.name.ends_with(ADMIN_STRUCTURE) => By::MqGroup,
                // Their statements have been searched.
                Kind::Mqsc | Kind::Logr => continue,
                kind => By::Member(kind),
            };
            self.add(Thing::Structure, &reference.name, reference.span, by, Within::Linked(need.link));
        }
    }

    fn add(&mut self, thing: Thing, name: &str, span: Span, by: By<'a>, within: Within<'a>) {
        if !(self.is_wanted)(name, span) {
            return;
        }
        let policies = match within {
            Within::Policy(policy) => vec![policy.span()],
            Within::Linked(link) => link.policies().map(|policy| policy.definition.span()).collect(),
        };
        let circle = (self.site_index, self.site.circle(&self.project.file(span).path));
        let span = name_within(span, name, self.project);
        self.found.push(Mention { thing, name: name.to_owned(), span, by, policies, circle });
    }
}

/// Narrows the place of a keyword and its value to the name, if that is written there.
pub(super) fn name_within(span: Span, name: &str, project: &Project) -> Span {
    let written = project.text(span).map_or("", |text| text.slice(span.range())).to_ascii_uppercase();
    match written.rfind(name) {
        Some(at) => Span::new(span.file(), span.start() + at..span.start() + at + name.len()),
        None => span,
    }
}
