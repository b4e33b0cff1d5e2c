//! Compares policies by meaning: by effective value, whatever the spelling or order.

use std::collections::BTreeSet;

use super::{Policy, Structure, grammar};
use crate::xcf::{Displays, LiveStructure};
use crate::{Setting, Statement};

/// One side of a comparison.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Side<'a> {
    Defined(&'a Policy),
    /// Counts only for the keywords and structures that it shows, with pending values where there are any.
    Live(&'a Displays),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// `STRUCTURE` or `CF`.
    pub statement: &'static str,
    pub object: String,
    /// `None` when the whole object is added or removed.
    pub keyword: Option<&'static str>,
    /// As a policy would spell it.
    pub old: Option<String>,
    pub new: Option<String>,
    pub effect: Effect,
}

/// What activating the new policy does to an allocated structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effect {
    Removed,
    Added,
    /// Waits until the structure is rebuilt or reallocated.
    Pending,
    Immediate,
}

impl Effect {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Removed => "removed",
            Self::Added => "added",
            Self::Pending => "pending",
            Self::Immediate => "immediate",
        }
    }
}

const IMMEDIATE: [&str; 9] = [
    "ALLOWAUTOALT",
    "FULLTHRESHOLD",
    "REBUILDPERCENT",
    "DUPLEX",
    "ALLOWREALLOCATE",
    "RECPRTY",
    "SUBNOTIFYDELAY",
    "LISTNOTIFYDELAY",
    "KEYRNOTIFYDELAY",
];

/// CFs first, then structures, each by name. A value that is unknown on either side is not compared.
pub fn diff(old: Side<'_>, new: Side<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    if let (Side::Defined(old), Side::Defined(new)) = (old, new) {
        for name in
            old.facilities.iter().chain(&new.facilities).filter_map(|facility| facility.name()).collect::<BTreeSet<_>>()
        {
            match (old.facility(name), new.facility(name)) {
                (Some(old), Some(new)) => changes.extend(old.keywords().filter_map(|keyword| {
                    keyword_change(old, name, keyword, old.spelled(keyword), new.spelled(keyword))
                })),
                (Some(_), None) if new.is_whole() => changes.push(whole_change("CF", name, Effect::Removed)),
                (None, Some(_)) if old.is_whole() => changes.push(whole_change("CF", name, Effect::Added)),
                _ => {}
            }
        }
    }
    for name in old.names().chain(new.names()).collect::<BTreeSet<_>>() {
        match (old.find(name), new.find(name)) {
            (Some(old), Some(new)) => changes.extend(
                grammar::STRUCTURE.keywords.iter().skip(1).filter_map(|keyword| compare(name, keyword.name, old, new)),
            ),
            (Some(_), None) if new.would_have(name) => changes.push(whole_change("STRUCTURE", name, Effect::Removed)),
            (None, Some(_)) if old.would_have(name) => changes.push(whole_change("STRUCTURE", name, Effect::Added)),
            _ => {}
        }
    }
    changes
}

#[derive(Clone, Copy)]
enum Found<'a> {
    Defined(&'a Structure),
    Live(&'a LiveStructure),
}

impl<'a> Side<'a> {
    fn names(self) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Defined(policy) => Box::new(policy.structures.iter().filter_map(|structure| structure.name())),
            Self::Live(displays) => Box::new(displays.structures.iter().map(|structure| structure.name.as_str())),
        }
    }

    fn find(self, name: &str) -> Option<Found<'a>> {
        match self {
            Self::Defined(policy) => {
                policy.structure(name).filter(|structure| structure.name().is_some()).map(Found::Defined)
            }
            Self::Live(displays) => displays.structure(name).filter(|live| !live.is_pending_delete).map(Found::Live),
        }
    }

    fn would_have(self, name: &str) -> bool {
        match self {
            Self::Defined(policy) => policy.is_whole(),
            Self::Live(displays) => displays.structure(name).is_some() || displays.covers(name),
        }
    }
}

impl<'a> Found<'a> {
    fn showing(self, keyword: &str) -> Option<&'a Structure> {
        match self {
            Self::Defined(structure) => Some(structure),
            Self::Live(live) => {
                live.pending_policy.iter().chain(&live.policy).find_map(|policy| policy.showing(keyword))
            }
        }
    }

    /// A display prints MINSIZE's default as a number, which it may have rounded to the CF's storage increment.
    fn has_default(self, structure: &Structure, keyword: &str) -> bool {
        let is_displayed_default = || {
            let shown = structure.size("MINSIZE").value().zip(structure.default_min_size());
            shown.is_some_and(|(shown, default)| shown.bytes().abs_diff(default.bytes()) < 1 << 20)
        };
        structure.operand(keyword).is_none()
            || keyword == "MINSIZE" && matches!(self, Self::Live(_)) && is_displayed_default()
    }
}

fn compare(name: &str, keyword: &'static str, old: Found<'_>, new: Found<'_>) -> Option<Change> {
    let (before, after) = (old.showing(keyword)?, new.showing(keyword)?);
    // Two defaults differ only because SIZE or another keyword does, which is reported by itself.
    if old.has_default(before, keyword) && new.has_default(after, keyword) {
        return None;
    }
    let is_same = match keyword {
        "EXCLLIST" => {
            let names = |structure: &'_ Structure| {
                structure.exclusions().iter().map(|item| item.name().to_owned()).collect::<BTreeSet<_>>()
            };
            names(before) == names(after)
        }
        // We have seen no display of the option for asynchronous duplexing.
        "DUPLEX" if matches!((old, new), (Found::Live(_), _) | (_, Found::Live(_))) => {
            before.duplex().value() == after.duplex().value()
        }
        _ => false,
    };
    keyword_change(before, name, keyword, before.effective(keyword), after.effective(keyword)).filter(|_| !is_same)
}

fn keyword_change(
    statement: &Statement,
    name: &str,
    keyword: &'static str,
    old: Setting<String>,
    new: Setting<String>,
) -> Option<Change> {
    if old == Setting::Unknown || new == Setting::Unknown {
        return None;
    }
    let (old, new) = (old.value(), new.value());
    let effect = if IMMEDIATE.contains(&keyword) { Effect::Immediate } else { Effect::Pending };
    (old != new).then(|| Change {
        statement: statement.kind(),
        object: name.to_owned(),
        keyword: Some(keyword),
        old,
        new,
        effect,
    })
}

fn whole_change(statement: &'static str, name: &str, effect: Effect) -> Change {
    Change { statement, object: name.to_owned(), keyword: None, old: None, new: None, effect }
}
