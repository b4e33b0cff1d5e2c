//! A PROCLIB member that sets up shared queues.

use super::{grammar, keys};
use crate::kind::Kind;
use crate::statement::{Key, Statement};
use crate::structure_ref::StructureRef;
use crate::text::Span;

/// A CQSSGxxx, CQSSLxxx, CQSIPxxx or DFSSQxxx member, or the SHARED_QUEUES section of a DFSDFxxx member.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProclibMember {
    /// Which of those it is.
    pub kind: Kind,
    /// The name that a job stores it under, if it came as in-stream data.
    pub(crate) stored_as: Option<String>,
    /// The keywords of a CQSIP, DFSSQ or DFSDF member.
    pub settings: Option<Statement>,
    /// Its `STRUCTURE`, `RSRCSTRUCTURE` and `IMSPLEX` groups.
    pub groups: Vec<Statement>,
    /// A name or a group could not be read.
    pub has_gaps: bool,
    /// A template chooses between its lines, so two of them may be alternatives.
    pub has_branches: bool,
}

/// The keywords whose value is the name of a CF structure.
const STRUCTURE_KEYS: [Key<str>; 4] = [keys::STRNAME, keys::OVFLWSTR, keys::MSGQ, keys::EMHQ];

impl ProclibMember {
    /// The place of its settings, or else of its first group.
    pub fn span(&self) -> Span {
        self.statements().next().map(Statement::span).unwrap_or_default()
    }

    /// The `STRUCTURE` groups: one for each primary queue structure.
    pub fn queues(&self) -> impl Iterator<Item = &Statement> {
        self.groups.iter().filter(|group| group.kind() == grammar::STRUCTURE)
    }

    /// Every CFRM structure that it names: the keyword, the name and where.
    pub fn structure_names(&self) -> impl Iterator<Item = (&'static str, &str, Span)> {
        self.statements().flat_map(|statement| {
            STRUCTURE_KEYS.into_iter().filter_map(|key| {
                let (name, span) = statement.get(key).written()?;
                Some((key.name(), name, span))
            })
        })
    }

    pub(crate) fn structure_refs(&self) -> Vec<StructureRef> {
        self.structure_names().map(|(_, name, span)| StructureRef::new(name, span, self.kind)).collect()
    }

    /// Its settings, then its groups.
    pub(super) fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.settings.iter().chain(&self.groups)
    }
}
