//! The `file` transport. Files that have not changed are not parsed again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use sysplex_model::capture::unwrap_reply;
use tokio::sync::Semaphore;
use tokio::task::{JoinError, JoinHandle};
use tokio::time::timeout;

use super::age::ReadTimes;
use super::console_text::{ConsoleText, head_of_long_log};
use super::{FileLayout, Observation, Source};
use crate::files::{self, MAX_REPLY_BYTES, Watched};
use crate::memory::PARSER;
use crate::transport::timed_out;

/// Each read takes a thread and may hold a whole file, so only a few run at once.
static READS: Semaphore = Semaphore::const_new(2);
/// A read that takes longer lets the next one start, so that a long log or a hung disk holds up no other source.
const MAX_TURN: Duration = Duration::from_secs(2);

pub(super) struct FileCache {
    path: PathBuf,
    last: Option<LastRead>,
}

/// An observation, with the files as they were when they gave it.
struct LastRead {
    paths: Vec<PathBuf>,
    watched: Watched,
    observation: Arc<Observation>,
}

impl FileCache {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, last: None }
    }

    pub(super) async fn poll(&mut self, source: &Arc<Source>, now: Timestamp) -> Result<Arc<Observation>> {
        let turn = READS.acquire().await?;
        let bytes_read = Arc::new(AtomicU64::new(0));
        let mut reading = tokio::task::spawn_blocking({
            let source = source.clone();
            let path = self.path.clone();
            let last = self.last.take();
            let bytes_read = bytes_read.clone();
            move || read_if_changed(&source, &path, last, now, &bytes_read)
        });
        let ended_in_turn = timeout(MAX_TURN.min(source.timeout()), &mut reading).await;
        drop(turn);
        let read = match (ended_in_turn, source.kind().info().files) {
            (Ok(outcome), _) => outcome??,
            (Err(_), FileLayout::LargeFolder) => reading.await??,
            (Err(_), FileLayout::OneFile | FileLayout::Folder | FileLayout::Followed) => {
                unless_stuck(&mut reading, &bytes_read, source.timeout()).await???
            }
        };
        let observation = read.observation.clone();
        self.last = Some(read);
        Ok(observation)
    }
}

/// Waits for a read to end. Fails, and leaves it running, once it has got no further for the length of `limit`.
pub(super) async fn unless_stuck<T>(
    reading: &mut JoinHandle<T>,
    bytes_read: &AtomicU64,
    limit: Duration,
) -> Result<Result<T, JoinError>> {
    loop {
        let before = bytes_read.load(Relaxed);
        if let Ok(outcome) = timeout(limit, &mut *reading).await {
            return Ok(outcome);
        }
        if bytes_read.load(Relaxed) == before {
            return Err(timed_out(limit));
        }
    }
}

impl LastRead {
    fn still_holds(&self, paths: &[PathBuf], now: Timestamp) -> bool {
        let has_partly_expired = self.observation.partly_expires.is_some_and(|expiry| expiry <= now);
        self.paths == paths && self.watched == self.watched.as_now() && !has_partly_expired
    }
}

fn read_if_changed(
    source: &Source,
    path: &Path,
    last: Option<LastRead>,
    now: Timestamp,
    bytes_read: &AtomicU64,
) -> Result<LastRead> {
    let paths = files::below(path)?;
    if let Some(last) = last
        && last.still_holds(&paths, now)
    {
        return Ok(last);
    }

    let mut watched = Watched::default();
    let mut newest = None;
    for path in &paths {
        watched.add(path);
        newest = newest.max(Some(Timestamp::try_from(path.metadata()?.modified()?)?));
    }
    let modified = newest.with_context(|| format!("{} holds no files", path.display()))?;
    let kind = source.kind().info();
    if kind.files == FileLayout::OneFile {
        ensure!(!path.is_dir(), "{} is a folder; kind {} reads one file", path.display(), kind.name);
    }

    let times = ReadTimes { now, received: modified.min(now) };
    let mut input = FileInput { path, paths: &paths, watched: &mut watched, times, bytes_read };
    let observation = Arc::new(source.settings.read_files(source, &mut input)?);
    Ok(LastRead { paths, watched, observation })
}

/// What a kind is given to read its files with.
pub(super) struct FileInput<'a> {
    /// The file or folder that the config names.
    pub(super) path: &'a Path,
    /// The files there.
    pub(super) paths: &'a [PathBuf],
    /// A kind that reads a further file adds it here.
    pub(super) watched: &'a mut Watched,
    pub(super) times: ReadTimes,
    bytes_read: &'a AtomicU64,
}

impl FileInput<'_> {
    /// Like [`read_reply`](Self::read_reply), for a kind whose replies may be in a log of any length.
    pub(super) fn read_console(
        &self,
        read: impl Fn(&ConsoleText<'_>) -> Result<Observation> + Sync,
    ) -> Result<Observation> {
        match head_of_long_log(self.path)? {
            Some(head) => read(&ConsoleText::log(self.path, &head, self.bytes_read))
                .with_context(|| self.path.display().to_string()),
            None => self.read_reply(|text| read(&ConsoleText::whole(text))),
        }
    }

    /// Gives `read` the text of the one file, without any JSON that a tool has wrapped it in.
    pub(super) fn read_reply(&self, read: impl FnOnce(&str) -> Result<Observation> + Send) -> Result<Observation> {
        let text = files::read_text(self.path, MAX_REPLY_BYTES)?;
        let observation = PARSER.run(|| match unwrap_reply(text.as_str()) {
            Some(unwrapped) => read(&unwrapped),
            None => read(text.as_str()),
        });
        observation.with_context(|| self.path.display().to_string())
    }

    /// Gives `read` the paths of all the files.
    pub(super) fn read_all(&self, read: impl FnOnce(&[PathBuf]) -> Result<Observation>) -> Result<Observation> {
        read(self.paths).with_context(|| self.path.display().to_string())
    }
}
