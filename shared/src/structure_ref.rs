//! What ties a member to a CFRM policy: the structures that it needs.

use crate::kind::Kind;
use crate::text::Span;

/// A member's need for a coupling facility structure, which a CFRM policy must therefore define.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructureRef {
    /// The name as the policy must spell it. For MQ, that includes the queue sharing group's prefix.
    pub name: String,
    /// Where the member names the structure, or what the name follows from.
    pub span: Span,
    /// The kind of member that needs it.
    pub named_by: Kind,
}

impl StructureRef {
    pub(crate) fn new(name: impl Into<String>, span: Span, named_by: Kind) -> Self {
        Self { name: name.into(), span, named_by }
    }
}
