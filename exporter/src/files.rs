//! Reads files within limits, and notices when they change.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sysplex_model::text::Text;
use walkdir::WalkDir;

use crate::memory::RETURNED_WHEN_FREED;

/// The largest reply or capture. A display of 2,048 structures is about 4 MiB.
pub(crate) const MOST_REPLY_BYTES: usize = 64 << 20;
const MOST_CONFIG_BYTES: usize = 1 << 20;

pub(crate) fn too_large(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}

/// Refuses pipes and devices, which could block a thread for good.
pub(crate) fn open(path: &Path) -> Result<File> {
    ensure!(path.metadata()?.is_file(), "it is not a regular file");
    Ok(File::open(path)?)
}

pub(crate) fn read_text(path: &Path, limit: usize) -> Result<Text> {
    let read = || {
        let file = open(path)?;
        let length = usize::try_from(file.metadata()?.len())?;
        ensure!(length <= limit, too_large(limit));
        let mut bytes = Vec::with_capacity(if length > MOST_CONFIG_BYTES {
            RETURNED_WHEN_FREED.max(length + 1)
        } else {
            length + 1
        });
        file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= limit, too_large(limit));
        Ok(Text::decode(bytes)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The first 64 KiB, or `None` if they are not text.
pub(crate) fn read_head(path: &Path) -> Result<Option<Text>> {
    let mut bytes = Vec::new();
    open(path)
        .and_then(|file| Ok(file.take(64 << 10).read_to_end(&mut bytes)?))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Text::decode_head(&bytes).ok())
}

/// A file itself, or the files below a folder that are not hidden, in order.
pub(crate) fn below(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().with_context(|| format!("cannot read {}", path.display()))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
        files.extend(Some(entry.into_path()).filter(|file| file.is_file()));
    }
    files.sort();
    Ok(files)
}

/// Changes whenever a file is written or replaced. `None` is a file that is not there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp(Option<(u64, u64, i64, i64)>);

impl Stamp {
    fn of(path: &Path) -> Self {
        Self(path.metadata().ok().map(|file| (file.ino(), file.len(), file.ctime(), file.ctime_nsec())))
    }
}

/// Files as they were when something was made from them.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Watched(Vec<(PathBuf, Stamp)>);

impl Watched {
    pub(crate) fn add(&mut self, path: &Path) {
        self.0.push((path.to_owned(), Stamp::of(path)));
    }

    /// Reads a config file, a secret or a certificate. It is watched even if that fails, since it may yet appear.
    pub(crate) fn read(&mut self, path: &Path) -> Result<String> {
        self.add(path);
        Ok(read_text(path, MOST_CONFIG_BYTES)?.as_str().to_owned())
    }

    /// The same files as they are now.
    pub(crate) fn again(&self) -> Self {
        Self(self.0.iter().map(|(path, _)| (path.clone(), Stamp::of(path))).collect())
    }
}
