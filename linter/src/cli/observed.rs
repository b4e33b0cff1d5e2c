//! The options `--observed` and `--prometheus`, which several commands have.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use jiff::civil::DateTime;

use super::progress;
use super::streams::print_notices;
use crate::diagnostic::{Notice, counted, slashed};
use crate::input::{capture_files, prometheus, read_capture};
use crate::project::{Observed, Project};

/// Where the live figures are from.
pub(super) enum Source {
    /// Their times are the system's local time.
    Captures { files: Vec<PathBuf>, notices: Vec<Notice> },
    /// Its times are in UTC, and each is the start of a window.
    Prometheus { server: String, sysplex: String, start: Option<DateTime>, end: Option<DateTime>, window: Duration },
}

/// Reads the captures or asks the server, whichever was given.
pub(super) fn read_measurements(captures: &[PathBuf], options: &prometheus::Options) -> Result<(Observed, Source)> {
    let Some(url) = &options.prometheus else { return read_captures(captures) };
    let prometheus::Recorded { history, storage, server, sysplex, start, end, window } =
        prometheus::read(url, options, &progress::of_queries()?)?;
    let mut observed = Observed::default();
    observed.history = history;
    observed.storage = storage;
    Ok((observed, Source::Prometheus { server, sysplex, start, end, window }))
}

/// Reads the captures, and says on standard error what it skipped in them.
pub(super) fn read_captures(paths: &[PathBuf]) -> Result<(Observed, Source)> {
    let files = capture_files(paths)?;
    let mut observed = Observed::default();
    let mut notices = Vec::new();
    let progress = progress::of_reading(&files)?;
    for path in &files {
        notices.extend(observed.add(&path.display().to_string(), read_capture(path, &progress)?)?);
    }
    drop(progress);
    print_notices(&notices);
    Ok((observed, Source::Captures { files, notices }))
}

impl Source {
    /// Fails if a server's sysplex is not that of any of the policies, since the run would then guard nothing. A
    /// capture may well show only a CF or one queue.
    pub(super) fn ensure_it_is_about(&self, projects: &[&Project], observed: &Observed) -> Result<()> {
        let Self::Prometheus { sysplex, .. } = self else { return Ok(()) };
        let mut policies =
            projects.iter().flat_map(|project| &project.files).flat_map(|file| &file.member.policies).peekable();
        ensure!(
            policies.peek().is_none() || policies.any(|policy| observed.has_measured(policy)),
            "none of the policies' structures was measured in its CFs in the sysplex {sysplex}; check --sysplex"
        );
        Ok(())
    }

    /// In words that can follow "from". `None` if nothing was given.
    pub(super) fn describe(&self) -> Option<String> {
        match self {
            Self::Captures { files, .. } => match &files[..] {
                [] => None,
                [only] => Some(slashed(only)),
                _ => Some(counted(files.len(), "capture")),
            },
            Self::Prometheus { server, sysplex, .. } => {
                Some(format!("the sysplex {sysplex} in Prometheus at {server}"))
            }
        }
    }
}
