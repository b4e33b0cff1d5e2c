//! What a reader could not accept.

mod diagnostics;
mod written;

pub(crate) use diagnostics::Diagnostics;
pub use written::Written;

use crate::text::{Edit, Span, excerpt};

/// A mistake in a file, or a part of it that could not be checked. The reader goes on after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// What sort of mistake it is.
    pub kind: ProblemKind,
    /// How sure we are that z/OS objects to it.
    pub certainty: Certainty,
    /// The text at fault.
    pub span: Span,
    /// What is wrong, in one line for the user.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// The structure, CF, queue or property concerned.
    pub object: Option<String>,
    /// Tells this problem from others of its kind on the same object.
    pub keyword: Option<String>,
    /// The first of two definitions.
    pub earlier: Option<Span>,
    /// The changes that fix it, if we know any.
    pub edits: Vec<Edit>,
}

/// The sorts of [`Problem`]. The linter has a rule for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// Text that does not parse, such as a parenthesis without its partner.
    Syntax,
    /// A keyword or statement that this kind of member does not have.
    UnknownKeyword,
    /// A required keyword is left out.
    MissingKeyword,
    /// A value has the wrong form or is out of range.
    InvalidValue,
    /// A keyword is given twice in one statement.
    DuplicateKeyword,
    /// A name is defined twice, or listed twice.
    DuplicateName,
    /// A statement runs past column 72, where z/OS stops reading a line.
    PastColumn72,
    /// Text is in lower case where z/OS expects upper case.
    LowerCase,
    /// A line ends a job's in-stream data although more statements follow.
    DataCutShort,
    /// Part of the file was left unread.
    NotChecked,
}

/// How sure we are that z/OS objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Certainty {
    /// We do not know the whole format, so this may well be fine.
    Possible,
    /// From memory of the manuals, or merely suspicious.
    Recalled,
    /// Documented, or the input contradicts itself.
    Confirmed,
}

impl Problem {
    /// A confirmed problem. The methods below each set the field of their name.
    pub(crate) fn new(kind: ProblemKind, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            kind,
            certainty: Certainty::Confirmed,
            span,
            message: message.into(),
            help: help.into(),
            object: None,
            keyword: None,
            earlier: None,
            edits: Vec::new(),
        }
    }

    pub(crate) fn certainty(self, certainty: Certainty) -> Self {
        Self { certainty, ..self }
    }

    pub(crate) fn keyword(self, keyword: &str) -> Self {
        Self { keyword: Some(excerpt(keyword)), ..self }
    }

    pub(crate) fn earlier(self, span: Span) -> Self {
        Self { earlier: Some(span), ..self }
    }

    pub(crate) fn edits(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { edits: edits.into_iter().collect(), ..self }
    }
}
