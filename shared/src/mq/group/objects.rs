//! A group's queues, or its structures, and the effect of DEFINE, ALTER and DELETE on them.

use foldhash::HashMap;

use super::owner::Owner;
use crate::mq::{grammar, keys};
use crate::statement::value::Value;
use crate::statement::{Operand, Setting, Statement};

/// The attributes that say which object a command is about. They are neither inherited nor altered.
const IDENTITY: [&str; 3] = [keys::NAME.name(), keys::QSGDISP.name(), keys::CMDSCOPE.name()];
const NOT_INHERITED: [&str; 4] = [IDENTITY[0], IDENTITY[1], IDENTITY[2], keys::LIKE.name()];

/// Whether a command may still wait for an object that another file defines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    First,
    /// It must run with what there is.
    Last,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    /// Nothing was changed, and the command is to be tried again after all others.
    Waiting,
}

#[derive(Debug, Default)]
pub(super) struct Objects {
    /// In the order of their definitions. `None` has been deleted or replaced.
    slots: Vec<Option<Statement>>,
    /// For each name, the objects that have it.
    by_name: HashMap<String, Vec<Entry>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    holder: Owner,
    slot: usize,
}

/// Whether a name is that of one of the objects from which new ones take the attributes that they leave out.
pub(super) fn is_system_default(name: &str) -> bool {
    name.starts_with("SYSTEM.DEFAULT.")
}

impl Objects {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Statement> {
        self.slots.iter().flatten()
    }

    /// The objects that `owner` may mean by a name: its own, or if it has none, those of other files.
    pub(super) fn named(&self, name: &str, owner: Owner) -> impl Iterator<Item = &Statement> + use<'_> {
        self.slots_named(name, owner).into_iter().filter_map(|slot| self.slots[slot].as_ref())
    }

    /// Whether `owner`'s own file defines an object of this name for it.
    pub(super) fn has_own(&self, name: &str, owner: Owner) -> bool {
        self.entries(name).iter().any(|entry| owner.reaches(entry.holder))
    }

    /// Adds an object, with the attributes that it inherits through LIKE or from the default queue.
    pub(super) fn define(&mut self, statement: &Statement, owner: Owner, attempt: Attempt) -> Outcome {
        let like = statement.get(keys::LIKE);
        let mut object = statement.clone();
        match self.bases_of(statement, owner)[..] {
            [] if like.is_absent() => {}
            [] if attempt == Attempt::First && like != Setting::Unknown => return Outcome::Waiting,
            [base] => {
                object.inherit(base, &NOT_INHERITED);
                // A default queue that is only altered here still has IBM's other defaults, so only LIKE passes this on.
                if base.partial && !like.is_absent() {
                    object.partial = true;
                }
            }
            // The base is missing or ambiguous, so whatever the command leaves out is unknown.
            _ => object.partial = true,
        }
        self.add(object, owner);
        Outcome::Done
    }

    /// Changes the objects that an ALTER may mean. If there is none, it adds one whose other attributes are unknown.
    pub(super) fn alter(&mut self, statement: &Statement, owner: Owner, attempt: Attempt) -> Outcome {
        let name = statement.label();
        let viewpoint = owner.viewpoint_for(statement);
        if attempt == Attempt::First && !self.has_own(name, viewpoint) && !is_system_default(name) {
            return Outcome::Waiting;
        }
        let slots = self.slots_named(name, viewpoint);
        if slots.is_empty() {
            self.add(Statement { partial: true, ..statement.clone() }, owner);
        }
        for slot in slots {
            if let Some(object) = &mut self.slots[slot]
                && !has_other_disposition(object, statement)
            {
                apply_alter(object, statement);
            }
        }
        Outcome::Done
    }

    /// Removes what a DELETE's own file has defined under its name. With QSGDISP, it removes only that holder's object.
    pub(super) fn delete(&mut self, statement: &Statement, owner: Owner) {
        if statement.get(keys::QSGDISP).written().is_some() {
            let meant = owner.holder_of(statement);
            self.remove(statement.label(), |holder| holder == meant);
        } else {
            let viewpoint = owner.viewpoint_for(statement);
            self.remove(statement.label(), |holder| viewpoint.reaches(holder));
        }
    }

    /// The objects of its own kind that a DEFINE may inherit from.
    fn bases_of(&self, statement: &Statement, owner: Owner) -> Vec<&Statement> {
        let Some(name) = base_name(statement) else { return Vec::new() };
        self.named(name, owner.viewpoint_for(statement)).filter(|base| base.kind() == statement.kind()).collect()
    }

    /// Adds an object in place of its holder's earlier one of that name.
    ///
    /// Two queue managers that define one structure may be in different groups, so both definitions stay.
    fn add(&mut self, object: Statement, owner: Owner) {
        let holder = owner.holder_of(&object);
        self.remove(object.label(), |earlier| earlier == holder);
        self.by_name.entry(object.label().to_owned()).or_default().push(Entry { holder, slot: self.slots.len() });
        self.slots.push(Some(object));
    }

    /// Removes the objects of a name whose holders pass a test.
    fn remove(&mut self, name: &str, is_meant: impl Fn(Owner) -> bool) {
        let Some(entries) = self.by_name.get_mut(name) else { return };
        for removed in entries.extract_if(.., |entry| is_meant(entry.holder)) {
            self.slots[removed.slot] = None;
        }
    }

    /// The slots of the objects that [`named`](Self::named) gives.
    fn slots_named(&self, name: &str, owner: Owner) -> Vec<usize> {
        let entries = self.entries(name).iter();
        if self.has_own(name, owner) {
            entries.filter(|entry| owner.reaches(entry.holder)).map(|entry| entry.slot).collect()
        } else {
            entries.filter(|entry| !owner.shares_file(entry.holder)).map(|entry| entry.slot).collect()
        }
    }

    fn entries(&self, name: &str) -> &[Entry] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }
}

/// The name that a DEFINE inherits from: that in its LIKE, or without LIKE, the default queue's.
fn base_name(statement: &Statement) -> Option<&str> {
    let like = statement.get(keys::LIKE);
    if !like.is_absent() {
        return like.value();
    }
    let default =
        if statement.is(&grammar::QMODEL) { "SYSTEM.DEFAULT.MODEL.QUEUE" } else { "SYSTEM.DEFAULT.LOCAL.QUEUE" };
    if statement.label() == default { None } else { Some(default) }
}

/// Whether an ALTER's QSGDISP shows that it means another object of the same name.
fn has_other_disposition(object: &Statement, alter: &Statement) -> bool {
    let Some((meant, _)) = alter.get(keys::QSGDISP).written() else { return false };
    object.get(keys::QSGDISP).value().is_some_and(|own| own != meant)
}

fn apply_alter(object: &mut Statement, alter: &Statement) {
    // We know only from memory what OFFLOAD becomes at this change, so it becomes unknown unless the ALTER sets it.
    if raises_to_level_5(object, alter)
        && let Some(offload) = object.grammar.keyword(keys::OFFLOAD.name())
    {
        object.set(Operand::new(offload, Value::Unread("".into()), alter.span()));
    }
    for operand in &alter.operands {
        if !IDENTITY.contains(&operand.keyword.name) {
            object.set(operand.clone());
        }
    }
    if alter.partial {
        object.partial = true;
    }
}

fn raises_to_level_5(structure: &Statement, alter: &Statement) -> bool {
    matches!(alter.get(keys::CFLEVEL), Setting::Written(5, _))
        && structure.get(keys::CFLEVEL).value().is_none_or(|level| level < 5)
}
