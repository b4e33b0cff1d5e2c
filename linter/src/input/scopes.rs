//! Finds and reads the `sysplex-lint.toml` that governs a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use foldhash::HashMap;

use super::read::{folder_of, read_text_up_to};
use crate::config::{self, Config, Scope};

const MAX_CONFIG_BYTES: u64 = 1 << 20;

/// Remembers the scope of each folder, so that each config is read once.
#[derive(Default)]
pub(crate) struct Scopes {
    /// From `--config`: it replaces every config that is found, but their folders still keep sites apart.
    given: Option<Arc<Config>>,
    by_folder: HashMap<PathBuf, Scope>,
}

impl Scopes {
    pub(crate) fn new(given: Option<&Path>) -> Result<Self> {
        Ok(Self { given: given.map(load_config).transpose()?, by_folder: HashMap::default() })
    }

    /// The scope of the folder that an absolute path is in.
    pub(crate) fn of_file(&mut self, file: &Path) -> Result<Scope> {
        self.of_folder(file.parent().unwrap_or(file))
    }

    /// The scope of the nearest config in or above an absolute folder.
    pub(crate) fn of_folder(&mut self, folder: &Path) -> Result<Scope> {
        if let Some(scope) = self.by_folder.get(folder) {
            return Ok(scope.clone());
        }
        let path = folder.join(config::FILE_NAME);
        let scope = if path.is_file() {
            let config = match &self.given {
                Some(given) => Arc::clone(given),
                None => load_config(&path)?,
            };
            Scope { boundary: Some(folder.into()), config }
        } else if let Some(parent) = folder.parent() {
            self.of_folder(parent)?
        } else {
            Scope { boundary: None, config: self.given.clone().unwrap_or_default() }
        };
        self.by_folder.insert(folder.to_owned(), scope.clone());
        Ok(scope)
    }
}

/// Reads a config, with its path in any error.
fn load_config(path: &Path) -> Result<Arc<Config>> {
    let config = read_config(path).with_context(|| path.display().to_string())?;
    Ok(Arc::new(config))
}

fn read_config(path: &Path) -> Result<Config> {
    let text = read_text_up_to(path, MAX_CONFIG_BYTES)?;
    Config::parse(text.as_str(), folder_of(path)?)
}
