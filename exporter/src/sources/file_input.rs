//! The `file` transport. Files that have not changed are not parsed again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;

use super::age::ReadTimes;
use super::collector::in_background;
use super::{FileLayout, Observation, Source};
use crate::files::{self, MAX_REPLY_BYTES, Watched};
use crate::memory::on_parser_thread;
use crate::transport::with_timeout;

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
        let reading = in_background({
            let source = source.clone();
            let path = self.path.clone();
            let last = self.last.take();
            move || read_if_changed(&source, &path, last, now)
        });
        let read = match source.kind().info().files {
            FileLayout::OneFile | FileLayout::Folder => with_timeout(source.timeout(), reading).await?,
            FileLayout::LargeFolder => reading.await?,
        };
        let observation = read.observation.clone();
        self.last = Some(read);
        Ok(observation)
    }
}

impl LastRead {
    fn still_holds(&self, paths: &[PathBuf], now: Timestamp) -> bool {
        let has_partly_expired = self.observation.partly_expires.is_some_and(|expiry| expiry <= now);
        self.paths == paths && self.watched == self.watched.as_now() && !has_partly_expired
    }
}

fn read_if_changed(source: &Source, path: &Path, last: Option<LastRead>, now: Timestamp) -> Result<LastRead> {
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
    let mut input = FileInput { path, paths: &paths, watched: &mut watched, times };
    let observation = Arc::new(source.settings.read_files(source, &mut input)?);
    Ok(LastRead { paths, watched, observation })
}

/// What a kind is given to read its files with.
pub(super) struct FileInput<'a> {
    /// The file or folder that the config names.
    path: &'a Path,
    /// The files there.
    paths: &'a [PathBuf],
    /// A kind that reads a further file adds it here.
    pub(super) watched: &'a mut Watched,
    pub(super) times: ReadTimes,
}

impl FileInput<'_> {
    /// Gives `read` the text of the one file.
    pub(super) fn read_reply(&self, read: impl FnOnce(&str) -> Result<Observation> + Send) -> Result<Observation> {
        let text = files::read_text(self.path, MAX_REPLY_BYTES)?;
        let observation = on_parser_thread(|| match console_text_in_json(text.as_str()) {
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

/// The reply within a saved answer of z/OSMF, or of Zowe CLI with its JSON output.
fn console_text_in_json(text: &str) -> Option<String> {
    if !text.starts_with('{') {
        return None;
    }
    let json: serde_json::Value = serde_json::from_str(text).ok()?;
    let lines = json["cmd-response"].as_str().or(json["data"]["commandResponse"].as_str())?;
    Some(format!("{lines}\n"))
}
