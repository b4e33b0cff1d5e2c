//! Reads the rows that the query of the broker's job table returns.

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::civil::DateTime;
use sysplex_model::broker::{Phase, State};
use sysplex_model::text::{Unread, excerpt};

use super::jobs::{JobGroup, JobTable, Jobs};
use crate::sources::Source;
use crate::transport::database::{Layout, Rows};

pub(super) fn read(source: &Source, layout: Layout, rows: &Rows, now: Timestamp) -> Result<JobTable> {
    let mut groups = Vec::new();
    let mut unread = Unread::default();
    for row in rows {
        let count = number(row, 1).context("the query's second column is not a count")?;
        let Some(state) = cell(row, 0) else {
            unread.add(|| format!("{count} jobs have no state"));
            continue;
        };
        let state = State::parse(state)
            .with_context(|| format!("`{}` is neither a state's code nor its name", excerpt(state)))?;

        let (phase_by_times, submission_column) = match layout {
            Layout::Counts => (None, 2),
            Layout::WithTimes => (phase_by_times(row), 4),
        };
        let mut oldest_submission = None;
        if let Some(text) = cell(row, submission_column) {
            oldest_submission = timestamp(source, text, now);
            if oldest_submission.is_none() {
                unread.add(|| format!("not a time stamp: {}", excerpt(text)));
            }
        }
        groups.push(JobGroup { state, phase_by_times, jobs: Jobs { count, oldest_submission } });
    }
    Ok(JobTable { groups, complete: true, unread })
}

/// `None` for NULL, and for a column that the query lacks.
fn cell(row: &[Option<String>], column: usize) -> Option<&str> {
    Some(row.get(column)?.as_deref()?.trim())
}

/// A whole number, in any of the spellings that drivers also give a state's code.
fn number(row: &[Option<String>], column: usize) -> Option<u64> {
    let State::Code(number) = State::parse(cell(row, column)?)? else { return None };
    u64::try_from(number).ok()
}

fn phase_by_times(row: &[Option<String>]) -> Option<Phase> {
    let has_started = number(row, 2)? > 0;
    let has_ended = number(row, 3)? > 0;
    Some(Phase::of_times(has_started, has_ended))
}

/// ISO with or without an offset, or Db2's `2026-01-05-09.30.00.000000`.
fn timestamp(source: &Source, text: &str, now: Timestamp) -> Option<Timestamp> {
    if let Ok(with_offset) = text.parse() {
        return Some(with_offset);
    }
    let local = text.parse().or_else(|_| DateTime::strptime("%Y-%m-%d-%H.%M.%S%.f", text)).ok()?;
    source.timestamp_of(local, now)
}
