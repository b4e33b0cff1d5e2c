//! How CI systems identify a finding: by its path within the checkout, and by a fingerprint.

use std::path::{Path, PathBuf};

use anyhow::Result;
use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::Report;
use crate::diagnostic::slashed;
use crate::project::Origin;

/// The working copy that a CI job runs in.
pub(super) struct Checkout {
    root: PathBuf,
}

impl Checkout {
    pub(super) fn of_github() -> Result<Self> {
        Self::named_by("GITHUB_WORKSPACE")
    }

    pub(super) fn of_gitlab() -> Result<Self> {
        Self::named_by("CI_PROJECT_DIR")
    }

    /// The folder that an environment variable names if there is such a folder, or else the current one.
    fn named_by(variable: &str) -> Result<Self> {
        if let Some(named) = std::env::var_os(variable)
            && let Ok(root) = Path::new(&named).canonicalize()
        {
            return Ok(Self { root });
        }
        Ok(Self { root: Path::new(".").canonicalize()? })
    }

    /// A file's path from the root of the checkout. One outside it keeps the path that the user gave.
    pub(super) fn path_of(&self, file: &Origin) -> String {
        match file.absolute.strip_prefix(&self.root) {
            Ok(within) => slashed(within),
            Err(_) => file.shown.clone(),
        }
    }

    /// One for each finding, in order: unique, and free of line numbers and wording.
    pub(super) fn fingerprints(&self, report: &Report<'_>) -> Vec<String> {
        const FINGERPRINT_BYTES: usize = 16;
        let mut occurrences: HashMap<String, usize> = HashMap::default();
        let mut fingerprints = Vec::with_capacity(report.findings.len());
        for finding in report.findings {
            let path = self.path_of(report.project.origin(finding.span));
            let object = finding.object.as_deref().unwrap_or_default();
            let identity = [finding.rule.id, &path, object, &finding.detail].join("\0");
            // Findings that are alike in all of this are told apart by their order.
            let occurrence = occurrences.entry(identity.clone()).or_default();
            *occurrence += 1;
            let digest = Sha256::digest(format!("{identity}\0{occurrence}"));
            fingerprints.push(digest.iter().take(FINGERPRINT_BYTES).map(|byte| format!("{byte:02x}")).collect());
        }
        fingerprints
    }
}
