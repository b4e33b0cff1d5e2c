//! How many elements an entry takes: from sizes, from a capture or from an IMS log.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use sysplex_model::ims::{ELEMENT_BYTES, Traffic, elements_for};

use super::QueueKind;
use super::log::scan_log;
use crate::cli::observed::read_captures;
use crate::diagnostic::listed;

/// CQS stores at most 120 elements under one entry.
const MAX_STORED_BYTES: u64 = 120 * ELEMENT_BYTES;
const MAX_WEIGHT: u64 = 1_000_000_000_000;

pub(in crate::cli::size) const SIZES_HEADING: &str = "How large the messages are (choose one way)";

/// Each command adds a `--text-sizes` of its own to the group `elements`.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = SIZES_HEADING)]
pub(in crate::cli::size) struct Arguments {
    /// Stored sizes in bytes, prefixes included, each with an optional weight: 600:3,1200
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = parse_weighted_size, group = "elements")]
    message_sizes: Vec<WeightedSize>,
    /// An IXC360I or /CQQUERY capture of a busy structure
    #[arg(long, value_name = "CAPTURE", group = "elements")]
    observed: Option<PathBuf>,
    /// A binary IMS log with its RDWs, or - for standard input. Only record lengths are read
    #[arg(long, value_name = "FILE", group = "elements")]
    log: Option<PathBuf>,
    /// Bytes of each log record that are not part of the message, if you know them
    #[arg(long, value_name = "BYTES", default_value_t = 0, value_parser = value_parser!(u64).range(..=4096), requires = "log")]
    log_header: u64,
}

/// A message size, and how common it is beside the others.
#[derive(Clone, Copy)]
pub(in crate::cli::size) struct WeightedSize {
    pub(in crate::cli::size) bytes: u64,
    pub(in crate::cli::size) weight: u64,
}

/// How many elements the entries take.
pub(in crate::cli::size) struct Elements {
    pub(in crate::cli::size) traffic: Traffic,
    /// Entries by the elements that each takes. A capture has none.
    pub(super) histogram: BTreeMap<u64, u64>,
    /// Where the figures come from, in words.
    pub(super) origin: String,
    /// The structure that a capture was read for.
    pub(super) structure: Option<String>,
}

impl Arguments {
    /// Uses whichever of the options was given. `structure` picks among those in a capture.
    pub(in crate::cli::size) fn measure(&self, kind: &QueueKind, structure: Option<&str>) -> Result<Elements> {
        if let Some(path) = &self.observed {
            return Elements::from_capture(path, kind, structure);
        }
        if let Some(path) = &self.log {
            return Elements::from_log(path, kind, self.log_header);
        }
        if !self.message_sizes.is_empty() {
            return Elements::from_sizes(
                self.message_sizes.iter().copied(),
                "stored sizes, in 512-byte elements".to_owned(),
            );
        }
        bail!("say how large the messages are, with --message-sizes, --text-sizes, --observed or --log")
    }
}

impl Elements {
    /// The least that is possible.
    pub(in crate::cli::size) fn one_per_message(origin: String) -> Result<Self> {
        let traffic = Traffic::from_counts(1, 1).context("no traffic")?;
        Ok(Self { traffic, histogram: BTreeMap::new(), origin, structure: None })
    }

    /// From stored sizes.
    pub(in crate::cli::size) fn from_sizes(sizes: impl Iterator<Item = WeightedSize>, origin: String) -> Result<Self> {
        let mut histogram = BTreeMap::new();
        for size in sizes {
            let total: &mut u64 = histogram.entry(elements_for(size.bytes)).or_default();
            *total = total.saturating_add(size.weight);
        }
        Self::from_histogram(histogram, origin)
    }

    fn from_log(path: &Path, kind: &QueueKind, header_bytes: u64) -> Result<Self> {
        let scan = scan_log(path, kind, header_bytes).with_context(|| format!("cannot read {}", path.display()))?;
        let messages: u64 = scan.histogram().values().sum();
        let [input, output] = kind.log_codes;
        let origin = format!(
            "{messages} {input} and {output} records of {}, each as its length - 16 - {header_bytes} + 32 bytes",
            scan.records()
        );
        Self::from_histogram(scan.histogram().clone(), origin)
    }

    fn from_histogram(histogram: BTreeMap<u64, u64>, origin: String) -> Result<Self> {
        let sizes = histogram.iter().map(|(elements, messages)| (elements * ELEMENT_BYTES, *messages));
        let traffic = Traffic::from_sizes(sizes).context("the weights are too large")?;
        Ok(Self { traffic, histogram, origin, structure: None })
    }

    fn from_capture(path: &Path, kind: &QueueKind, structure: Option<&str>) -> Result<Self> {
        let history = read_captures(&[path.to_owned()])?.0.history;
        let usage: BTreeMap<&str, _> =
            history.iter().filter_map(|(name, measured)| Some((name, measured.busiest()?))).collect();
        let Some(name) = structure.or_else(|| only_likely(usage.keys().copied().collect(), kind)) else {
            bail!("say which structure to go by with --structure; the capture has {}", listed(usage.keys()));
        };
        let Some(&(entries, elements)) = usage.get(name) else {
            bail!("the capture has no usage of {name}; it has {}", listed(usage.keys()));
        };
        let Some(traffic) = Traffic::observed(entries, elements) else {
            let least = Traffic::LEAST_OBSERVED_ENTRIES;
            bail!("{name} has only {entries} entries in use; capture it with at least {least} queued");
        };
        Ok(Self {
            traffic,
            histogram: BTreeMap::new(),
            origin: format!("{elements} elements in {entries} entries of {name}, as observed"),
            structure: Some(name.to_owned()),
        })
    }
}

/// A capture's only structure, or else the only one that is named like a primary structure of this kind.
fn only_likely<'a>(mut names: Vec<&'a str>, kind: &QueueKind) -> Option<&'a str> {
    if names.len() > 1 {
        names.retain(|name| name.contains(kind.keyword.trim_end_matches('Q')) && !name.ends_with("OFLW"));
    }
    match names[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Parses `600`, `600:3`, `600x3` or `600:75%`.
pub(in crate::cli::size) fn parse_weighted_size(text: &str) -> Result<WeightedSize, String> {
    parse_size_up_to(text, MAX_STORED_BYTES)
}

pub(in crate::cli::size) fn parse_size_up_to(text: &str, max_bytes: u64) -> Result<WeightedSize, String> {
    let (bytes, weight) = text.split_once([':', 'x', '*']).unwrap_or((text, "1"));
    if let Ok(bytes @ 1..) = bytes.trim().parse()
        && bytes <= max_bytes
        && let Ok(weight @ 1..=MAX_WEIGHT) = weight.trim().trim_end_matches('%').parse()
    {
        return Ok(WeightedSize { bytes, weight });
    }
    Err(format!("expected SIZE or SIZE:WEIGHT in whole numbers above 0, with a size of at most {max_bytes} bytes"))
}
