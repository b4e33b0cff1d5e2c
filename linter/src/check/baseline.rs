//! The findings that a site has accepted for now, so that only new ones fail its build.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Finding, slashed};
use crate::project::{Origin, Project};

const VERSION: u32 = 1;

/// Accepted findings, as `--write-baseline` saves them.
pub struct Baseline {
    roots: Vec<Root>,
    /// How many findings are accepted under each key.
    counts: BTreeMap<Key, usize>,
}

/// The baseline's own folder, or a folder above it through which a member's path may lead.
///
/// Paths start at the baseline's folder, so that it works from any folder and in any checkout.
pub(crate) struct Root {
    pub(crate) folder: PathBuf,
    /// How many times `../` leads there from the baseline's folder.
    pub(crate) steps_up: usize,
}

/// Holds no line number and no wording, so that it outlasts edits and upgrades.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    path: String,
    rule: String,
    object: Option<String>,
    detail: String,
}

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

impl Baseline {
    /// A baseline that accepts exactly these findings. `roots` has the nearest first.
    pub(crate) fn accepting(findings: &[Finding], project: &Project, roots: Vec<Root>) -> Self {
        let mut counts = BTreeMap::new();
        for finding in findings {
            *counts.entry(key(finding, project, &roots)).or_default() += 1;
        }
        Self { roots, counts }
    }

    pub(crate) fn from_json(json: &str, roots: Vec<Root>) -> Result<Self> {
        let file: BaselineFile = serde_json::from_str(json)?;
        ensure!(file.version == VERSION, "it has version {}, and this program reads version {VERSION}", file.version);
        Ok(Self { roots, counts: file.findings.into_iter().map(|entry| (entry.key, entry.count)).collect() })
    }

    pub(crate) fn into_json(self) -> Result<String> {
        let findings = self.counts.into_iter().map(|(key, count)| Entry { key, count }).collect();
        Ok(serde_json::to_string_pretty(&BaselineFile { version: VERSION, findings })? + "\n")
    }

    /// Removes as many findings of each key as were accepted.
    pub(super) fn remove_accepted(&self, findings: &mut Vec<Finding>, project: &Project) {
        let mut remaining = self.counts.clone();
        findings.retain(|finding| match remaining.get_mut(&key(finding, project, &self.roots)) {
            Some(count) if *count > 0 => {
                *count -= 1;
                false
            }
            _ => true,
        });
    }
}

fn key(finding: &Finding, project: &Project, roots: &[Root]) -> Key {
    Key {
        path: path_from_baseline(project.origin(finding.span), roots),
        rule: finding.rule.id.to_owned(),
        object: finding.object.clone(),
        detail: finding.detail.clone(),
    }
}

/// The way from the baseline's folder to a member. One that is under no root goes by the name that the user gave it.
fn path_from_baseline(member: &Origin, roots: &[Root]) -> String {
    for root in roots {
        if let Ok(below) = member.absolute.strip_prefix(&root.folder) {
            return "../".repeat(root.steps_up) + &slashed(below);
        }
    }
    member.shown.clone()
}
