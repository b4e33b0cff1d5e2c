//! Where the live policy differs from the one in the definitions.

use std::collections::BTreeSet;

use sysplex_model::cfrm::{Policy, Side, diff};
use sysplex_model::xcf::ActivePolicy;

use super::observations::Observed;
use super::structures::{Reporter, StructureReport, newest_report};
use crate::sources::definitions::Definitions;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Drift {
    pub(crate) structure: String,
    /// [`Drift::WHOLE`] if only one side has the structure.
    pub(crate) keyword: &'static str,
    /// What the definitions have for that keyword.
    pub(crate) defined: Option<String>,
}

impl Drift {
    pub(crate) const WHOLE: &str = "NAME";
}

/// Each structure is compared once: its newest display with the newest `definitions` source that wants it.
/// `None` if either side is missing, or if no difference was found in a policy of which only a part could be read.
pub(super) fn compare(
    definitions: &[Observed<'_, Definitions>],
    reports: &[StructureReport<'_>],
    active: Option<&ActivePolicy>,
) -> Option<BTreeSet<Drift>> {
    let mut defined = Vec::new();
    let mut has_unread_part = false;
    for observed in definitions {
        if let Some(policy) = choose_policy(observed.data, active) {
            defined.push((policy, &observed.data.structures));
            has_unread_part |= policy.header().is_some() && !policy.is_whole();
            has_unread_part |= policy.name().is_some_and(|name| observed.data.broken.contains(name));
        }
    }
    // Only a structure display shows the live policy.
    let displays: Vec<_> = reports
        .iter()
        .filter(|report| report.reporter == Reporter::Console && report.displays().complete.is_some())
        .collect();
    if defined.is_empty() || displays.is_empty() {
        return None;
    }

    let mut drift = BTreeSet::new();
    for (index, (policy, _)) in defined.iter().enumerate() {
        for &display in &displays {
            for change in diff(Side::Live(display.displays()), Side::Defined(policy)) {
                let structure = change.object;
                let is_newest_policy = defined.iter().position(|(_, wanted)| wanted.allows(&structure)) == Some(index);
                let is_newest_display = newest_report(displays.iter().copied(), &structure)
                    .is_some_and(|newest| std::ptr::eq(newest, display));
                if is_newest_policy && is_newest_display {
                    drift.insert(Drift {
                        structure,
                        keyword: change.keyword.unwrap_or(Drift::WHOLE),
                        defined: change.new,
                    });
                }
            }
        }
    }
    if drift.is_empty() && has_unread_part { None } else { Some(drift) }
}

/// The only policy with the live policy's name, or else the only one with any name, or else the only one.
fn choose_policy<'a>(definitions: &'a Definitions, active: Option<&ActivePolicy>) -> Option<&'a Policy> {
    let policies = &definitions.policies;
    let active_name = active.map(|active| active.name.as_str());
    let all: Vec<&Policy> = policies.iter().collect();
    let named: Vec<&Policy> = policies.iter().filter(|policy| policy.name().is_some()).collect();
    let with_active_name: Vec<&Policy> = named.iter().copied().filter(|policy| policy.name() == active_name).collect();
    // One that was left out may be the active one, and no other may stand in for it.
    if !definitions.contested.is_empty() {
        return only(&with_active_name);
    }
    only(&with_active_name).or(only(&named)).or(only(&all))
}

fn only<'a>(policies: &[&'a Policy]) -> Option<&'a Policy> {
    match policies {
        [only] => Some(only),
        _ => None,
    }
}
