//! `doctor`: tries each source once, and says what works and what to do about the rest.

mod alert_inputs;
mod mask;
mod save;

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::Time;
use regex::Regex;
use sysplex_model::mq::Backup;

use crate::cli::DoctorArguments;
use crate::collect::{Trace, in_zone};
use crate::config::Source;
use crate::merge::View;
use crate::observation::{Broker, Data, SourceState};
use crate::poller;
use crate::secret::scrub;

/// Says whether every source is up.
pub(crate) async fn run(sources: Vec<Source>, arguments: &DoctorArguments) -> Result<bool> {
    let (states, traces): (Vec<_>, Vec<_>) =
        poller::poll_all_once(sources, true, Timestamp::now()).await.into_iter().unzip();
    crate::print(report(&states, &traces, Timestamp::now())?)?;
    if let Some(folder) = &arguments.save {
        let saved = save::save(folder, &states, &traces, arguments.mask)?;
        crate::print(format!(
            "Saved {saved} file(s) in {}, which --capture replays. Read them before you pass them on.\n",
            folder.display()
        ))?;
    }
    Ok(states.iter().all(|state| state.error.is_none()))
}

pub(crate) fn report(states: &[SourceState], traces: &[Trace], now: Timestamp) -> Result<String> {
    let mut report = String::new();
    for (state, trace) in states.iter().zip(traces) {
        let mut section = String::new();
        describe(state, trace, now, &mut section)?;
        writeln!(report, "{}", scrub(&section, &state.source.secrets()))?;
    }
    for lack in alert_inputs::lacking(&View::of(states, now)) {
        writeln!(report, "alerts: {lack}")?;
    }
    let failed = states.iter().filter(|state| state.error.is_some()).count();
    writeln!(report, "{} of {} sources work.", states.len() - failed, states.len())?;
    Ok(report)
}

fn describe(state: &SourceState, trace: &Trace, now: Timestamp, report: &mut String) -> Result<()> {
    let source = &state.source;
    writeln!(
        report,
        "{} ({}): {}",
        source.name(),
        source.kind().as_str(),
        if state.error.is_some() { "FAILED" } else { "ok" }
    )?;
    for (command, error) in &state.commands {
        writeln!(
            report,
            "  {}",
            error.as_ref().map_or_else(|| format!("ok      {command}"), |error| format!("failed  {command}: {error}"))
        )?;
    }
    if let Some(error) = state.error.as_ref().filter(|_| state.commands.iter().all(|(_, error)| error.is_none())) {
        writeln!(report, "  {error}")?;
    }
    if let Some(statement) = &trace.statement {
        writeln!(report, "  columns: {}\n  query: {}", statement.columns.join(", "), statement.sql)?;
    }
    let Some(observation) = &state.last else { return Ok(()) };
    writeln!(report, "  read {}", contents(&observation.data))?;
    if !observation.complete {
        writeln!(report, "  the reply has no end mark, and may be cut short")?;
    }
    if state.current(now).is_none() {
        writeln!(report, "  the data is from {:.0}, older than max_age, so none of it is exported", observation.time)?;
    }
    if observation.unread.count > 0 {
        writeln!(report, "  lines not understood: {}", observation.unread.count)?;
        observation.unread.examples.iter().try_for_each(|example| writeln!(report, "    {example}"))?;
    }
    if let Some(doubt) = clock_doubt(source, trace, now)?.or_else(|| future_doubt(source, &observation.data, now)) {
        writeln!(
            report,
            "  the time zone looks wrong: {doubt}; set timezone to the system's own, such as Europe/Rome"
        )?;
    }
    if let Data::Broker(broker) = &observation.data {
        states_block(source, broker, report)?;
    }
    Ok(())
}

fn contents(data: &Data) -> String {
    match data {
        Data::Xcf(displays) | Data::Rmf(displays) => {
            format!("{} structure(s) and {} CF(s)", displays.structures.len(), displays.facilities.len())
        }
        Data::Cqs(replies) => format!("{} queue structure(s)", replies.usage.len().max(replies.status.len())),
        Data::Definitions(definitions) => {
            format!("{} policy(ies) and {} queue definition(s)", definitions.policies.len(), definitions.queues.len())
        }
        Data::Mq(replies) => {
            format!("{} structure(s) and {} shared queue(s)", replies.structures.len(), replies.queues.len())
        }
        Data::Smf(managers) => format!("the latest interval of {} queue manager(s)", managers.len()),
        Data::Broker(broker) => {
            format!("{} job(s)", broker.jobs.values().map(|jobs| jobs.count).fold(0, u64::saturating_add))
        }
    }
}

/// Compares the time of day in a live reply with the time in the configured zone.
fn clock_doubt(source: &Source, trace: &Trace, now: Timestamp) -> Result<Option<String>> {
    let clock = Regex::new(r"(?:IXC360I +|\*[0-9]{5,7}/)([0-9]{2})\.?([0-9]{2})\.?[0-9]{2}")?;
    let theirs = trace
        .replies
        .iter()
        .find_map(|(_, text)| clock.captures(text))
        .and_then(|found| Time::new(found[1].parse().ok()?, found[2].parse().ok()?, 0, 0).ok());
    let ours = source.timezone.to_datetime(now).time();
    let is_far = |theirs: &Time| (15..24 * 60 - 15).contains(&theirs.duration_since(ours).as_mins().abs());
    Ok(theirs.filter(is_far).map(|theirs| {
        format!(
            "the system's clock says {}, and it is {} in the configured zone",
            theirs.strftime("%R"),
            ours.strftime("%R")
        )
    }))
}

fn future_doubt(source: &Source, data: &Data, now: Timestamp) -> Option<String> {
    let latest = match data {
        Data::Mq(replies) => replies
            .structures
            .values()
            .filter_map(
                |status| if let Backup::Taken(local, _) = status.backup? { in_zone(source, local, now) } else { None },
            )
            .max(),
        Data::Smf(managers) => managers.values().filter_map(|manager| in_zone(source, manager.time, now)).max(),
        Data::Broker(broker) => broker.jobs.values().filter_map(|jobs| jobs.oldest_submission).max(),
        Data::Xcf(displays) => displays.logged.and_then(|local| in_zone(source, local, now)),
        _ => None,
    };
    let ahead = latest?.duration_since(now).as_mins();
    (ahead > 5).then(|| format!("a time in the data is {ahead} minutes in the future"))
}

fn states_block(source: &Source, broker: &Broker, report: &mut String) -> Result<()> {
    let mut unmapped: BTreeMap<i64, Vec<String>> = BTreeMap::new();
    for ((label, phase), jobs) in &broker.jobs {
        if let Some(code) = label.strip_prefix("code_").and_then(|code| code.parse().ok()) {
            unmapped.entry(code).or_default().push(format!("{} {}", jobs.count, phase.as_str()));
        }
    }
    if !unmapped.is_empty() {
        writeln!(
            report,
            "  Name these codes and add them to the source; the page for `jobquery -status` is the first place to look.\n    states:"
        )?;
        source.settings.states.iter().try_for_each(|(code, name)| writeln!(report, "      {}: {name}", code.0))?;
        unmapped.iter().try_for_each(|(code, phases)| {
            writeln!(report, "      # {code}: NAME    # jobs by phase: {}", phases.join(", "))
        })?;
    }
    Ok(())
}
