//! The z/OS System Logger (LOGR), as far as its definitions tie log streams to CF structures.

mod grammar;
pub mod keys;
mod read;
pub(crate) mod recognise;

pub(crate) use grammar::STATEMENTS;
pub(crate) use read::read;

use crate::kind::Kind;
use crate::statement::Statement;
use crate::structure_ref::StructureRef;
use crate::text::Span;

/// The `DEFINE STRUCTURE` and `DEFINE LOGSTREAM` statements of one input or job, after its updates and deletions.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Definitions {
    /// The structures that the Logger may keep log streams in. A CFRM policy must define each as well.
    pub structures: Vec<Statement>,
    /// The log streams, each with the values that it takes from one that it is `LIKE`.
    pub log_streams: Vec<Statement>,
    /// A name or a statement could not be read.
    pub has_gaps: bool,
}

impl Definitions {
    /// The place of its first structure, or else of its first log stream.
    pub(crate) fn span(&self) -> Span {
        self.structures.iter().chain(&self.log_streams).next().map(Statement::span).unwrap_or_default()
    }

    pub(crate) fn structure_refs(&self) -> Vec<StructureRef> {
        self.structures
            .iter()
            .filter_map(|structure| Some(StructureRef::new(structure.name()?, structure.span(), Kind::Logr)))
            .collect()
    }
}
