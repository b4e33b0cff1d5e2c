//! What the config says about one site: its own tables first, then the file's.

use std::collections::BTreeMap;

use sysplex_model::ims::Traffic;

use super::file::{ConfigFile, Profile, SiteTable};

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

    pub(crate) fn max_threads(self) -> Option<u64> {
        self.site.and_then(|site| site.broker.max_threads).or(self.file.broker.max_threads).map(u64::from)
    }
}

pub(crate) fn named<'a, T>(tables: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    tables.get(name).or_else(|| tables.get(&name.to_ascii_lowercase()))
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
