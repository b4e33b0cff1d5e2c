//! The differences between two policies.

use sysplex_model::cfrm::{Change, Effect, diff, keys};
use sysplex_model::site::Role;

use super::contents::Contents;
use super::resized::Resized;
use super::steps::Plan;
use crate::cli::failover::Outlooks;
use crate::project::Observed;

pub(super) struct PolicyChange {
    pub(super) site: Option<String>,
    /// That of the new policy, or of the old one if it is removed.
    pub(super) role: Option<Role>,
    /// `None` if the new policy takes the place of none.
    pub(super) old: Option<PolicyName>,
    /// `None` if none takes the place of the old one.
    pub(super) new: Option<PolicyName>,
    /// Grouped by effect, the gravest first.
    pub(super) differences: Vec<Difference>,
    pub(super) resized: Vec<Resized>,
    pub(super) plan: Plan,
    pub(super) outlooks: Outlooks,
}

pub(super) struct PolicyName {
    pub(super) name: Option<String>,
    pub(super) path: String,
}

pub(super) struct Difference {
    pub(super) change: Change,
    /// Whether the structure is allocated now, if a capture says.
    pub(super) allocated: Option<bool>,
    /// The sizes and the PREFLIST of a structure that is added or removed.
    pub(super) definition: Option<String>,
}

/// The differences by effect. Among the removals, structures that are allocated now come first.
pub(super) fn differences(old: &Contents, new: &Contents, observed: &Observed) -> Vec<Difference> {
    let mut differences = Vec::new();
    for change in diff(old.as_side(), new.as_side()) {
        let is_structure = change.statement == "STRUCTURE";
        let allocated = if is_structure { is_allocated(&change.object, old, observed) } else { None };
        let definition = match change.effect {
            Effect::Added if is_structure => definition_of(&change.object, new),
            Effect::Removed if is_structure => definition_of(&change.object, old),
            _ => None,
        };
        differences.push(Difference { change, allocated, definition });
    }
    differences.sort_by_key(|Difference { change, allocated, .. }| {
        let is_milder_removal = change.effect == Effect::Removed && *allocated != Some(true);
        (change.effect, is_milder_removal)
    });
    differences
}

/// By `--observed`, or else by OLD if that is a live display, or else by whether Prometheus has ever seen it allocated.
fn is_allocated(name: &str, old: &Contents, observed: &Observed) -> Option<bool> {
    match old.live_structure(name, observed) {
        Some(live) => live.allocated,
        None => observed.history.get(name).map(|measured| measured.was_allocated),
    }
}

fn definition_of(name: &str, side: &Contents) -> Option<String> {
    let mut keywords = Vec::new();
    for keyword in [keys::SIZE.name(), keys::INITSIZE.name(), keys::PREFLIST.name(), keys::DUPLEX.name()] {
        if let Some((value, _)) =
            side.structure(name, keyword).and_then(|structure| structure.spelled(keyword).written())
        {
            keywords.push(format!("{keyword}({value})"));
        }
    }
    if keywords.is_empty() { None } else { Some(keywords.join(" ")) }
}

impl Difference {
    /// Whether it takes a CF out of the policy, or gives its name to other hardware. The CF must be empty by then.
    pub(super) fn replaces_cf(&self) -> bool {
        const SETTINGS: [&str; 2] = [keys::DUMPSPACE.name(), keys::SITE.name()];
        let Change { statement, keyword, effect, .. } = self.change;
        statement == "CF" && effect != Effect::Added && !keyword.is_some_and(|keyword| SETTINGS.contains(&keyword))
    }
}

impl PolicyChange {
    /// Such as "PROD12 (old/prod12) to PROD13 (new/prod13)".
    pub(super) fn describe(&self) -> String {
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => format!("From {} to {}", old.describe(), new.describe()),
            (None, Some(new)) => format!("The policy {} is new", new.describe()),
            (Some(old), None) => format!("The policy {} is REMOVED", old.describe()),
            (None, None) => String::new(),
        }
    }

    /// The differences in runs of one effect. No run is empty.
    pub(super) fn by_effect(&self) -> impl Iterator<Item = &[Difference]> {
        self.differences.chunk_by(|a, b| a.change.effect == b.change.effect)
    }

    /// Whether a policy is added or removed, or any value differs. A new name alone is no difference.
    pub(super) fn differs(&self) -> bool {
        self.old.is_none() || self.new.is_none() || !self.differences.is_empty()
    }

    /// The structures and CFs that it removes, or else the policy itself. A backout policy is meant to give way.
    pub(super) fn removals(&self) -> Vec<&str> {
        if let (Some(old), None) = (&self.old, &self.new)
            && self.role != Some(Role::Backout)
        {
            return vec![old.name.as_deref().unwrap_or(&old.path)];
        }
        let removed = self.differences.iter().filter(|difference| difference.change.effect == Effect::Removed);
        removed.map(|difference| difference.change.object.as_str()).collect()
    }
}

impl PolicyName {
    fn describe(&self) -> String {
        match &self.name {
            Some(name) => format!("{name} ({})", self.path),
            None => self.path.clone(),
        }
    }
}
