//! Kind `broker`: how many jobs the Workload Automation broker has in each state, and its dispatcher's settings.

mod jobs;
mod rows;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
pub(crate) use jobs::{Broker, DISPATCH_BACKLOG_STATE, JobLabels, Jobs, TimeProperty};
use jobs::{JobGroup, JobTable};
use sysplex_model::ProblemKind;
use sysplex_model::broker::{Dispatcher, STATES, StateCounts};
use sysplex_model::capture::{ReplyKind, unwrap_reply};
use sysplex_model::text::{Text, Unread, closest};

use super::collector::{Connection, LivePoll, WRONG_TRANSPORT};
use super::demo::minutes_ago;
use super::demo::story::Thread;
use super::file_input::FileInput;
use super::kinds::KindInfo;
use super::{Data, FileLayout, Observation, Source};
use crate::config::{Format, SourceEntry, StateCode};
use crate::files::{self, MAX_CONFIG_BYTES};
use crate::transport::database::Layout;

pub(super) const INFO: KindInfo = KindInfo {
    name: "broker",
    transports: &["database", "command", "file"],
    keys: &["properties", "states", "require_end_mark"],
    live_interval: Some(Duration::from_secs(30)),
    files: FileLayout::OneFile,
    reads: Some(ReplyKind::Broker),
};

const STATE_NAME: Format =
    Format { pattern: r"^[A-Z][A-Z0-9_]{1,63}$", description: "a state name, such as EXECUTING" };

#[derive(Clone, PartialEq)]
pub(super) struct Settings {
    /// The dispatcher's properties file.
    properties: Option<PathBuf>,
    state_names: BTreeMap<StateCode, String>,
    require_end_mark: bool,
}

impl Settings {
    pub(super) fn new(entry: &SourceEntry, folder: &Path) -> Result<Self> {
        STATE_NAME.check("states", entry.states.values())?;
        for name in entry.states.values() {
            // A wholly different name may be a later release's state. A near miss would only silence an alert.
            if let Some(meant) = closest(name, STATES.iter().map(|(known, _)| *known)) {
                ensure!(meant == name, "states: {name} is not a broker state; did you mean {meant}?");
            }
        }
        Ok(Self {
            properties: entry.properties.as_ref().map(|path| folder.join(path)),
            state_names: entry.states.clone(),
            require_end_mark: entry.require_end_mark.unwrap_or(true),
        })
    }
}

pub(super) async fn poll(settings: &Settings, poll: LivePoll<'_>) -> Result<Observation> {
    let table = match poll.connection {
        Connection::Command(runner) => {
            let text = runner.run("").await?;
            poll.trace.keep_reply("txt", || text.clone());
            let table = table_from_text(settings, unwrap_reply(&text).as_deref().unwrap_or(&text))?;
            ensure!(
                table.complete || !settings.require_end_mark,
                "the table stops before its row count; if the client prints none, set require_end_mark: false"
            );
            table
        }
        Connection::Database(database) => {
            let (statement, rows) = database.query().await?;
            let layout = statement.layout;
            poll.trace.statement = Some(statement);
            rows::read(poll.source, layout, &rows, poll.now)?
        }
        Connection::Zosmf(_) | Connection::Mqweb(_) | Connection::Dds(_) => bail!(WRONG_TRANSPORT),
    };
    let mut observation = observe(settings, table, poll.now);
    if let Some(path) = &settings.properties {
        let properties = poll.trace.record("properties", files::read_text(path, MAX_CONFIG_BYTES));
        add_dispatcher(&mut observation, properties);
    }
    Ok(observation)
}

pub(super) fn read_files(settings: &Settings, input: &mut FileInput<'_>) -> Result<Observation> {
    let time = input.times.received;
    let mut observation = input.read_reply(|text| Ok(observe(settings, table_from_text(settings, text)?, time)))?;
    if let Some(path) = &settings.properties {
        input.watched.add(path);
        let properties = files::read_text(path, MAX_CONFIG_BYTES).map_err(|error| error.context("properties"));
        add_dispatcher(&mut observation, properties);
    }
    Ok(observation)
}

/// Reads what a database client printed, which has counts but no times.
fn table_from_text(settings: &Settings, text: &str) -> Result<JobTable> {
    let counts = StateCounts::read(text)?;
    // Every state without a row is exported as zero.
    let is_heading_alone = !counts.complete && counts.jobs.is_empty();
    ensure!(
        !is_heading_alone || !settings.require_end_mark,
        "it has a heading, but no rows and no row count, so it may be cut short; \
         if that is how the client prints an empty result, set require_end_mark: false"
    );
    let mut groups = Vec::new();
    for (state, count) in counts.jobs {
        groups.push(JobGroup { state, phase_by_times: None, jobs: Jobs { count, oldest_submission: None } });
    }
    Ok(JobTable { groups, complete: counts.complete || is_heading_alone, unread: Unread::default() })
}

fn observe(settings: &Settings, table: JobTable, time: Timestamp) -> Observation {
    let broker = Broker::count(&table, &settings.state_names);
    Observation {
        time,
        partly_expires: None,
        complete: table.complete,
        unread: table.unread,
        data: Data::Broker(broker),
    }
}

/// Adds the dispatcher's settings. A properties file that cannot be read costs only its own series.
fn add_dispatcher(observation: &mut Observation, properties: Result<Text>) {
    let unread = &mut observation.unread;
    let properties = match properties {
        Ok(text) => text,
        Err(error) => return unread.add(|| format!("{error:#}")),
    };
    let (dispatcher, problems) = Dispatcher::read(&properties);
    for problem in &problems {
        if matches!(problem.kind, ProblemKind::InvalidValue | ProblemKind::Syntax) {
            let line = || properties.position(problem.span.start()).line;
            unread.add(|| format!("properties: line {}: {}", line(), problem.message));
        }
    }
    for (list, _) in dispatcher.cut_lists() {
        let line = || properties.position(list.span.start()).line;
        unread.add(|| format!("properties: line {}: the list is wrapped without `\\`", line()));
    }
    if let Data::Broker(broker) = &mut observation.data {
        broker.dispatcher = Some(dispatcher);
    }
}

pub(super) fn demo(settings: &Settings, source: &Source, now: Timestamp) -> Result<Observation> {
    let backlog = |at_start| Thread::Backlog.scale(at_start, now);
    let states = [
        ("WAITING_FOR_RESOURCES", 41, 2),
        ("RESOURCE_ALLOCATION_RECEIVED", backlog(3120), backlog(95) as i64),
        ("SUBMITTED_TO_ENDPOINT", 30, backlog(97) as i64),
        ("EXECUTING", 212, 110),
        ("SUCCEEDED_EXECUTION", 18_450, 1400),
        ("FAILED_EXECUTION", 73, 4000),
    ];
    let mut rows = Vec::new();
    for (state, jobs, oldest_minutes) in states {
        rows.push(vec![
            Some(state.to_owned()),
            Some(jobs.to_string()),
            Some(minutes_ago(now, oldest_minutes, "%F %T")),
        ]);
    }
    let mut observation = observe(settings, rows::read(source, Layout::Counts, &rows, now)?, now);
    add_dispatcher(&mut observation, Ok(Text::decode(include_str!("demo.properties").into())?));
    Ok(observation)
}
