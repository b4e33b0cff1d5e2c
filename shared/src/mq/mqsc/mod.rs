//! MQSC, the language of MQ's commands, as z/OS reads it. Commands for objects that we do not model are ignored.
//!
//! A command is a verb and parameters: `DEFINE QLOCAL(ORDERS) QSGDISP(SHARED) REPLACE`.

mod commands;
mod parameters;
mod reader;
mod recognise;
mod statement;
mod verb;

use super::grammar;
use crate::statement::Statement;
use crate::text::Span;
pub(crate) use reader::{Origin, read};
pub(crate) use recognise::is_mqsc;
pub(super) use verb::Verb;
pub(crate) use verb::starts_with_verb;

/// The commands of one MQSC script that concern queues and structures, in order.
///
/// A [`Group`](super::Group) shows what they leave behind.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(super) commands: Vec<Command>,
    /// A command or a structure's name could not be read, so the script may define more structures.
    pub(super) has_gaps: bool,
    /// It is in a job, or has attributes that only z/OS has.
    pub(crate) is_for_z_os: bool,
    /// The queue manager that its CSQUTIL step names, or empty.
    pub(crate) queue_manager: String,
    /// Its first line, by which it is told from other scripts.
    pub(crate) span: Span,
    /// The name that a job or a library stores it under.
    pub(crate) stored_as: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Command {
    pub(super) verb: Verb,
    /// The object's kind, name and attributes.
    pub(super) statement: Statement,
}

impl Script {
    /// Stands for the commands of a data set that could not be read, which may define any structure.
    pub(crate) fn unread(span: Span) -> Self {
        Self { has_gaps: true, is_for_z_os: true, span, ..Self::default() }
    }

    pub(crate) fn defines_structures(&self) -> bool {
        self.structure_definitions().next().is_some()
    }

    /// Its DEFINE CFSTRUCT commands.
    pub(crate) fn structure_definitions(&self) -> impl Iterator<Item = &Statement> {
        let definitions = self.commands.iter().filter(|command| command.verb == Verb::Define);
        definitions.map(|command| &command.statement).filter(|statement| statement.is(&grammar::CFSTRUCT))
    }
}
