//! A project with its findings, and the way from its spans to places in the editor.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;
use gen_lsp_types::{Location, Position, Range, Uri};
use rayon::prelude::*;
use sysplex_model::outline::{self, Written};
use sysplex_model::text::{FileId, Span, Text};

use super::address::file_uri;
use super::documents::{Document, Documents};
use super::lines::Lines;
use crate::check::{Selection, check};
use crate::diagnostic::Finding;
use crate::input::{Candidate, read_input};
use crate::project::{Input, Observed, Project, Purpose, Unreadable};

/// A file of a view.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) candidate: Candidate,
    /// Its path below a workspace folder as the editor spells that, which may lead through a link.
    pub(super) editor_path: PathBuf,
}

pub(super) struct View {
    pub(super) project: Project,
    pub(super) findings: Vec<Finding>,
    /// In the order of the project's files.
    sources: Vec<Source>,
    ids: HashMap<PathBuf, FileId>,
}

impl View {
    /// Reads and checks the sources. An open document takes the place of its file.
    pub(super) fn new(sources: Vec<Source>, documents: &Documents) -> Self {
        let project = Project::parse(sources.par_iter().map(|source| read(source, documents)), Purpose::Check);
        let ids = sources.iter().zip(0..).map(|(source, id)| (source.candidate.origin.absolute.clone(), id)).collect();
        Self { findings: findings_of(&project), project, sources, ids }
    }

    /// Reads again those of `paths` that it has, and checks again if that can make a difference.
    pub(super) fn update<'p>(&mut self, paths: impl Iterator<Item = &'p PathBuf>, documents: &Documents) {
        let ids = paths.filter_map(|path| self.id_of(path));
        let changes = ids.map(|id| (id, read(&self.sources[id as usize], documents))).collect();
        if self.project.replace(changes) {
            self.findings = findings_of(&self.project);
        }
    }

    /// Those of the file that `span` is in.
    pub(super) fn statements(&self, span: Span) -> Vec<Written> {
        let Some(text) = self.project.text(span) else { return Vec::new() };
        outline::statements(span.file(), &self.project.file(span).path, text, &self.project.config(span).mqmr_names())
    }

    pub(super) fn id_of(&self, path: &Path) -> Option<FileId> {
        self.ids.get(path).copied()
    }

    pub(super) fn source_at(&self, path: &Path) -> Option<&Source> {
        self.sources.get(self.id_of(path)? as usize)
    }
}

fn read(source: &Source, documents: &Documents) -> Result<Input, Unreadable> {
    let candidate = source.candidate.clone();
    match documents.at(&candidate.origin.absolute) {
        Some(document) => {
            Ok(Input { origin: candidate.origin, scope: candidate.scope, bytes: document.text.clone().into_bytes() })
        }
        None => read_input(candidate),
    }
}

fn findings_of(project: &Project) -> Vec<Finding> {
    check(project, &Observed::default(), &Selection::default()).findings
}

/// Turns a view's spans into the editor's terms. It lasts for one answer, and indexes each file's lines once.
pub(super) struct Locator<'a> {
    pub(super) view: &'a View,
    documents: &'a Documents,
    lines_by_file: RefCell<HashMap<FileId, Rc<Lines<'a>>>>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(view: &'a View, documents: &'a Documents) -> Self {
        Self { view, documents, lines_by_file: RefCell::default() }
    }

    /// The open document that `span` is in.
    pub(super) fn document(&self, span: Span) -> Option<&'a Document> {
        self.documents.at(&self.view.project.origin(span).absolute)
    }

    pub(super) fn uri(&self, span: Span) -> Option<Uri> {
        match self.document(span) {
            Some(document) => Some(document.uri.clone()),
            None => file_uri(&self.view.sources.get(span.file() as usize)?.editor_path),
        }
    }

    pub(super) fn range(&self, span: Span) -> Range {
        self.lines(span).range(span.range())
    }

    pub(super) fn location(&self, span: Span) -> Option<Location> {
        Some(Location { uri: self.uri(span)?, range: self.range(span) })
    }

    fn lines(&self, span: Span) -> Rc<Lines<'a>> {
        let index = || match (self.view.project.text(span), self.document(span)) {
            (Some(text), Some(document)) => Lines::of_decoded(&document.text, text),
            (Some(text), None) => Lines::new(text.as_str()),
            (None, _) => Lines::new(""),
        };
        Rc::clone(self.lines_by_file.borrow_mut().entry(span.file()).or_insert_with(|| Rc::new(index())))
    }
}

/// An open document that is a member, as one view has it. Requests are about these.
pub(super) struct OpenMember<'a> {
    pub(super) locator: Locator<'a>,
    pub(super) project: &'a Project,
    pub(super) text: &'a Text,
    /// All of that text.
    pub(super) whole: Span,
}

impl<'a> OpenMember<'a> {
    /// `None` if the view lacks the document, or it is no member.
    pub(super) fn new(view: &'a View, documents: &'a Documents, document: &Document) -> Option<Self> {
        let id = view.id_of(&document.address.path)?;
        let text = view.project.inputs[id as usize].text.as_ref()?;
        let whole = Span::new(id, 0..text.as_str().len());
        Some(Self { locator: Locator::new(view, documents), project: &view.project, text, whole })
    }

    /// The empty span at a position.
    pub(super) fn cursor(&self, position: Position) -> Span {
        let offset = self.text.as_str().floor_char_boundary(self.locator.lines(self.whole).offset(position));
        self.span(offset..offset)
    }

    pub(super) fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span::new(self.whole.file(), range)
    }

    pub(super) fn statements(&self) -> Vec<Written> {
        self.locator.view.statements(self.whole)
    }
}

/// Whether two spans overlap or touch, so that a cursor just after a word is still on it.
pub(super) fn meet(one: Span, other: Span) -> bool {
    one.file() == other.file() && one.start() <= other.end() && other.start() <= one.end()
}
