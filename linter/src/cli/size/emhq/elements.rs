//! The four ways in which `size emhq` learns how many elements a message takes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use sysplex_model::ims::{ELEMENT_BYTES, EMH_HEADER_BYTES, Traffic, elements_for, stored_size};

use super::log::scan_log;
use crate::cli::observed::read_observed;
use crate::diagnostic::listed;
use crate::project::Usage;

/// CQS stores at most 120 elements under one entry.
const MAX_MESSAGE_BYTES: u64 = 120 * ELEMENT_BYTES;
const MAX_WEIGHT: u64 = 1_000_000_000_000;

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Elements per message (choose one of the first four)")]
pub(super) struct Arguments {
    /// Stored sizes in bytes, prefixes included, each with an optional weight: 600:3,1200
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = parse_weighted_size, group = "elements")]
    message_sizes: Vec<WeightedSize>,
    /// The same for message text, to which the CQS and EMH prefixes are added
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = parse_weighted_size, group = "elements")]
    text_sizes: Vec<WeightedSize>,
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

/// A message size, and how common it is beside the others.
#[derive(Clone, Copy)]
struct WeightedSize {
    bytes: u64,
    weight: u64,
}

/// How many elements the messages take.
pub(super) struct Elements {
    pub(super) traffic: Traffic,
    /// Messages by the elements that each takes. A capture has none.
    pub(super) histogram: BTreeMap<u64, u64>,
    /// Where the figures come from, in words.
    pub(super) origin: String,
    /// The structure that a capture was read for.
    pub(super) structure: Option<String>,
}

impl Arguments {
    /// Uses whichever of the four options was given. `structure` picks among those in a capture.
    pub(super) fn measure(&self, structure: Option<&str>) -> Result<Elements> {
        if let Some(path) = &self.observed {
            return Elements::from_capture(path, structure);
        }
        if let Some(path) = &self.log {
            return Elements::from_log(path, self.log_header);
        }
        if !self.message_sizes.is_empty() {
            let origin = "stored sizes, in 512-byte elements".to_owned();
            return Elements::from_sizes(&self.message_sizes, 0, origin);
        }
        if !self.text_sizes.is_empty() {
            let prefix_bytes = stored_size(0, self.emh_header);
            let origin = format!("text sizes plus {prefix_bytes} bytes of CQS and EMH prefixes, in 512-byte elements");
            return Elements::from_sizes(&self.text_sizes, prefix_bytes, origin);
        }
        bail!("say how large the messages are, with --message-sizes, --text-sizes, --observed or --log")
    }
}

impl Elements {
    /// The least that is possible.
    pub(super) fn one_per_message(origin: String) -> Result<Self> {
        let traffic = Traffic::from_counts(1, 1).context("no traffic")?;
        Ok(Self { traffic, histogram: BTreeMap::new(), origin, structure: None })
    }

    /// `prefix_bytes` is added to each size.
    fn from_sizes(sizes: &[WeightedSize], prefix_bytes: u64, origin: String) -> Result<Self> {
        let mut histogram = BTreeMap::new();
        for size in sizes {
            *histogram.entry(elements_for(size.bytes + prefix_bytes)).or_default() += size.weight;
        }
        Self::from_histogram(histogram, origin)
    }

    fn from_log(path: &Path, header_bytes: u64) -> Result<Self> {
        let scan = scan_log(path, header_bytes).with_context(|| format!("cannot read {}", path.display()))?;
        let messages: u64 = scan.histogram().values().sum();
        let origin = format!(
            "{messages} X'5901' and X'5903' records of {}, each as its length - 16 - {header_bytes} + 32 bytes",
            scan.records()
        );
        Self::from_histogram(scan.histogram().clone(), origin)
    }

    fn from_histogram(histogram: BTreeMap<u64, u64>, origin: String) -> Result<Self> {
        let sizes = histogram.iter().map(|(elements, messages)| (elements * ELEMENT_BYTES, *messages));
        let traffic = Traffic::from_sizes(sizes).context("the weights are too large")?;
        Ok(Self { traffic, histogram, origin, structure: None })
    }

    fn from_capture(path: &Path, structure: Option<&str>) -> Result<Self> {
        let usage = read_observed(&[path.to_owned()])?.usage;
        let Some(name) = structure.or_else(|| only_likely_emhq(&usage)) else {
            bail!("say which structure to go by with --structure; the capture has {}", listed(usage.keys()));
        };
        let Some(&Usage { entries, elements }) = usage.get(name) else {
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

/// A capture's only structure, or else the only one that is named like a primary EMHQ.
fn only_likely_emhq(usage: &BTreeMap<String, Usage>) -> Option<&str> {
    let mut names: Vec<&str> = usage.keys().map(String::as_str).collect();
    if names.len() > 1 {
        names.retain(|name| name.contains("EMH") && !name.ends_with("OFLW"));
    }
    match names[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Parses `600`, `600:3`, `600x3` or `600:75%`.
fn parse_weighted_size(text: &str) -> Result<WeightedSize, String> {
    let (bytes, weight) = text.split_once([':', 'x', '*']).unwrap_or((text, "1"));
    if let Ok(bytes @ 1..=MAX_MESSAGE_BYTES) = bytes.trim().parse()
        && let Ok(weight @ 1..=MAX_WEIGHT) = weight.trim().trim_end_matches('%').parse()
    {
        return Ok(WeightedSize { bytes, weight });
    }
    Err(format!(
        "expected SIZE or SIZE:WEIGHT in whole numbers above 0, with a size of at most {MAX_MESSAGE_BYTES} bytes"
    ))
}
