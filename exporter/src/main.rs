//! Prometheus exporter for coupling facility structures, shared queues and Workload Automation broker states.

mod capture;
mod cli;
mod collect;
mod config;
mod demo;
mod doctor;
mod files;
mod logging;
mod memory;
mod merge;
mod metrics;
mod observation;
mod poller;
mod publisher;
mod secret;
mod snapshot;
mod supervisor;
#[cfg(test)]
mod tests;
mod tls;
mod transport;
mod web;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};

use cli::{Cli, Command};
use files::Watched;
use observation::SourceState;
use supervisor::Plan;

fn main() -> ExitCode {
    let cli = Cli::parse().with_origin().unwrap_or_else(|error| error.exit());
    logging::start(cli.log_level, cli.log_format);
    // One thread serves and waits on the sources. Parsing and encoding have threads of their own.
    let outcome = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start").and_then(
        |runtime| {
            let outcome = runtime.block_on(run(cli));
            // A read that hangs must not hold up the exit.
            runtime.shutdown_background();
            outcome
        },
    );
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            tracing::error!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Says whether all went well.
async fn run(cli: Cli) -> Result<bool> {
    let load = || Plan::load(&cli, &mut Watched::default());
    match &cli.command {
        Some(Command::Doctor(arguments)) => return until_stopped(doctor::run(load()?.sources, arguments)).await,
        Some(Command::ResetLogins) => {
            print(format!("Forgot the refused passwords of {} user id(s).\n", transport::login::reset()?))?
        }
        Some(Command::Metrics) => print(metrics::reference())?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "sysplex-exporter", &mut script);
            print(script)?;
        }
        Some(Command::Manuals { folder }) => clap_mangen::generate_to(Cli::command(), folder)?,
        None if cli.config_check => print(format!("The config is valid, with {} source(s).\n", load()?.sources.len()))?,
        None if cli.once => return until_stopped(once(load()?)).await,
        None => supervisor::serve(cli).await?,
    }
    Ok(true)
}

/// A signal ends the work in good order, so that commands are killed with their children.
async fn until_stopped(work: impl Future<Output = Result<bool>>) -> Result<bool> {
    let stop = supervisor::stop_signal()?;
    tokio::select! {
        outcome = work => outcome,
        () = stop => anyhow::bail!("stopped by a signal"),
    }
}

async fn once(plan: Plan) -> Result<bool> {
    let now = jiff::Timestamp::now();
    let states: Vec<SourceState> =
        poller::poll_all_once(plan.sources, false, now).await.into_iter().map(|(state, _)| state).collect();
    let mut text = metrics::encode_data(&states, jiff::Timestamp::now())?;
    text.push_str(&metrics::encode_own(&states, None)?);
    print(text)?;
    Ok(states.iter().all(|state| state.error.is_none()))
}

fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut output = std::io::stdout().lock();
    output.write_all(text.as_ref()).and_then(|()| output.flush()).context("cannot write to standard output")
}
