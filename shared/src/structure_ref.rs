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
    /// What happens on z/OS if the policy lacks it, such as "no IPL". Empty where no more can be said than that the
    /// member's product cannot connect.
    pub if_missing: &'static str,
    /// Whether IBM documents that the product cannot work without it. A spare or an option is not essential.
    pub is_essential: bool,
}

impl StructureRef {
    pub(crate) fn new(name: impl Into<String>, span: Span, named_by: Kind) -> Self {
        Self { name: name.into(), span, named_by, if_missing: "", is_essential: true }
    }

    pub(crate) fn if_missing(self, if_missing: &'static str) -> Self {
        Self { if_missing, ..self }
    }

    pub(crate) fn not_essential(self) -> Self {
        Self { is_essential: false, ..self }
    }
}
