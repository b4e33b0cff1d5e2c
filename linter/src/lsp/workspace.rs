//! What is checked with what, and what must be read again after a change.
//!
//! Files on this machine are one view, whose findings are those of `check` on the workspace's folders. Documents that
//! have no file are a second view, together with the other open members. If they were in the first, opening the host's
//! copy of a member would make the repository's copy look like a duplicate.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gen_lsp_types::{FileChangeType, FileEvent, TextDocumentItem, Uri};

use super::address::{Address, file_path, without_links};
use super::documents::{Change, Document, Documents};
use super::view::{Locator, OpenMember, Source, View};
use crate::config::{self, Scope};
use crate::diagnostic::slashed;
use crate::input::{Candidate, Scopes, discover, is_tool_folder};
use crate::project::{Origin, OriginKind};

pub(super) struct Workspace {
    /// As the editor spells them.
    folders: Vec<PathBuf>,
    /// From `--config`.
    config: Option<PathBuf>,
    documents: Documents,
    /// The files in the folders, from the last time that all configs were good.
    listed: Vec<Source>,
    /// The configs of that time.
    scopes: Scopes,
    /// The first folder's config governs the documents that have no file.
    scope_without_file: Scope,
    /// The config's error that the user has been shown, so that it is shown once.
    config_error: Option<String>,
    files: View,
    /// `None` while every open document has a file.
    open_members: Option<View>,

    /// Files may have come or gone, or a config has changed.
    must_reload: bool,
    changed_paths: BTreeSet<PathBuf>,
    edited: Vec<Uri>,
}

/// What [`Workspace::refresh`] has to tell.
pub(super) struct Refreshed {
    /// The documents that were opened or changed.
    pub(super) edited: Vec<Uri>,
    pub(super) troubles: Vec<Trouble>,
}

pub(super) enum Trouble {
    BadConfig(String),
    Unreadable(String),
}

impl Workspace {
    pub(super) fn new(config: Option<PathBuf>) -> Self {
        let documents = Documents::default();
        Self {
            folders: Vec::new(),
            config,
            files: View::new(Vec::new(), &documents),
            documents,
            listed: Vec::new(),
            scopes: Scopes::default(),
            scope_without_file: Scope::default(),
            config_error: None,
            open_members: None,
            must_reload: false,
            changed_paths: BTreeSet::new(),
            edited: Vec::new(),
        }
    }

    /// A folder that is not on this machine, such as one of Zowe Explorer's, is known only by its open documents.
    pub(super) fn add_folder(&mut self, uri: &str) {
        self.folders.extend(file_path(uri));
        self.reload();
    }

    pub(super) fn remove_folder(&mut self, uri: &str) {
        let removed = file_path(uri);
        self.folders.retain(|folder| Some(folder) != removed.as_ref());
        self.reload();
    }

    /// Has the next refresh read all folders and configs again.
    pub(super) fn reload(&mut self) {
        self.must_reload = true;
    }

    pub(super) fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let Some(address) = Address::of(&uri.0) else { return };
        self.must_reload |= address.is_file && self.files.id_of(&address.path).is_none();
        self.store(Document { uri, address, version, text });
    }

    pub(super) fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let Some(mut document) = self.documents.remove(uri) else { return };
        document.version = version;
        for change in changes {
            document.apply(change);
        }
        self.store(document);
    }

    fn store(&mut self, document: Document) {
        self.changed_paths.insert(document.address.path.clone());
        self.edited.push(document.uri.clone());
        self.documents.insert(document);
    }

    pub(super) fn close(&mut self, uri: &Uri) {
        let Some(Document { address, .. }) = self.documents.remove(uri) else { return };
        let source = self.files.source_at(&address.path);
        self.must_reload |= source.is_some_and(|source| source.candidate.origin.kind == OriginKind::OpenInEditor);
        self.changed_paths.insert(address.path);
    }

    pub(super) fn is_config(&self, uri: &str) -> bool {
        file_path(uri).is_some_and(|path| path.ends_with(config::FILE_NAME) || Some(&path) == self.config.as_ref())
    }

    pub(super) fn note_disk_change(&mut self, event: &FileEvent) {
        let Some(Address { path, is_file: true }) = Address::of(&event.uri.0) else { return };
        if self.is_config(&event.uri.0) {
            self.reload();
        } else if self.files.id_of(&path).is_some() && path.is_file() {
            self.changed_paths.insert(path);
        } else if !self.must_reload && (event.kind != FileChangeType::Changed || path.is_file()) {
            // It may be a whole folder that has come or gone.
            let is_excluded = self.scopes.of_file(&path).is_ok_and(|scope| scope.config.excludes(&path));
            self.must_reload = !is_excluded && !self.is_in_tool_folder(&path);
        }
    }

    /// Git and builds write many files, and none of them is a reason to read the workspace again.
    fn is_in_tool_folder(&self, path: &Path) -> bool {
        let roots: Vec<PathBuf> = self.folders.iter().map(|folder| without_links(folder)).collect();
        path.ancestors().take_while(|folder| !roots.iter().any(|root| root == folder)).any(is_tool_folder)
    }

    /// Brings the views up to date. `None` if they were.
    pub(super) fn refresh(&mut self) -> Option<Refreshed> {
        if !self.must_reload && self.changed_paths.is_empty() {
            return None;
        }
        let changed_paths = std::mem::take(&mut self.changed_paths);
        let is_reload = std::mem::take(&mut self.must_reload);
        let mut troubles = Vec::new();
        if is_reload {
            let sources = self.file_sources(&mut troubles);
            self.files = View::new(sources, &self.documents);
        } else {
            self.files.update(changed_paths.iter(), &self.documents);
        }
        for input in &self.files.project.inputs {
            if let Some(failure) = &input.failure
                && (is_reload || changed_paths.contains(&input.origin.absolute))
            {
                troubles.push(Trouble::Unreadable(format!("{failure:#}")));
            }
        }

        let all_have_files = self.documents.iter().all(|document| document.address.is_file);
        self.open_members = if all_have_files { None } else { Some(self.view_of_open_members()) };
        Some(Refreshed { edited: std::mem::take(&mut self.edited), troubles })
    }

    /// The files in the folders, and then the other open files.
    fn file_sources(&mut self, troubles: &mut Vec<Trouble>) -> Vec<Source> {
        let mut config_error = self.list_folders(troubles).err();
        let mut sources = self.listed.clone();
        let listed_paths: foldhash::HashSet<&PathBuf> =
            self.listed.iter().map(|source| &source.candidate.origin.absolute).collect();
        for Document { address, .. } in self.documents.iter() {
            if !address.is_file || listed_paths.contains(&address.path) || address.path.ends_with(config::FILE_NAME) {
                continue;
            }
            match self.scopes.of_file(&address.path) {
                Ok(scope) if scope.config.excludes(&address.path) => {}
                Ok(scope) => sources.push(open_source(&address.path, slashed(&address.path), scope)),
                Err(error) => config_error = Some(error),
            }
        }

        let config_error = config_error.map(|error| format!("{error:#}"));
        if let Some(error) = config_error.as_ref().filter(|&error| Some(error) != self.config_error.as_ref()) {
            let meanwhile = if self.listed.is_empty() { "no file is checked" } else { "its last good version is used" };
            let message = format!("sysplex-lint cannot use its config. Until that is mended, {meanwhile}. {error}");
            troubles.push(Trouble::BadConfig(message));
        }
        self.config_error = config_error;
        sources
    }

    /// Changes nothing if a config is bad.
    fn list_folders(&mut self, troubles: &mut Vec<Trouble>) -> anyhow::Result<()> {
        let discovery = discover(&self.folders, self.config.as_deref())?;
        let first_folder = self.folders.first().map(|folder| without_links(folder)).unwrap_or_else(|| "/".into());
        let mut scopes = Scopes::new(self.config.as_deref())?;
        for boundary in discovery.candidates.iter().filter_map(|candidate| candidate.scope.boundary.as_ref()) {
            scopes.of_folder(boundary)?;
        }
        self.scope_without_file = scopes.of_folder(&first_folder)?;
        self.scopes = scopes;

        troubles.extend(discovery.failures.iter().map(|failure| Trouble::Unreadable(format!("{failure:#}"))));
        self.listed.clear();
        for mut candidate in discovery.candidates {
            // Messages name a file as `check` would from within its workspace folder.
            let editor_path = PathBuf::from(&candidate.origin.shown);
            if let Some(relative) = self.folders.iter().find_map(|folder| editor_path.strip_prefix(folder).ok()) {
                candidate.origin.shown = slashed(relative);
            }
            self.listed.push(Source { candidate, editor_path });
        }
        Ok(())
    }

    /// The documents without a file, and the open files that are members. They share a scope, so that they are linked.
    fn view_of_open_members(&self) -> View {
        let mut sources = Vec::new();
        for document in self.documents.iter() {
            let path = &document.address.path;
            let shown = if !document.address.is_file {
                slashed(Path::new(path.file_name().unwrap_or_default()))
            } else if let Some(member) = OpenMember::new(&self.files, &self.documents, document) {
                member.project.origin(member.whole).shown.clone()
            } else {
                continue;
            };
            sources.push(open_source(path, shown, self.scope_without_file.clone()));
        }
        let mut view = View::new(sources, &self.documents);
        // What the files alone come to is for the other view to say, which knows more of them.
        let lacks_file =
            |span| self.documents.at(&view.project.origin(span).absolute).is_some_and(|open| !open.address.is_file);
        view.findings.retain(|finding| finding.places().any(lacks_file));
        view
    }

    pub(super) fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.get(uri)
    }

    /// A document in each view that has it as a member. Empty for one that is not ours.
    pub(super) fn member(&self, uri: &Uri) -> Vec<OpenMember<'_>> {
        let Some(document) = self.documents.get(uri) else { return Vec::new() };
        // The views may hold the text of another document with the same path.
        if self.documents.at(&document.address.path).is_none_or(|standing| standing.uri != *uri) {
            return Vec::new();
        }
        self.views().filter_map(|view| OpenMember::new(view, &self.documents, document)).collect()
    }

    pub(super) fn locators(&self) -> impl Iterator<Item = Locator<'_>> {
        self.views().map(|view| Locator::new(view, &self.documents))
    }

    fn views(&self) -> impl Iterator<Item = &View> {
        std::iter::once(&self.files).chain(&self.open_members)
    }
}

fn open_source(path: &Path, shown: String, scope: Scope) -> Source {
    let origin = Origin { shown, absolute: path.to_owned(), kind: OriginKind::OpenInEditor };
    Source { candidate: Candidate { origin, scope }, editor_path: path.to_owned() }
}
