//! Settings that name nothing in the run. A mistyped name would otherwise switch a rule off unnoticed.

use std::collections::{BTreeMap, BTreeSet};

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
    mq_groups: Vec<&'a Group>,
    mq_group_names: BTreeSet<&'a str>,
    unused: BTreeSet<String>,
}

impl<'a> Search<'a> {
    fn new(sites: &'a [LinkedSite<'a>]) -> Self {
        let policies = sites.iter().flat_map(|linked| linked.site.policies()).map(|placed| placed.definition).collect();
        let mq_groups: Vec<&Group> =
            sites.iter().flat_map(|linked| linked.site.mq_groups()).map(|(group, _)| group).collect();
        let mq_group_names = mq_groups.iter().filter_map(|group| group.name()).collect();
        Self { policies, mq_groups, mq_group_names, unused: BTreeSet::new() }
    }

    fn check_site_table(&mut self, table: &SiteTable, linked: &LinkedSite<'_>) {
        if linked.site.files().is_empty() {
            self.unused.insert(format!("the files of site {} match no member", table.name));
        }
        for policy in linked.config.missing_policies(linked.site.policies()) {
            self.unused.insert(format!("site {} has no policy {policy}", table.name));
        }
    }

    fn check_facilities<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        if self.policies.is_empty() {
            return;
        }
        for name in names {
            let upper_case = name.to_ascii_uppercase();
            if !self.policies.iter().any(|policy| policy.facility(&upper_case).is_some()) {
                self.unused.insert(format!("[cf.{name}] is not a CF of any policy"));
            }
        }
    }

    fn check_queue_profiles<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        if self.policies.is_empty() {
            return;
        }
        for name in names {
            let upper_case = name.to_ascii_uppercase();
            if !self.policies.iter().any(|policy| policy.structure(&upper_case).is_some()) {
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
                if self.is_unknown_mq_structure(structure) {
                    self.unused.insert(format!("smds-size names {structure}, which no DEFINE CFSTRUCT defines"));
                }
            }
        }
    }

    fn is_unknown_mq_structure(&self, name: &str) -> bool {
        let mut defined = self.mq_groups.iter().flat_map(|group| group.structures()).peekable();
        defined.peek().is_some() && !defined.any(|structure| structure.label().eq_ignore_ascii_case(name))
    }
}
