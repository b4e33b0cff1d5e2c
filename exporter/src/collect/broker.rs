//! Broker job counts, with their names, phases and explicit zeros.

use anyhow::{Context, Result};
use jiff::Timestamp;
use sysplex_model::ProblemKind;
use sysplex_model::broker::{Dispatcher, Phase, STATES, State, StateCounts};
use sysplex_model::text::{Text, Unread, excerpt};

use super::{Trace, in_zone};
use crate::config::{Code, Source};
use crate::files;
use crate::observation::{Broker, Data, Jobs, Observation};
use crate::transport::database::{Layout, Rows};

/// Jobs of one state. The phase is what their times say, if the query has those.
type Group = (State, Option<Phase>, Jobs);

pub(super) fn from_text(source: &Source, text: &str, time: Timestamp) -> Result<Observation> {
    let counts = StateCounts::read(text)?;
    anyhow::ensure!(
        counts.complete || !source.is_live() || source.settings.require_end_mark == Some(false),
        "the table stops before its row count; if the client prints none, set require_end_mark: false"
    );
    let groups = counts.jobs.into_iter().map(|(state, count)| (state, None, Jobs { count, oldest_submission: None }));
    Ok(observe(source, groups.collect(), counts.complete, Unread::default(), time))
}

pub(crate) fn from_rows(source: &Source, layout: Layout, rows: &Rows, time: Timestamp) -> Result<Observation> {
    let (mut groups, mut unread) = (Vec::new(), Unread::default());
    for row in rows {
        let cell = |column: usize| row.get(column).and_then(|cell| cell.as_deref()).map(str::trim);
        let number = |column| {
            cell(column)
                .and_then(State::parse)
                .and_then(|parsed| if let State::Code(number) = parsed { u64::try_from(number).ok() } else { None })
        };
        let count = number(1).context("the query's second column is not a count")?;
        let Some(state) = cell(0) else {
            unread.add(|| format!("{count} jobs have no state"));
            continue;
        };
        let state = State::parse(state)
            .with_context(|| format!("`{}` is neither a state's code nor its name", excerpt(state)))?;
        let (phase, oldest) = match layout {
            Layout::WithTimes => {
                (number(2).zip(number(3)).map(|(started, ended)| Phase::of_times(started > 0, ended > 0)), cell(4))
            }
            Layout::Counts => (None, cell(2)),
        };
        let oldest_submission = oldest.and_then(|text| timestamp(source, text, time));
        if let (Some(text), None) = (oldest, oldest_submission) {
            unread.add(|| format!("not a time stamp: {}", excerpt(text)));
        }
        groups.push((state, phase, Jobs { count, oldest_submission }));
    }
    Ok(observe(source, groups, true, unread, time))
}

/// ISO with or without an offset, or Db2's `2026-01-05-09.30.00.000000`.
fn timestamp(source: &Source, text: &str, now: Timestamp) -> Option<Timestamp> {
    let local = || text.parse().or_else(|_| jiff::civil::DateTime::strptime("%Y-%m-%d-%H.%M.%S%.f", text)).ok();
    text.parse().ok().or_else(|| in_zone(source, local()?, now))
}

fn observe(source: &Source, groups: Vec<Group>, complete: bool, unread: Unread, time: Timestamp) -> Observation {
    let mapped = &source.settings.states;
    // With an unmapped code in sight, any of the other states may be that one. An empty table has none of any state.
    let has_every_name =
        groups.iter().all(|(state, ..)| matches!(state, State::Name(name) if Phase::of_name(name).is_some()))
            && (!groups.is_empty() || mapped.is_empty());
    let mut broker = Broker::default();
    for (state, by_times, jobs) in groups {
        let label = match state {
            State::Code(code) => mapped.get(&Code(code)).cloned().unwrap_or_else(|| format!("code_{code}")),
            State::Name(name) => name,
        };
        let phase = Phase::of_name(&label).or(by_times).unwrap_or(Phase::Unknown);
        let total = broker.jobs.entry((label, phase)).or_default();
        total.count = total.count.saturating_add(jobs.count);
        total.oldest_submission = total.oldest_submission.into_iter().chain(jobs.oldest_submission).min();
    }
    let zeros =
        mapped.values().map(String::as_str).chain(STATES.iter().filter(|_| has_every_name).map(|(name, _)| *name));
    for name in zeros.filter(|_| complete) {
        if !broker.jobs.keys().any(|(label, _)| label == name) {
            broker.jobs.insert((name.to_owned(), Phase::of_name(name).unwrap_or(Phase::Unknown)), Jobs::default());
        }
    }
    Observation::new(time, complete, unread, Data::Broker(broker))
}

/// Adds the dispatcher's settings. A file that cannot be read costs only its own series.
pub(super) fn with_properties(source: &Source, mut observation: Observation, trace: &mut Trace) -> Observation {
    let Some(path) = &source.settings.properties else { return observation };
    match trace.note("properties", files::read_text(path, 1 << 20)) {
        Ok(text) => with_dispatcher(observation, &text),
        Err(error) => {
            observation.unread.add(|| format!("{error:#}"));
            observation
        }
    }
}

pub(crate) fn with_dispatcher(mut observation: Observation, properties: &Text) -> Observation {
    let (dispatcher, problems) = Dispatcher::read(properties);
    let faults = problems
        .iter()
        .filter(|problem| problem.kind == ProblemKind::InvalidValue)
        .map(|problem| (problem.span, problem.message.as_str()));
    for (span, cause) in
        faults.chain(dispatcher.cut_lists().iter().map(|(list, _)| (list.span, "the list is wrapped without `\\`")))
    {
        observation.unread.add(|| format!("properties: line {}: {cause}", properties.position(span.start()).line));
    }
    if let Data::Broker(broker) = &mut observation.data {
        broker.dispatcher = Some(dispatcher);
    }
    observation
}

/// The counts in a form that a `file` source reads.
pub(crate) fn as_csv(observation: &Observation) -> String {
    let Data::Broker(broker) = &observation.data else { return String::new() };
    let rows =
        broker.jobs.iter().map(|((label, _), jobs)| format!("{},{}\n", label.trim_start_matches("code_"), jobs.count));
    std::iter::once("state,jobs\n".to_owned()).chain(rows).collect()
}
