//! `server`: runs the language server on the standard streams.

use std::io::{self, BufReader, BufWriter};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Outcome;
use crate::lsp::{self, Ending};

#[derive(Args)]
pub(super) struct Arguments {
    /// Use this config instead of the nearest sysplex-lint.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Changes nothing. Some editors add it
    #[arg(long)]
    stdio: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<Outcome> {
    let config = arguments.config.map(std::path::absolute).transpose()?;
    // Not the other commands' output, which would strip what looks like a colour code.
    let mut output = BufWriter::new(io::stdout());
    Ok(match lsp::serve(BufReader::new(io::stdin()), &mut output, config)? {
        Ending::AfterShutdown => Outcome::Clean,
        // The protocol asks for exit code 1.
        Ending::Abrupt => Outcome::Findings,
    })
}
