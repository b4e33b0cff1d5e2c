//! Gives an existing file new content, and keeps its owner, mode, links and access lists.

use std::fs::{File, Metadata};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::platform::can_stand_in;
use crate::input::{TEMPORARY_PREFIX, folder_of};

/// The new content is first written beside the file, so a full disk or a kill at that point leaves the old one whole.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // The real file is replaced, so that a symbolic link to it stays a link.
    let target = path.canonicalize()?;
    let metadata = target.metadata()?;
    ensure_writable(&metadata)?;
    // A rename asks only for the right to change the folder. Opening asks for the right to change this file.
    let file = File::options().write(true).open(&target)?;

    let mut copy = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempfile_in(folder_of(&target)?)?;
    copy.write_all(bytes)?;
    copy.as_file().sync_all()?;
    if !can_stand_in(copy.as_file(), &file, &metadata) {
        return overwrite(file, bytes, copy);
    }
    copy.as_file().set_permissions(metadata.permissions())?;
    copy.persist(target)?;
    Ok(())
}

/// The superuser may write any file, but a mode without write permission still says that it is not to be edited.
pub(super) fn ensure_writable(metadata: &Metadata) -> Result<()> {
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    Ok(())
}

/// Writes into the file itself. That can stop halfway, so `copy` is kept until it is done.
fn overwrite(mut file: File, bytes: &[u8], copy: NamedTempFile) -> Result<()> {
    let written = file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64)).and_then(|()| file.sync_all());
    if written.is_err() {
        let (_, kept) = copy.keep()?;
        return written.with_context(|| format!("it may be damaged, and its whole text is in {}", kept.display()));
    }
    Ok(copy.close()?)
}
