//! Reads files, within limits.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sysplex_model::may_be_member;
use sysplex_model::text::Text;

use crate::discover::{Candidate, STANDARD_INPUT};

/// The largest member or capture. The largest possible policy is under 1 MiB.
pub(crate) const MOST_BYTES: u64 = 64 << 20;
/// How much of a long file is read to tell whether it concerns us.
const HEAD_BYTES: u64 = 64 << 10;

/// The bytes of a candidate, or `None` for a long file in a folder that is plainly something else.
pub(crate) fn read_candidate(candidate: &Candidate) -> Result<Option<Vec<u8>>> {
    let read = || {
        if candidate.is_standard_input {
            return read_limited(std::io::stdin().lock(), Vec::new(), MOST_BYTES).map(Some);
        }
        let mut file = File::open(&candidate.absolute)?;
        let length = file.metadata()?.len();
        let mut bytes = Vec::new();
        if length > HEAD_BYTES && !candidate.named {
            file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
            if !Text::decode_head(&bytes).is_ok_and(|head| may_be_member(&head, length <= MOST_BYTES)) {
                return Ok(None);
            }
        }
        ensure_within(length, MOST_BYTES)?;
        bytes.reserve_exact(usize::try_from(length)? + 1 - bytes.len().min(usize::try_from(length)?));
        read_limited(file, bytes, MOST_BYTES).map(Some)
    };
    read().with_context(|| format!("cannot read {}", candidate.shown))
}

/// A whole file, or standard input for `-`.
pub(crate) fn read_text(path: &Path, most_bytes: u64) -> Result<Text> {
    let bytes = if path == Path::new(STANDARD_INPUT) {
        read_limited(std::io::stdin().lock(), Vec::new(), most_bytes)?
    } else {
        let file = File::open(path)?;
        ensure_within(file.metadata()?.len(), most_bytes)?;
        read_limited(file, Vec::new(), most_bytes)?
    };
    Ok(Text::decode(bytes)?)
}

/// Like [`read_text`] for a member or a capture, with the path in any error.
pub(crate) fn read_named(path: &Path) -> Result<Text> {
    read_text(path, MOST_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

fn read_limited(reader: impl Read, mut bytes: Vec<u8>, most_bytes: u64) -> Result<Vec<u8>> {
    reader.take(most_bytes + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    ensure_within(bytes.len() as u64, most_bytes)?;
    Ok(bytes)
}

fn ensure_within(length: u64, most_bytes: u64) -> Result<()> {
    ensure!(length <= most_bytes, "it is larger than the limit of {} MiB", most_bytes >> 20);
    Ok(())
}

/// The absolute folder that a file is, or will be, in.
pub(crate) fn folder_of(path: &Path) -> Result<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.canonicalize().with_context(|| format!("cannot read {}", folder.display()))
}

/// With `/` between the parts on every platform.
pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Writes beside the target and renames, so that a full disk or a kill leaves the old file whole.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let existing = path.metadata().ok();
        let Some(existing) = existing.filter(std::fs::Metadata::is_file) else {
            return Ok(std::fs::write(path, bytes)?);
        };
        let target = path.canonicalize()?;
        let mut temporary = tempfile::NamedTempFile::new_in(folder_of(&target)?)?;
        std::io::Write::write_all(&mut temporary, bytes)?;
        temporary.as_file().set_permissions(existing.permissions())?;
        temporary.as_file().sync_all()?;
        temporary.persist(target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
