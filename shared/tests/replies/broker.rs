//! The result of the query for the broker's job states.

use std::collections::BTreeMap;

use sysplex_model::broker::{State, StateCounts};

#[test]
fn rows_read_alike_however_they_were_printed_or_saved() {
    let expected = BTreeMap::from([(State::Code(4), 3100), (State::Code(11), 7)]);
    for text in [
        "4,3100\n11,7\n",
        "Backlog on Monday\n\"JOBS\";\"STATE\"\n\"3.100\";\"4\"\n;\n7;11\n",
        "account,state,oldest_jobs_age,count\n77,4,3600,\"3,100\"\n77,11,5,7\n",
        "select job_state, count(*) from t\n\n1    2\n---- ------\n  4.   3100\n 11.      7\n\n  2 record(s) selected.\n",
        " job_state | count\n-----------+-------\n 4 | 1\n(1 row)\n job_state | count\n-----------+-------\n 4.0 | 3100\n 11 | 7\n(2 rows)\n",
    ] {
        let counts = StateCounts::read(text).unwrap();
        assert_eq!(counts.jobs, expected, "{text}");
        assert!(counts.complete, "{text}");
    }
}

/// The numbers of jobs, in the order of their states.
fn jobs_in(text: &str) -> Vec<u64> {
    StateCounts::read(text).unwrap().jobs.into_values().collect()
}

#[test]
fn a_first_row_of_an_unknown_state_counts_but_other_output_does_not() {
    assert_eq!(jobs_in("HELD,500\nEXECUTING,12\n"), [12, 500]);
    assert_eq!(jobs_in("HTTP 200\nEXECUTING,12\n"), [12]);
    assert_eq!(jobs_in("rc,0\nEXECUTING,12\n"), [12]);
}

#[test]
fn a_heading_starts_a_new_table() {
    assert!(jobs_in("job_state,njobs\n").is_empty());
    assert_eq!(jobs_in("status;anzahl\n4;1\nstatus;anzahl\n4;2\n"), [2]);
}

#[test]
fn what_might_hide_a_row_fails_the_whole_read() {
    for (text, cause) in [
        ("", "no rows"),
        ("Status: 503\n", "no rows"),
        ("invalid status\n", "no rows"),
        ("Connection state, reset\n", "no rows"),
        ("state,count\nEXECUTING,4500\nstatus OK\nSUBMITTED,1\n", "line 3"),
        ("SQL0204N  \"DWB.T\" is an undefined name.\n", "line 1: the query failed"),
        ("state,count\nEXECUTING,4800\nSQLCODE=-911, SQLSTATE=40001\n", "line 3: the query failed"),
        ("state,count\nEXECUTING,many\n", "line 2"),
        ("state,count\nEXECUTING,3.000\n", "line 2"),
        (",7\nEXECUTING,5\n", "line 1"),
        ("EXECUTING,5\nEXECUTING,6\n", "two results"),
        ("S  N\n-- --\n 4  9\n\n  2 record(s) selected.\n", "the count here differs"),
    ] {
        let error = StateCounts::read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

fn rows_for_states(states: usize) -> String {
    (0..states).map(|code| format!("{code},1\n")).collect()
}

#[test]
fn more_than_a_thousand_states_fail_the_read() {
    assert_eq!(jobs_in(&rows_for_states(1000)).len(), 1000);
    assert!(StateCounts::read(&rows_for_states(1001)).is_err());
}
