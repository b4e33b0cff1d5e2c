//! `size backup`.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;
use sysplex_model::Size;
use sysplex_model::mq::{excluded_bytes, longest_backup_age, recoverable_bytes};

use crate::cli::DataFormat;
use crate::commands::table::Table;
use crate::commands::write_json;
use crate::config::values::positive_size;

#[derive(Args)]
pub(super) struct Arguments {
    /// The size of one active log, up to 4G
    #[arg(long, value_name = "SIZE", value_parser = log_size)]
    log_size: Size,
    /// Active logs, of one copy
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(2..=310))]
    active_logs: u64,
    /// MAXARCH, or 0 where archiving is off
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=1000))]
    maxarch: u64,
    /// The persistent messages to back up: the structure plus every member's SMDS
    #[arg(long, value_name = "SIZE", value_parser = positive_size)]
    data: Option<Size>,
    /// What the busiest member logs in a second, such as 20M
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| positive_size(text.trim_end_matches("/s")))]
    log_rate: Option<Size>,
    /// Persistent puts a second
    #[arg(long, value_name = "N", value_parser = super::rate, requires = "message_size")]
    put_rate: Option<f64>,
    /// Their size, such as 4K, or in bytes
    #[arg(long, value_name = "SIZE", value_parser = message_size, requires = "put_rate")]
    message_size: Option<Size>,
    /// EXCLINT, in seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(30..=600), requires = "put_rate")]
    exclint: u64,
}

fn log_size(text: &str) -> Result<Size, String> {
    positive_size(text).and_then(|size| {
        if size.bytes() <= 4 << 30 { Ok(size) } else { Err("an active log holds at most 4G".to_owned()) }
    })
}

fn message_size(text: &str) -> Result<Size, String> {
    let size = positive_size(&format!("{text}B")).or_else(|_| positive_size(text))?;
    if size.bytes() <= 100 << 20 { Ok(size) } else { Err("a message holds at most 100M".to_owned()) }
}

#[derive(Serialize)]
struct Answer {
    version: u32,
    recoverable_bytes: u64,
    data_bytes: Option<u64>,
    /// Below zero, the backup cannot be recovered.
    headroom_bytes: Option<i128>,
    max_backup_age_seconds: Option<u64>,
    excluded_bytes: Option<u64>,
}

pub(super) fn run(arguments: &Arguments, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let &Arguments { log_size, active_logs, maxarch, data, log_rate, put_rate, message_size, exclint } = arguments;
    let recoverable = recoverable_bytes(log_size, active_logs, maxarch);
    let headroom = data.map(|data| i128::from(recoverable.bytes()) - i128::from(data.bytes()));
    let age = log_rate.map(|rate| longest_backup_age(recoverable, data.unwrap_or_default(), rate));
    let excluded =
        put_rate.zip(message_size).map(|(rate, size)| excluded_bytes(rate, size, Duration::from_secs(exclint)));
    if format == DataFormat::Json {
        let (data_bytes, excluded_bytes) = (data.map(Size::bytes), excluded.map(Size::bytes));
        let max_backup_age_seconds = age.map(|age| age.as_secs());
        return write_json(
            output,
            &Answer {
                version: 1,
                recoverable_bytes: recoverable.bytes(),
                data_bytes,
                headroom_bytes: headroom,
                max_backup_age_seconds,
                excluded_bytes,
            },
        );
    }
    let mut table = Table::default();
    table.row(&[
        &"Recoverable",
        &recoverable.rounded(),
        &format!("{} x ({active_logs} active logs + {maxarch} archives)", log_size.rounded()),
    ]);
    if let Some(data) = data {
        let difference = Size::from_bytes(recoverable.bytes().abs_diff(data.bytes())).rounded();
        match data > recoverable {
            true => table.row(&[
                &"SHORT BY",
                &difference,
                &format!("a backup of {} cannot be recovered; raise MAXARCH or add active logs", data.rounded()),
            ]),
            false => table.row(&[
                &"Headroom",
                &difference,
                &format!("after a backup of {}, which goes to the log", data.rounded()),
            ]),
        }
    }
    if let Some((age, rate)) = age.zip(log_rate) {
        let in_minutes = if age.as_secs() < 600 { age } else { Duration::from_mins(age.as_secs() / 60) };
        table.row(&[
            &"Oldest backup",
            &humantime::format_duration(in_minutes),
            &format!("until {} a second has pushed its start out of the logs", rate.rounded()),
        ]);
    }
    if let (Some(excluded), Some(rate), Some(size)) = (excluded, put_rate, message_size) {
        table.row(&[
            &"Kept out by EXCLINT",
            &excluded.rounded(),
            &format!("at most: {rate} puts a second x {} x {exclint} s, which the log already has", size.rounded()),
        ]);
    }
    Ok(table.write("", output)?)
}
