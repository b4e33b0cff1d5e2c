//! Finds and loads `sysplex-lint.toml`.

mod facts;
mod file;
mod unused;
pub(crate) mod values;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
pub(crate) use facts::Facts;
pub(crate) use file::{ConfigFile, Level};
use foldhash::HashMap;
pub(crate) use unused::unused_settings;

use crate::source;

pub(crate) const FILE_NAME: &str = "sysplex-lint.toml";

#[derive(Default)]
pub(crate) struct Config {
    /// Where its patterns start.
    folder: PathBuf,
    pub(crate) file: ConfigFile,
}

impl Config {
    fn load(path: &Path) -> Result<Self> {
        let load = || {
            let file: ConfigFile = toml::from_str(source::read_text(path, 1 << 20)?.as_str())?;
            for (name, profile) in file.site.iter().flat_map(|site| &site.ims.queue).chain(&file.ims.queue) {
                profile.validate().map_err(|cause| anyhow!("[ims.queue.{name}]: {cause}"))?;
            }
            for (index, site) in file.site.iter().enumerate() {
                ensure!(
                    file.site[..index].iter().all(|earlier| earlier.name != site.name),
                    "two sites are named {}",
                    site.name
                );
            }
            Ok(Self { folder: source::folder_of(path)?, file })
        };
        load().with_context(|| path.display().to_string())
    }

    /// A path as this config's patterns see it.
    pub(crate) fn relative(&self, absolute: &Path) -> String {
        source::slashed(absolute.strip_prefix(&self.folder).unwrap_or(absolute))
    }

    pub(crate) fn excludes(&self, absolute: &Path) -> bool {
        self.file.exclude.matches(&self.relative(absolute))
    }
}

/// The files that one config governs. No member is linked across a folder that has a config of its own.
#[derive(Clone)]
pub(crate) struct Scope {
    pub(crate) boundary: Option<Arc<Path>>,
    pub(crate) config: Arc<Config>,
}

pub(crate) struct Scopes {
    /// From `--config`: it replaces every config that is found, but their folders still keep sites apart.
    given: Option<Arc<Config>>,
    by_folder: HashMap<PathBuf, Scope>,
}

impl Scopes {
    pub(crate) fn new(given: Option<&Path>) -> Result<Self> {
        Ok(Self { given: given.map(Config::load).transpose()?.map(Arc::new), by_folder: HashMap::default() })
    }

    pub(crate) fn of_folder(&mut self, folder: &Path) -> Result<Scope> {
        if let Some(scope) = self.by_folder.get(folder) {
            return Ok(scope.clone());
        }
        let path = folder.join(FILE_NAME);
        let scope = match (path.is_file(), folder.parent()) {
            (true, _) => {
                let config = self.given.clone().map_or_else(|| Config::load(&path).map(Arc::new), Ok)?;
                Scope { boundary: Some(folder.into()), config }
            }
            (false, Some(parent)) => self.of_folder(parent)?,
            (false, None) => Scope { boundary: None, config: self.given.clone().unwrap_or_default() },
        };
        self.by_folder.insert(folder.to_owned(), scope.clone());
        Ok(scope)
    }
}
