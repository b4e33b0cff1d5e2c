//! What the config says about one site: its own tables first, then the file's.

use std::collections::BTreeMap;

use sysplex_model::ims::Traffic;
use sysplex_model::mq::MqmrNames;

use super::file::{ConfigFile, MqGroup, Mqmr, Profile, SiteTable};

#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub(crate) file: &'a ConfigFile,
    pub(crate) site: Option<&'a SiteTable>,
}

impl<'a> Facts<'a> {
    pub(crate) fn profile(self, structure: &str) -> Option<&'a Profile> {
        self.site.and_then(|site| named(&site.ims.queue, structure)).or_else(|| named(&self.file.ims.queue, structure))
    }

    pub(crate) fn storage(self, cf: &str) -> Option<sysplex_model::Size> {
        let table = self.site.and_then(|site| named(&site.cf, cf)).or_else(|| named(&self.file.cf, cf));
        Some(table?.storage?.0)
    }

    pub(crate) fn of_mq_group<T>(self, name: &str, key: impl Fn(&MqGroup) -> Option<T>) -> Option<T> {
        let tables = self.site.map(|site| &site.mq.group).into_iter().chain([&self.file.mq.group]);
        tables.filter_map(|groups| named(groups, name)).find_map(key)
    }

    /// The group's name, if the config has only one.
    pub(crate) fn only_mq_group(self) -> Option<String> {
        let groups =
            self.site.map(|site| &site.mq.group).filter(|groups| !groups.is_empty()).unwrap_or(&self.file.mq.group);
        groups.keys().next().filter(|_| groups.len() == 1).map(|name| name.to_ascii_uppercase())
    }

    pub(crate) fn max_threads(self) -> Option<u64> {
        self.site.and_then(|site| site.broker.max_threads).or(self.file.broker.max_threads).map(u64::from)
    }
}

fn named<'a, T>(tables: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    tables.get(name).or_else(|| tables.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, table)| table))
}

impl MqGroup {
    pub(crate) fn smds_size(&self, structure: &str) -> Option<sysplex_model::Size> {
        Some(named(&self.smds_size, structure)?.0)
    }
}

impl Mqmr {
    pub(crate) fn names(&self) -> MqmrNames {
        let mut names = MqmrNames::default();
        names.section_prefix = self.section_prefix.clone().unwrap_or(names.section_prefix);
        names.target_key = self.target_key.clone().unwrap_or(names.target_key);
        names.separator = self.separator.map_or(names.separator, String::from);
        names
    }
}

impl Profile {
    pub(crate) fn traffic(&self) -> Option<Traffic> {
        let from_sizes = || Traffic::from_sizes(self.message_sizes.iter().flatten().map(|size| (size.get(), 1)));
        self.elements_per_message.map_or_else(from_sizes, Traffic::from_average)
    }

    /// The messages that queue up during the backlog.
    pub(crate) fn backlog_messages(&self) -> Option<u64> {
        let messages = sysplex_model::ims::backlog_messages(self.peak_rate?, self.backlog?.0);
        Some(self.terminals.map_or(messages, |terminals| messages.min(terminals.get())))
    }

    pub(super) fn validate(&self) -> Result<(), &'static str> {
        match (self.elements_per_message, &self.message_sizes) {
            (Some(_), Some(_)) => Err("give elements-per-message or message-sizes, not both"),
            (Some(_), None) if self.traffic().is_none() => Err("elements-per-message must be at least 1"),
            (None, Some(_)) if self.traffic().is_none() => Err("message-sizes needs at least one size"),
            _ if self.peak_rate.is_some_and(|rate| !rate.is_finite() || rate <= 0.0) => {
                Err("peak-rate must be above zero")
            }
            _ => Ok(()),
        }
    }
}
