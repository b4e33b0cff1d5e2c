//! Runs the user's program, without a shell, with the console command on its standard input.

use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use sysplex_model::text::Text;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout};

use super::with_timeout;
use crate::config::Program;
use crate::files::{MAX_REPLY_BYTES, too_large};
use crate::secret::quote;

/// How much of what a failed program printed is looked at for the error message.
const MAX_COMPLAINT_BYTES: usize = 4096;

pub(crate) struct Runner {
    program: Program,
    timeout: Duration,
}

/// What a program has printed so far.
#[derive(Default)]
struct Printed {
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Runner {
    pub(crate) fn new(program: &Program, timeout: Duration) -> Self {
        Self { program: program.clone(), timeout }
    }

    /// Returns the program's output. Errors name the program but not its arguments, which may hold a password.
    pub(crate) async fn run(&self, input: &str) -> Result<String> {
        let (name, arguments) = self.program.arguments.split_first().context("the command is empty")?;
        let mut child = self.start(name, arguments).with_context(|| format!("cannot start {name}"))?;
        let group = ProcessGroup::led_by(&child);
        let mut printed = Printed::default();
        let status = with_timeout(self.timeout, communicate(&mut child, input, &mut printed)).await;
        drop(group);

        let complaint = self.quote(&printed.errors);
        let status = match status {
            Ok(status) => status,
            Err(error) if complaint.is_empty() => return Err(error.context(format!("{name} was killed"))),
            Err(error) => return Err(error.context(format!("{name} was killed ({complaint})"))),
        };
        if !status.success() {
            let words = if printed.errors.is_empty() { self.quote(&printed.output) } else { complaint };
            bail!("{name} ended with {status}: {words}");
        }
        if printed.output.is_empty() && !printed.errors.is_empty() {
            bail!("{name} printed no reply: {complaint}");
        }
        let text = Text::decode(printed.output).with_context(|| format!("cannot read the output of {name}"))?;
        Ok(text.as_str().to_owned())
    }

    fn start(&self, name: &str, arguments: &[String]) -> std::io::Result<Child> {
        let folder = &self.program.folder;
        // A name without a slash is looked for on the PATH.
        let path = if name.contains('/') { folder.join(name) } else { name.into() };
        tokio::process::Command::new(path)
            .args(arguments)
            .current_dir(folder)
            .process_group(0)
            .kill_on_drop(true)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
    }

    fn quote(&self, printed: &[u8]) -> String {
        let start = &printed[..printed.len().min(MAX_COMPLAINT_BYTES)];
        quote(&String::from_utf8_lossy(start), &self.program.secrets())
    }
}

/// Writes the input, collects what the program prints, and waits for it to end.
async fn communicate(child: &mut Child, input: &str, printed: &mut Printed) -> Result<ExitStatus> {
    let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        bail!("the command has no pipes");
    };
    let mut pipes = std::pin::pin!(async {
        let output = read_output(stdout, &mut printed.output);
        let errors = read_errors(stderr, &mut printed.errors);
        tokio::try_join!(write_input(stdin, input), output, errors)
    });
    tokio::select! {
        outcome = &mut pipes => {
            outcome?;
        }
        _ = child.wait() => {
            // A process that it left behind may hold the pipes open for good, as an SSH master connection does.
            if let Ok(outcome) = tokio::time::timeout(Duration::from_secs(1), pipes).await {
                outcome?;
            }
        }
    }
    Ok(child.wait().await?)
}

async fn write_input(mut pipe: ChildStdin, input: &str) -> Result<()> {
    match pipe.write_all(input.as_bytes()).await {
        // A program is free to ignore its input.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

async fn read_output(mut pipe: ChildStdout, output: &mut Vec<u8>) -> Result<()> {
    (&mut pipe).take(MAX_REPLY_BYTES as u64).read_to_end(output).await?;
    let has_more = pipe.read(&mut [0]).await? > 0;
    ensure!(!has_more, "its output was refused: {}", too_large(MAX_REPLY_BYTES));
    Ok(())
}

/// Keeps the start, and drains the rest so that the program does not block.
async fn read_errors(mut pipe: ChildStderr, errors: &mut Vec<u8>) -> Result<()> {
    (&mut pipe).take(MAX_COMPLAINT_BYTES as u64).read_to_end(errors).await?;
    tokio::io::copy(&mut pipe, &mut tokio::io::sink()).await?;
    Ok(())
}

/// When dropped, it kills the program and its children, whether that timed out, was abandoned, or left some behind.
struct ProcessGroup(Option<Pid>);

impl ProcessGroup {
    fn led_by(child: &Child) -> Self {
        Self(child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let Some(group) = self.0 else { return };
        match kill_process_group(group, Signal::KILL) {
            // SRCH says that all of them had ended already.
            Ok(()) | Err(rustix::io::Errno::SRCH) => {}
            Err(error) => tracing::warn!(%error, "cannot kill a command"),
        }
    }
}
