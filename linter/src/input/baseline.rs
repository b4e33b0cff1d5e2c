//! Reads a baseline, and finds the folders that its paths may lead through.

use std::path::Path;

use anyhow::{Context, Result};

use super::read::{MAX_FILE_BYTES, folder_of, read_text_up_to};
use crate::check::baseline::{Baseline, Root};

pub(crate) fn read_baseline(path: &Path) -> Result<Baseline> {
    read_text_up_to(path, MAX_FILE_BYTES)
        .and_then(|text| Baseline::from_json(text.as_str(), baseline_roots(path)?))
        .with_context(|| format!("cannot read the baseline {}", path.display()))
}

/// The folder of the baseline at `path`, then those above it that belong to the checkout.
///
/// A baseline outside the checkout shares no folder with the members that would be the same on another machine.
pub(crate) fn baseline_roots(path: &Path) -> Result<Vec<Root>> {
    let current_folder = std::env::current_dir();
    let mut roots = Vec::new();
    for (steps_up, folder) in folder_of(path)?.ancestors().enumerate() {
        let is_within_current_folder = current_folder.as_ref().is_ok_and(|current| folder.starts_with(current));
        if steps_up == 0 || is_within_current_folder || folder.join(".git").exists() {
            roots.push(Root { folder: folder.to_owned(), steps_up });
        }
    }
    Ok(roots)
}
