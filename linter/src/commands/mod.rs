//! One module for each subcommand.

pub(crate) mod check;
pub(crate) mod diff;
mod explain;
pub(crate) mod failover;
mod show;
pub(crate) mod size;
mod table;

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use crate::Outcome;
use crate::cli::{Cli, Command};
use crate::config::ConfigFile;

pub(crate) fn run(command: Command, output: &mut dyn Write) -> Result<Outcome> {
    match command {
        Command::Check(arguments) => return check::run(&arguments, output),
        Command::Diff(arguments) => return diff::run(&arguments, output),
        Command::Failover(arguments) => return failover::run(&arguments, output),
        Command::Size(arguments) => size::run(&arguments, output)?,
        Command::Show { file, format } => show::run(&file, format, output)?,
        Command::Rules { format } => explain::list(format, output)?,
        Command::Explain { rule, format } => explain::one(&rule, format, output)?,
        Command::Schema => write_json(output, &schemars::schema_for!(ConfigFile))?,
        Command::Completions { shell } => {
            // The generator panics on a write error, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sysplex-lint", &mut script);
            output.write_all(&script)?;
        }
        Command::Manuals { folder } => clap_mangen::generate_to(Cli::command(), folder)?,
    }
    Ok(Outcome::Clean)
}

pub(crate) fn write_json(output: &mut dyn Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer_pretty(&mut *output, value)?;
    Ok(writeln!(output)?)
}
