//! The events of a SYSLOG or OPERLOG file that something keeps adding to.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use sysplex_model::capture::is_json;
use sysplex_model::events::EventReader;
use tokio::task::JoinHandle;

use super::Settings;
use super::followed::{Change, Followed};
use super::tally::{Tally, time_of};
use crate::sources::file_input::unless_stuck;
use crate::sources::{Observation, Source};

const NO_DATES: &str = "no line has the date and time of SYSLOG or OPERLOG, so what the file held at the start \
                        raises no alert, and later events are dated by when they are read";

pub(in crate::sources) struct FileFollower {
    /// `None` while `reading` has it.
    progress: Option<Progress>,
    /// A read that got stuck is waited for again by the next poll, since it has the place in the log.
    reading: Option<JoinHandle<(Progress, Result<Observation>)>>,
    bytes_read: Arc<AtomicU64>,
}

struct Progress {
    followed: Followed,
    reader: EventReader,
    tally: Tally,
    /// Whether the file has been read to its end once. What comes after that is new, even if it has no date.
    has_caught_up: bool,
    is_at_start_of_file: bool,
}

impl FileFollower {
    pub(in crate::sources) fn new(settings: &Settings, path: &Path) -> Self {
        let progress = Progress {
            followed: Followed::new(path),
            reader: EventReader::default(),
            tally: Tally::new(settings),
            has_caught_up: false,
            is_at_start_of_file: true,
        };
        Self { progress: Some(progress), reading: None, bytes_read: Arc::default() }
    }

    pub(in crate::sources) async fn poll(&mut self, source: &Arc<Source>, now: Timestamp) -> Result<Observation> {
        if let Some(mut progress) = self.progress.take() {
            let source = source.clone();
            let bytes_read = self.bytes_read.clone();
            self.reading = Some(tokio::task::spawn_blocking(move || {
                let outcome = progress.read(&source, now, &bytes_read);
                (progress, outcome)
            }));
        }
        let reading = self.reading.as_mut().context("the reader has failed; restart the exporter")?;
        let ended = unless_stuck(reading, &self.bytes_read, source.timeout()).await?;
        self.reading = None;
        let (progress, outcome) = ended?;
        self.progress = Some(progress);
        outcome
    }
}

impl Progress {
    fn read(&mut self, source: &Source, now: Timestamp, bytes_read: &AtomicU64) -> Result<Observation> {
        let Self { followed, reader, tally, is_at_start_of_file, .. } = self;
        let arrived = if self.has_caught_up { Some(now) } else { None };
        let outcome = followed.catch_up(&mut |change| {
            let Change::Grew(mut bytes) = change else {
                if matches!(change, Change::Truncated) {
                    tally.note_gap("the file was cut short or written anew".to_owned(), source, now);
                }
                tally.add(reader.end_file(), source, now);
                tally.note_new_file();
                *is_at_start_of_file = true;
                return Ok(());
            };
            bytes_read.fetch_add(bytes.len() as u64, Relaxed);
            if *is_at_start_of_file {
                bytes = without_hole(bytes);
                if bytes.is_empty() {
                    return Ok(());
                }
                ensure!(!is_json(&String::from_utf8_lossy(bytes)), "it is JSON, and only a log's text can be followed");
            }
            tally.add(reader.add(bytes, arrived)?, source, now);
            *is_at_start_of_file = false;

            match (reader.last_logged(), arrived) {
                (Some(logged), _) => tally.note_last_line(time_of(logged, source, now), now),
                (None, Some(arrived)) => tally.note_read_until(arrived),
                (None, None) => {}
            }
            tally.set_warning(if reader.last_logged().is_none() { Some(NO_DATES) } else { None });
            Ok(())
        });
        outcome.with_context(|| format!("cannot read {}", self.followed.path().display()))?;
        self.has_caught_up = true;
        Ok(self.tally.observation(self.reader.pending(), source, now))
    }
}

/// A writer that keeps its place in a file that was emptied leaves zeros before it. A single zero may be UTF-16.
fn without_hole(start_of_file: &[u8]) -> &[u8] {
    let zeros = start_of_file.iter().take_while(|&&byte| byte == 0).count();
    if zeros > 1 { &start_of_file[zeros..] } else { start_of_file }
}
