//! What is known of the live system: from saved replies to operator commands ("captures"), or from Prometheus.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use sysplex_model::Size;
use sysplex_model::cfrm::{Failover, Policy};
use sysplex_model::ims::Traffic;
use sysplex_model::review::{History, Measured};
use sysplex_model::xcf::{Duty, LiveStructure, StructureType};

use super::Capture;
use crate::config::SiteConfig;
use crate::diagnostic::Notice;

/// What a site's members say that its structures are for.
pub(crate) type Duties = BTreeMap<String, Duty>;

/// From `--observed` or `--prometheus`. The default knows nothing.
#[derive(Default)]
pub struct Observed {
    /// Each as the last capture that has it shows it.
    structures: BTreeMap<String, LiveStructure>,
    /// Each CF's memory, likewise.
    pub(crate) storage: BTreeMap<String, Size>,
    /// The peaks of all samples.
    pub(crate) history: History,
}

impl Observed {
    /// Adds a capture, and returns a notice for each part of it that was not understood. `path` is only for messages.
    pub fn add(&mut self, path: &str, capture: Capture) -> Result<Vec<Notice>> {
        ensure!(capture.has_figures(), "{path} holds no reply to D XCF,STR,STRNAME=, D CF or /CQQUERY STATISTICS");
        let Capture { displays, queries, history } = capture;
        let skipped = displays.unread.examples.iter().chain(&queries.unread.examples);
        let mut notices: Vec<Notice> = skipped
            .map(|example| Notice::SkippedInCapture { path: path.to_owned(), example: example.clone() })
            .collect();
        if displays.complete == Some(false) || queries.complete == Some(false) {
            notices.push(Notice::CaptureCutShort(path.to_owned()));
        }
        self.history.merge(history);
        for structure in displays.structures {
            self.structures.insert(structure.name.clone(), structure);
        }
        for facility in displays.facilities {
            if let Some(storage) = facility.storage.filter(|storage| storage.bytes() > 0) {
                self.storage.insert(facility.name, storage);
            }
        }
        Ok(notices)
    }

    /// Takes a policy's sizes as those that a change starts from, where they are above the ones that were seen.
    pub(crate) fn start_from(&mut self, policy: &Policy) {
        for structure in policy.structures() {
            if let Some(sizes) = structure.sizes()
                && self.measured_under(policy, structure.label()).is_some()
            {
                let measured = self.history.entry(structure.label());
                measured.max_size_in_effect = measured.max_size_in_effect.max(Some(sizes.max));
                measured.initial_size_in_effect = measured.initial_size_in_effect.max(Some(sizes.initial));
            }
        }
    }

    /// What was measured of a structure, unless that was only in other CFs than the policy's, and so in another sysplex.
    pub(crate) fn measured_under(&self, policy: &Policy, name: &str) -> Option<&Measured> {
        let measured = self.history.get(name)?;
        let can_be_compared = !measured.facilities.is_empty() && !policy.facilities().is_empty();
        let is_elsewhere = can_be_compared && !measured.facilities.iter().any(|cf| policy.facility(cf).is_some());
        if is_elsewhere { None } else { Some(measured) }
    }

    /// Whether any of a policy's structures was measured.
    pub(crate) fn has_measured(&self, policy: &Policy) -> bool {
        policy.structures().iter().any(|structure| self.measured_under(policy, structure.label()).is_some())
    }

    /// What a structure is for: by the members, or else by what was seen of it, or else by its name.
    pub(crate) fn duty_of(&self, name: &str, duties: &Duties) -> Duty {
        match (duties.get(name), self.history.get(name)) {
            (Some(duty), _) => duty.clone(),
            (None, Some(measured)) => Duty::guess(name, measured.exploiter.as_deref(), measured.structure_type),
            (None, None) => Duty::guess(name, None, StructureType::Unknown),
        }
    }

    /// A structure as shown by the last capture that has it.
    pub(crate) fn structure(&self, name: &str) -> Option<&LiveStructure> {
        self.structures.get(name)
    }

    /// The structures that take room in a policy's CFs although the policy does not define them.
    pub(crate) fn structures_missing_from(&self, policy: &Policy) -> BTreeSet<&str> {
        let mut missing = BTreeSet::new();
        for live in self.structures.values() {
            let is_in_its_cfs = live.instances.iter().any(|instance| policy.facility(&instance.cf).is_some());
            if is_in_its_cfs && policy.structure(&live.name).is_none() {
                missing.insert(&*live.name);
            }
        }
        missing
    }

    /// The memory of a CF: as it was last seen, or else from the config.
    pub(crate) fn storage(&self, cf: &str, config: SiteConfig<'_>) -> Option<Size> {
        self.storage.get(cf).copied().or_else(|| config.storage(cf))
    }

    /// The model of where a policy's structures go, with real places and sizes where a capture has them.
    pub(crate) fn failover<'a>(&self, policy: &'a Policy, config: SiteConfig<'_>) -> Failover<'a> {
        Failover::new(policy, |cf| self.storage(cf, config), |name| self.structure(name))
    }

    /// How many elements a structure's messages take, if a sample has enough of them to tell.
    pub(crate) fn traffic(&self, structure: &str) -> Option<Traffic> {
        let (entries, elements) = self.history.get(structure)?.busiest()?;
        Traffic::observed(entries, elements)
    }
}
