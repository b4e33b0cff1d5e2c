//! Makes a project of files.

use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use sysplex_model::text::Text;

use super::discover::{Candidate, Discovery, named_origin};
use super::read::{MAX_FILE_BYTES, read_bytes, read_candidate};
use super::scopes::Scopes;
use crate::config::Scope;
use crate::project::{Input, Project, Purpose, Unreadable};

/// A project, and what is missing from it.
pub(crate) struct Loaded {
    pub(crate) project: Project,
    /// Paths that could not even be listed.
    unlisted: Vec<anyhow::Error>,
}

impl Discovery {
    /// Reads and parses the files in parallel. One that cannot be read stops nothing: see [`Loaded::failures`].
    pub(crate) fn load(self, purpose: Purpose) -> Loaded {
        let inputs = self.candidates.into_par_iter().map(read_input);
        Loaded { project: Project::parse(inputs, purpose), unlisted: self.failures }
    }
}

impl Loaded {
    /// The project, or else the first failure.
    pub(crate) fn whole(self) -> Result<Project> {
        if let Some(failure) = self.failures().next() {
            bail!("{failure:#}");
        }
        Ok(self.project)
    }

    /// An error for each path that could not be listed or read.
    pub(crate) fn failures(&self) -> impl Iterator<Item = &anyhow::Error> {
        self.unlisted.iter().chain(self.project.inputs.iter().filter_map(|input| input.failure.as_ref()))
    }
}

pub(crate) fn read_input(Candidate { origin, scope }: Candidate) -> Result<Input, Unreadable> {
    match read_candidate(&origin).with_context(|| format!("cannot read {}", origin.shown)) {
        Ok(bytes) => Ok(Input { origin, bytes, scope }),
        Err(error) => Err(Unreadable { origin, scope, error }),
    }
}

/// Which config governs a file that is loaded by itself.
pub(crate) enum ConfigChoice<'a> {
    /// The nearest, unless `--config` names one.
    NearestOr(Option<&'a Path>),
    /// That of another file, so that the two are judged alike.
    Same(Scope),
}

/// A project of one file, and that file's text, which a project keeps only for a member.
///
/// Unlike [`Discovery::load`], it fails if the file cannot be read or is not text.
pub(crate) fn load_file(path: &Path, config: ConfigChoice<'_>) -> Result<(Project, Text)> {
    let cannot_read = format!("cannot read {}", path.display());
    let bytes = read_bytes(path, MAX_FILE_BYTES).context(cannot_read.clone())?;
    let text = Text::decode(bytes.clone()).context(cannot_read)?;
    let origin = named_origin(path)?;
    let scope = match config {
        ConfigChoice::NearestOr(given) => Scopes::new(given)?.of_file(&origin.absolute)?,
        ConfigChoice::Same(scope) => scope,
    };
    Ok((Project::new(vec![Input { origin, bytes, scope }], Purpose::Check), text))
}
