//! Turns the paths on the command line into the files to read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use foldhash::HashSet;
use walkdir::WalkDir;

use crate::config::{self, Scope, Scopes};
use crate::source;

pub(crate) const STANDARD_INPUT: &str = "-";

#[derive(Clone)]
pub(crate) struct Candidate {
    /// As the user would name it, for reports.
    pub(crate) shown: String,
    pub(crate) absolute: PathBuf,
    /// Named on the command line, and so never skipped quietly.
    pub(crate) named: bool,
    pub(crate) is_standard_input: bool,
    pub(crate) scope: Scope,
}

#[derive(Default)]
pub(crate) struct Discovery {
    pub(crate) candidates: Vec<Candidate>,
    /// Paths that could not be listed. The rest is still checked.
    pub(crate) failures: Vec<anyhow::Error>,
}

/// A bad config is an error. Links to files are followed, and links to folders only when they are named.
pub(crate) fn discover(paths: &[PathBuf], config: Option<&Path>) -> Result<Discovery> {
    let mut walker = Walker { scopes: Scopes::new(config)?, found: Discovery::default() };
    for path in paths {
        if path == Path::new(STANDARD_INPUT) {
            let folder = std::env::current_dir().context("cannot tell the current folder")?;
            walker.add("<stdin>".to_owned(), folder.join("<stdin>"), true, true)?;
            continue;
        }
        match path.metadata() {
            Ok(metadata) if metadata.is_dir() => walker.walk(path)?,
            Ok(_) => walker.add(
                shown(path),
                source::folder_of(path)?.join(path.file_name().unwrap_or_default()),
                true,
                false,
            )?,
            Err(error) => walker.found.failures.push(anyhow!("cannot read {}: {error}", path.display())),
        }
    }
    let mut found = walker.found;
    found.candidates.sort_by_key(|candidate| !candidate.named);
    let mut seen = HashSet::default();
    found.candidates.retain(|candidate| seen.insert(candidate.absolute.clone()));
    found.candidates.sort_by(|a, b| a.shown.cmp(&b.shown));
    Ok(found)
}

struct Walker {
    scopes: Scopes,
    found: Discovery,
}

impl Walker {
    fn walk(&mut self, root: &Path) -> Result<()> {
        let absolute_root = root.canonicalize().with_context(|| format!("cannot read {}", root.display()))?;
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
            let is_excluded =
                self.scopes.of_folder(absolute.parent().unwrap_or(&absolute_root))?.config.excludes(&absolute);
            if entry.file_type().is_dir() {
                if is_excluded || is_tool_folder(entry.path()) {
                    entries.skip_current_dir();
                }
            } else if !is_excluded
                && entry.file_name() != config::FILE_NAME
                && (entry.file_type().is_file() || entry.path().is_file())
            {
                self.add(shown(entry.path()), absolute, false, false)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, shown: String, absolute: PathBuf, named: bool, is_standard_input: bool) -> Result<()> {
        let scope = self.scopes.of_folder(absolute.parent().unwrap_or(&absolute))?;
        // `check *` names the config too, and it has been read as one.
        if !absolute.ends_with(config::FILE_NAME) {
            self.found.candidates.push(Candidate { shown, absolute, named, is_standard_input, scope });
        }
        Ok(())
    }
}

fn is_tool_folder(path: &Path) -> bool {
    [".git", ".hg", ".svn", "node_modules"].iter().any(|name| path.ends_with(name))
        || path.join("CACHEDIR.TAG").exists()
}

fn shown(path: &Path) -> String {
    source::slashed(path.strip_prefix(".").unwrap_or(path))
}
