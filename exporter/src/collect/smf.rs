//! Streams the CSV files of mqsmfcsv.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sysplex_model::mq::{ManagerActivity, SmfReader};

use super::age::{Logged, ReadTimes};
use crate::config::Source;
use crate::files;
use crate::observation::{Data, Observation};

/// The widest file has about 12,000 bytes in its header.
const LONGEST_LINE: u64 = 1 << 20;

pub(super) fn from_files(source: &Source, paths: &[PathBuf], times: ReadTimes) -> Result<Observation> {
    let mut reader = SmfReader::default();
    // Dispatcher, TLS and DNS tasks have files with the adapters' columns.
    let is_other_task = |path: &Path| {
        ["QCTDSP", "QCTSSL", "QCTDNS"]
            .iter()
            .any(|kind| path.file_name().is_some_and(|name| name.to_string_lossy().contains(kind)))
    };
    for path in paths
        .iter()
        .filter(|path| {
            paths.len() == 1 || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
        })
        .filter(|path| !is_other_task(path))
    {
        files::open(path)
            .and_then(|file| read(&mut reader, BufReader::new(file)))
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    observe(source, reader, times)
}

/// Files that are a form feed apart.
pub(super) fn from_text(source: &Source, text: &str, times: ReadTimes) -> Result<Observation> {
    let mut reader = SmfReader::default();
    text.split('\x0C').try_for_each(|file| read(&mut reader, file.as_bytes()))?;
    observe(source, reader, times)
}

fn read(reader: &mut SmfReader, mut file: impl BufRead) -> Result<()> {
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        if file.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        ensure!(line.len() as u64 <= LONGEST_LINE, "line {number} is longer than the limit of 1 MiB");
        let text = String::from_utf8_lossy(&line);
        if number > 1 {
            reader.add_line(&text);
        } else if !reader.start_file(&text)? {
            break;
        }
    }
    Ok(())
}

fn observe(source: &Source, reader: SmfReader, times: ReadTimes) -> Result<Observation> {
    let (mut managers, unread) = reader.finish();
    managers.retain(|name, _| source.settings.qmgr.as_ref().is_none_or(|wanted| wanted == name));
    ensure!(
        !managers.is_empty(),
        "{}",
        unread
            .examples
            .first()
            .map_or("it holds no WQ, QEST, QESD or QCTADP rows for the queue managers wanted", String::as_str)
    );
    if let Some(cutoff) = logged(&managers).cutoff(source, times.now) {
        managers.retain(|_, manager| manager.time >= cutoff);
    }
    Ok(logged(&managers).observation(source, times, true, unread, Data::Smf(managers)))
}

fn logged(managers: &BTreeMap<String, ManagerActivity>) -> Logged {
    let times = || managers.values().map(|manager| manager.time);
    Logged { first: times().min(), last: times().max() }
}
