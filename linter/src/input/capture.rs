//! Reads a capture. A long one is a log, and is read as a stream.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use indicatif::ProgressBar;
use sysplex_model::capture::{LogReader, is_json, unwrap_reply};
use sysplex_model::text::Text;
use walkdir::{DirEntry, WalkDir};

use super::read::{MAX_FILE_BYTES, STANDARD_INPUT, read_rest};
use crate::project::Capture;

/// `progress` is told how many bytes have been read.
pub(crate) fn read_capture(path: &Path, progress: &ProgressBar) -> Result<Capture> {
    let capture = if path == Path::new(STANDARD_INPUT) {
        read_from(progress.wrap_read(io::stdin().lock()))
    } else {
        File::open(path).map_err(anyhow::Error::from).and_then(|file| read_from(progress.wrap_read(file)))
    };
    capture.with_context(|| format!("cannot read {}", path.display()))
}

/// The paths, with each folder replaced by the files in and below it, in the order of their names.
pub(crate) fn capture_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let count_before = files.len();
        let is_visible =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
            if entry.path().is_file() {
                files.push(entry.into_path());
            }
        }
        ensure!(files.len() > count_before, "the folder {} holds no capture", path.display());
    }
    // A file that is named twice must not count as twice the samples.
    let mut seen = HashSet::default();
    files.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(files)
}

fn read_from(mut input: impl Read) -> Result<Capture> {
    const BYTES_TO_TELL_JSON: usize = 4096;
    let mut head = Vec::new();
    input.by_ref().take(LogReader::MIN_LOG_BYTES as u64).read_to_end(&mut head)?;
    let is_wrapped =
        Text::decode_head(&head[..head.len().min(BYTES_TO_TELL_JSON)]).is_ok_and(|start| is_json(start.as_str()));
    if head.len() < LogReader::MIN_LOG_BYTES || is_wrapped {
        let text = Text::decode(read_rest(input, head, MAX_FILE_BYTES)?)?;
        ensure!(
            !is_wrapped || unwrap_reply(text.as_str()).is_some(),
            "it is JSON that is cut short, or that is not from z/OSMF, Zowe CLI, Ansible or opercmd"
        );
        return Ok(Capture::read(&text));
    }
    let mut log = LogReader::new(&head, &Capture::options(&Capture::KINDS))?;
    drop(head);
    io::copy(&mut BufReader::with_capacity(LogReader::PIECE_BYTES, input), &mut log)?;
    Ok(Capture::of(log.finish()))
}
