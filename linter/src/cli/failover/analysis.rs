//! What happens to one policy's structures with every CF, and without each CF or machine.

use sysplex_model::Setting;
use sysplex_model::cfrm::{Failover, Policy, Scenario, keys};
use sysplex_model::site::Role;

use crate::diagnostic::listed;
use crate::project::Observed;

pub(in crate::cli) struct Analysis<'a> {
    pub(super) policy: &'a Policy,
    pub(super) role: Option<Role>,
    /// The structures that are left out, because their size or one of their CFs is not known.
    pub(super) skipped: Vec<&'a str>,
    /// What else the figures leave out.
    pub(super) warnings: Vec<String>,
    /// In the first, no CF is lost.
    pub(super) scenarios: Vec<Scenario<'a>>,
}

impl<'a> Analysis<'a> {
    /// A recovery site is itself the answer to a failure, so its policy is asked only whether everything fits.
    pub(super) fn new(policy: &'a Policy, role: Option<Role>, failover: &Failover<'a>) -> Self {
        let mut scenarios = vec![failover.normal()];
        if role != Some(Role::Dr) {
            scenarios.extend(failover.losses());
        }
        Self { policy, role, skipped: failover.skipped().to_vec(), warnings: warnings(policy), scenarios }
    }

    pub(super) fn note_strays(&mut self, observed: &Observed) {
        let missing = observed.structures_missing_from(self.policy);
        if !missing.is_empty() {
            self.warnings.push(format!("allocated, but not in the policy, and not counted: {}", listed(missing)));
        }
    }

    /// Whether the structures fit in one of its scenarios. `None` if they seem to, but nothing proves it, because a CF
    /// is of unknown size or something was left out.
    pub(super) fn verdict(&self, scenario: &Scenario<'_>) -> Option<bool> {
        if !scenario.fits() {
            return Some(false);
        }
        let is_all_known = scenario.loads.iter().all(|load| load.storage.is_some())
            && self.skipped.is_empty()
            && self.warnings.is_empty();
        if is_all_known { Some(true) } else { None }
    }

    pub(super) fn lacks_storage(&self) -> bool {
        self.scenarios.iter().flat_map(|scenario| &scenario.loads).any(|load| load.storage.is_none())
    }
}

pub(in crate::cli) fn shown_name(policy: &Policy) -> &str {
    policy.name().unwrap_or("(fragment)")
}

fn warnings(policy: &Policy) -> Vec<String> {
    let mut warnings = Vec::new();
    if policy.header().is_some() && !policy.is_whole() {
        warnings.push("part of the policy was not read, and is not counted; `sysplex-lint check` says why".to_owned());
    }
    for facility in policy.facilities() {
        if facility.get(keys::DUMPSPACE) == Setting::Unknown {
            warnings.push(format!("the DUMPSPACE of {} is not known, and is not counted", facility.label()));
        }
    }
    warnings
}
