//! `sysplex-lint.toml`: its keys, and what they say about a file or a site. Finding the file is the job of `input`.

mod file;
mod ignores;
mod pattern_index;
mod profile;
mod roles;
mod site;
pub(crate) mod values;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
pub(crate) use file::{ConfigFile, Ignore, Level, MqGroup, SiteTable};
use ignores::Ignores;
use pattern_index::PatternIndex;
pub(crate) use site::SiteConfig;
use sysplex_model::mq::MqmrNames;

use crate::diagnostic::slashed;

pub(crate) const FILE_NAME: &str = "sysplex-lint.toml";

/// One `sysplex-lint.toml`. The default is an empty one.
#[derive(Default)]
pub struct Config {
    /// Where its path patterns start.
    folder: PathBuf,
    pub(crate) file: ConfigFile,
    ignores: Ignores,
    site_files: PatternIndex,
}

/// The files that one config governs. Members of different scopes are never compared.
#[derive(Clone, Default)]
pub struct Scope {
    /// The nearest folder that has a config of its own, if any does. It tells scopes apart.
    pub boundary: Option<Arc<Path>>,
    /// That folder's config, unless `--config` gave another.
    pub config: Arc<Config>,
}

impl Config {
    /// Reads and checks the text of a config that is in `folder`, which must be absolute.
    pub fn parse(text: &str, folder: PathBuf) -> Result<Self> {
        let file: ConfigFile = toml::from_str(text)?;
        let profiles_of_sites = file.site.iter().flat_map(|site| &site.ims.queue);
        for (name, profile) in profiles_of_sites.chain(&file.ims.queue) {
            if let Err(cause) = profile.validate() {
                bail!("[ims.queue.{name}]: {cause}");
            }
        }
        let mut site_names = BTreeSet::new();
        for site in &file.site {
            if !site_names.insert(&site.name) {
                bail!("two sites are named {}", site.name);
            }
        }
        let ignores = Ignores::new(&file.ignore)?;
        let site_files = PatternIndex::new(file.site.iter().map(|site| Some(&site.files)).enumerate())?;
        Ok(Self { folder, file, ignores, site_files })
    }

    /// The `[[ignore]]` table that covers a finding, if any does. `places` are the absolute paths of all that it points to.
    pub(crate) fn ignore_table<'p>(
        &self,
        rule_id: &str,
        object: Option<&str>,
        places: impl Iterator<Item = &'p Path>,
    ) -> Option<&Ignore> {
        self.ignores.covering(&self.file.ignore, rule_id, object, places.map(|path| self.relative(path)))
    }

    /// The positions of the `[[site]]` tables that hold a file.
    pub(crate) fn sites_of(&self, absolute: &Path) -> BTreeSet<usize> {
        if self.file.site.is_empty() {
            return BTreeSet::new();
        }
        let path = self.relative(absolute);
        let candidates = self.site_files.candidates([path.as_str()]);
        candidates.positions().filter(|&position| self.file.site[position].files.matches(&path)).collect()
    }

    /// A path as this config's patterns see it.
    fn relative(&self, absolute: &Path) -> String {
        slashed(absolute.strip_prefix(&self.folder).unwrap_or(absolute))
    }

    pub(crate) fn excludes(&self, absolute: &Path) -> bool {
        self.file.exclude.matches(&self.relative(absolute))
    }

    /// The severity that `[rules]` gives a rule, if it gives one.
    pub(crate) fn level(&self, rule_id: &str) -> Option<Level> {
        self.file.rules.get(rule_id).copied()
    }

    /// The names by which to read an MQ Message Replication file: the model's, but for those that `[mq.mqmr]` gives.
    pub(crate) fn mqmr_names(&self) -> MqmrNames {
        let given = &self.file.mq.mqmr;
        let mut names = MqmrNames::default();
        if let Some(prefix) = &given.section_prefix {
            names.section_prefix.clone_from(prefix);
        }
        if let Some(key) = &given.target_key {
            names.target_key.clone_from(key);
        }
        if let Some(separator) = given.separator {
            names.separator = separator.to_string();
        }
        names
    }
}
