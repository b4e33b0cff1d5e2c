//! Whose objects a command concerns. Two queue managers may each have a private queue of the same name.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::mq::{Script, grammar, keys};
use crate::statement::Statement;
use crate::text::{FileId, Span};

/// Who runs a command, or holds an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Owner {
    file: FileId,
    /// A number for one of the queue managers that the file's CSQUTIL steps name. `None` is the whole group.
    queue_manager: Option<usize>,
}

impl Owner {
    /// The whole group, as the same file sees it.
    pub(super) fn whole_group(self) -> Self {
        Self { queue_manager: None, ..self }
    }

    /// Who holds the object when this owner runs `command` to define it.
    pub(super) fn holder_of(self, command: &Statement) -> Self {
        let is_shared = matches!(command.get(keys::QSGDISP).value(), Some("SHARED" | "GROUP"));
        let runs_everywhere = command.get(keys::CMDSCOPE).value() == Some("*");
        if is_shared || runs_everywhere { self.whole_group() } else { self }
    }

    /// Whose objects this owner sees when it runs `command`. Every queue manager sees every structure.
    pub(super) fn viewpoint_for(self, command: &Statement) -> Self {
        if command.is(&grammar::CFSTRUCT) { self.whole_group() } else { self }
    }

    pub(super) fn shares_file(self, other: Self) -> bool {
        self.file == other.file
    }

    /// Whether this owner's commands act on what `other` has defined earlier in the same file.
    pub(super) fn reaches(self, other: Self) -> bool {
        let either_is_group = self.queue_manager.is_none() || other.queue_manager.is_none();
        self.shares_file(other) && (either_is_group || self.queue_manager == other.queue_manager)
    }
}

/// The owner of each script, by the place of its first command.
#[derive(Debug, Default)]
pub(super) struct Owners(BTreeMap<Span, Owner>);

impl Owners {
    pub(super) fn of_scripts(scripts: &[&Script]) -> Self {
        let mut numbers: HashMap<&str, usize> = HashMap::default();
        let mut owners = BTreeMap::new();
        for script in scripts {
            let Some(first) = script.commands.first() else { continue };
            let start = first.statement.head;
            let next_number = numbers.len();
            let number = *numbers.entry(&script.queue_manager).or_insert(next_number);
            owners.insert(start, Owner { file: start.file(), queue_manager: Some(number) });
        }
        Self(owners)
    }

    /// The owner of the script that `span` is in. Outside any script, it is the whole group.
    pub(super) fn at(&self, span: Span) -> Owner {
        let end = Span::new(span.file(), span.end()..span.end());
        match self.0.range(..end).next_back() {
            Some((_, &owner)) if owner.file == span.file() => owner,
            _ => Owner { file: span.file(), queue_manager: None },
        }
    }
}
