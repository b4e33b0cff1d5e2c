//! Runs the user's program, without a shell, with the console command on its standard input.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process_group};
use sysplex_model::text::Text;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};

use super::within;
use crate::config::Source;
use crate::files::{MOST_REPLY_BYTES, too_large};
use crate::secret::quote;

/// Kills the program and its children, whether it timed out, was abandoned, or has left some behind.
struct Group(Option<Pid>);

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.0.map(|group| kill_process_group(group, Signal::KILL))
            && error != rustix::io::Errno::SRCH
        {
            tracing::warn!(%error, "cannot kill a command");
        }
    }
}

/// Errors name the program but not its arguments, which may hold a password.
pub(crate) async fn run(source: &Source, arguments: &[String], folder: &Path, input: &str) -> Result<String> {
    let (program, arguments) = arguments.split_first().context("the command is empty")?;
    let mut command =
        tokio::process::Command::new(if program.contains('/') { folder.join(program) } else { program.into() });
    command.args(arguments).current_dir(folder).process_group(0).kill_on_drop(true);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {program}"))?;
    let group = Group(child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)));
    let ((mut stdin, stdout), stderr) =
        child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take()).context("the command has no pipes")?;

    let feed = async move {
        match stdin.write_all(input.as_bytes()).await {
            // A program is free to ignore its input.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => anyhow::Ok(()),
        }
    };
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let status = within(source.timeout(), async {
        let mut reading = std::pin::pin!(async {
            tokio::try_join!(feed, read_output(stdout, &mut output), read_errors(stderr, &mut errors))
        });
        tokio::select! {
            read = &mut reading => read.and(Ok(()))?,
            // A child that is left behind may hold the pipes open, as an SSH master connection does.
            _ = child.wait() => if let Ok(read) = tokio::time::timeout(Duration::from_secs(1), reading).await {
                read?;
            },
        }
        Ok(child.wait().await?)
    });
    let status = status.await;
    drop(group);
    let words = |bytes: &[u8]| quote(&String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]), &source.secrets());
    let complaint = words(&errors);
    let status = status.with_context(|| match complaint.as_str() {
        "" => format!("{program} was killed"),
        said => format!("{program} was killed ({said})"),
    })?;
    ensure!(
        status.success(),
        "{program} ended with {status}: {}",
        if errors.is_empty() { words(&output) } else { complaint }
    );
    ensure!(!output.is_empty() || errors.is_empty(), "{program} printed no reply: {complaint}");
    Ok(Text::decode(output).with_context(|| format!("cannot read the output of {program}"))?.as_str().to_owned())
}

async fn read_output(pipe: impl AsyncRead + Unpin, output: &mut Vec<u8>) -> Result<()> {
    let mut pipe = pipe.take(MOST_REPLY_BYTES as u64);
    pipe.read_to_end(output).await?;
    ensure!(pipe.into_inner().read(&mut [0]).await? == 0, "its output was refused: {}", too_large(MOST_REPLY_BYTES));
    Ok(())
}

/// Keeps the start, and drains the rest so that the program does not block.
async fn read_errors(mut pipe: impl AsyncRead + Unpin, errors: &mut Vec<u8>) -> Result<()> {
    (&mut pipe).take(4096).read_to_end(errors).await?;
    tokio::io::copy(&mut pipe, &mut tokio::io::sink()).await?;
    Ok(())
}
