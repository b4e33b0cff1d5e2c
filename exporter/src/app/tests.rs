//! Snapshots of all that the demo shows, at a fixed time.

use std::time::Duration;

use jiff::Timestamp;

use crate::publish::Snapshot;
use crate::sources::poller::{Polled, poll_all_once};
use crate::sources::{Replies, SourceState, demo};
use crate::{doctor, metrics, web};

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
async fn demo_page() {
    let states = demo_states().await;
    let snapshot = Snapshot::without_metrics(states).unwrap();
    let page = web::page::render(&snapshot, "/metrics", now());
    insta::assert_snapshot!(without_version(&page).replace("<tr>", "\n<tr>"));
}

#[tokio::test]
async fn demo_doctor() {
    insta::assert_snapshot!(doctor::report(&poll_demo().await, now()).unwrap());
}

#[tokio::test]
async fn the_json_reference_gives_each_metric_the_type_and_help_with_which_it_is_served() {
    let states = demo_states().await;
    let served = metrics::encode_all(&states, None, now()).unwrap();
    let reference: serde_json::Value = serde_json::from_str(&metrics::reference::json()).unwrap();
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
