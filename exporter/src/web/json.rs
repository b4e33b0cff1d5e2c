//! The status as JSON. docs/status-page.md describes it; fields may be added to version 1, but none is taken away.

use std::borrow::Cow;

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use super::selection::{Selection, Tally, Verdict};
use crate::health::Reading;
use crate::printable::printable;
use crate::sources::SourceState;
use crate::status::{Alert, Ended, Identity, Kind, Object, Problem, Severity, Standing, Status};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    time: String,
    demo: bool,
    verdict: Verdict,
    objects: Tally,
    objects_outside_filter: Tally,
    problems: Vec<JsonProblem<'a>>,
    ended: Vec<JsonEnded<'a>>,
    structures: Vec<JsonStructure<'a>>,
    sources: Vec<JsonSource<'a>>,
}

pub(super) fn render(status: &Status<'_>, selection: &Selection<'_>) -> Result<String> {
    let document = Document {
        version: 1,
        time: time(status.moment.now),
        demo: status.moment.is_demo(),
        verdict: selection.verdict(),
        objects: selection.inside,
        objects_outside_filter: selection.outside,
        problems: selection.problems.iter().copied().flatten().map(JsonProblem::of).collect(),
        ended: selection.ended.iter().map(|ended| JsonEnded::of(ended)).collect(),
        structures: selection.structures.iter().map(|standing| JsonStructure::of(standing, status)).collect(),
        sources: selection.sources.iter().map(|state| JsonSource::of(state, status)).collect(),
    };
    Ok(serde_json::to_string(&document)? + "\n")
}

fn time(time: Timestamp) -> String {
    format!("{time:.0}")
}

/// A name as the metrics' labels have it. `None` for one that is empty.
fn name(name: &str) -> Option<Cow<'_, str>> {
    if name.is_empty() { None } else { Some(printable(name)) }
}

#[derive(Serialize)]
struct JsonIdentity<'a> {
    alert: Alert,
    kind: Kind,
    sysplex: Option<Cow<'a, str>>,
    group: Option<Cow<'a, str>>,
    name: Cow<'a, str>,
    part: Option<Cow<'a, str>>,
}

impl<'a> JsonIdentity<'a> {
    fn of(id: &'a Identity) -> Self {
        Self {
            alert: id.alert,
            kind: id.object.kind,
            sysplex: name(&id.object.sysplex),
            group: name(&id.object.group),
            name: printable(&id.object.name),
            part: name(&id.part),
        }
    }
}

#[derive(Serialize)]
struct JsonPool {
    name: &'static str,
    ratio: f64,
    used: Option<u64>,
    capacity: Option<u64>,
}

impl JsonPool {
    fn of(reading: Reading) -> Self {
        Self { name: reading.pool.as_str(), ratio: reading.share, used: reading.used(), capacity: reading.capacity }
    }
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    #[serde(flatten)]
    id: JsonIdentity<'a>,
    severity: Severity,
    summary: Cow<'a, str>,
    pool: Option<JsonPool>,
    since: String,
    observed: String,
    stale: bool,
}

impl<'a> JsonProblem<'a> {
    fn of(problem: &'a Problem) -> Self {
        Self {
            id: JsonIdentity::of(&problem.id),
            severity: problem.severity,
            summary: printable(&problem.text),
            pool: problem.pool.map(JsonPool::of),
            since: time(problem.since),
            observed: time(problem.seen.time),
            stale: problem.seen.is_stale,
        }
    }
}

#[derive(Serialize)]
struct JsonEnded<'a> {
    #[serde(flatten)]
    id: JsonIdentity<'a>,
    severity: Severity,
    since: String,
    until: String,
}

impl<'a> JsonEnded<'a> {
    fn of(ended: &'a Ended) -> Self {
        Self {
            id: JsonIdentity::of(&ended.id),
            severity: ended.severity,
            since: time(ended.since),
            until: time(ended.until),
        }
    }
}

#[derive(Serialize)]
struct JsonStructure<'a> {
    sysplex: Cow<'a, str>,
    name: Cow<'a, str>,
    exploiter: &'a str,
    verdict: Verdict,
    unallocated: bool,
    pool: Option<JsonPool>,
    threshold_ratio: Option<f64>,
    can_grow: Option<bool>,
    full_in_seconds: Option<i64>,
    observed: Option<String>,
    stale: bool,
}

impl<'a> JsonStructure<'a> {
    fn of(standing: &Standing<'a>, status: &Status<'_>) -> Self {
        let seen = standing.seen();
        Self {
            sysplex: printable(standing.sysplex.name),
            name: printable(standing.known.name),
            exploiter: standing.known.exploiter(),
            verdict: Verdict::of_structure(standing, status),
            unallocated: standing.known.is_unallocated(),
            pool: standing.fullest().map(JsonPool::of),
            threshold_ratio: standing.threshold(),
            can_grow: standing.health.as_ref().and_then(|health| health.can_grow),
            full_in_seconds: standing.forecast.map(|forecast| forecast.time_left.as_secs()),
            observed: seen.map(|seen| time(seen.time)),
            stale: seen.is_some_and(|seen| seen.is_stale),
        }
    }
}

#[derive(Serialize)]
struct JsonSource<'a> {
    name: Cow<'a, str>,
    kind: &'static str,
    sysplex: Option<String>,
    verdict: Verdict,
    observed: Option<String>,
}

impl<'a> JsonSource<'a> {
    fn of(state: &'a SourceState, status: &Status<'_>) -> Self {
        Self {
            name: printable(state.source.name()),
            kind: state.source.kind().name(),
            sysplex: name(&Object::of_source(&state.source).sysplex).map(Cow::into_owned),
            verdict: Verdict::of_source(state, status),
            observed: state.last.as_ref().map(|last| time(last.time)),
        }
    }
}
