//! Compares policies by meaning: by effective value, whatever the spelling or order.

use std::collections::BTreeSet;

use crate::cfrm::{Facility, Policy, Structure, grammar, keys};
use crate::statement::grammar::Grammar;
use crate::statement::{Item, Setting};
use crate::xcf::{Displays, LiveStructure};

/// What differs between two policies: CFs first, then structures, each by name.
///
/// A value that is unknown on either side is not compared.
pub fn diff(old: Side<'_>, new: Side<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    // A display does not show how a policy defines its CFs.
    if let (Side::Defined(old), Side::Defined(new)) = (old, new) {
        diff_facilities(old, new, &mut changes);
    }
    diff_structures(old, new, &mut changes);
    changes
}

/// One side of a comparison.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Side<'a> {
    /// A policy as its source or its listing has it.
    Defined(&'a Policy),
    /// Counts only for the keywords and structures that it shows, with pending values where there are any.
    Live(&'a Displays),
}

/// One keyword that differs, or one CF or structure that only one side has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// `STRUCTURE` or `CF`.
    pub statement: &'static str,
    /// The name of the structure or CF.
    pub object: String,
    /// `None` when the whole object is added or removed.
    pub keyword: Option<&'static str>,
    /// The old value as a policy would spell it. `None` if the keyword had no value, or the change has no keyword.
    pub old: Option<String>,
    /// The new value, likewise.
    pub new: Option<String>,
    /// When the change takes hold.
    pub effect: Effect,
}

/// What activating the new policy does to an allocated structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effect {
    /// Only the old side has the structure or CF.
    Removed,
    /// Only the new side has it.
    Added,
    /// Waits until the structure is rebuilt or reallocated.
    Pending,
    /// Takes hold as soon as the policy is started.
    Immediate,
}

impl Effect {
    /// The name in lower case, as reports show it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Removed => "removed",
            Self::Added => "added",
            Self::Pending => "pending",
            Self::Immediate => "immediate",
        }
    }
}

/// The keywords whose changes do not wait for a rebuild.
const IMMEDIATE: [&str; 9] = [
    keys::ALLOWAUTOALT.name(),
    keys::FULLTHRESHOLD.name(),
    keys::REBUILDPERCENT.name(),
    keys::DUPLEX.name(),
    keys::ALLOWREALLOCATE.name(),
    keys::RECPRTY.name(),
    keys::SUBNOTIFYDELAY.name(),
    keys::LISTNOTIFYDELAY.name(),
    keys::KEYRNOTIFYDELAY.name(),
];

fn diff_facilities(old: &Policy, new: &Policy, changes: &mut Vec<Change>) {
    let names: BTreeSet<_> =
        old.facilities().iter().chain(new.facilities()).filter_map(|facility| facility.name()).collect();
    for name in names {
        match (old.facility(name), new.facility(name)) {
            (Some(old), Some(new)) => diff_facility(name, old, new, changes),
            (Some(_), None) if new.is_whole() => changes.push(whole_change(&grammar::CF, name, Effect::Removed)),
            (None, Some(_)) if old.is_whole() => changes.push(whole_change(&grammar::CF, name, Effect::Added)),
            _ => {}
        }
    }
}

fn diff_facility(name: &str, old: &Facility, new: &Facility, changes: &mut Vec<Change>) {
    for keyword in old.keywords() {
        changes.extend(keyword_change(&grammar::CF, name, keyword, old.spelled(keyword), new.spelled(keyword)));
    }
}

fn diff_structures(old: Side<'_>, new: Side<'_>, changes: &mut Vec<Change>) {
    let names: BTreeSet<_> = old.structure_names().chain(new.structure_names()).collect();
    for name in names {
        match (old.find(name), new.find(name)) {
            (Some(old), Some(new)) => diff_structure(name, old, new, changes),
            (Some(_), None) if new.would_show(name) => {
                changes.push(whole_change(&grammar::STRUCTURE, name, Effect::Removed));
            }
            (None, Some(_)) if old.would_show(name) => {
                changes.push(whole_change(&grammar::STRUCTURE, name, Effect::Added));
            }
            _ => {}
        }
    }
}

fn diff_structure(name: &str, old: Found<'_>, new: Found<'_>, changes: &mut Vec<Change>) {
    // Most structures are unchanged from one policy to the next, and to spell out all their values takes long.
    if let (Found::Defined(old), Found::Defined(new)) = (old, new)
        && old.is_written_like(new)
    {
        return;
    }
    for keyword in grammar::STRUCTURE.keywords {
        if keyword.name != keys::NAME.name() {
            changes.extend(structure_change(name, keyword.name, old, new));
        }
    }
}

/// The change in one keyword of a structure, if both sides show it and it means something else on each.
fn structure_change(name: &str, keyword: &'static str, old: Found<'_>, new: Found<'_>) -> Option<Change> {
    let before = old.showing(keyword)?;
    let after = new.showing(keyword)?;
    // Two defaults differ only because SIZE or another keyword does, which is reported by itself.
    if old.has_default(before, keyword) && new.has_default(after, keyword) {
        return None;
    }
    // The order of these names means nothing.
    if keyword == keys::EXCLLIST.name() && excluded_names(before) == excluded_names(after) {
        return None;
    }
    // We have seen no display of the option for asynchronous duplexing, so it is not compared with one.
    let has_live_side = old.is_live() || new.is_live();
    if keyword == keys::DUPLEX.name() && has_live_side && before.duplex().value() == after.duplex().value() {
        return None;
    }
    keyword_change(&grammar::STRUCTURE, name, keyword, before.effective(keyword), after.effective(keyword))
}

fn excluded_names(structure: &Structure) -> BTreeSet<&str> {
    structure.exclusions().iter().map(Item::name).collect()
}

/// The change from one spelled value to another, if both are known and they differ.
fn keyword_change(
    statement: &Grammar,
    name: &str,
    keyword: &'static str,
    old: Setting<String>,
    new: Setting<String>,
) -> Option<Change> {
    if old == Setting::Unknown || new == Setting::Unknown {
        return None;
    }
    let old = old.value();
    let new = new.value();
    if old == new {
        return None;
    }
    let effect = if IMMEDIATE.contains(&keyword) { Effect::Immediate } else { Effect::Pending };
    Some(Change { statement: statement.head, object: name.to_owned(), keyword: Some(keyword), old, new, effect })
}

fn whole_change(statement: &Grammar, name: &str, effect: Effect) -> Change {
    Change { statement: statement.head, object: name.to_owned(), keyword: None, old: None, new: None, effect }
}

impl<'a> Side<'a> {
    fn structure_names(self) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Defined(policy) => Box::new(policy.structures().iter().filter_map(|structure| structure.name())),
            Self::Live(displays) => Box::new(displays.structures.iter().map(|structure| structure.name.as_str())),
        }
    }

    /// The structure of that name. One that a started policy has dropped, and that is only still in use, does not count.
    fn find(self, name: &str) -> Option<Found<'a>> {
        match self {
            Self::Defined(policy) => {
                policy.structure(name).filter(|structure| structure.name().is_some()).map(Found::Defined)
            }
            Self::Live(displays) => displays.structure(name).filter(|live| !live.is_pending_delete).map(Found::Live),
        }
    }

    /// Whether we would see the structure if this side had it, so that not finding it means something.
    fn would_show(self, name: &str) -> bool {
        match self {
            Self::Defined(policy) => policy.is_whole(),
            Self::Live(displays) => displays.structure(name).is_some() || displays.covers(name),
        }
    }
}

/// A structure on one [`Side`].
#[derive(Clone, Copy)]
enum Found<'a> {
    Defined(&'a Structure),
    Live(&'a LiveStructure),
}

impl<'a> Found<'a> {
    /// A display prints MINSIZE's default as a number, which it may have rounded to the CF's storage increment.
    const STORAGE_INCREMENT_BYTES: u64 = 1 << 20;

    fn is_live(self) -> bool {
        matches!(self, Self::Live(_))
    }

    /// The statement to read `keyword` from, if this side shows it. A pending policy outweighs the one in effect.
    fn showing(self, keyword: &str) -> Option<&'a Structure> {
        match self {
            Self::Defined(structure) => Some(structure),
            Self::Live(live) => {
                live.pending_policy.iter().chain(&live.policy).find_map(|policy| policy.showing(keyword))
            }
        }
    }

    /// Whether `keyword` has its default in `structure`, the statement that [`showing`](Self::showing) gave.
    fn has_default(self, structure: &Structure, keyword: &str) -> bool {
        if structure.operand(keyword).is_none() {
            return true;
        }
        if self.is_live()
            && keyword == keys::MINSIZE.name()
            && let Some(shown) = structure.get(keys::MINSIZE).value()
            && let Some(default) = structure.default_min_size()
        {
            return shown.bytes().abs_diff(default.bytes()) < Self::STORAGE_INCREMENT_BYTES;
        }
        false
    }
}
