//! Works out the tables of `map`. The structs here are also the layout of its JSON.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::Serialize;
use sysplex_model::Size;
use sysplex_model::cfrm::Policy;
use sysplex_model::site::{Need, Role, Usage};
use sysplex_model::text::Span;

use crate::project::{LinkedSite, Project, roles_by_place};

#[derive(Serialize)]
pub(super) struct Atlas<'a> {
    version: u32,
    pub(super) sites: Vec<SiteMap<'a>>,
}

/// One table: some policies, and the members that are compared with them.
#[derive(Serialize)]
pub(super) struct SiteMap<'a> {
    /// That of the `[[site]]` or of the sysplex.
    pub(super) name: Option<&'a str>,
    pub(super) policies: Vec<PolicyColumn<'a>>,
    pub(super) structures: Vec<StructureRow<'a>>,
    pub(super) links: Vec<MemberLink<'a>>,
}

#[derive(Serialize)]
pub(super) struct PolicyColumn<'a> {
    /// `None` for statements without a DEFINE POLICY.
    pub(super) name: Option<&'a str>,
    pub(super) path: &'a str,
    #[serde(serialize_with = "role_in_words")]
    pub(super) role: Option<Role>,
}

#[derive(Serialize)]
pub(super) struct StructureRow<'a> {
    pub(super) name: &'a str,
    /// One for each of the site's policies, in their order.
    pub(super) policies: Vec<Cell>,
    pub(super) needed_by: Vec<NeedingMember<'a>>,
}

#[derive(Serialize)]
pub(super) struct Cell {
    pub(super) defined: bool,
    /// A member needs the structure in this policy, which lacks it.
    pub(super) missing: bool,
    #[serde(rename = "size_bytes", serialize_with = "size_in_bytes")]
    pub(super) size: Option<Size>,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NeedingMember<'a> {
    pub(super) path: &'a str,
    line: usize,
    kind: &'static str,
    pub(super) spare: bool,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MemberLink<'a> {
    pub(super) path: &'a str,
    /// `config`, `members` or `nearness`. `None` if it is linked with no policy.
    evidence: Option<&'static str>,
    pub(super) reason: &'static str,
}

fn role_in_words<S: serde::Serializer>(role: &Option<Role>, serializer: S) -> Result<S::Ok, S::Error> {
    role.map(Role::as_str).serialize(serializer)
}

fn size_in_bytes<S: serde::Serializer>(size: &Option<Size>, serializer: S) -> Result<S::Ok, S::Error> {
    size.map(Size::bytes).serialize(serializer)
}

/// What goes into one table.
#[derive(Default)]
struct Section<'a> {
    policies: Vec<&'a Policy>,
    needs: Vec<Need<'a>>,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(project: &'a Project, sites: &'a [LinkedSite<'a>]) -> Self {
        let roles = roles_by_place(sites);
        let mut maps = Vec::new();
        for linked in sites {
            for mut section in sections(linked) {
                let role_of = |policy: &Policy| linked.site.role(policy).or(roles.get(&policy.span()).copied());
                section.policies.sort_by_key(|policy| (role_of(policy).is_none(), role_of(policy), policy.span()));
                let columns = section.policies.iter().map(|policy| PolicyColumn {
                    name: policy.name(),
                    path: &project.origin(policy.span()).shown,
                    role: role_of(policy),
                });
                maps.push(SiteMap {
                    name: linked.name(),
                    policies: columns.collect(),
                    structures: section.rows(project),
                    links: section.links(project),
                });
            }
        }
        Self { version: 1, sites: maps }
    }
}

/// A site that is known to be one sysplex is one table. Any other has one for each set of policies that members share,
/// one for each folder of other policies, and one for the members that have none.
fn sections<'a>(linked: &'a LinkedSite<'a>) -> Vec<Section<'a>> {
    let site = &linked.site;
    let mut by_policies: BTreeMap<Vec<Span>, Section<'a>> = BTreeMap::new();
    let mut needs: Vec<Need<'a>> = site.needs().collect();
    if site.is_one_sysplex() {
        let policies: Vec<&Policy> = site.own_policies().iter().map(|policy| policy.definition).collect();
        return if policies.is_empty() && needs.is_empty() { Vec::new() } else { vec![Section { policies, needs }] };
    }
    // The widest first, so that a member which is linked with only some of its policies joins that table.
    needs.sort_by_key(|need| std::cmp::Reverse(need.link.policies().len()));
    let mut tables_by_policy: HashMap<Span, Vec<Span>> = HashMap::default();
    for need in needs {
        let policies: Vec<&Policy> = need.link.policies().map(|policy| policy.definition).collect();
        let own_key: Vec<Span> = policies.iter().map(|policy| policy.span()).collect();
        let wider = own_key.first().and_then(|first| tables_by_policy.get(first));
        let key = wider.filter(|wider| own_key.iter().all(|span| wider.contains(span))).cloned().unwrap_or(own_key);
        for &span in &key {
            tables_by_policy.entry(span).or_insert_with(|| key.clone());
        }
        by_policies.entry(key).or_insert(Section { policies, needs: Vec::new() }).needs.push(need);
    }
    let mut by_folder: BTreeMap<&str, Section<'a>> = BTreeMap::new();
    for policy in site.own_policies().iter().filter(|one| !tables_by_policy.contains_key(&one.definition.span())) {
        by_folder.entry(site.circle(policy.path)).or_default().policies.push(policy.definition);
    }
    by_policies.into_values().chain(by_folder.into_values()).collect()
}

impl<'a> Section<'a> {
    fn rows(&self, project: &'a Project) -> Vec<StructureRow<'a>> {
        let mut needs_by_name: BTreeMap<&str, Vec<&Need<'a>>> = BTreeMap::new();
        for structure in self.policies.iter().flat_map(|policy| policy.structures()) {
            needs_by_name.entry(structure.label()).or_default();
        }
        for need in &self.needs {
            needs_by_name.entry(&need.reference.name).or_default().push(need);
        }
        needs_by_name.into_iter().map(|(name, needs)| self.row(name, &needs, project)).collect()
    }

    fn row(&self, name: &'a str, needs: &[&Need<'a>], project: &'a Project) -> StructureRow<'a> {
        let judged = needs.iter().filter(|need| need.usage != Usage::Spare && !need.is_repeat);
        let lacking: BTreeSet<Span> = judged.flat_map(|need| need.link.lacking(name)).map(Policy::span).collect();
        let cells = self.policies.iter().map(|policy| {
            let structure = policy.structure(name);
            Cell {
                defined: structure.is_some(),
                missing: lacking.contains(&policy.span()),
                size: structure.and_then(|structure| structure.max_size().value()),
            }
        });
        let mut needed_by = Vec::new();
        for need in needs {
            let span = need.reference.span;
            needed_by.push(NeedingMember {
                path: &project.origin(span).shown,
                line: project.line(span),
                kind: need.reference.named_by.as_str(),
                spare: need.usage == Usage::Spare,
            });
        }
        needed_by.sort();
        needed_by.dedup();
        StructureRow { name, policies: cells.collect(), needed_by }
    }

    fn links(&self, project: &'a Project) -> Vec<MemberLink<'a>> {
        let mut links = BTreeSet::new();
        for need in &self.needs {
            let path = &project.origin(need.reference.span).shown;
            let evidence = need.link.evidence();
            links.insert(match need.link.policies().len() {
                0 => MemberLink { path, evidence: None, reason: "nothing" },
                _ => MemberLink { path, evidence: Some(evidence.kind()), reason: evidence.reason() },
            });
        }
        links.into_iter().collect()
    }
}
