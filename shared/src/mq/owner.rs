//! Whose objects a command concerns. Two queue managers may each have a private queue of the same name.

use std::collections::BTreeMap;

use super::Script;
use crate::Statement;
use crate::text::{FileId, Span};

/// A file, and one of the queue managers that its CSQUTIL steps name. `None` is the whole group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Owner(FileId, Option<usize>);

impl Owner {
    pub(super) fn group(self) -> Self {
        Self(self.0, None)
    }

    /// Who holds the object that its command defines.
    pub(super) fn holder_of(self, command: &Statement) -> Self {
        let is_shared = matches!(command.word("QSGDISP").value(), Some("SHARED" | "GROUP"));
        if is_shared || command.word("CMDSCOPE").value() == Some("*") { self.group() } else { self }
    }

    /// From where its command looks for objects: any member sees every structure.
    pub(super) fn view_of(self, command: &Statement) -> Self {
        if command.kind() == "CFSTRUCT" { self.group() } else { self }
    }

    pub(super) fn shares_file(self, other: Self) -> bool {
        self.0 == other.0
    }

    /// Whether its commands act on what `other` has defined earlier in the file.
    pub(super) fn reaches(self, other: Self) -> bool {
        self.shares_file(other) && self.1.zip(other.1).is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// The owner of each script, by where the script starts.
#[derive(Debug, Default)]
pub(super) struct Owners(BTreeMap<Span, Owner>);

impl Owners {
    pub(super) fn of_scripts(scripts: &[&Script]) -> Self {
        let mut numbers = foldhash::HashMap::default();
        let owners = scripts.iter().filter_map(|script| {
            let (start, next) = (script.commands.first()?.1.head, numbers.len());
            Some((start, Owner(start.file(), Some(*numbers.entry(&script.queue_manager).or_insert(next)))))
        });
        Self(owners.collect())
    }

    pub(super) fn at(&self, span: Span) -> Owner {
        let before = self.0.range(..Span::new(span.file(), span.end()..span.end())).next_back();
        before.map(|(_, owner)| *owner).filter(|owner| owner.0 == span.file()).unwrap_or(Owner(span.file(), None))
    }
}
