//! Reads files, within limits.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sysplex_model::may_be_member;
use sysplex_model::text::{NotText, Text};

use crate::project::{Origin, OriginKind};

/// The path that stands for standard input.
pub(crate) const STANDARD_INPUT: &str = "-";
/// The largest file that is read whole. The largest possible policy is under 1 MiB.
pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;
/// How much of a long file is read to tell whether it concerns us.
const HEAD_BYTES: u64 = 64 << 10;

/// A member or a capture, decoded, with the path in any error.
pub(crate) fn read_text(path: &Path) -> Result<Text> {
    read_text_up_to(path, MAX_FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))
}

pub(super) fn read_text_up_to(path: &Path, max_bytes: u64) -> Result<Text> {
    Ok(Text::decode(read_bytes(path, max_bytes)?)?)
}

/// A whole file, or standard input for `-`.
pub(super) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    if path == Path::new(STANDARD_INPUT) {
        return read_rest(std::io::stdin().lock(), Vec::new(), max_bytes);
    }
    let file = File::open(path)?;
    ensure_within(file.metadata()?.len(), max_bytes)?;
    read_rest(file, Vec::new(), max_bytes)
}

/// The bytes of a file of the run. A long file in a folder that is plainly no member is given as empty, mostly unread.
pub(super) fn read_candidate(origin: &Origin) -> Result<Vec<u8>> {
    if origin.kind == OriginKind::StandardInput {
        return read_bytes(Path::new(STANDARD_INPUT), MAX_FILE_BYTES);
    }
    let mut file = File::open(&origin.absolute)?;
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    if length > HEAD_BYTES && !origin.is_named() {
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
        let can_be_read_whole = length <= MAX_FILE_BYTES;
        match Text::decode_head(&bytes) {
            Ok(head) if may_be_member(&head, can_be_read_whole) => {}
            // Its start is enough to tell the user what it is.
            Err(NotText::Xmit) => return Ok(bytes),
            Ok(_) | Err(_) => return Ok(Vec::new()),
        }
    }
    ensure_within(length, MAX_FILE_BYTES)?;
    // With one byte to spare, the read that finds the end of the file does not grow the buffer.
    let unread = usize::try_from(length)?.saturating_sub(bytes.len());
    bytes.reserve_exact(unread + 1);
    read_rest(file, bytes, MAX_FILE_BYTES)
}

/// Appends all that `reader` has to `bytes`, and fails once they are more than `max_bytes` together.
pub(super) fn read_rest(reader: impl Read, mut bytes: Vec<u8>, max_bytes: u64) -> Result<Vec<u8>> {
    reader.take(max_bytes + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    ensure_within(bytes.len() as u64, max_bytes)?;
    Ok(bytes)
}

fn ensure_within(length: u64, max_bytes: u64) -> Result<()> {
    ensure!(length <= max_bytes, "it is larger than the limit of {} MiB", max_bytes >> 20);
    Ok(())
}

/// The absolute folder that a file is, or will be, in.
pub(crate) fn folder_of(path: &Path) -> Result<PathBuf> {
    let folder = match path.parent() {
        Some(parent) if !parent.as_os_str().is_empty() => parent,
        _ => Path::new("."),
    };
    folder.canonicalize().with_context(|| format!("cannot read {}", folder.display()))
}
