//! `size emhq`: the method of IBM's CFSizer help for the Fast Path queue structure (EMHQ).

mod messages;

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use messages::count_messages;
use sysplex_model::ims::{EMH_HEADER_BYTES, stored_size};

use super::queue::elements::{self, Elements, SIZES_HEADING, WeightedSize, parse_weighted_size};
use super::queue::{self, EMHQ, Load, names};
use crate::config::values::positive_duration;
use crate::report::DataFormat;

#[derive(Args)]
pub(super) struct Arguments {
    /// Fast Path transactions a second, at the peak
    #[arg(long, value_name = "N", value_parser = super::parse_rate, requires = "backlog")]
    peak_rate: Option<f64>,
    /// How long to hold the peak with nothing being processed, such as 15s
    #[arg(long, value_name = "TIME", value_parser = positive_duration, requires = "peak_rate")]
    backlog: Option<Duration>,
    /// Terminals that can enter Fast Path transactions. Each has at most one message queued, so with a rate they give SIZE
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    terminals: Option<u64>,
    /// Fast Path serves only DEDBs, so the structure stays unused
    #[arg(long, conflicts_with_all = ["peak_rate", "terminals", "elements", "routing", "global_share"])]
    dedb_only: bool,
    /// The sysplex processing code that DBFHAGU0 sets [default: global-only]
    #[arg(long, value_enum)]
    routing: Option<Routing>,
    /// The share of messages that is queued globally, such as 30%; needed for local-first
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    global_share: Option<f64>,
    /// The sizes of the messages' text, to which the CQS and EMH prefixes are added
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = parse_weighted_size, group = "elements", help_heading = SIZES_HEADING)]
    text_sizes: Vec<WeightedSize>,
    /// The EMH header, for --text-sizes. The default is IMS 8's, the last that was published
    #[arg(long, value_name = "BYTES", default_value_t = EMH_HEADER_BYTES, value_parser = value_parser!(u64).range(..=4096), requires = "text_sizes", help_heading = SIZES_HEADING)]
    emh_header: u64,
    #[command(flatten)]
    elements: elements::Arguments,
    #[command(flatten)]
    names: names::Arguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Routing {
    LocalOnly,
    LocalFirst,
    GlobalOnly,
}

pub(super) fn run(arguments: &Arguments, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let messages = count_messages(arguments)?;
    let load = match messages.count {
        Some(count) => Load {
            entries: count,
            working: messages.working,
            maximum: arguments.terminals,
            elements: measure(arguments)?,
        },
        // A structure that is never used must still exist, so it is sized for one message of one element.
        None => {
            let elements = Elements::one_per_message(messages.working.clone())?;
            Load { entries: 1, working: messages.working, maximum: Some(1), elements }
        }
    };
    queue::answer(&EMHQ, load, &arguments.names, format, output)
}

fn measure(arguments: &Arguments) -> Result<Elements> {
    if arguments.text_sizes.is_empty() {
        return arguments.elements.measure(&EMHQ, arguments.names.structure.as_deref());
    }
    let prefix_bytes = stored_size(0, arguments.emh_header);
    let stored = arguments.text_sizes.iter().map(|text| WeightedSize { bytes: text.bytes + prefix_bytes, ..*text });
    Elements::from_sizes(
        stored,
        format!("text sizes plus {prefix_bytes} bytes of CQS and EMH prefixes, in 512-byte elements"),
    )
}

/// Parses `30%` or `0.3`.
fn parse_share(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    match share {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err("expected 0% to 100%, or 0 to 1"),
    }
}
