//! `size emhq`: the method of IBM's CFSizer help for the Fast Path queue structure (EMHQ).
//!
//! CFSizer wants two counts: the messages to hold, and the 512-byte data elements that they take.

mod elements;
mod log;
mod messages;
mod render;
mod statements;

use std::collections::BTreeSet;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use elements::Elements;
use messages::{Messages, count_messages};
use statements::{Statements, overflow_name};
use sysplex_model::ims::QueueSizing;

use crate::config::values::positive_duration;
use crate::report::DataFormat;

const MAX_PREFLIST_CFS: usize = 8;
const MAX_STRUCTURE_BYTES: u64 = 1 << 40;

#[derive(Args)]
pub(super) struct Arguments {
    /// Fast Path transactions a second, at the peak
    #[arg(long, value_name = "N", value_parser = super::parse_rate, requires = "backlog")]
    peak_rate: Option<f64>,
    /// How long to hold the peak with nothing being processed, such as 15s
    #[arg(long, value_name = "TIME", value_parser = positive_duration, requires = "peak_rate")]
    backlog: Option<Duration>,
    /// Terminals that can enter Fast Path transactions. Each has at most one message queued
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
    /// The structure's name, in the statements and in a capture [default: IMSEMHQ01]
    #[arg(long, value_name = "NAME", value_parser = parse_structure_name)]
    structure: Option<String>,
    /// The CFs for the statements
    #[arg(long, value_name = "CFS", value_delimiter = ',', default_value = "CF01,CF02", value_parser = parse_cf_name)]
    preflist: Vec<String>,
    #[command(flatten)]
    elements: elements::Arguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum Routing {
    LocalOnly,
    LocalFirst,
    GlobalOnly,
}

/// All that the command prints.
struct Answer {
    messages: Messages,
    elements: Elements,
    sizing: QueueSizing,
    statements: Statements,
}

pub(super) fn run(arguments: &Arguments, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let answer = work_out(arguments)?;
    match format {
        DataFormat::Json => render::write_as_json(&answer, output),
        DataFormat::Text => render::write_text(&answer, output),
    }
}

fn work_out(arguments: &Arguments) -> Result<Answer> {
    let distinct_cfs: BTreeSet<_> = arguments.preflist.iter().collect();
    ensure!(
        distinct_cfs.len() <= MAX_PREFLIST_CFS && distinct_cfs.len() == arguments.preflist.len(),
        "a PREFLIST has at most {MAX_PREFLIST_CFS} CFs, each once"
    );

    // A structure that is never used must still exist, so it is sized for one message of one element.
    let messages = count_messages(arguments)?;
    let elements = match messages.count {
        Some(_) => arguments.elements.measure(arguments.structure.as_deref())?,
        None => Elements::one_per_message(messages.working.clone())?,
    };
    let sizing = QueueSizing::new(messages.count.unwrap_or(1), elements.traffic);
    ensure!(
        sizing.max_size.bytes() <= MAX_STRUCTURE_BYTES,
        "{} messages would need a structure of more than 1T; check the rate and the backlog",
        sizing.messages
    );

    let structure = arguments.structure.as_deref().or(elements.structure.as_deref()).unwrap_or("IMSEMHQ01");
    // A structure that holds a message from every terminal, or is never used, cannot overflow.
    let holds_all_terminals = arguments.terminals.is_some_and(|terminals| sizing.messages >= terminals);
    let overflow = if holds_all_terminals || messages.count.is_none() { None } else { Some(overflow_name(structure)) };
    let statements = Statements::new(&sizing, structure, overflow.as_deref(), &arguments.preflist);
    Ok(Answer { messages, elements, sizing, statements })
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

fn parse_structure_name(text: &str) -> Result<String, String> {
    parse_name(text, 16)
}

fn parse_cf_name(text: &str) -> Result<String, String> {
    parse_name(text, 8)
}

/// A name as a CFRM policy allows it, in upper case.
fn parse_name(text: &str, max_length: usize) -> Result<String, String> {
    let is_valid = text.len() <= max_length
        && text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|character| character.is_ascii_alphanumeric() || "$@#_".contains(character));
    if !is_valid {
        return Err(format!("expected 1 to {max_length} of A-Z 0-9 $ @ # _, the first a letter"));
    }
    Ok(text.to_ascii_uppercase())
}
