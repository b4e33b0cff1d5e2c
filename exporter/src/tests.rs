//! Snapshots of all that the demo shows, at a fixed time.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use crate::collect::Trace;
use crate::observation::SourceState;
use crate::snapshot::{Encoded, Snapshot};
use crate::{demo, doctor, metrics, poller, web};

fn now() -> Timestamp {
    "2026-03-02T09:41:07Z".parse().unwrap()
}

async fn poll_demo() -> (Vec<SourceState>, Vec<Trace>) {
    let (mut states, traces): (Vec<_>, Vec<_>) =
        poller::poll_all_once(demo::sources(), true, now()).await.into_iter().unzip();
    for state in &mut states {
        state.duration = Duration::from_millis(250);
    }
    (states, traces)
}

fn without_version(text: &str) -> String {
    text.replace(env!("CARGO_PKG_VERSION"), "VERSION")
}

#[tokio::test]
async fn demo_metrics() {
    let (states, _) = poll_demo().await;
    let reload = metrics::Reload { succeeded: true, last_success: now() };
    let text = metrics::encode_data(&states, now()).unwrap() + &metrics::encode_own(&states, Some(reload)).unwrap();
    insta::assert_snapshot!(without_version(&text));
}

#[tokio::test]
async fn demo_page() {
    let (states, _) = poll_demo().await;
    let snapshot = Snapshot::new(Arc::new(Encoded::new(String::new()).unwrap()), String::new(), states, None).unwrap();
    let page = web::page::render(&snapshot, "/metrics", now());
    insta::assert_snapshot!(without_version(&page).replace("<tr>", "\n<tr>"));
}

#[tokio::test]
async fn demo_doctor() {
    let (states, traces) = poll_demo().await;
    insta::assert_snapshot!(doctor::report(&states, &traces, now()).unwrap());
}
