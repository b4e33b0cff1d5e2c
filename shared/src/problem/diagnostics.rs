//! What the readers of one file collect beside its definitions.

use compact_str::CompactString;

use super::{Problem, ProblemKind, Written};
use crate::kind::Kind;
use crate::text::{Span, excerpt};

/// Past this many, a file is not what we took it for, and its problems would only fill the memory.
const MAX_PROBLEMS: usize = 100_000;

/// A file's problems, and the facts about it that decide what counts as one.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    pub(crate) problems: Vec<Problem>,
    /// Comments that address the linter.
    pub(crate) directives: Vec<Span>,
    /// Each statement's extent, with the name of what it defines.
    pub(crate) statements: Vec<(Span, Option<CompactString>)>,
    /// The same statements in detail. They are collected only for an editor, which starts this as an empty list.
    pub(crate) outline: Option<Vec<Written>>,
    /// The kind of the text at hand.
    pub(crate) reading: Option<Kind>,
    pub(crate) first_placeholder: Option<Span>,
    /// A template chooses between lines, so two definitions of a name may be alternatives.
    pub(crate) has_branches: bool,
    /// The records are longer than cards, so column 72 means nothing.
    pub(crate) has_long_records: bool,
    /// Where a comment opens that never closes. The parsers take it for a placeholder, but the user must not be told so.
    pub(crate) unclosed_comment: Option<Span>,
}

impl Diagnostics {
    /// Adds a problem, unless there are too many already.
    pub(crate) fn report(&mut self, problem: Problem) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        } else if self.problems.len() == MAX_PROBLEMS {
            let message = format!("this file has more than {MAX_PROBLEMS} problems, and the rest are not listed");
            let help = "fix those above, or exclude the file if it is not a member";
            self.problems.push(Problem::new(ProblemKind::NotChecked, problem.span, message, help));
        }
    }

    /// Takes any comment, and keeps its place if it addresses the linter.
    pub(crate) fn comment(&mut self, text: &str, span: Span) {
        // Most comments fail the first and quickest test. The z/OS editor writes the capitals when CAPS is on.
        if text.contains(':') && (text.contains("sysplex-lint:") || text.contains("SYSPLEX-LINT:")) {
            self.directives.push(span);
        }
    }

    /// Takes any placeholder, and keeps the place of the first.
    pub(crate) fn placeholder(&mut self, span: Span) {
        if self.unclosed_comment != Some(span) {
            self.first_placeholder.get_or_insert(span);
        }
    }

    /// Takes any statement of the text at hand. Returns its entry in the outline, if one is collected.
    pub(crate) fn statement(&mut self, extent: Span, name: Option<&str>) -> Option<&mut Written> {
        self.statements.push((extent, name.map(CompactString::from)));
        let outline = self.outline.as_mut()?;
        let name = name.map(str::to_owned);
        Some(outline.push_mut(Written { kind: self.reading?, head: None, name, extent, keywords: Vec::new() }))
    }

    /// Takes a line of JCL that a directive may apply to.
    pub(crate) fn jcl_statement(&mut self, extent: Span) {
        self.reading = Some(Kind::Job);
        self.statement(extent, None);
    }

    /// An empty one for the text at hand, whose problems are not to be reported.
    pub(crate) fn unreported(&self) -> Self {
        Self { outline: self.outline.as_ref().map(|_| Vec::new()), reading: self.reading, ..Self::default() }
    }

    /// Takes over the directives and statements of such a reading.
    pub(crate) fn take_places_from(&mut self, other: &mut Self) {
        self.directives.append(&mut other.directives);
        self.statements.append(&mut other.statements);
        if let Some(outline) = &mut self.outline {
            outline.extend(other.outline.take().unwrap_or_default());
        }
    }

    /// Gives each problem that has no object the name of the statement that it is in.
    pub(crate) fn name_objects(&mut self) {
        self.statements.sort_by_key(|(extent, _)| *extent);
        for problem in self.problems.iter_mut().filter(|problem| problem.object.is_none()) {
            let start = problem.span.start();
            let begun = self.statements.partition_point(|(extent, _)| extent.start() <= start);
            if let Some((extent, name)) = self.statements[..begun].last()
                && start <= extent.end()
            {
                problem.object = name.as_deref().map(excerpt);
            }
        }
    }
}
