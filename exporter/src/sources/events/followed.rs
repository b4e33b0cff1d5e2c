//! Hands out each byte of a growing file once, across rotation and truncation.

use std::fs::File;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use anyhow::Result;
use sysplex_model::capture::LogReader;

use crate::files;

/// Enough to hold several time stamps, and so to tell one log from another.
const REMEMBERED_BYTES: usize = 4096;

/// What has happened at the path.
pub(super) enum Change<'a> {
    Grew(&'a [u8]),
    /// Another file has taken its place, after all of the old one was handed out.
    Rotated,
    /// What was handed out is no longer in it. Whatever was written just before that is lost.
    Truncated,
}

pub(super) struct Followed {
    path: PathBuf,
    /// Kept open, so that its last lines can be read after it has been renamed or removed.
    file: Option<File>,
    offset: u64,
    /// The bytes just before `offset`.
    last_bytes: Vec<u8>,
}

type OnChange<'f> = &'f mut dyn FnMut(Change<'_>) -> Result<()>;

impl Followed {
    pub(super) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), file: None, offset: 0, last_bytes: Vec::new() }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Tells of all that has happened since the last call. If `on_change` refuses bytes, they come again next time.
    pub(super) fn catch_up(&mut self, on_change: OnChange<'_>) -> Result<()> {
        let at_path = files::open(&self.path);
        if let Some(old) = self.file.take() {
            let is_still_at_path = at_path.as_ref().is_ok_and(|new| is_same_file(&old, new));
            // Its writer goes on with it until told of the new one, which is empty until then.
            let is_succeeded = at_path.as_ref().is_ok_and(|new| new.metadata().is_ok_and(|new| new.len() > 0));
            if is_still_at_path || !is_succeeded {
                let offset_before = self.offset;
                let outcome = self.read_on(&old, on_change);
                self.file = Some(old);
                // While the old file grows, the log is still being followed, whatever is at the path.
                if self.offset == offset_before {
                    at_path?;
                }
                return outcome;
            }
            // It may have been refused as no log, or be gone from a file server. That must not hold up its successor.
            if let Err(error) = self.read_on(&old, on_change) {
                tracing::warn!(error = format!("{error:#}"), "cannot read the end of a rotated log");
                self.start_again(Change::Truncated, on_change)?;
            }
        }

        let new = at_path?;
        // A job that fetches the whole log again leaves a longer copy of what was read.
        if !self.is_continued_by(&new)? {
            self.start_again(Change::Rotated, on_change)?;
        }
        let outcome = self.read_on(&new, on_change);
        self.file = Some(new);
        outcome
    }

    fn read_on(&mut self, file: &File, on_change: OnChange<'_>) -> Result<()> {
        if !self.is_continued_by(file)? {
            self.start_again(Change::Truncated, on_change)?;
        }
        // What is added from now on is for the next call.
        let end = file.metadata()?.len();
        let mut piece = Vec::new();
        while self.offset < end {
            piece.resize((end - self.offset).min(LogReader::PIECE_BYTES as u64) as usize, 0);
            let length = file.read_at(&mut piece, self.offset)?;
            if length == 0 {
                break;
            }
            on_change(Change::Grew(&piece[..length]))?;
            self.offset += length as u64;
            self.last_bytes.extend(&piece[length.saturating_sub(REMEMBERED_BYTES)..length]);
            self.last_bytes.drain(..self.last_bytes.len().saturating_sub(REMEMBERED_BYTES));
        }
        Ok(())
    }

    /// The length alone would miss a file that was emptied and has since grown past its old length.
    fn is_continued_by(&self, file: &File) -> Result<bool> {
        let mut found = vec![0; self.last_bytes.len()];
        match file.read_exact_at(&mut found, self.offset - self.last_bytes.len() as u64) {
            Ok(()) => Ok(found == self.last_bytes),
            Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    fn start_again(&mut self, change: Change<'_>, on_change: OnChange<'_>) -> Result<()> {
        self.offset = 0;
        self.last_bytes.clear();
        on_change(change)
    }
}

/// A file that can no longer be looked at, as on a file server that has dropped it, is not the one at the path.
fn is_same_file(one: &File, other: &File) -> bool {
    match (one.metadata(), other.metadata()) {
        (Ok(one), Ok(other)) => one.dev() == other.dev() && one.ino() == other.ino(),
        _ => false,
    }
}
