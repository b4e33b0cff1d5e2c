//! Snapshots of all that the demo shows, at a fixed time, and the tests that need a clock of their own.

mod alert_cases;
mod story;

use std::time::Duration;

use jiff::Timestamp;
use regex::Regex;
use serde_json::Value;

use super::supervisor::demo_history;
use crate::sources::poller::{Polled, poll_all_once};
use crate::sources::{Replies, SourceState, demo};
use crate::status::{History, Moment};
use crate::web::status_routes::{self, Answer, Query, StatusRoute};
use crate::{doctor, metrics};

fn now() -> Timestamp {
    "2026-03-02T09:41:07Z".parse().unwrap()
}

async fn poll_demo() -> Vec<Polled> {
    poll_all_once(demo::sources().unwrap(), Replies::Keep, now).await
}

async fn demo_states() -> Vec<SourceState> {
    let duration = Duration::from_millis(250);
    poll_demo().await.into_iter().map(|polled| SourceState { duration, ..polled.state }).collect()
}

/// The body at a URL of the status page.
fn get(url: &str, moment: Moment<'_>, history: &History) -> String {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let (route, query) = (StatusRoute::of(path).unwrap(), Query::parse(query).unwrap());
    match status_routes::answer(route, &query, moment, history, "/metrics").unwrap() {
        Answer::Page(body) | Answer::Json(body) => body,
        Answer::NotFound(_) => panic!("there is no {url}"),
    }
}

fn get_json(moment: Moment<'_>, history: &History) -> Value {
    serde_json::from_str(&get("/api/v1/status", moment, history)).unwrap()
}

/// What a reader sees of a page, with a line for each paragraph and row.
fn text_of(page: &str) -> String {
    let mut text = page.to_owned();
    for (pattern, replacement) in [
        (r"(?s)<head>.*</head>|<script>.*</script>|<form.*</form>", ""),
        (r"</(p|h\d|tr|li|dd|nav)>", "\n"),
        (r"</(td|th|dt)>", " | "),
        (r"<[^>]*>", " "),
        (r" +", " "),
        (r" ?\n[ \n]*", "\n"),
    ] {
        text = Regex::new(pattern).unwrap().replace_all(&text, replacement).into_owned();
    }
    text
}

fn without_version(text: &str) -> String {
    text.replace(env!("CARGO_PKG_VERSION"), "VERSION")
}

#[tokio::test]
async fn demo_metrics() {
    let states = demo_states().await;
    let reload = metrics::Reload { succeeded: true, last_success: now() };
    let text = metrics::encode_all(&states, Some(reload), now()).unwrap();
    insta::assert_snapshot!(without_version(&text));
}

#[tokio::test]
async fn demo_pages() {
    let mut history = demo_history(now()).unwrap();
    let moment = Moment { states: &demo_states().await, reload_error: None, now: now() };
    history.record(moment);
    for (name, url) in [
        ("demo_overview", "/"),
        ("demo_ims_structure", "/structure?name=IMSEMHQ01"),
        ("demo_mq_structure", "/structure?name=QSG1PAYMENTS"),
    ] {
        let text = without_version(&text_of(&get(url, moment, &history)));
        // The runbook's words need no second copy.
        insta::assert_snapshot!(name, text.split("Follow your site's").next().unwrap());
    }
    let json: Value = serde_json::from_str(&get("/api/v1/status?exploiter=ims", moment, &history)).unwrap();
    insta::assert_snapshot!("demo_json", format!("{json:#}"));
}

#[tokio::test]
async fn demo_doctor() {
    insta::assert_snapshot!(doctor::report(&poll_demo().await, now()).unwrap());
}

#[tokio::test]
async fn the_json_reference_gives_each_metric_the_type_and_help_with_which_it_is_served() {
    let states = demo_states().await;
    let served = metrics::encode_all(&states, None, now()).unwrap();
    let reference: Value = serde_json::from_str(&metrics::reference::json()).unwrap();
    assert_eq!(reference["version"], 1);

    let mut headings = Vec::new();
    for metric in reference["metrics"].as_array().unwrap() {
        let field = |key: &str| metric[key].as_str().unwrap();
        headings.push(format!("# HELP {} {}", field("name"), field("help")));
        headings.push(format!("# TYPE {} {}", field("name"), field("type")));
    }
    for line in served.lines().filter(|line| line.starts_with('#')) {
        assert!(headings.iter().any(|heading| heading == line), "{line}");
    }
}
