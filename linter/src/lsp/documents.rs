//! The texts that the editor has open.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use gen_lsp_types::{Range, Uri};
use serde::Deserialize;

use super::address::Address;
use super::lines::Lines;

pub(super) struct Document {
    /// As the editor spelled it, which is the only spelling that it is sure to know again.
    pub(super) uri: Uri,
    pub(super) address: Address,
    pub(super) version: i32,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Documents {
    by_uri: HashMap<Uri, Document>,
    /// Where several URIs lead to one path, the one that was last opened or changed stands for it.
    uris_by_path: BTreeMap<PathBuf, Uri>,
}

impl Documents {
    pub(super) fn get(&self, uri: &Uri) -> Option<&Document> {
        self.by_uri.get(uri)
    }

    pub(super) fn at(&self, path: &Path) -> Option<&Document> {
        self.by_uri.get(self.uris_by_path.get(path)?)
    }

    /// One for each path, in the order of the paths.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Document> {
        self.uris_by_path.values().filter_map(|uri| self.by_uri.get(uri))
    }

    pub(super) fn insert(&mut self, document: Document) {
        self.uris_by_path.insert(document.address.path.clone(), document.uri.clone());
        self.by_uri.insert(document.uri.clone(), document);
    }

    pub(super) fn remove(&mut self, uri: &Uri) -> Option<Document> {
        let removed = self.by_uri.remove(uri)?;
        let path = &removed.address.path;
        match self.by_uri.values().find(|other| other.address.path == *path) {
            Some(other) => self.uris_by_path.insert(path.clone(), other.uri.clone()),
            None => self.uris_by_path.remove(path),
        };
        Some(removed)
    }
}

/// The crate's own type takes a change with a malformed range for one that replaces the whole text.
#[derive(Deserialize)]
pub(super) struct Change {
    /// `None` is all of the text.
    range: Option<Range>,
    text: String,
}

impl Document {
    pub(super) fn apply(&mut self, change: Change) {
        let Some(range) = change.range else {
            self.text = change.text;
            return;
        };
        let lines = Lines::new(&self.text);
        let (start, end) = (lines.offset(range.start), lines.offset(range.end));
        self.text.replace_range(start.min(end)..start.max(end), &change.text);
    }
}
