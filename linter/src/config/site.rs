//! What the config says about one site.

use std::collections::BTreeMap;

use sysplex_model::Size;
use sysplex_model::cfrm::Policy;
use sysplex_model::site::Placed;

use super::file::{ConfigFile, MqGroup, Profile, SiteTable};

/// The settings for one site: those of its `[[site]]` table first, then those of the whole file.
#[derive(Clone, Copy)]
pub(crate) struct SiteConfig<'a> {
    pub(crate) file: &'a ConfigFile,
    /// `None` for the files that no `[[site]]` holds.
    pub(crate) table: Option<&'a SiteTable>,
}

impl<'a> SiteConfig<'a> {
    /// The message profile of an IMS queue structure.
    pub(crate) fn profile(self, structure: &str) -> Option<&'a Profile> {
        let of_site = self.table.and_then(|table| find_named(&table.ims.queue, structure));
        of_site.or_else(|| find_named(&self.file.ims.queue, structure))
    }

    /// The memory of a coupling facility.
    pub(crate) fn storage(self, cf: &str) -> Option<Size> {
        let of_site = self.table.and_then(|table| find_named(&table.cf, cf));
        let facility = of_site.or_else(|| find_named(&self.file.cf, cf))?;
        Some(facility.storage?.0)
    }

    /// One setting of a queue sharing group. The site's table may leave it to the file's.
    pub(crate) fn mq_group_setting<T>(self, group: &str, setting: impl Fn(&MqGroup) -> Option<T>) -> Option<T> {
        let of_site = self.table.and_then(|table| find_named(&table.mq.group, group));
        let of_file = find_named(&self.file.mq.group, group);
        of_site.and_then(&setting).or_else(|| of_file.and_then(&setting))
    }

    /// The size of the data sets to which an MQ structure offloads messages.
    pub(crate) fn smds_size(self, group: &str, structure: &str) -> Option<Size> {
        self.mq_group_setting(group, |table| find_named(&table.smds_size, structure).map(|size| size.0))
    }

    /// The queue sharing group's name, if the config has only one.
    pub(crate) fn only_mq_group(self) -> Option<String> {
        let groups = match self.table {
            Some(table) if !table.mq.group.is_empty() => &table.mq.group,
            _ => &self.file.mq.group,
        };
        if groups.len() != 1 {
            return None;
        }
        groups.keys().next().map(|name| name.to_ascii_uppercase())
    }

    /// The most threads that the broker's queues may have together.
    pub(crate) fn max_threads(self) -> Option<u64> {
        let of_site = self.table.and_then(|table| table.broker.max_threads);
        of_site.or(self.file.broker.max_threads).map(u64::from)
    }

    /// The policies that the site's table names, but that are not among `present`.
    pub(crate) fn missing_policies(self, present: &[Placed<'_, Policy>]) -> Vec<&'a str> {
        let Some(table) = self.table else { return Vec::new() };
        let mut missing = Vec::new();
        for wanted in &table.policies {
            let mut names = present.iter().filter_map(|policy| policy.definition.name());
            if !names.any(|name| name.eq_ignore_ascii_case(wanted)) {
                missing.push(wanted.as_str());
            }
        }
        // Without its active policy, a site's members would be compared with nothing that matters.
        let [(_, active), ..] = table.roles.in_use();
        if !present.iter().filter_map(|policy| policy.definition.name()).any(|name| active.matches(name)) {
            missing.extend(active.written().iter().map(String::as_str));
        }
        missing
    }
}

/// The entry with exactly this name, or else one whose name differs only in case.
fn find_named<'a, T>(entries: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    if let Some(entry) = entries.get(name) {
        return Some(entry);
    }
    entries.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, entry)| entry)
}
