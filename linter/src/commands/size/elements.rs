//! The four ways in which `size emhq` learns how many elements a message takes.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use sysplex_model::Size;
use sysplex_model::ims::{ELEMENT_BYTES, EMH_HEADER_BYTES, LogScan, Traffic, elements_for, stored_size};

use crate::observed::Observed;
use crate::printable::listed;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Elements per message (choose one of the first four)")]
pub(super) struct Arguments {
    /// Stored sizes in bytes, prefixes included, each with an optional weight: 600:3,1200
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = weighted, group = "elements")]
    message_sizes: Vec<(u64, u64)>,
    /// The same for message text, to which the CQS and EMH prefixes are added
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = weighted, group = "elements")]
    text_sizes: Vec<(u64, u64)>,
    /// An IXC360I or /CQQUERY capture of a busy structure
    #[arg(long, value_name = "CAPTURE", group = "elements")]
    observed: Option<PathBuf>,
    /// A binary IMS log with its RDWs, or - for standard input. Only record lengths are read
    #[arg(long, value_name = "FILE", group = "elements")]
    log: Option<PathBuf>,
    /// The EMH header, for --text-sizes. The default is IMS 8's, the last that was published
    #[arg(long, value_name = "BYTES", default_value_t = EMH_HEADER_BYTES, value_parser = value_parser!(u64).range(..=4096), requires = "text_sizes")]
    emh_header: u64,
    /// Bytes of each log record that are not part of the message, if you know them
    #[arg(long, value_name = "BYTES", default_value_t = 0, value_parser = value_parser!(u64).range(..=4096), requires = "log")]
    log_header: u64,
}

/// CQS stores at most 120 elements under one entry.
const LARGEST_MESSAGE: u64 = 120 * ELEMENT_BYTES;

fn weighted(text: &str) -> Result<(u64, u64), String> {
    let (size, weight) = text.split_once([':', 'x', '*']).unwrap_or((text, "1"));
    let size = size.trim().parse().ok().filter(|size| (1..=LARGEST_MESSAGE).contains(size));
    let weight =
        weight.trim().trim_end_matches('%').parse().ok().filter(|weight| (1..=1_000_000_000_000).contains(weight));
    size.zip(weight).ok_or_else(|| {
        format!("expected SIZE or SIZE:WEIGHT in whole numbers above 0, with a size of at most {LARGEST_MESSAGE} bytes")
    })
}

pub(super) struct Elements {
    pub(super) traffic: Traffic,
    /// Messages by the elements that each takes. A capture has none.
    pub(super) histogram: BTreeMap<u64, u64>,
    /// Where the figures come from.
    pub(super) origin: String,
    /// The structure that a capture was read for.
    pub(super) structure: Option<String>,
}

impl Arguments {
    pub(super) fn measure(&self, structure: Option<&str>) -> Result<Elements> {
        let histogram_of = |sizes: &[(u64, u64)], to_stored: &dyn Fn(u64) -> u64| {
            let mut histogram = BTreeMap::new();
            sizes
                .iter()
                .for_each(|&(size, weight)| *histogram.entry(elements_for(to_stored(size))).or_default() += weight);
            histogram
        };
        let (histogram, origin) = match (&self.observed, &self.log) {
            (Some(path), _) => return from_capture(path, structure),
            (_, Some(path)) => {
                from_log(path, self.log_header).with_context(|| format!("cannot read {}", path.display()))?
            }
            _ if !self.message_sizes.is_empty() => {
                (histogram_of(&self.message_sizes, &|size| size), "stored sizes, in 512-byte elements".to_owned())
            }
            _ if !self.text_sizes.is_empty() => {
                let origin = format!(
                    "text sizes plus {} bytes of CQS and EMH prefixes, in 512-byte elements",
                    stored_size(0, self.emh_header)
                );
                (histogram_of(&self.text_sizes, &|size| stored_size(size, self.emh_header)), origin)
            }
            _ => bail!("say how large the messages are, with --message-sizes, --text-sizes, --observed or --log"),
        };
        let traffic = Traffic::from_sizes(histogram.iter().map(|(elements, count)| (elements * ELEMENT_BYTES, *count)))
            .context("the weights are too large")?;
        Ok(Elements { traffic, histogram, origin, structure: None })
    }
}

fn from_capture(path: &Path, structure: Option<&str>) -> Result<Elements> {
    let usage = Observed::read(&[path.to_owned()])?.usage;
    let likely: Vec<_> =
        usage.keys().filter(|name| usage.len() == 1 || name.contains("EMH") && !name.ends_with("OFLW")).collect();
    let name = match (structure, &likely[..]) {
        (Some(name), _) => name,
        (None, [only]) => only,
        _ => bail!("say which structure to go by with --structure; the capture has {}", listed(usage.keys())),
    };
    let &(entries, elements) = usage
        .get(name)
        .with_context(|| format!("the capture has no usage of {name}; it has {}", listed(usage.keys())))?;
    let traffic = Traffic::observed(entries, elements);
    let traffic = traffic.with_context(|| {
        format!(
            "{name} has only {entries} entries in use; capture it with at least {} queued",
            Traffic::LEAST_OBSERVED_ENTRIES
        )
    })?;
    Ok(Elements {
        traffic,
        histogram: BTreeMap::new(),
        origin: format!("{elements} elements in {entries} entries of {name}, as observed"),
        structure: Some(name.to_owned()),
    })
}

fn from_log(path: &Path, header_bytes: u64) -> Result<(BTreeMap<u64, u64>, String)> {
    const CHUNK: u64 = 4 << 20;
    let mut log: Box<dyn Read> =
        if path == Path::new("-") { Box::new(std::io::stdin().lock()) } else { Box::new(std::fs::File::open(path)?) };
    let length = path.metadata().map(|file| file.len()).ok().filter(|length| *length > 0);
    let (mut scan, mut chunk, mut progress) = (None, Vec::new(), Progress { read: 0, length });
    while log.by_ref().take(CHUNK).read_to_end(&mut chunk)? > 0 {
        scan.get_or_insert_with(|| LogScan::new(&chunk, header_bytes)).feed(&chunk)?;
        progress.advance(chunk.len() as u64)?;
        chunk.clear();
    }
    let scan = scan.context("it is empty")?;
    let messages: u64 = scan.histogram().values().sum();
    ensure!(
        messages > 0,
        "none of its {} records is X'5901' or X'5903'; it has no Fast Path messages, or has lost its RDWs (download it after `quote SITE RDW`)",
        scan.records()
    );
    if scan.is_cut_short() {
        crate::inform("note: the log ends within a record, so it may be cut short");
    }
    let origin = format!(
        "{messages} X'5901' and X'5903' records of {}, each as its length - 16 - {header_bytes} + 32 bytes",
        scan.records()
    );
    Ok((scan.histogram().clone(), origin))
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
