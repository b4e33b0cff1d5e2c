use sysplex_model::broker::{State, StateCounts};

#[test]
fn rows_read_alike_however_they_were_printed_or_saved() {
    for text in [
        "4,3100\n11,7\n",
        "Backlog on Monday\n\"JOBS\";\"STATE\"\n\"3.100\";\"4\"\n;\n7;11\n",
        "account,state,oldest_jobs_age,count\n77,4,3600,\"3,100\"\n77,11,5,7\n",
        "select job_state, count(*) from t\n\n1    2\n---- ------\n  4.   3100\n 11.      7\n\n  2 record(s) selected.\n",
        " job_state | count\n-----------+-------\n 4 | 1\n(1 row)\n job_state | count\n-----------+-------\n 4.0 | 3100\n 11 | 7\n(2 rows)\n",
    ] {
        let counts = StateCounts::read(text).unwrap();
        assert_eq!(
            (counts.jobs, counts.complete),
            ([(State::Code(4), 3100), (State::Code(11), 7)].into(), true),
            "{text}"
        );
    }
}

#[test]
fn a_first_row_of_an_unknown_state_counts_but_chatter_does_not() {
    let jobs = |text| StateCounts::read(text).unwrap().jobs.into_values().collect::<Vec<_>>();
    assert_eq!(jobs("HELD,500\nEXECUTING,12\n"), [12, 500]);
    assert_eq!(jobs("HTTP 200\nEXECUTING,12\n"), [12]);
    assert_eq!(jobs("rc,0\nEXECUTING,12\n"), [12]);
    assert!(jobs("job_state,njobs\n").is_empty());
    assert_eq!(jobs("status;anzahl\n4;1\nstatus;anzahl\n4;2\n"), [2]);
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
        assert!(StateCounts::read(text).is_err_and(|error| error.to_string().contains(cause)), "{text}");
    }
    assert!(StateCounts::read(&(0..1001).map(|code| format!("{code},1\n")).collect::<String>()).is_err());
}
