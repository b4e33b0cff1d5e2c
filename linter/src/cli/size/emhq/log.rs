//! Reads an IMS log, which may have many gigabytes, for the lengths of its Fast Path messages.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sysplex_model::ims::LogScan;

use crate::cli::streams::print_message;
use crate::input::STANDARD_INPUT;

const CHUNK_BYTES: u64 = 4 << 20;

/// Scans a log, or standard input for `-`. `header_bytes` of each record are not part of its message.
pub(super) fn scan_log(path: &Path, header_bytes: u64) -> Result<LogScan> {
    let log: Box<dyn Read> =
        if path == Path::new(STANDARD_INPUT) { Box::new(std::io::stdin().lock()) } else { Box::new(File::open(path)?) };
    let scan = scan_records(progress_line(path)?.wrap_read(log), header_bytes)?;
    ensure!(
        scan.histogram().values().sum::<u64>() > 0,
        "none of its {} records is X'5901' or X'5903'; it has no Fast Path messages, or has lost its RDWs \
        (download it after `quote SITE RDW`)",
        scan.records()
    );
    if scan.is_cut_short() {
        print_message("note: the log ends within a record, so it may be cut short");
    }
    Ok(scan)
}

fn scan_records(mut log: impl Read, header_bytes: u64) -> Result<LogScan> {
    let mut chunk = Vec::new();
    log.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    ensure!(!chunk.is_empty(), "it is empty");
    // The first chunk shows how the records are laid out.
    let mut scan = LogScan::new(&chunk, header_bytes);
    while !chunk.is_empty() {
        scan.feed(&chunk)?;
        chunk.clear();
        log.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    }
    Ok(scan)
}

/// A line on standard error, if that is a terminal. It is cleared when it is dropped.
fn progress_line(path: &Path) -> Result<ProgressBar> {
    // A pipe has no length, and so no percentage.
    let (line, template) = match path.metadata() {
        Ok(file) if file.len() > 0 => (ProgressBar::new(file.len()), "read {bytes} ({percent}%)"),
        _ => (ProgressBar::no_length(), "read {bytes}"),
    };
    Ok(line.with_style(ProgressStyle::with_template(template)?).with_finish(ProgressFinish::AndClear))
}
