//! Plays the cases of the alert rules, in `monitoring/cases`, to the status page.
//!
//! A case is a few series and the minute at which its alert fires or stays quiet. For each minute, replies are made up
//! that give those series, and go through the real readers. The metrics must then have the case's values, which shows
//! that the page was asked the same question as Prometheus.

#![allow(clippy::disallowed_methods)]

mod case;
mod mq_replies;
mod sources;
mod zos_replies;

use case::{Case, Rule};
use jiff::Timestamp;
use serde_json::Value;

use super::{get, get_json};
use crate::metrics::{self, Reload};
use crate::status::{History, Moment};

/// A page cannot tell of its own exporter's absence.
const NOT_FOR_A_PAGE: [&str; 4] =
    ["SysplexExporterDown", "SysplexExporterRedundancyLost", "SysplexSourceVanished", "SysplexExporterAbsent"];

/// The quiet cases in which something is wrong, but has not lasted for long enough to fire. The page lists those.
const PENDING: [&str; 5] = [
    "CFStructureNearlyFull: for one poll",
    "CFStructureNearlyFull: while it may yet grow",
    "CFPolicyDrift: between commit and activation",
    "BrokerDispatchBacklog: a burst",
    "SysplexSourceDown: after one failed poll",
];

/// The series that no reply can give in these cases: its command fails, or it is a time in the future.
const NOT_SERVED: [(&str, &str); 2] = [
    ("while its command fails", "cf_maintenance"),
    ("dated in the future, by an exporter of the first release", "mq_structure_backup_timestamp_seconds"),
];

/// How the page has a case's alert, at the case's minute.
enum Shown {
    /// With the severity of its rule.
    Marked,
    Ended {
        until: Timestamp,
    },
    /// At most as a note, if its rule is more than that.
    No,
}

#[tokio::test]
async fn structures() {
    play_all("structures").await;
}

#[tokio::test]
async fn ims() {
    play_all("ims").await;
}

#[tokio::test]
async fn mq() {
    play_all("mq").await;
}

#[tokio::test]
async fn broker() {
    play_all("broker").await;
}

#[tokio::test]
async fn exporter() {
    play_all("exporter").await;
}

#[test]
fn every_rule_has_a_case_that_fires_on_one_exporter() {
    let cases: Vec<_> = ["structures", "ims", "mq", "broker", "exporter"].into_iter().flat_map(case::load).collect();
    for name in case::rules().keys().filter(|name| !NOT_FOR_A_PAGE.contains(&name.as_str())) {
        assert!(cases.iter().any(|case| case.alert == *name && case.fires && case.is_of_one_exporter()), "{name}");
    }
}

async fn play_all(group: &str) {
    let rules = case::rules();
    let mut failures = Vec::new();
    for case in case::load(group) {
        if NOT_FOR_A_PAGE.contains(&case.alert.as_str()) || !case.is_of_one_exporter() {
            continue;
        }
        let rule = &rules[&case.alert];
        let name = format!("{}: {}", case.alert, case.title);
        let end = case::time(case.minute);
        let is_right = match play(&case, rule).await {
            Err(difference) => {
                failures.push(format!("{name}: {difference}"));
                continue;
            }
            Ok(Shown::Marked) => case.fires || PENDING.contains(&name.as_str()),
            Ok(Shown::Ended { until }) if case.fires => end.duration_since(until) <= rule.keeps_firing_for,
            Ok(Shown::Ended { .. } | Shown::No) => !case.fires && !PENDING.contains(&name.as_str()),
        };
        if !is_right {
            failures
                .push(format!("{name}: it {}, and the page disagrees", if case.fires { "fires" } else { "is quiet" }));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

/// The error names a series of the case that the made-up replies have failed to give.
async fn play(case: &Case, rule: &Rule) -> Result<Shown, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut history = History::default();
    let mut states = Vec::new();
    let mut reload_error = None;
    for minute in 0..=case.minute {
        let values = case.values(minute);
        // To save time, what does not change is polled only every five minutes.
        if minute % 5 == 0 || minute == case.minute || values != case.values(minute - 1) {
            states = sources::poll(case, &values, folder.path(), minute).await;
            reload_error = (values.get("exporter_config_last_reload_successful") == Some(0.0)).then_some("made up");
            history.record(Moment { states: &states, reload_error, now: case::time(minute) });
        }
    }

    let now = case::time(case.minute);
    let reload = Reload { succeeded: reload_error.is_none(), last_success: now };
    let not_served = NOT_SERVED.iter().find(|(title, _)| *title == case.title).map(|(_, series)| *series);
    case.values(case.minute).check_against(not_served, &metrics::encode_all(&states, Some(reload), now).unwrap())?;
    Ok(shown(case, rule, Moment { states: &states, reload_error, now }, &history))
}

fn shown(case: &Case, rule: &Rule, moment: Moment<'_>, history: &History) -> Shown {
    let status = get_json(moment, history);
    let page = get("/", moment, history);
    let find = |list: &str| {
        let is_it = |it: &&Value| it["alert"] == case.alert && it["severity"] == rule.severity;
        status[list].as_array().unwrap().iter().find(is_it)
    };
    if let Some(problem) = find("problems") {
        let anchor = case.alert.to_lowercase();
        assert!(get("/runbook", moment, history).contains(&format!("id=\"{anchor}\"")), "{anchor}");
        // The object's item has its mark. The line itself may be left out for a worse one.
        let items = page.split("<li class=\"").skip(1);
        let mut of_object =
            items.filter(|item| item.split("</h3>").next().unwrap().contains(problem["name"].as_str().unwrap()));
        let item = of_object.next().unwrap();
        let is_worse = rule.severity != "critical" && item.starts_with("critical");
        assert!(item.contains(&format!("#{anchor}")) || is_worse, "{}: {item}", case.title);
        if rule.severity == "critical" {
            assert!(item.starts_with("critical") && page.contains("class=\"verdict critical\""), "{}", case.title);
        }
        Shown::Marked
    } else if let Some(ended) = find("ended") {
        assert!(page.contains(&case.alert));
        Shown::Ended { until: ended["until"].as_str().unwrap().parse().unwrap() }
    } else {
        Shown::No
    }
}
