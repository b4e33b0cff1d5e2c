//! `size replication`.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use sysplex_model::mq::mqmr_memory;

use crate::cli::DataFormat;
use crate::commands::write_json;

#[derive(Args)]
pub(super) struct Arguments {
    /// Open queue handles at the peak: about IPPROCS plus OPPROCS over all queues
    #[arg(long, visible_alias = "open-handles", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    handles: u64,
    /// The applications are 32-bit
    #[arg(long = "32-bit")]
    is_32_bit: bool,
}

pub(super) fn run(
    &Arguments { handles, is_32_bit }: &Arguments,
    format: DataFormat,
    output: &mut dyn Write,
) -> Result<()> {
    let (each, all) = (mqmr_memory(1, is_32_bit).bytes(), mqmr_memory(handles, is_32_bit));
    match format {
        DataFormat::Json => write_json(
            output,
            &json!({"version": 1, "handles": handles, "bytes_per_handle": each, "memory_bytes": all.bytes()}),
        )?,
        DataFormat::Text => writeln!(
            output,
            "MQMR memory: {handles} open handles x {each} bytes = {} bytes ({})\n\
             Releases that apply IniFile edits at once track every open queue, whether or not it is replicated.",
            all.bytes(),
            all.rounded()
        )?,
    }
    Ok(())
}
