//! The subcommands. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{check, diff, failover, map, review, size};
use crate::report::{DataFormat, DocumentFormat};

/// Checks CFRM policies against the parmlib, IMS, MQ, Db2, CICS and Logger definitions that depend on them.
#[derive(Parser)]
#[command(
    name = "sysplex-lint",
    version,
    after_help = "Exit codes: 0 clean; 1 findings or differences; 2 bad usage or config, an unreadable path, or nothing to check."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Check files and folders
    Check(check::Arguments),
    /// Show who needs each structure and which policies have it, and what was linked on what evidence
    Map(map::Arguments),
    /// List the rules
    Rules {
        /// `markdown` gives the whole reference
        #[arg(long, value_enum, default_value_t)]
        format: DocumentFormat,
    },
    /// Say what a rule checks and why, with an example
    Explain {
        rule: String,
        #[arg(long, value_enum, default_value_t)]
        format: DocumentFormat,
    },
    /// Print a member as it was understood, with its defaults
    Show {
        /// A member, or - for standard input
        file: PathBuf,
        #[arg(long, value_enum, default_value_t)]
        format: DataFormat,
    },
    /// Work out sizes
    Size(size::Arguments),
    /// Judge each structure of a policy by its measured use, and propose sizes
    Review(review::Arguments),
    /// Compare two policies or two checkouts by meaning, or a policy and a live display
    Diff(diff::Arguments),
    /// Show what moves where when a CF is lost or emptied; exit 1 if something has nowhere to go
    Failover(failover::Arguments),
    /// Run the language server for an editor, on standard input and output
    #[cfg(feature = "server")]
    Server(super::server::Arguments),
    /// Print the JSON Schema of sysplex-lint.toml
    Schema,
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Manuals { folder: PathBuf },
}
