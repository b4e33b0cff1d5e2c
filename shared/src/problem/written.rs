//! Where a statement and its keywords stand, for an editor.

use crate::kind::Kind;
use crate::text::Span;

/// A statement as it is written. Unlike a [`Member`](crate::Member)'s, it may be one that changes or deletes another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The kind of text that it is in.
    pub kind: Kind,
    /// The [`head`](crate::outline::StatementSyntax::head) of its syntax. `None` where we know only some keywords.
    pub head: Option<&'static str>,
    /// The name of what it defines, even if that is not valid.
    pub name: Option<String>,
    /// From its first word to its last.
    pub extent: Span,
    /// Each keyword that we know, and its place together with its value.
    pub keywords: Vec<(&'static str, Span)>,
}
