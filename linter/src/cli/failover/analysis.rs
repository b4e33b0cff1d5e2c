//! What happens to one policy's structures with every CF, and without each CF or machine.

use anyhow::{Result, ensure};
use sysplex_model::Setting;
use sysplex_model::cfrm::{Failover, Fate, Load, Move, Policy, Scenario, keys};

use crate::config::SiteConfig;
use crate::diagnostic::listed;
use crate::project::Observed;

pub(super) struct Analysis<'a> {
    pub(super) name: &'a str,
    pub(super) path: &'a str,
    /// The structures that are left out, because their size or one of their CFs is not known.
    pub(super) skipped: Vec<&'a str>,
    /// What else the figures leave out.
    pub(super) warnings: Vec<String>,
    /// In the first, no CF is lost.
    pub(super) scenarios: Vec<Scenario<'a>>,
}

impl<'a> Analysis<'a> {
    pub(super) fn new(policy: &'a Policy, path: &'a str, config: SiteConfig<'_>, observed: &Observed) -> Result<Self> {
        let name = shown_name(policy);
        ensure!(
            policy.facilities().len() <= Failover::MAX_FACILITIES,
            "{name} has more than {} CFs",
            Failover::MAX_FACILITIES
        );
        let failover = observed.failover(policy, config);
        let mut scenarios = vec![failover.normal()];
        scenarios.extend(failover.losses());
        Ok(Self { name, path, skipped: failover.skipped().to_vec(), warnings: warnings(policy, observed), scenarios })
    }

    /// Whether the structures fit in one of its scenarios. `None` if they seem to, but nothing proves it, because a CF
    /// is of unknown size or something was left out.
    pub(super) fn verdict(&self, scenario: &Scenario<'_>) -> Option<bool> {
        if !fits(scenario) {
            return Some(false);
        }
        let is_all_known = scenario.loads.iter().all(|load| load.storage.is_some())
            && self.skipped.is_empty()
            && self.warnings.is_empty();
        if is_all_known { Some(true) } else { None }
    }
}

pub(super) fn shown_name(policy: &Policy) -> &str {
    policy.name().unwrap_or("(fragment)")
}

/// Whether, as far as is known, every structure has a CF and no CF has too much.
pub(super) fn fits(scenario: &Scenario<'_>) -> bool {
    !scenario.moves.iter().any(has_nowhere_to_go) && !scenario.loads.iter().any(Load::is_overcommitted)
}

pub(super) fn has_nowhere_to_go(moved: &Move<'_>) -> bool {
    matches!(moved.fate, Fate::NoRoom | Fate::NoCandidate)
}

/// How each format names what becomes of a structure.
pub(super) struct FateWording<'a> {
    pub(super) json_name: &'static str,
    /// For the text. The CF's name follows them.
    pub(super) words: &'static str,
    pub(super) cf: Option<&'a str>,
}

impl<'a> FateWording<'a> {
    pub(super) fn of(fate: Fate<'a>) -> Self {
        match fate {
            Fate::Rebuilt(cf) => Self { json_name: "rebuilt", words: "is rebuilt in ", cf: Some(cf) },
            Fate::Simplex(cf) => {
                Self { json_name: "simplex", words: "goes on without a second copy, in ", cf: Some(cf) }
            }
            Fate::Reduplexed(cf) => {
                Self { json_name: "reduplexed", words: "goes on, with a new second copy in ", cf: Some(cf) }
            }
            Fate::NoRoom => {
                Self { json_name: "no-room", words: "HAS NOWHERE TO GO: no CF of its PREFLIST has room", cf: None }
            }
            Fate::NoCandidate => {
                Self { json_name: "no-candidate", words: "HAS NOWHERE TO GO: no CF of its PREFLIST is left", cf: None }
            }
            // The model's enum is non-exhaustive. A new fate must not pass for one of the above.
            _ => Self { json_name: "unknown", words: "has an outcome that this program cannot describe", cf: None },
        }
    }
}

fn warnings(policy: &Policy, observed: &Observed) -> Vec<String> {
    let mut warnings = Vec::new();
    if policy.header().is_some() && !policy.is_whole() {
        warnings.push("part of the policy was not read, and is not counted; `sysplex-lint check` says why".to_owned());
    }
    for facility in policy.facilities() {
        if facility.get(keys::DUMPSPACE) == Setting::Unknown {
            warnings.push(format!("the DUMPSPACE of {} is not known, and is not counted", facility.label()));
        }
    }
    let missing = observed.structures_missing_from(policy);
    if !missing.is_empty() {
        warnings.push(format!("allocated, but not in the policy, and not counted: {}", listed(missing)));
    }
    warnings
}
