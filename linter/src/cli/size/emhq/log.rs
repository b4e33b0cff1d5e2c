//! Reads an IMS log, which may have many gigabytes, for the lengths of its Fast Path messages.

use std::fs::File;
use std::io::{IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sysplex_model::Size;
use sysplex_model::ims::LogScan;

use crate::cli::streams::print_message;
use crate::input::STANDARD_INPUT;

const CHUNK_BYTES: u64 = 4 << 20;

/// Scans a log, or standard input for `-`. `header_bytes` of each record are not part of its message.
pub(super) fn scan_log(path: &Path, header_bytes: u64) -> Result<LogScan> {
    let mut log: Box<dyn Read> =
        if path == Path::new(STANDARD_INPUT) { Box::new(std::io::stdin().lock()) } else { Box::new(File::open(path)?) };
    let length = path.metadata().map(|file| file.len()).ok().filter(|length| *length > 0);
    let mut progress = Progress { read: 0, length };
    let mut scan = None;
    let mut chunk = Vec::new();
    while log.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)? > 0 {
        // The first chunk shows how the records are laid out.
        scan.get_or_insert_with(|| LogScan::new(&chunk, header_bytes)).feed(&chunk)?;
        progress.advance(chunk.len() as u64)?;
        chunk.clear();
    }
    let scan = scan.context("it is empty")?;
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

/// On standard error: one line that is rewritten on a terminal, and a line for every 256 MiB elsewhere.
struct Progress {
    read: u64,
    length: Option<u64>,
}

impl Progress {
    fn advance(&mut self, bytes: u64) -> std::io::Result<()> {
        let passes_a_mark = (self.read + bytes) >> 28 > self.read >> 28;
        self.read += bytes;
        let share = self.length.map(|length| format!(" ({}%)", self.read * 100 / length)).unwrap_or_default();
        let (line, mut errors) = (format!("read {}{share}", Size::from_bytes(self.read).rounded()), std::io::stderr());
        match errors.is_terminal() {
            true => write!(errors, "{line:24}\r"),
            false if passes_a_mark => writeln!(errors, "{line}"),
            false => Ok(()),
        }
    }
}
