//! The command line: one module for each subcommand, the exit codes, and all that prints or writes a file.

mod arguments;
mod backgrounds;
mod check;
mod diff;
mod explain;
mod failover;
mod findings;
mod map;
mod observed;
mod progress;
mod review;
#[cfg(feature = "server")]
mod server;
mod show;
mod size;
mod step;
mod streams;
mod write;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use arguments::{Cli, Command};
use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::config::ConfigFile;
use crate::report::write_json;

/// How a command ended. The numbers are the exit codes.
#[derive(Clone, Copy)]
enum Outcome {
    Clean = 0,
    /// Findings, differences, or a structure with nowhere to go.
    Findings = 1,
    /// Some or all of the work could not be done.
    Trouble = 2,
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let outcome = match run_and_flush(Cli::parse().command) {
        Ok(outcome) => outcome,
        Err(error) => {
            streams::print_error(&error);
            Outcome::Trouble
        }
    };
    ExitCode::from(outcome as u8)
}

fn run_and_flush(command: Command) -> Result<Outcome> {
    let mut output = streams::standard_output();
    let outcome = run_command(command, &mut output)?;
    output.flush()?;
    Ok(outcome)
}

fn run_command(command: Command, output: &mut dyn Write) -> Result<Outcome> {
    match command {
        Command::Check(arguments) => return check::run(&arguments, output),
        Command::Diff(arguments) => return diff::run(&arguments, output),
        Command::Failover(arguments) => return failover::run(&arguments, output),
        Command::Review(arguments) => return review::run(&arguments, output),
        Command::Size(arguments) => return size::run(&arguments, output),
        #[cfg(feature = "server")]
        Command::Server(arguments) => return server::run(arguments),
        Command::Map(arguments) => map::run(&arguments, output)?,
        Command::Show { file, format } => show::run(&file, format, output)?,
        Command::Rules { format } => explain::list_rules(format, output)?,
        Command::Explain { rule, format } => explain::explain_rule(&rule, format, output)?,
        Command::Schema => write_json(output, &schemars::schema_for!(ConfigFile))?,
        Command::Completions { shell } => output.write_all(&completion_script(shell))?,
        Command::Manuals { folder } => clap_mangen::generate_to(Cli::command(), folder)?,
    }
    Ok(Outcome::Clean)
}

/// The generator panics on a write error, so it gets a buffer and not standard output.
fn completion_script(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sysplex-lint", &mut script);
    script
}
