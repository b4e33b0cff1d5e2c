//! The operator's steps from one policy to the other, and back.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use sysplex_model::Size;
use sysplex_model::cfrm::{DuplexMode, Effect, keys};
use sysplex_model::xcf::{Contents as Holding, Duty};

use super::contents::Contents;
use super::policy_change::Difference;
use crate::cli::step::{REALLOCATE, Step};
use crate::diagnostic::listed;
use crate::project::{Duties, Observed};

#[derive(Default, Serialize)]
pub(super) struct Plan {
    pub(super) activate: Vec<Step>,
    pub(super) back_out: Vec<Step>,
}

/// The structures with a pending change, but for those that are known not to be allocated.
#[derive(Default)]
struct Pending<'a> {
    /// Only their INITSIZE is raised, so an alter gives them the room with no rebuild.
    altered: Vec<Alter<'a>>,
    rebuilt: Vec<&'a str>,
}

struct Alter<'a> {
    structure: &'a str,
    from: Size,
    to: Size,
}

impl Plan {
    /// For a backout or a recovery policy.
    pub(super) fn to_store_only() -> Self {
        let step = Step::without_commands("Store this policy with IXCMIAPU. It is not started now.");
        Self { activate: vec![step], back_out: Vec::new() }
    }

    pub(super) fn new(
        differences: &[Difference],
        old: &Contents,
        new: &Contents,
        duties: &Duties,
        observed: &Observed,
    ) -> Self {
        let pending = Pending::of(differences, old, new, duties, observed);
        let is_duplexed = |name: &str| may_be_duplexed(name, old, new, observed);

        let mut activate = Vec::new();
        let replaced: BTreeSet<&str> =
            differences.iter().filter(|one| one.replaces_cf()).map(|one| one.change.object.as_str()).collect();
        if !replaced.is_empty() {
            activate.push(Step::without_commands(format!(
                "The change to {} waits until the CF is out of use. `sysplex-lint failover --drain` gives the plan for \
                 emptying a CF.",
                listed(replaced)
            )));
        }
        activate
            .push(Step::new("To activate, store the new policy with IXCMIAPU, and start it:", [start_command(new)]));
        if !pending.altered.is_empty() {
            activate.push(Step::new(
                "Where only INITSIZE is raised, an alter is enough, and the change stays pending without harm. The size is \
                 in K. Leave out a structure that has grown past it already:",
                pending.altered.iter().map(|alter| alter_command(alter.structure, alter.to)),
            ));
        }
        activate.extend(rebuild_steps(&pending.rebuilt, new, is_duplexed));

        let first = if old.policy_name() == new.policy_name() {
            "To back out, first run the old job again, since the new one replaces the stored policy of this name. Then:"
        } else {
            "To back out, start the old policy:"
        };
        let mut back_out = vec![Step::new(first, [start_command(old)])];
        // REALLOCATE takes in every pending change, and so those of the altered structures too.
        if pending.rebuilt.is_empty() && !pending.altered.is_empty() {
            let commands = pending.altered.iter().map(|alter| alter_command(alter.structure, alter.from));
            back_out.push(Step::new("If the CF needs the storage back, and the contents still fit:", commands));
        }
        back_out.extend(rebuild_steps(&pending.rebuilt, old, is_duplexed));
        Self { activate, back_out }
    }
}

impl<'a> Pending<'a> {
    fn of(differences: &'a [Difference], old: &Contents, new: &Contents, duties: &Duties, observed: &Observed) -> Self {
        let mut keywords: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for Difference { change, allocated, .. } in differences {
            if change.effect == Effect::Pending && change.statement == "STRUCTURE" && *allocated != Some(false) {
                keywords.entry(&change.object).or_default().extend(change.keyword);
            }
        }
        let mut pending = Self::default();
        for (name, keywords) in keywords {
            match raised_initsize(name, old, new, &observed.duty_of(name, duties)) {
                Some(alter) if keywords == [keys::INITSIZE.name()] => {
                    let size_now = old.live_structure(name, observed).and_then(|live| live.primary()?.size);
                    if size_now.is_none_or(|size| size < alter.to) {
                        pending.altered.push(alter);
                    }
                }
                _ => pending.rebuilt.push(name),
            }
        }
        pending
    }
}

/// `None` where an alter would not do what a rebuild does.
fn raised_initsize<'a>(name: &'a str, old: &Contents, new: &Contents, duty: &Duty) -> Option<Alter<'a>> {
    let structure = new.structure(name, keys::INITSIZE.name())?;
    let from = old.structure(name, keys::INITSIZE.name())?.initial_size().value()?;
    let to = structure.initial_size().value()?;
    // An alter never enlarges a lock table, and a standby structure is not there to be altered.
    let would_help = duty.contents != Holding::Locks && !duty.is_standby;
    if to > from && would_help && structure.can_be_altered() { Some(Alter { structure: name, from, to }) } else { None }
}

/// The steps that apply the pending changes of `policy`, once it has been started.
fn rebuild_steps(names: &[&str], policy: &Contents, is_duplexed: impl Fn(&str) -> bool) -> Vec<Step> {
    let (skipped, reallocated): (Vec<&str>, Vec<&str>) = names.iter().partition(|name| {
        let structure = policy.structure(name, keys::ALLOWREALLOCATE.name());
        structure.is_some_and(|structure| structure.get(keys::ALLOWREALLOCATE).value() == Some(false))
    });
    let mut steps = Vec::new();
    if !reallocated.is_empty() {
        let text = format!(
            "REALLOCATE then applies the change to {}, where allocated. It also moves any other structure that is not \
             in its preferred CF, so read the answer to the TEST first:",
            listed(reallocated)
        );
        steps.push(Step::new(text, REALLOCATE));
    }
    let mut commands = Vec::new();
    for name in skipped {
        // z/OS refuses to rebuild a structure while it is duplexed.
        if is_duplexed(name) {
            commands.push(format!("SETXCF STOP,REBUILD,DUPLEX,STRNAME={name},KEEP=OLD"));
        }
        commands.push(format!("SETXCF START,REBUILD,STRNAME={name}"));
    }
    if !commands.is_empty() {
        let text = "REALLOCATE skips a structure that has ALLOWREALLOCATE(NO), so rebuild it by hand. If z/OS duplexes it \
            again before you can, give it DUPLEX(ALLOWED) for the time:";
        steps.push(Step::new(text, commands));
    }
    steps
}

fn may_be_duplexed(name: &str, old: &Contents, new: &Contents, observed: &Observed) -> bool {
    let is_duplexed_now = old.live_structure(name, observed).and_then(|live| live.duplexed);
    if is_duplexed_now == Some(true) {
        return true;
    }
    for side in [old, new] {
        let Some(structure) = side.structure(name, keys::DUPLEX.name()) else { continue };
        let duplex = structure.duplex();
        match duplex.value().map(|duplex| duplex.mode) {
            Some(DuplexMode::Disabled) => {}
            // z/OS duplexes it by itself as soon as it can.
            Some(DuplexMode::Enabled) => return true,
            // ALLOWED leaves it to an operator, and a placeholder may be anything. Only a capture can tell.
            _ if is_duplexed_now.is_none() => return true,
            _ => {}
        }
    }
    false
}

fn start_command(policy: &Contents) -> String {
    format!("SETXCF START,POLICY,TYPE=CFRM,POLNAME={}", policy.policy_name().unwrap_or("<the policy's name>"))
}

/// Without a unit, which every release of z/OS takes as K.
fn alter_command(structure: &str, size: Size) -> String {
    format!("SETXCF START,ALTER,STRNAME={structure},SIZE={}", size.bytes() / 1024)
}
