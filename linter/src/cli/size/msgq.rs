//! `size msgq`: the structure for full-function messages.
//!
//! IMS cuts such a message into queue records. Each takes an entry, and carries the whole prefix.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use sysplex_model::ims::{QueueRecords, backlog_messages};

use super::queue::elements::{self, Elements, SIZES_HEADING, WeightedSize, parse_size_up_to};
use super::queue::{self, Load, MSGQ, names};
use crate::config::values::positive_duration;
use crate::report::DataFormat;

const MAX_TEXT_BYTES: u64 = 10 << 20;

#[derive(Args)]
pub(super) struct Arguments {
    /// Messages that are queued in a second, at the peak. Count input and output. Without --text-sizes, count records
    #[arg(long, value_name = "N", value_parser = super::parse_rate, requires = "backlog")]
    peak_rate: Option<f64>,
    /// How long to hold the peak with nothing being processed, such as 5m
    #[arg(long, value_name = "TIME", value_parser = positive_duration, requires = "peak_rate")]
    backlog: Option<Duration>,
    /// Messages to hold besides those, such as output that waits for printers
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000_000))]
    messages: Option<u64>,
    /// The sizes of the messages' text, with any SPA, each with an optional weight: 300:3,4000
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = parse_text_size, group = "elements", requires = "prefix", help_heading = SIZES_HEADING)]
    text_sizes: Vec<WeightedSize>,
    /// The message prefix, for --text-sizes. It depends on the release and on OTMA, APPC and MSC
    #[arg(long, value_name = "BYTES", value_parser = value_parser!(u64).range(1..=8192), requires = "text_sizes", help_heading = SIZES_HEADING)]
    prefix: Option<u64>,
    /// SHMSGSZ, for --text-sizes
    #[arg(long, value_name = "BYTES", default_value_t = QueueRecords::DEFAULT_SHORT_BYTES, value_parser = value_parser!(u64).range(1..=QueueRecords::MAX_BYTES), requires = "text_sizes", help_heading = SIZES_HEADING)]
    shmsgsz: u64,
    /// LGMSGSZ, for --text-sizes
    #[arg(long, value_name = "BYTES", default_value_t = QueueRecords::DEFAULT_LONG_BYTES, value_parser = value_parser!(u64).range(1..=QueueRecords::MAX_BYTES), requires = "text_sizes", help_heading = SIZES_HEADING)]
    lgmsgsz: u64,
    #[command(flatten)]
    elements: elements::Arguments,
    #[command(flatten)]
    names: names::Arguments,
}

pub(super) fn run(arguments: &Arguments, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let (messages, working) = count_messages(arguments)?;
    let load = match arguments.prefix {
        Some(prefix) => cut_into_records(messages, &working, prefix, arguments)?,
        None => {
            let elements = arguments.elements.measure(&MSGQ, arguments.names.structure.as_deref())?;
            Load { entries: messages, working: format!("{working}, each taken as one record"), maximum: None, elements }
        }
    };
    queue::answer(&MSGQ, load, &arguments.names, format, output)
}

/// The count, and how it comes about.
fn count_messages(arguments: &Arguments) -> Result<(u64, String)> {
    let at_peak = arguments.peak_rate.zip(arguments.backlog).map(|(rate, backlog)| {
        (backlog_messages(rate, backlog).max(1), format!("{rate} a second x {} s", backlog.as_secs_f64()))
    });
    match (at_peak, arguments.messages) {
        (Some((count, working)), Some(more)) => Ok((count.saturating_add(more), format!("{working} + {more}"))),
        (Some(at_peak), None) => Ok(at_peak),
        (None, Some(count)) => Ok((count, "as given".to_owned())),
        (None, None) => bail!("say how many messages to hold, with --peak-rate and --backlog, or --messages"),
    }
}

fn cut_into_records(messages: u64, working: &str, prefix: u64, arguments: &Arguments) -> Result<Load> {
    ensure!(arguments.shmsgsz <= arguments.lgmsgsz, "--shmsgsz may not be above --lgmsgsz");
    let lengths = QueueRecords::new(arguments.shmsgsz, arguments.lgmsgsz, prefix);
    let mut records = Vec::new();
    for text in &arguments.text_sizes {
        let stored = lengths.stored_sizes(text.bytes).into_iter();
        records.extend(stored.map(|(bytes, count)| WeightedSize { bytes, weight: count.saturating_mul(text.weight) }));
    }
    let total = |sizes: &[WeightedSize]| sizes.iter().map(|size| u128::from(size.weight)).sum::<u128>();
    let (all_records, all_texts) = (total(&records), total(&arguments.text_sizes).max(1));
    let entries =
        u64::try_from(u128::from(messages).saturating_mul(all_records).div_ceil(all_texts)).unwrap_or(u64::MAX);
    let (short, long) = lengths.lengths();
    let origin =
        format!("records of up to {short} or {long} bytes with the prefix, plus 32 for CQS, in 512-byte elements");
    Ok(Load {
        entries,
        working: format!("{messages} messages ({working}) x {:.2} records each", all_records as f64 / all_texts as f64),
        maximum: None,
        elements: Elements::from_sizes(records.into_iter(), origin)?,
    })
}

fn parse_text_size(text: &str) -> Result<WeightedSize, String> {
    parse_size_up_to(text, MAX_TEXT_BYTES)
}
