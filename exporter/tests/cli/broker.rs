//! Broker states from a file: zeros, and the dispatcher's settings.

use crate::support::*;

/// The metrics of a broker whose file has these rows. `jd` is a properties file that `keys` may name.
fn jobs(keys: &str, rows: &str) -> Metrics {
    Folder::configured(
        &[&format!("name: tws, kind: broker, file: rows, {keys}")],
        &[("rows", rows), ("jd", "SuccessfulJobsMaxAge=2\nQueue.size.0=7\n")],
    )
    .once()
}

#[test]
fn zeros_are_exported_only_where_they_are_known() {
    let name = "sysplex_broker_jobs";
    jobs("states: {3: EXECUTING, 4: CANCELLED}", "3,5\n9,2\n")
        .assert(name, &[0.0, 5.0, 2.0])
        .assert(&format!("{name} state=code_9 phase=unknown"), &[2.0]);
    jobs("states: {3: EXECUTING}", "JOB_STATE 2\n--------- ---\n\n  0 record(s) selected.\n").assert(name, &[0.0]);
    assert_eq!(jobs("", "EXECUTING,5\n").values(name).len(), 14);
    jobs("", "state | jobs\n------+-----\n EXECUTING | 5\n")
        .assert(name, &[5.0])
        .assert("sysplex_exporter_source_complete", &[0.0]);
}

#[test]
fn only_written_or_documented_settings_are_exported() {
    jobs("properties: jd", "EXECUTING,5\n")
        .assert("sysplex_broker_action_threads_max action=execute queue=1", &[20.0])
        .assert("sysplex_broker_action_threads_max action=cancel", &[7.0])
        .assert("sysplex_broker_action_threads_max action=submitted", &[])
        .assert("sysplex_broker_successful_jobs_max_age_seconds", &[7200.0])
        .assert("sysplex_broker_cleanup_interval_seconds", &[]);
    jobs("properties: missing", "EXECUTING,5\n")
        .assert(UP, &[1.0])
        .assert("sysplex_exporter_source_unread_lines", &[1.0]);
}
