//! Checks CFRM policies against the IMS, MQ and Logger definitions that depend on them.

mod cli;
mod commands;
mod config;
mod discover;
mod finding;
mod fix;
mod observed;
mod printable;
mod project;
mod report;
mod rules;
mod source;
mod suppress;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

/// The system's allocator and its page faults take over a third of a large run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended, short of an error. The numbers are the exit codes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Clean = 0,
    Findings = 1,
    Trouble = 2,
}

fn main() -> ExitCode {
    let command = cli::Cli::parse().command;
    let mut output = Output(BufWriter::with_capacity(1 << 16, anstream::stdout()));
    let outcome = commands::run(command, &mut output).and_then(|outcome| Ok(output.flush().map(|()| outcome)?));
    ExitCode::from(outcome.unwrap_or_else(|error| {
        complain(&error);
        Outcome::Trouble
    }) as u8)
}

fn complain(error: &anyhow::Error) {
    inform(&format!("error: {error:#}"));
}

/// Writes to standard error. If that fails there is nowhere left to say so, and the exit code still tells.
fn inform(message: &str) {
    let lines: Vec<_> = message.trim_end().lines().map(printable::printable).collect();
    let _ = writeln!(std::io::stderr(), "{}", lines.join("\n"));
}

/// Standard output, whose errors say that they are about it.
struct Output<W>(W);

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes).map_err(output_error)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush().map_err(output_error)
    }
}

fn output_error(error: std::io::Error) -> std::io::Error {
    std::io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}
