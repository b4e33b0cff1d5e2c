//! Writes reports, baselines and members. No other module writes a file, and `clippy.toml` sees to that.
//!
//! A path on the command line may be a slip, as when the shell turns `--output POL*` into the names of two policies.
//! So a file is replaced only if it is empty, or holds what an earlier run put there.

#![allow(clippy::disallowed_methods)]

mod platform;
mod replace;
mod stream;

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use replace::replace;
use stream::Stream;

use crate::check::baseline::is_baseline;
use crate::input::read_text;
use crate::report::is_report;

/// What the user has asked to be saved.
#[derive(Clone, Copy)]
pub(super) enum Document {
    Report,
    Baseline,
    Member,
}

/// What is at a path that a document may be written to.
enum Destination {
    Nothing,
    /// Our own standard output or error. It may be a log that others write to as well.
    Stream(Stream),
    /// A device or a pipe, which has no content to lose.
    Special,
    /// An empty file, or an earlier document of the same sort.
    Replaceable,
}

/// Fails if [`save`] would refuse the path, so that a run can stop before it has changed anything.
pub(super) fn ensure_may_save(document: Document, path: &Path) -> Result<()> {
    destination(document, path).with_context(|| cannot_write(path))?;
    Ok(())
}

pub(super) fn save(document: Document, path: &Path, bytes: &[u8]) -> Result<()> {
    save_at_destination(document, path, bytes).with_context(|| cannot_write(path))
}

/// Writes a member that the user does not have yet. No member can be told from an earlier copy of ours, so a file that
/// is there is left alone unless it is empty or has these very bytes.
pub(super) fn save_new_member(path: &Path, bytes: &[u8]) -> Result<()> {
    let is_written_already =
        path.is_file() && path.metadata()?.len() == bytes.len() as u64 && std::fs::read(path)? == bytes;
    if is_written_already { Ok(()) } else { save(Document::Member, path, bytes) }
}

/// Replaces a member that was read as `before`, unless someone has changed it since.
pub(super) fn save_fixed_member(path: &Path, before: &[u8], after: &[u8]) -> Result<()> {
    let now = std::fs::read(path)?;
    // A file that has two names in the run is fixed under the first.
    if now == after {
        return Ok(());
    }
    ensure!(now == before, "it changed while it was being fixed");
    replace(path, after)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn save_at_destination(document: Document, path: &Path, bytes: &[u8]) -> Result<()> {
    match destination(document, path)? {
        Destination::Nothing | Destination::Special => File::create(path)?.write_all(bytes)?,
        Destination::Stream(stream) => stream.write(bytes)?,
        Destination::Replaceable => replace(path, bytes)?,
    }
    Ok(())
}

fn destination(document: Document, path: &Path) -> Result<Destination> {
    let metadata = match path.metadata() {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Destination::Nothing),
        Err(error) => return Err(error.into()),
    };
    if let Some(stream) = Stream::leading_to(&metadata) {
        return Ok(Destination::Stream(stream));
    }
    ensure!(!metadata.is_dir(), "it is a folder");
    if !metadata.is_file() {
        return Ok(Destination::Special);
    }
    let (is_ours, objection) = match document {
        Document::Report => {
            (is_report(&head_of(path)?, &tail_of(path, metadata.len())?), "is not a report of sysplex-lint")
        }
        Document::Member => (false, "exists already"),
        // A file that cannot be read as text is no baseline.
        Document::Baseline => {
            (read_text(path).is_ok_and(|text| is_baseline(text.as_str())), "is not a baseline of sysplex-lint")
        }
    };
    ensure!(
        is_ours || is_blank(path, metadata.len())?,
        "it {objection}, so it was left alone; choose another name, or remove it first"
    );
    replace::ensure_writable(&metadata)?;
    Ok(Destination::Replaceable)
}

/// Far more than the longest line of a report.
const SAMPLE_BYTES: u64 = 1 << 16;

fn head_of(path: &Path) -> Result<String> {
    sample_of(path, 0)
}

fn tail_of(path: &Path, length: u64) -> Result<String> {
    sample_of(path, length.saturating_sub(SAMPLE_BYTES))
}

fn sample_of(path: &Path, start: u64) -> Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.take(SAMPLE_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether it only holds the place of a file, as `mktemp`, `echo >` and `echo '{}' >` leave one.
fn is_blank(path: &Path, length: u64) -> Result<bool> {
    Ok(length <= SAMPLE_BYTES && matches!(head_of(path)?.trim(), "" | "{}" | "[]"))
}
