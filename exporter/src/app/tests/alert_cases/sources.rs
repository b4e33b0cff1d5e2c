//! The sources of a case, polled at one minute.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use sysplex_model::broker::Phase;

use super::case::{Case, Values, time};
use super::{mq_replies, zos_replies};
use crate::files::Watched;
use crate::sources::broker::{DISPATCH_BACKLOG_STATE, JobLabels, Jobs};
use crate::sources::events::Gap;
use crate::sources::poller::poll_all_once;
use crate::sources::{CommandOutcome, Data, Replies, SourceState, load_config};

/// A source of the config, with the text of its file.
struct File {
    kind: &'static str,
    keys: String,
    text: String,
}

fn file(kind: &'static str, text: String) -> File {
    File { kind, keys: String::new(), text }
}

pub(super) async fn poll(case: &Case, values: &Values, folder: &Path, minute: i64) -> Vec<SourceState> {
    let now = time(minute);
    let seen =
        values.time("health_observed_timestamp_seconds").or(values.time("exporter_source_data_timestamp_seconds"));
    let seen = seen.unwrap_or(now);
    let mut config = "sources:\n".to_owned();
    for (index, File { kind, keys, text }) in files(case, values, seen, now).into_iter().enumerate() {
        let path = folder.join(format!("f{index}"));
        std::fs::write(&path, text).unwrap();
        std::fs::File::open(&path).unwrap().set_modified(UNIX_EPOCH + seen.as_duration().unsigned_abs()).unwrap();
        config +=
            &format!("  - {{name: s{index}, kind: {kind}, sysplex: PLEX1, timezone: UTC, file: f{index}{keys}}}\n");
    }
    std::fs::write(folder.join("properties"), properties(values)).unwrap();
    std::fs::write(folder.join("config"), config).unwrap();

    let sources = load_config(&folder.join("config"), &mut Watched::default()).unwrap();
    let mut states = Vec::new();
    for polled in poll_all_once(sources, Replies::Discard, || now).await {
        assert_eq!(polled.state.error, None, "{}: {}", case.alert, case.title);
        for skipped in &polled.state.last.as_ref().unwrap().unread.examples {
            assert!(skipped.contains("dated in the future"), "{}: {}: {skipped}", case.alert, case.title);
        }
        states.push(polled.state);
    }
    add_what_files_cannot_show(&mut states[0], values);
    states
}

fn files(case: &Case, values: &Values, seen: Timestamp, now: Timestamp) -> Vec<File> {
    let mut files = Vec::new();
    if case.alert.starts_with("Sysplex") {
        files.push(of_the_exporter(case, values, seen, now));
    } else if case.alert.starts_with("Broker") {
        let keys =
            if case.has("broker_action") || case.has("broker_successful") { ", properties: properties" } else { "" };
        files.push(File { keys: keys.to_owned(), ..file("broker", "EXECUTING,0\n".to_owned()) });
    } else if case.alert.starts_with("MQ") {
        for member in mq_replies::MEMBERS {
            let mut keys = format!(", qsg: QSG1, qmgr: {member}");
            if let Some(bytes) = mq_replies::of_member(values, "mq_log_recoverable_bytes", member) {
                keys += &format!(", log_size: {}K, active_logs: 2", bytes / 2048.0);
            }
            files.push(File { kind: "mq", keys, text: mq_replies::replies(values, member) });
        }
        files.push(File { kind: "mq-smf", keys: ", qsg: QSG1".to_owned(), text: mq_replies::smf(values, now) });
    } else if case.alert.starts_with("IMS") {
        files.push(file("cqs", zos_replies::queues(values)));
    }
    if case.alert.starts_with("CF") || case.has("cf_structure_size") {
        files.push(file("xcf", zos_replies::displays(case, values)));
    }
    if case.has("cf_structure_event") || case.has("health_ran_out") {
        files.push(file("events", zos_replies::log(values, now)));
    }
    files.extend(zos_replies::definitions(case, values).map(|text| file("definitions", text)));
    files
}

fn of_the_exporter(case: &Case, values: &Values, seen: Timestamp, now: Timestamp) -> File {
    let mut source = if case.has("exporter_source_info kind=mq-smf") {
        file("mq-smf", mq_replies::smf(values, seen))
    } else if case.has("exporter_source_info kind=definitions") {
        file("definitions", "STRUCTURE(STRNAME=A,SRDSDSN1=A.B,SRDSDSN2=A.C,LOGNAME=A.LOG)\n".to_owned())
    } else if case.has("exporter_source_gap") {
        file("events", zos_replies::log(values, now))
    } else {
        file("xcf", zos_replies::displays(case, values))
    };
    if let Some(seconds) = values.get("exporter_source_max_age_seconds") {
        source.keys = format!(", max_age: {seconds}s");
    }
    source
}

fn properties(values: &Values) -> String {
    let mut text = "MaxProcessingWorkers=10\n".to_owned();
    for (queue, threads) in values.all("broker_action_threads_max").iter().enumerate() {
        let (queue, action) = (queue + 4, threads.label("action", ""));
        text += &format!("Queue.actions.{queue}={action}\nQueue.size.{queue}={}\n", threads.value);
    }
    for (metric, key, unit) in [
        ("broker_successful_jobs_max_age_seconds", "SuccessfulJobsMaxAge", 3600.0),
        ("broker_unsuccessful_jobs_max_age_seconds", "UnsuccessfulJobsMaxAge", 3600.0),
        ("broker_cleanup_interval_seconds", "MoveHistoryDataFrequencyInMins", 60.0),
    ] {
        if let Some(seconds) = values.get(metric) {
            text += &format!("{key}={}\n", seconds / unit);
        }
    }
    text
}

/// Failures, and what only a broker's database has.
fn add_what_files_cannot_show(state: &mut SourceState, values: &Values) {
    let failure = |is_up: f64| (is_up == 0.0).then(|| "made up".to_owned());
    state.error = values.get("exporter_source_up").and_then(failure);
    for command in values.all("exporter_source_command_up") {
        let name = command.label("command", "D CF").replace('~', " ");
        state.commands.push(CommandOutcome { command: name, error: failure(command.value) });
    }
    let observation = Arc::get_mut(state.last.as_mut().unwrap()).unwrap();
    observation.unread.count = values.get("exporter_source_unread_lines").unwrap_or(0.0) as usize;
    match &mut observation.data {
        Data::Broker(broker) => broker.jobs = jobs(values),
        Data::Events(log) => {
            let gap = values.time("exporter_source_gap_timestamp_seconds");
            log.gaps.last = gap.map(|time| Gap { time, cause: "made up".to_owned() });
        }
        _ => {}
    }
}

fn jobs(values: &Values) -> BTreeMap<JobLabels, Jobs> {
    let mut jobs: BTreeMap<JobLabels, Jobs> = BTreeMap::new();
    for metric in ["broker_jobs", "broker_oldest_job_submit_timestamp_seconds"] {
        for series in values.all(metric) {
            let phases = [Phase::Waiting, Phase::Running, Phase::Finished, Phase::Unknown];
            let phase = phases.into_iter().find(|phase| phase.as_str() == series.label("phase", "waiting")).unwrap();
            let state = series.label("state", DISPATCH_BACKLOG_STATE).to_owned();
            let entry = jobs.entry(JobLabels { state, phase }).or_default();
            if metric == "broker_jobs" {
                entry.count = series.value as u64;
            } else {
                entry.oldest_submission = Some(series.time());
            }
        }
    }
    jobs
}
