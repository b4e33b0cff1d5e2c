//! Reads the history of a sysplex's structures from a Prometheus that scrapes sysplex-exporter.
//!
//! The server finds the highest value of each count in each window of time, for all structures at once. So the number
//! of queries is fixed, and a window is then judged like one sample of a log.

#![cfg_attr(not(feature = "prometheus"), allow(dead_code))]

mod answer;
#[cfg(feature = "prometheus")]
mod client;
mod credentials;
mod figures;
#[cfg(feature = "prometheus")]
mod history;
mod windows;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use sysplex_model::Size;
use sysplex_model::review::History;

use crate::config::values::positive_duration;

/// What a server has recorded of one sysplex. Its times are in UTC.
pub(crate) struct Recorded {
    pub(crate) history: History,
    /// Each CF's memory.
    pub(crate) storage: BTreeMap<String, Size>,
    pub(crate) server: String,
    pub(crate) sysplex: String,
    /// Where the range that was asked for starts and ends.
    pub(crate) start: Option<DateTime>,
    pub(crate) end: Option<DateTime>,
    /// A peak's time is known only to this.
    pub(crate) window: Duration,
}

/// The command must have an option called `observed`.
#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Prometheus")]
pub(crate) struct Options {
    /// Take the structures' use from this server, such as http://host:9090 or https://mimir/prometheus
    #[arg(long, value_name = "URL", conflicts_with = "observed")]
    pub(crate) prometheus: Option<String>,
    /// How far back to look
    #[arg(long, value_name = "TIME", default_value = "30d", value_parser = positive_duration, requires = "prometheus")]
    range: Duration,
    /// Look back from this time, such as 2026-03-01 or 2026-03-01T06:00:00Z [default: now]
    #[arg(long, value_name = "TIME", value_parser = parse_time, requires = "prometheus")]
    until: Option<Timestamp>,
    /// The value of the label `sysplex`, if the server has several
    #[arg(long, value_name = "NAME", requires = "prometheus")]
    sysplex: Option<String>,
    /// A file with a bearer token. Without it, SYSPLEX_PROMETHEUS_TOKEN is read
    #[arg(long, value_name = "FILE", requires = "prometheus", conflicts_with = "prometheus_user")]
    prometheus_token_file: Option<PathBuf>,
    /// The user for basic authentication
    #[arg(long, value_name = "NAME", requires = "prometheus")]
    prometheus_user: Option<String>,
    /// A file with that user's password. Without it, SYSPLEX_PROMETHEUS_PASSWORD is read
    #[arg(long, value_name = "FILE", requires = "prometheus_user")]
    prometheus_password_file: Option<PathBuf>,
    /// The certificates of a private authority, as PEM, to trust in place of the system's
    #[arg(long, value_name = "FILE", requires = "prometheus")]
    prometheus_ca_file: Option<PathBuf>,
    /// One more header, such as 'X-Scope-OrgID: bank' for Mimir. It may be repeated
    #[arg(long, value_name = "HEADER", requires = "prometheus")]
    prometheus_header: Vec<String>,
}

/// Asks the server at `url`, and fails unless every query is answered in full. `progress` counts the queries.
#[cfg(feature = "prometheus")]
pub(crate) fn read(url: &str, options: &Options, progress: &ProgressBar) -> Result<Recorded> {
    let windows = windows::Windows::new(options.range, options.until)?;
    let client = client::Client::new(url, options)?;
    history::read(&client, &windows, options.sysplex.as_deref(), progress)
}

#[cfg(not(feature = "prometheus"))]
pub(crate) fn read(_: &str, _: &Options, _: &ProgressBar) -> Result<Recorded> {
    anyhow::bail!("this build leaves out --prometheus; install it with `cargo install --locked --path linter`")
}

/// A time with its offset, or the start of a day in UTC.
fn parse_time(text: &str) -> Result<Timestamp, &'static str> {
    if let Ok(time) = text.parse() {
        return Ok(time);
    }
    let day = text.parse::<Date>().ok().filter(|day| day.to_string() == text);
    day.and_then(|day| TimeZone::UTC.to_timestamp(day.into()).ok())
        .ok_or("expected a date such as 2026-03-01, or a time such as 2026-03-01T06:00:00Z")
}
