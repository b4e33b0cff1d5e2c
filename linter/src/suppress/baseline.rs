//! The findings that a site has accepted for now, so that only new ones fail its build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::finding::Finding;
use crate::project::Project;
use crate::source;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct BaselineFile {
    version: u32,
    findings: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    count: usize,
}

/// Holds no line number and no wording, so that it outlasts edits and upgrades.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    path: String,
    rule: String,
    object: Option<String>,
    detail: String,
}

pub(crate) struct Baseline {
    folder: PathBuf,
    counts: BTreeMap<Key, usize>,
}

impl Baseline {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let load = || {
            let file: BaselineFile = serde_json::from_str(source::read_text(path, source::MOST_BYTES)?.as_str())?;
            ensure!(
                file.version == VERSION,
                "it has version {}, and this program reads version {VERSION}",
                file.version
            );
            Ok(Self {
                folder: source::folder_of(path)?,
                counts: file.findings.into_iter().map(|entry| (entry.key, entry.count)).collect(),
            })
        };
        load().with_context(|| format!("cannot read the baseline {}", path.display()))
    }

    pub(crate) fn write(path: &Path, findings: &[Finding], project: &Project) -> Result<()> {
        let folder = source::folder_of(path)?;
        let mut counts = BTreeMap::new();
        for finding in findings {
            *counts.entry(key(finding, project, &folder)).or_default() += 1;
        }
        let file = BaselineFile {
            version: VERSION,
            findings: counts.into_iter().map(|(key, count)| Entry { key, count }).collect(),
        };
        source::write_atomically(path, (serde_json::to_string_pretty(&file)? + "\n").as_bytes())
    }

    /// Removes the findings that it holds.
    pub(crate) fn apply(&self, findings: &mut Vec<Finding>, project: &Project) {
        let mut left = self.counts.clone();
        findings.retain(|finding| {
            left.get_mut(&key(finding, project, &self.folder))
                .filter(|count| **count > 0)
                .map(|count| *count -= 1)
                .is_none()
        });
    }
}

/// Paths start at the baseline's folder, so that it works from any folder and in any checkout.
fn key(finding: &Finding, project: &Project, folder: &Path) -> Key {
    let candidate = &project.source(finding.span).candidate;
    let shared = folder.ancestors().enumerate().find_map(|(steps_up, ancestor)| {
        let below = candidate.absolute.strip_prefix(ancestor).ok()?;
        // A baseline outside the checkout shares nothing with it that would last.
        (steps_up == 0
            || std::env::current_dir().is_ok_and(|here| ancestor.starts_with(here))
            || ancestor.join(".git").exists())
        .then(|| "../".repeat(steps_up) + &source::slashed(below))
    });
    let path = shared.unwrap_or_else(|| candidate.shown.clone());
    Key { path, rule: finding.rule.id.to_owned(), object: finding.object.clone(), detail: finding.detail.clone() }
}
