//! Captures of live displays, from `--observed`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use sysplex_model::Size;
use sysplex_model::cfrm::{Failover, Policy};
use sysplex_model::ims::{Replies, Traffic};
use sysplex_model::xcf::{Displays, LiveStructure};

use crate::config::Facts;
use crate::source;

#[derive(Default)]
pub(crate) struct Observed {
    /// In the order given.
    displays: Vec<Displays>,
    /// Entries and elements in use, from the busiest sample of each structure.
    pub(crate) usage: BTreeMap<String, (u64, u64)>,
}

impl Observed {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut observed = Self::default();
        for path in paths {
            let text = source::read_named(path)?;
            let (displays, replies) = (Displays::read(text.as_str()), Replies::read(text.as_str()));
            ensure!(
                !displays.is_empty() || !replies.usage.is_empty(),
                "{} holds no reply to D XCF,STR,STRNAME=, D CF or /CQQUERY STATISTICS",
                path.display()
            );
            for example in displays.unread.examples.iter().chain(&replies.unread.examples) {
                crate::inform(&format!("note: {}: skipped {example}", path.display()));
            }
            let displayed = displays.structures.iter().filter_map(|structure| {
                let primary = structure.primary()?;
                Some((&structure.name, (primary.entries.used?, primary.elements.used?)))
            });
            let queried = replies
                .usage
                .iter()
                .filter_map(|(name, usage)| usage.map(|usage| (name, (usage.entries_used, usage.elements_used))));
            for (name, counts) in displayed.chain(queried) {
                let busiest = observed.usage.entry(name.clone()).or_default();
                *busiest = counts.max(*busiest);
            }
            observed.displays.push(displays);
        }
        Ok(observed)
    }

    /// As the last capture that has it shows it.
    pub(crate) fn structure(&self, name: &str) -> Option<&LiveStructure> {
        self.displays.iter().rev().find_map(|displays| displays.structure(name))
    }

    /// The structures that take room in a policy's CFs although it does not define them.
    pub(crate) fn strays(&self, policy: &Policy) -> BTreeSet<&str> {
        let is_stray = |live: &&LiveStructure| {
            policy.structure(&live.name).is_none() && live.instances.iter().any(|it| policy.facility(&it.cf).is_some())
        };
        self.displays
            .iter()
            .flat_map(|displays| &displays.structures)
            .filter(is_stray)
            .map(|live| &*live.name)
            .collect()
    }

    /// A capture outweighs the config.
    pub(crate) fn storage(&self, cf: &str, facts: Facts<'_>) -> Option<Size> {
        let mut facilities = self.displays.iter().rev().flat_map(|displays| &displays.facilities);
        facilities
            .find_map(|facility| facility.storage.filter(|storage| facility.name == cf && storage.bytes() > 0))
            .or_else(|| facts.storage(cf))
    }

    pub(crate) fn failover<'a>(&self, policy: &'a Policy, facts: Facts<'_>) -> Failover<'a> {
        Failover::new(policy, |cf| self.storage(cf, facts), |name| self.structure(name))
    }

    pub(crate) fn traffic(&self, structure: &str) -> Option<Traffic> {
        self.usage.get(structure).and_then(|&(entries, elements)| Traffic::observed(entries, elements))
    }
}
