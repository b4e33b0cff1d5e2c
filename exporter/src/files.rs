//! Reads files within limits, and notices when they change.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sysplex_model::text::Text;
use walkdir::{DirEntry, WalkDir};

use crate::memory::RETURNED_WHEN_FREED;

/// The largest reply or capture. A display of 2,048 structures is about 4 MiB.
pub(crate) const MAX_REPLY_BYTES: usize = 64 << 20;
pub(crate) const MAX_CONFIG_BYTES: usize = 1 << 20;
/// Enough of a file to tell what it is.
const HEAD_BYTES: u64 = 64 << 10;

/// The message for input past a limit.
pub(crate) fn too_large(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// Refuses pipes and devices, which could block a thread for good.
pub(crate) fn open(path: &Path) -> Result<File> {
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    Ok(File::open(path)?)
}

/// Reads a file of up to `limit` bytes, in any encoding that the model knows.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<Text> {
    let bytes = read_bytes(path, limit).with_context(|| cannot_read(path))?;
    Text::decode(bytes).with_context(|| cannot_read(path))
}

fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let file = open(path)?;
    let length = usize::try_from(file.metadata()?.len())?;
    ensure!(length <= limit, too_large(limit));
    // One byte more, so that finding the end of the file does not make the buffer grow.
    let mut capacity = length + 1;
    if length > MAX_CONFIG_BYTES {
        capacity = capacity.max(RETURNED_WHEN_FREED);
    }
    let mut bytes = Vec::with_capacity(capacity);
    // The file may have grown since its length was taken.
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, too_large(limit));
    Ok(bytes)
}

/// The start of a file, or `None` if that is not text.
pub(crate) fn read_head(path: &Path) -> Result<Option<Text>> {
    let file = open(path).with_context(|| cannot_read(path))?;
    let mut bytes = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    Ok(Text::decode_head(&bytes).ok())
}

/// A file itself, or the files below a folder that are not hidden, in order.
pub(crate) fn below(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().with_context(|| cannot_read(path))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let found = entry.with_context(|| cannot_read(path))?.into_path();
        if found.is_file() {
            files.push(found);
        }
    }
    files.sort();
    Ok(files)
}

/// The folder that the user named does not count as hidden, whatever its name.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Files as they were when something was made from them.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Watched(Vec<WatchedFile>);

#[derive(Clone, PartialEq, Eq)]
struct WatchedFile {
    path: PathBuf,
    /// `None` if the file is not there.
    stamp: Option<Stamp>,
}

/// Changes whenever a file is written or replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    inode: u64,
    length: u64,
    changed_seconds: i64,
    changed_nanoseconds: i64,
}

impl Watched {
    pub(crate) fn add(&mut self, path: &Path) {
        let stamp = path.metadata().ok().map(|file| Stamp {
            inode: file.ino(),
            length: file.len(),
            changed_seconds: file.ctime(),
            changed_nanoseconds: file.ctime_nsec(),
        });
        self.0.push(WatchedFile { path: path.to_owned(), stamp });
    }

    /// Reads a config file, a secret or a certificate. It is watched even if that fails, since it may yet appear.
    pub(crate) fn read(&mut self, path: &Path) -> Result<String> {
        self.add(path);
        Ok(read_text(path, MAX_CONFIG_BYTES)?.as_str().to_owned())
    }

    /// The same files as they are now.
    pub(crate) fn as_now(&self) -> Self {
        let mut now = Self::default();
        for file in &self.0 {
            now.add(&file.path);
        }
        now
    }
}
