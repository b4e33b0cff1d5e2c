//! The differences between two policies, and the operator's steps from one to the other and back.

use std::collections::BTreeSet;
use std::path::Path;

use sysplex_model::cfrm::{Change, Effect, diff};

use super::load::Contents;
use crate::diagnostic::slashed;
use crate::project::Observed;

pub(super) struct Comparison<'a> {
    pub(super) old: SideName<'a>,
    pub(super) new: SideName<'a>,
    /// Grouped by effect, the gravest first.
    pub(super) differences: Vec<Difference>,
    pub(super) warnings: Vec<String>,
}

/// What to call OLD or NEW.
pub(super) struct SideName<'a> {
    path: String,
    policy: Option<&'a str>,
}

pub(super) struct Difference {
    pub(super) change: Change,
    /// Whether the structure is allocated now, if a capture says.
    pub(super) allocated: Option<bool>,
}

/// A paragraph, and the operator commands that it introduces.
pub(super) struct Step {
    pub(super) paragraph: String,
    pub(super) commands: Vec<String>,
}

/// The differences by effect. Among the removals, structures that are allocated now come first.
pub(super) fn differences(old: &Contents, new: &Contents, observed: &Observed) -> Vec<Difference> {
    let mut differences = Vec::new();
    for change in diff(old.as_side(), new.as_side()) {
        let allocated = is_allocated(&change, old, observed);
        differences.push(Difference { change, allocated });
    }
    differences.sort_by_key(|Difference { change, allocated }| {
        let is_milder_removal = change.effect == Effect::Removed && *allocated != Some(true);
        (change.effect, is_milder_removal)
    });
    differences
}

/// By `--observed`, or else by OLD if that is a live display. `None` for a CF, and where neither shows the structure.
fn is_allocated(change: &Change, old: &Contents, observed: &Observed) -> Option<bool> {
    if change.statement != "STRUCTURE" {
        return None;
    }
    if let Some(live) = observed.structure(&change.object) {
        return live.allocated;
    }
    match old {
        Contents::Live(displays) => displays.structure(&change.object)?.allocated,
        Contents::Defined(_) => None,
    }
}

impl Comparison<'_> {
    pub(super) fn title(&self) -> String {
        format!("From {} to {}", self.old.describe(), self.new.describe())
    }

    /// The differences in runs of one effect. No run is empty.
    pub(super) fn by_effect(&self) -> impl Iterator<Item = &[Difference]> {
        self.differences.chunk_by(|a, b| a.change.effect == b.change.effect)
    }

    /// How to activate the new policy, and how to go back to the old one.
    pub(super) fn steps(&self) -> [Step; 2] {
        let to_rebuild = self.structures_to_rebuild();
        let mut activate = "To activate, store the new policy with IXCMIAPU, then issue what follows.".to_owned();
        if !to_rebuild.is_empty() {
            activate +=
                " A duplexed structure cannot be rebuilt, and needs both copies reallocated: SETXCF START,REALLOCATE.";
        }
        let back_out = if self.old.policy == self.new.policy {
            "To back out, first run the old job again, since the new one replaces the stored policy of this name. Then:"
        } else {
            "To back out:"
        };
        [
            Step { paragraph: activate, commands: commands_to_start(&self.new, &to_rebuild) },
            Step { paragraph: back_out.to_owned(), commands: commands_to_start(&self.old, &to_rebuild) },
        ]
    }

    /// The structures with a pending change, but for those that are known not to be allocated.
    fn structures_to_rebuild(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        for Difference { change, allocated } in &self.differences {
            if change.effect == Effect::Pending && change.statement == "STRUCTURE" && *allocated != Some(false) {
                names.insert(change.object.as_str());
            }
        }
        names
    }
}

fn commands_to_start(side: &SideName<'_>, to_rebuild: &BTreeSet<&str>) -> Vec<String> {
    let policy = side.policy.unwrap_or("<the policy's name>");
    let mut commands = vec![format!("SETXCF START,POLICY,TYPE=CFRM,POLNAME={policy}")];
    for structure in to_rebuild {
        commands.push(format!("SETXCF START,REBUILD,STRNAME={structure}"));
    }
    commands
}

impl<'a> SideName<'a> {
    pub(super) fn new(path: &Path, contents: &'a Contents) -> Self {
        Self { path: slashed(path), policy: contents.policy_name() }
    }

    fn describe(&self) -> String {
        match self.policy {
            Some(policy) => format!("{policy} ({})", self.path),
            None => self.path.clone(),
        }
    }
}
