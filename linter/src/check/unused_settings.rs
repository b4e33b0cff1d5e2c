//! Settings that name nothing in the run. A mistyped name would otherwise switch a rule off unnoticed.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use sysplex_model::Statement;
use sysplex_model::cfrm::Policy;
use sysplex_model::mq::Group;

use crate::config::{MqGroup, SiteTable};
use crate::diagnostic::Notice;
use crate::project::LinkedSite;

/// One notice for each unused setting, in alphabetical order.
pub(super) fn notices(sites: &[LinkedSite<'_>]) -> Vec<Notice> {
    let mut search = Search::new(sites);
    for linked in sites {
        let file = linked.config.file;
        match linked.config.table {
            Some(table) => {
                search.check_site_table(table, linked);
                search.check_facilities(table.cf.keys());
                search.check_queue_profiles(table.ims.queue.keys());
                search.check_mq_groups(&table.mq.group);
            }
            None => {
                search.check_facilities(file.cf.keys());
                search.check_queue_profiles(file.ims.queue.keys());
                search.check_mq_groups(&file.mq.group);
            }
        }
    }
    search.unused.into_iter().map(Notice::UnusedSetting).collect()
}

/// What the whole run defines, and the settings found so far that name none of it.
///
/// A setting is judged only if the run has something of its kind: without any policy, no CF's name can be wrong.
struct Search<'a> {
    policies: Vec<&'a Policy>,
    facilities: HashSet<&'a str>,
    /// Gathered on first use, since few configs name a structure and a run may have very many.
    structures: OnceCell<HashSet<&'a str>>,
    mq_structures: HashSet<&'a str>,
    mq_group_names: HashSet<&'a str>,
    unused: BTreeSet<String>,
}

impl<'a> Search<'a> {
    fn new(sites: &'a [LinkedSite<'a>]) -> Self {
        let policies: Vec<&Policy> =
            sites.iter().flat_map(LinkedSite::policies_with_retired).map(|placed| placed.definition).collect();
        let mq_groups = || sites.iter().flat_map(|linked| linked.site.mq_groups()).map(|(group, _)| group);
        Self {
            facilities: policies.iter().flat_map(|policy| policy.facilities()).map(|cf| cf.label()).collect(),
            structures: OnceCell::new(),
            mq_structures: mq_groups().flat_map(Group::structures).map(Statement::label).collect(),
            mq_group_names: mq_groups().filter_map(Group::name).collect(),
            policies,
            unused: BTreeSet::new(),
        }
    }

    fn has_structure(&self, name: &str) -> bool {
        let all = self.policies.iter().flat_map(|policy| policy.structures());
        self.structures.get_or_init(|| all.map(|structure| structure.label()).collect()).contains(name)
    }

    fn check_site_table(&mut self, table: &SiteTable, linked: &LinkedSite<'_>) {
        if linked.site.files().is_empty() {
            self.unused.insert(format!("the files of site {} match no member", table.name));
        }
        for policy in linked.config.missing_policies(linked.site.policies()) {
            self.unused.insert(format!("site {} has no policy {policy}", table.name));
        }
        // A list of retired policies may outlive their files.
        let names: Vec<&str> =
            linked.site.own_policies().iter().filter_map(|policy| policy.definition.name()).collect();
        let [_active, others @ ..] = table.roles.in_use();
        for (_, patterns) in others {
            if !names.iter().any(|name| patterns.matches(name)) {
                self.unused
                    .extend(patterns.written().iter().map(|name| format!("site {} has no policy {name}", table.name)));
            }
        }
    }

    fn check_facilities<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        if self.policies.is_empty() {
            return;
        }
        for name in names {
            if !self.facilities.contains(&*name.to_ascii_uppercase()) {
                self.unused.insert(format!("[cf.{name}] is not a CF of any policy"));
            }
        }
    }

    fn check_queue_profiles<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        if self.policies.is_empty() {
            return;
        }
        for name in names {
            if !self.has_structure(&name.to_ascii_uppercase()) {
                self.unused.insert(format!("[ims.queue.{name}] is not a structure of any policy"));
            }
        }
    }

    fn check_mq_groups(&mut self, tables: &BTreeMap<String, MqGroup>) {
        for (name, table) in tables {
            if !self.mq_group_names.is_empty() && !self.mq_group_names.contains(&*name.to_ascii_uppercase()) {
                self.unused.insert(format!("[mq.group.{name}] is not the group of any script"));
            }
            for structure in table.smds_size.keys() {
                if !self.mq_structures.is_empty() && !self.mq_structures.contains(&*structure.to_ascii_uppercase()) {
                    self.unused.insert(format!("smds-size names {structure}, which no DEFINE CFSTRUCT defines"));
                }
            }
        }
    }
}
