//! Writes members, reports and baselines.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::input::folder_of;

/// Creates or replaces a file. A full disk or a kill leaves the old one whole.
pub(super) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    create_or_replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn create_or_replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let existing = match path.metadata() {
        Ok(metadata) if metadata.is_file() => metadata,
        // A new file has nothing to lose, and a device or a pipe cannot be replaced.
        _ => return Ok(std::fs::write(path, bytes)?),
    };
    // Write beside the real file and rename, so that a link to it stays a link.
    let target = path.canonicalize()?;
    let mut temporary = NamedTempFile::new_in(folder_of(&target)?)?;
    temporary.write_all(bytes)?;
    temporary.as_file().set_permissions(existing.permissions())?;
    temporary.as_file().sync_all()?;
    temporary.persist(target)?;
    Ok(())
}
