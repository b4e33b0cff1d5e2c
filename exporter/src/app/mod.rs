//! The program itself: its command line, its subcommands, and what it prints.

mod cli;
mod load;
mod logging;
mod pollers;
mod supervisor;
#[cfg(test)]
mod tests;
mod vanished;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{CommandFactory, Parser};
use cli::{Cli, Command, DoctorArguments, ReferenceFormat};
use jiff::Timestamp;
use load::LoadedConfig;

use crate::config::Transport;
use crate::doctor::{self, Masking};
use crate::files::Watched;
use crate::metrics;
use crate::sources::{Replies, Source, SourceState, poller};
use crate::transport::login;

pub(crate) fn main() -> ExitCode {
    let cli = Cli::parse();
    if let Err(error) = cli.check_data_is_named() {
        error.exit();
    }
    logging::start(cli.log_level, cli.log_format);
    match run_on_runtime(cli) {
        Ok(code) => code,
        Err(error) => {
            tracing::error!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

/// One thread serves and waits on the sources. Parsing and encoding have threads of their own.
fn run_on_runtime(cli: Cli) -> Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start")?;
    let outcome = runtime.block_on(run(cli));
    // A read that hangs must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn run(cli: Cli) -> Result<ExitCode> {
    match &cli.command {
        Some(Command::Doctor(arguments)) => return until_stopped(run_doctor(load_sources(&cli)?, arguments)).await,
        Some(Command::ResetLogins) => {
            let users = login::reset()?;
            print(format!("Forgot the refused passwords of {users} user id(s).\n"))?;
        }
        Some(Command::Metrics { format: ReferenceFormat::Markdown }) => print(metrics::reference::markdown())?,
        Some(Command::Metrics { format: ReferenceFormat::Json }) => print(metrics::reference::json())?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "sysplex-exporter", &mut script);
            print(script)?;
        }
        Some(Command::Manuals { folder }) => clap_mangen::generate_to(Cli::command(), folder)?,
        None if cli.config_check => check_config(load_sources(&cli)?).await?,
        None if cli.once => return until_stopped(run_once(load_sources(&cli)?)).await,
        None => supervisor::serve(cli).await?,
    }
    Ok(ExitCode::SUCCESS)
}

fn load_sources(cli: &Cli) -> Result<Vec<Source>> {
    let sources = LoadedConfig::load(cli, &mut Watched::default())?.sources;
    for source in &sources {
        source.log_warnings(&source.warnings());
    }
    Ok(sources)
}

/// No running system is asked. Files are read where that can tell whether the names in `structures` are right.
async fn check_config(mut sources: Vec<Source>) -> Result<()> {
    let count = sources.len();
    sources.retain(|source| match &source.transport {
        Transport::File(path) => !source.structure_patterns().is_empty() && path.exists(),
        _ => false,
    });
    // What the polls find goes to the log.
    poller::poll_all_once(sources, Replies::Discard, Timestamp::now).await;
    print(format!("The config is valid, with {count} source(s).\n"))
}

/// A signal ends the work in good order, so that commands are killed with their children.
async fn until_stopped(work: impl Future<Output = Result<ExitCode>>) -> Result<ExitCode> {
    let stop = supervisor::stop_signal()?;
    tokio::select! {
        outcome = work => outcome,
        () = stop => bail!("stopped by a signal"),
    }
}

async fn run_once(sources: Vec<Source>) -> Result<ExitCode> {
    let polled = poller::poll_all_once(sources, Replies::Discard, Timestamp::now).await;
    let states: Vec<SourceState> = polled.into_iter().map(|polled| polled.state).collect();
    print(metrics::encode_all(&states, None, Timestamp::now())?)?;
    Ok(exit_code(&states))
}

async fn run_doctor(sources: Vec<Source>, arguments: &DoctorArguments) -> Result<ExitCode> {
    let polled = poller::poll_all_once(sources, Replies::Keep, Timestamp::now).await;
    print(doctor::report(&polled, Timestamp::now())?)?;
    if let Some(folder) = &arguments.save {
        let masking = if arguments.mask { Masking::ReplaceNames } else { Masking::KeepNames };
        let saved = doctor::save(folder, &polled, masking)?;
        let shown = folder.display();
        print(format!(
            "Saved {} file(s) in {shown}, which --capture replays. Read them before you pass them on.\n",
            saved.len()
        ))?;
        if arguments.mask {
            print(doctor::warning_of_unmasked_files(folder, &saved)?)?;
        }
    }
    Ok(exit_code(polled.iter().map(|polled| &polled.state)))
}

fn exit_code<'a>(states: impl IntoIterator<Item = &'a SourceState>) -> ExitCode {
    if states.into_iter().all(|state| state.error.is_none()) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut output = std::io::stdout().lock();
    output.write_all(text.as_ref()).and_then(|()| output.flush()).context("cannot write to standard output")
}
