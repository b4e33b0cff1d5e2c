//! `size`: the planning arithmetic, with its working shown.

mod backup;
mod emhq;
mod msgq;
mod queue;
mod replication;

use std::io::Write;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::Outcome;
use crate::report::DataFormat;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    subject: Subject,
    #[arg(long, value_enum, default_value_t, global = true)]
    format: DataFormat,
}

#[derive(Subcommand)]
enum Subject {
    /// CFSizer's inputs, OBJAVGSZ and the statements for an IMS Fast Path queue structure
    Emhq(emhq::Arguments),
    /// The same for an IMS full-function queue structure
    Msgq(msgq::Arguments),
    /// How much of an MQ structure the logs can recover, and how old a backup may get
    Backup(backup::Arguments),
    /// The memory that MQ Message Replication takes
    Replication(replication::Arguments),
}

pub(super) fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<Outcome> {
    match &arguments.subject {
        Subject::Emhq(emhq) => emhq::run(emhq, arguments.format, output)?,
        Subject::Msgq(msgq) => msgq::run(msgq, arguments.format, output)?,
        Subject::Backup(backup) => return backup::run(backup, arguments.format, output),
        Subject::Replication(replication) => replication::run(replication, arguments.format, output)?,
    }
    Ok(Outcome::Clean)
}

/// Parses a number of things a second, such as `200` or `200/s`.
fn parse_rate(text: &str) -> Result<f64, String> {
    match text.trim_end_matches("/s").parse() {
        Ok(rate) if (1e-6..=1e7).contains(&rate) => Ok(rate),
        _ => Err("expected a number a second, above 0 and up to 10000000".to_owned()),
    }
}
