//! Whose objects a command concerns. Two queue managers may each have a private queue of the same name.

use std::collections::BTreeMap;

use super::Script;
use crate::text::{FileId, Span};

/// A file, and one of the queue managers that its CSQUTIL steps name. Most files have one owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Owner(FileId, usize);

/// The owner of each script, by where the script starts.
#[derive(Debug, Default)]
pub(super) struct Owners(BTreeMap<Span, Owner>);

impl Owners {
    pub(super) fn of_scripts(scripts: &[&Script]) -> Self {
        let mut numbers = foldhash::HashMap::default();
        let owners = scripts.iter().filter_map(|script| {
            let (start, next) = (script.commands.first()?.1.head, numbers.len());
            Some((start, Owner(start.file(), *numbers.entry(&script.queue_manager).or_insert(next))))
        });
        Self(owners.collect())
    }

    pub(super) fn at(&self, span: Span) -> Owner {
        let before = self.0.range(..Span::new(span.file(), span.end()..span.end())).next_back();
        before.map(|(_, owner)| *owner).filter(|owner| owner.0 == span.file()).unwrap_or(Owner(span.file(), 0))
    }
}
