//! `doctor`: says what works and what to do about the rest, after one poll of each source.

mod alert_inputs;
mod clock;
mod mask;
mod save;

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use jiff::Timestamp;
pub(crate) use save::{Masking, save, warning_of_unmasked_files};

use crate::printable::printable_lines;
use crate::secret::scrub;
use crate::sources::broker::Broker;
use crate::sources::poller::Polled;
use crate::sources::{CommandOutcome, Data, Observation};
use crate::view::View;

pub(crate) fn report(polled: &[Polled], now: Timestamp) -> Result<String> {
    let mut report = String::new();
    for source in polled {
        let mut section = String::new();
        describe_poll(source, &mut section)?;
        if let Some(observation) = &source.state.last {
            describe_data(source, observation, now, &mut section)?;
        }
        writeln!(report, "{}", scrub(&section, &source.state.source.secrets()))?;
    }
    let states: Vec<_> = polled.iter().map(|source| &source.state).collect();
    let view = View::of(states.iter().copied(), now);
    for missing in alert_inputs::missing(&view, &states) {
        writeln!(report, "alerts: {missing}")?;
    }
    let working = polled.iter().filter(|source| source.state.error.is_none()).count();
    writeln!(report, "{working} of {} sources work.", polled.len())?;
    Ok(printable_lines(&report))
}

/// How the poll and each of its commands went.
fn describe_poll(Polled { state, trace }: &Polled, report: &mut String) -> Result<()> {
    let verdict = if state.error.is_some() { "FAILED" } else { "ok" };
    writeln!(report, "{} ({}): {verdict}", state.source.name(), state.source.kind().name())?;
    let from_data = state.last.iter().flat_map(|observation| state.source.warnings_from(observation));
    for warning in state.source.warnings().into_iter().chain(from_data) {
        writeln!(report, "  warning: {warning}")?;
    }
    for CommandOutcome { command, error } in &state.commands {
        match error {
            None => writeln!(report, "  ok      {command}")?,
            Some(error) => writeln!(report, "  failed  {command}: {error}")?,
        }
    }
    // Where a command failed, its line has the error already.
    if let Some(error) = &state.error
        && state.commands.iter().all(|command| command.error.is_none())
    {
        writeln!(report, "  {error}")?;
    }
    if let Some(statement) = &trace.statement {
        writeln!(report, "  columns: {}\n  query: {}", statement.columns.join(", "), statement.sql)?;
    }
    Ok(())
}

/// What was read, and what is doubtful about it.
fn describe_data(polled: &Polled, observation: &Observation, now: Timestamp, report: &mut String) -> Result<()> {
    writeln!(report, "  read {}", observation.data.summary().contents())?;
    if !observation.complete {
        writeln!(report, "  it is not whole, or has no end mark to show that it is")?;
    }
    if polled.state.current(now).is_none() {
        writeln!(report, "  the data is from {:.0}, older than max_age, so none of it is exported", observation.time)?;
    }
    if observation.unread.count > 0 {
        writeln!(report, "  lines not understood: {}", observation.unread.count)?;
        for example in &observation.unread.examples {
            writeln!(report, "    {example}")?;
        }
    }
    if let Some(sign) = clock::sign_of_wrong_zone(polled, observation, now)? {
        writeln!(report, "  the time zone looks wrong: {sign}; set timezone to the system's own, such as Europe/Rome")?;
    }
    if let Data::Broker(broker) = &observation.data {
        suggest_state_names(broker, report)?;
    }
    Ok(())
}

/// Prints a `states` key to fill in, if the broker has state codes without a name.
fn suggest_state_names(broker: &Broker, report: &mut String) -> Result<()> {
    let mut counts_by_code: BTreeMap<i64, Vec<String>> = BTreeMap::new();
    for (labels, jobs) in &broker.jobs {
        if let Some(code) = labels.unnamed_code() {
            counts_by_code.entry(code).or_default().push(format!("{} {}", jobs.count, labels.phase.as_str()));
        }
    }
    if counts_by_code.is_empty() {
        return Ok(());
    }
    writeln!(
        report,
        "  Name these codes and add them to the source; the page for `jobquery -status` is the first place to look."
    )?;
    writeln!(report, "    states:")?;
    for (code, name) in &broker.state_names {
        writeln!(report, "      {}: {name}", code.0)?;
    }
    for (code, counts) in &counts_by_code {
        writeln!(report, "      # {code}: NAME    # jobs by phase: {}", counts.join(", "))?;
    }
    Ok(())
}
