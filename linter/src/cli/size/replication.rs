//! `size replication`: the memory that MQ Message Replication (MQMR) takes.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use sysplex_model::mq::mqmr_memory;

use crate::report::{DataFormat, write_json};

#[derive(Args)]
pub(super) struct Arguments {
    /// Open queue handles at the peak: about IPPROCS plus OPPROCS over all queues
    #[arg(long, visible_alias = "open-handles", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    handles: u64,
    /// The applications are 32-bit
    #[arg(long = "32-bit")]
    is_32_bit: bool,
}

pub(super) fn run(arguments: &Arguments, format: DataFormat, output: &mut dyn Write) -> Result<()> {
    let handles = arguments.handles;
    let bytes_per_handle = mqmr_memory(1, arguments.is_32_bit).bytes();
    let total = mqmr_memory(handles, arguments.is_32_bit);
    match format {
        DataFormat::Json => {
            let answer = json!({
                "version": 1,
                "handles": handles,
                "bytes_per_handle": bytes_per_handle,
                "memory_bytes": total.bytes(),
            });
            write_json(output, &answer)?;
        }
        DataFormat::Text => writeln!(
            output,
            "MQMR memory: {handles} open handles x {bytes_per_handle} bytes = {} bytes ({})\n\
             Releases that apply IniFile edits at once track every open queue, whether or not it is replicated.",
            total.bytes(),
            total.rounded()
        )?,
    }
    Ok(())
}
