//! What a reader could not accept, and the notes that it keeps while reading.

use compact_str::CompactString;

use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    Syntax,
    UnknownKeyword,
    MissingKeyword,
    InvalidValue,
    DuplicateKeyword,
    DuplicateName,
    PastColumn72,
    LowerCase,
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

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    pub kind: ProblemKind,
    pub certainty: Certainty,
    pub span: Span,
    pub message: String,
    pub help: String,
    /// The structure, CF, queue or property concerned.
    pub object: Option<String>,
    /// Tells this problem from others of its kind on the same object.
    pub keyword: Option<String>,
    /// The first of two definitions.
    pub earlier: Option<Span>,
    pub edits: Vec<Edit>,
}

impl Problem {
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
        Self { keyword: Some(crate::text::excerpt(keyword)), ..self }
    }

    pub(crate) fn earlier(self, span: Span) -> Self {
        Self { earlier: Some(span), ..self }
    }

    pub(crate) fn edits(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { edits: edits.into_iter().collect(), ..self }
    }
}

/// Past this many, a file is not what we took it for, and its problems would only fill the memory.
const MAX_PROBLEMS: usize = 100_000;

/// What the readers of one file find beside its definitions.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    pub(crate) problems: Vec<Problem>,
    /// Comments that address the linter.
    pub(crate) directives: Vec<Span>,
    /// Each statement's extent, with the name of what it defines.
    pub(crate) statements: Vec<(Span, Option<CompactString>)>,
    pub(crate) first_placeholder: Option<Span>,
    /// A template chooses between lines, so two definitions of a name may be alternatives.
    pub(crate) has_branches: bool,
    /// The records are longer than cards, so column 72 means nothing.
    pub(crate) has_long_records: bool,
    /// The parsers take it for a placeholder, but the user must not be told so.
    pub(crate) unclosed_comment: Option<Span>,
}

impl Diagnostics {
    pub(crate) fn report(&mut self, problem: Problem) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        } else if self.problems.len() == MAX_PROBLEMS {
            let message = format!("this file has more than {MAX_PROBLEMS} problems, and the rest are not listed");
            let help = "mend those above, or exclude the file if it is not a member";
            self.problems.push(Problem::new(ProblemKind::NotChecked, problem.span, message, help));
        }
    }

    pub(crate) fn comment(&mut self, text: &str, span: Span) {
        // ISPF with CAPS ON writes the second.
        if text.contains("sysplex-lint:") || text.contains("SYSPLEX-LINT:") {
            self.directives.push(span);
        }
    }

    pub(crate) fn placeholder(&mut self, span: Span) {
        if self.unclosed_comment != Some(span) {
            self.first_placeholder.get_or_insert(span);
        }
    }

    /// Gives each problem the name of the statement that it is in.
    pub(crate) fn name_objects(&mut self) {
        self.statements.sort_by_key(|(span, _)| *span);
        for problem in self.problems.iter_mut().filter(|problem| problem.object.is_none()) {
            let after = self.statements.partition_point(|(span, _)| span.start() <= problem.span.start());
            if let Some((span, name)) = after.checked_sub(1).and_then(|index| self.statements.get(index))
                && problem.span.start() <= span.end()
            {
                problem.object = name.as_deref().map(crate::text::excerpt);
            }
        }
    }
}
