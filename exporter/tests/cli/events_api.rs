//! Following the log through z/OSMF.

use std::sync::{Arc, Mutex};

use jiff::Timestamp;
use serde_json::json;

use crate::support::*;

/// z/OSMF's log API over a list of messages, each with its time in milliseconds.
#[derive(Clone)]
struct Log {
    messages: Arc<Mutex<Vec<(i64, String)>>>,
    page_size: usize,
    /// How far its clock is behind ours, in milliseconds.
    behind: i64,
    source: &'static str,
}

impl Log {
    fn new() -> Self {
        Self { messages: Arc::default(), page_size: 10_000, behind: 0, source: "OPERLOG" }
    }

    fn now(&self) -> i64 {
        Timestamp::now().as_millisecond() - self.behind
    }

    fn add(&self, seconds_ago: i64, text: &str) -> i64 {
        let time = self.now() - 1000 * seconds_ago;
        self.messages.lock().unwrap().push((time, text.replace('\n', "\r")));
        time
    }

    fn serve(&self) -> Double {
        let log = self.clone();
        Double::start(move |request| log.answer(request))
    }

    fn answer(&self, request: &Request) -> Answer {
        let Some(query) = request.path.strip_prefix("/zosmf/restconsoles/v1/log?timestamp=") else {
            return Answer::with(404, "");
        };
        let (start, range) = query.strip_suffix("s&direction=forward").unwrap().split_once("&timeRange=").unwrap();
        let (start, range): (i64, i64) = (start.parse().unwrap(), range.parse().unwrap());
        assert!((1..=999).contains(&range));
        if start > self.now() {
            return Answer::with(400, json!({"return-code": 1, "reason-code": 23}));
        }

        let mut next = start + 1000 * range;
        let messages = self.messages.lock().unwrap();
        let mut found: Vec<_> =
            messages.iter().enumerate().filter(|(_, (time, _))| (start..next).contains(time)).collect();
        found.sort_by_key(|(_, (time, _))| time);
        if let Some((_, (first_left_out, _))) = found.get(self.page_size) {
            next = *first_left_out;
        }
        let mut items = Vec::new();
        for (serial, (time, text)) in found.into_iter().take(self.page_size) {
            items.push(
                json!({"system": "SYSK    ", "messageId": serial.to_string(), "timestamp": time, "message": text}),
            );
        }
        Answer::with(200, json!({"nextTimestamp": next, "source": self.source, "items": items}))
    }
}

fn source(double: &Double) -> String {
    format!("kind: events, zosmf: {{{}}}", double.endpoint())
}

fn site(double: &Double) -> Folder {
    double.site(&[&format!("name: log, interval: 50ms, {}", source(double))])
}

const FULL: &str = " CQS0205E STRUCTURE ONE IS FULL";

#[test]
fn each_message_counts_once_although_polls_overlap_and_one_comes_late() {
    let log = Log::new();
    log.add(3600, FULL);
    log.add(300, FULL);
    let double = log.serve();
    let folder = site(&double);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(EVENTS, &[1.0]);

    let time = log.add(0, &over_threshold("TWO", 990));
    exporter.wait_for(FULLNESS, &[0.99]).assert(&format!("{EVENT_TIME} structure=TWO"), &[time as f64 / 1e3]);
    log.messages.lock().unwrap().push((time - 2000, FULL.to_owned()));
    exporter.wait_for(EVENTS, &[2.0, 1.0]);
    exporter.wait_for_a_poll("log");
    exporter.metrics().assert(EVENTS, &[2.0, 1.0]).assert(GAPS, &[0.0]);

    let reads_or_logs_in = |request: &Request| request.method == "GET" || request.path.ends_with("/authenticate");
    assert!(double.requests().iter().all(reads_or_logs_in));
}

#[test]
fn more_pages_than_one_poll_reads_are_all_read() {
    let log = Log { page_size: 2, ..Log::new() };
    for seconds in 100..150 {
        log.add(seconds, FULL);
    }
    let double = log.serve();
    let folder = site(&double);
    folder.once().assert("sysplex_exporter_source_complete", &[0.0]);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for("sysplex_exporter_source_complete", &[1.0]).assert(EVENTS, &[50.0]).assert(GAPS, &[0.0]);
}

#[test]
fn nothing_is_passed_over_on_a_system_whose_clock_is_behind() {
    let log = Log { behind: 120_000, ..Log::new() };
    log.add(30, "IEF403I LEDGER - STARTED");
    let double = log.serve();
    let folder = site(&double);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    exporter.wait_for_a_poll("log");
    log.add(0, FULL);
    exporter.wait_for(EVENTS, &[1.0]).assert("sysplex_exporter_source_poll_failures_total", &[0.0]);
}

#[test]
fn what_was_logged_during_an_outage_is_read_after_it() {
    let log = Log::new();
    let double = log.serve();
    let folder = site(&double);
    let exporter = folder.serve("--config.file c.yml");
    exporter.wait_for(UP, &[1.0]);
    double.fail(Some(Answer::with(503, "")));
    exporter.wait_for(UP, &[0.0]);
    log.add(60, FULL);
    log.add(0, "IEF403I LEDGER - STARTED");
    double.fail(None);
    exporter.wait_for(EVENTS, &[1.0]).assert(GAPS, &[0.0]);
}

#[test]
fn a_full_page_that_the_cursor_cannot_pass_is_a_gap() {
    let log = Log::new();
    let time = log.now() - 60_000;
    log.messages.lock().unwrap().extend(std::iter::repeat_n((time, "IEF403I".to_owned()), 10_001));
    log.add(30, FULL);
    site(&log.serve()).once().assert(EVENTS, &[1.0]).assert(GAPS, &[1.0]);
}

#[test]
fn doctor_names_a_log_of_one_system_and_an_api_that_is_missing() {
    let double = Log { source: "SYSLOG", ..Log::new() }.serve();
    let folder = site(&double);
    assert!(folder.run("doctor --config.file c.yml").stdout.contains("reads SYSLOG and not OPERLOG"));
    double.fail(Some(Answer::with(404, "")));
    folder.assert_fails("PH35930");
}

#[test]
fn it_survives_every_fault_of_the_server() {
    let log = Log::new();
    log.add(60, FULL);
    let double = log.serve();
    double.assert_survives(&source(&double), Answer::faults(), EVENTS, 1.0);
}
