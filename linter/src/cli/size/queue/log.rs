//! Reads an IMS log, which may have many gigabytes, for the lengths of its messages.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use sysplex_model::ims::LogScan;

use super::QueueKind;
use crate::cli::progress;
use crate::cli::streams::print_message;
use crate::input::STANDARD_INPUT;

const CHUNK_BYTES: u64 = 4 << 20;

/// Scans a log, or standard input for `-`. `header_bytes` of each record are not part of its message.
pub(super) fn scan_log(path: &Path, kind: &QueueKind, header_bytes: u64) -> Result<LogScan> {
    let log: Box<dyn Read> =
        if path == Path::new(STANDARD_INPUT) { Box::new(std::io::stdin().lock()) } else { Box::new(File::open(path)?) };
    let scan = scan_records(progress::of_reading(&[path.to_owned()])?.wrap_read(log), kind, header_bytes)?;
    let [input, output] = kind.log_codes;
    ensure!(
        scan.histogram().values().sum::<u64>() > 0,
        "none of its {} records is {input} or {output}; it has no such messages, or has lost its RDWs \
        (download it after `quote SITE RDW`)",
        scan.records()
    );
    if scan.is_cut_short() {
        print_message("note: the log ends within a record, so it may be cut short");
    }
    Ok(scan)
}

fn scan_records(mut log: impl Read, kind: &QueueKind, header_bytes: u64) -> Result<LogScan> {
    let mut chunk = Vec::new();
    log.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    ensure!(!chunk.is_empty(), "it is empty");
    // The first chunk shows how the records are laid out.
    let mut scan = LogScan::new(&chunk, header_bytes);
    if kind.is_full_function {
        scan = scan.of_full_function();
    }
    while !chunk.is_empty() {
        scan.feed(&chunk)?;
        chunk.clear();
        log.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    }
    Ok(scan)
}
