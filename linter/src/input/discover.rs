//! Turns the paths on the command line into the files to read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::read::{STANDARD_INPUT, folder_of};
use super::scopes::Scopes;
use crate::config::{self, Scope};
use crate::diagnostic::slashed;
use crate::project::{Origin, OriginKind};

/// What stands for standard input where a path is shown.
const STANDARD_INPUT_NAME: &str = "<stdin>";

/// Starts the name of a file that is being written. One that a killed run left behind is no member.
pub(crate) const TEMPORARY_PREFIX: &str = ".sysplex-lint-new-";

/// The files that a run is about. None of them has been read yet.
#[derive(Default)]
pub(crate) struct Discovery {
    /// Each once, in the order of their shown paths.
    pub(crate) candidates: Vec<Candidate>,
    /// Paths that could not be listed. The rest is still checked.
    pub(crate) failures: Vec<anyhow::Error>,
}

/// A file that may be a member.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) origin: Origin,
    pub(crate) scope: Scope,
}

/// Finds the files under `paths`, and the config of each. `config` replaces every config that is found.
///
/// A bad config is an error. Links to files are followed, and links to folders only when they are named.
pub(crate) fn discover(paths: &[PathBuf], config: Option<&Path>) -> Result<Discovery> {
    let mut walker = Walker { scopes: Scopes::new(config)?, found: Discovery::default() };
    for path in paths {
        walker.add_path(path)?;
    }
    let mut found = walker.found;
    // A file that is both named and in a named folder counts as named, so those go first.
    found.candidates.sort_by_key(|candidate| !candidate.origin.is_named());
    let mut seen = HashSet::default();
    found.candidates.retain(|candidate| seen.insert(candidate.origin.absolute.clone()));
    found.candidates.sort_by(|a, b| a.origin.shown.cmp(&b.origin.shown));
    Ok(found)
}

impl Discovery {
    /// The name of an input that can be read only once: standard input, or a pipe that the user named.
    pub(crate) fn first_stream(&self) -> Option<&str> {
        for Candidate { origin, .. } in &self.candidates {
            match origin.kind {
                OriginKind::StandardInput => return Some("standard input"),
                OriginKind::Named if !origin.absolute.is_file() => return Some(&origin.shown),
                OriginKind::Named | OriginKind::FoundInFolder | OriginKind::OpenInEditor => {}
            }
        }
        None
    }
}

struct Walker {
    scopes: Scopes,
    found: Discovery,
}

impl Walker {
    /// Adds what one argument names: standard input, a folder or a file.
    fn add_path(&mut self, path: &Path) -> Result<()> {
        if path == Path::new(STANDARD_INPUT) {
            return self.add_file(named_origin(path)?);
        }
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => self.add_folder(path),
            Ok(_) => self.add_file(named_origin(path)?),
            Err(error) => {
                self.found.failures.push(anyhow!("cannot read {}: {error}", path.display()));
                Ok(())
            }
        }
    }

    fn add_folder(&mut self, root: &Path) -> Result<()> {
        let absolute_root = root.canonicalize().with_context(|| format!("cannot read {}", root.display()))?;
        // A bad config is an error even if the folder turns out to be empty.
        self.scopes.of_folder(&absolute_root)?;
        let mut entries = WalkDir::new(root).min_depth(1).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.found.failures.push(anyhow!("cannot read a folder: {error}"));
                    continue;
                }
            };
            let absolute = absolute_root.join(entry.path().strip_prefix(root)?);
            let scope = self.scopes.of_file(&absolute)?;
            let is_excluded = scope.config.excludes(&absolute);
            if entry.file_type().is_dir() {
                if is_excluded || is_tool_folder(entry.path()) {
                    entries.skip_current_dir();
                }
            } else if !is_excluded && !is_temporary(&entry) && is_file_or_link_to_one(&entry) {
                self.add_file(Origin { shown: shown(entry.path()), absolute, kind: OriginKind::FoundInFolder })?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, origin: Origin) -> Result<()> {
        let scope = self.scopes.of_file(&origin.absolute)?;
        // A config has been read as one, and is no member even if `check *` names it.
        if !origin.absolute.ends_with(config::FILE_NAME) {
            self.found.candidates.push(Candidate { origin, scope });
        }
        Ok(())
    }
}

/// The origin of a file that the user named, or of standard input for `-`.
pub(super) fn named_origin(path: &Path) -> Result<Origin> {
    if path == Path::new(STANDARD_INPUT) {
        // It counts as a file in the current folder, for its config and for the policies near it.
        let folder = std::env::current_dir().context("cannot tell the current folder")?;
        return Ok(Origin {
            shown: STANDARD_INPUT_NAME.to_owned(),
            absolute: folder.join(STANDARD_INPUT_NAME),
            kind: OriginKind::StandardInput,
        });
    }
    let absolute = folder_of(path)?.join(path.file_name().unwrap_or_default());
    Ok(Origin { shown: shown(path), absolute, kind: OriginKind::Named })
}

fn is_temporary(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes())
}

/// The first test needs no system call, and answers for nearly every entry.
fn is_file_or_link_to_one(entry: &DirEntry) -> bool {
    entry.file_type().is_file() || entry.path().is_file()
}

/// Whether a folder belongs to version control, a package manager or a build's cache.
pub(crate) fn is_tool_folder(path: &Path) -> bool {
    [".git", ".hg", ".svn", "node_modules"].iter().any(|name| path.ends_with(name))
        || path.join("CACHEDIR.TAG").exists()
}

/// A path as reports show it, without a leading `./`.
fn shown(path: &Path) -> String {
    slashed(path.strip_prefix(".").unwrap_or(path))
}
