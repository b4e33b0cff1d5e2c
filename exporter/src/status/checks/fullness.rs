//! The alerts on how full a structure is, will be, or was.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use sysplex_model::events::EventKind;

use crate::health::{Health, Reading};
use crate::sources::events::Occurrences;
use crate::status::problem::Report;
use crate::status::words::{self, ago, percent, use_of};
use crate::status::{Alert, Severity, Standing};
use crate::trends::{Pace, Stay};
use crate::view::Seen;

const FULL: f64 = 0.95;
/// How long a sawtooth must stay full.
const SAWTOOTH_FULL_FOR: SignedDuration = SignedDuration::from_mins(11);
/// How long a structure that can grow, or a sawtooth, must stay over its threshold.
const OVER_THRESHOLD_FOR: SignedDuration = SignedDuration::from_mins(20);
const RAN_OUT_COUNTS_FOR: SignedDuration = SignedDuration::from_secs(180);
const EVENT_COUNTS_FOR: SignedDuration = SignedDuration::from_secs(600);

pub(super) fn check(standing: &Standing<'_>, now: Timestamp, report: &mut Report<'_>) {
    let Some(health) = &standing.health else { return };
    let stay_at = |level| standing.trend.map(|trend| trend.stay_at(level, now)).unwrap_or_default();

    if let Some(fullest) = health.fullest.filter(|fullest| fullest.share >= FULL) {
        check_full(health, fullest, &stay_at(FULL), report);
    } else if let Some(time) = health.ran_out.filter(|time| now.duration_since(*time) < RAN_OUT_COUNTS_FOR) {
        let text = format!("z/OS logged {} that it had no room left.", ago(time, now));
        report.add(Alert::CFStructureFull, Seen { time, is_stale: false }, text);
    }

    let Some(fullest) = health.fullest else { return };
    if let Some(threshold) = health.threshold.filter(|threshold| fullest.share >= *threshold) {
        let whose = if standing.has_own_threshold() { "its" } else { "the default" };
        let text = format!("It uses {}, at or over {whose} FULLTHRESHOLD of {}.", use_of(fullest), percent(threshold));
        check_over_threshold(health, fullest, &stay_at(threshold), text, report);
    }
    if let Some(forecast) = standing.forecast {
        let (alert, verb) = match forecast.pace {
            Pace::Fast => (Alert::CFStructureFillingFast, "is filling fast"),
            Pace::Steady => (Alert::CFStructureFillingUp, "is filling steadily"),
            Pace::Starting => (Alert::CFStructureFillingUp, "has begun to fill"),
        };
        let mut text = format!("It {verb}: {}.", words::forecast(forecast));
        // Otherwise CFStructureFull has the figures.
        if fullest.share < FULL {
            text.push_str(&format!(" It uses {}.", use_of(fullest)));
        }
        let problem = report.add_for_pool(alert, fullest, text);
        if forecast.pace == Pace::Starting {
            problem.severity = Severity::Info;
        }
    }
}

fn check_full(health: &Health<'_>, fullest: Reading, stay: &Stay, report: &mut Report<'_>) {
    let problem = report.add_for_pool(Alert::CFStructureFull, fullest, format!("It uses {}.", use_of(fullest)));
    if health.is_sawtooth && (stay.length < SAWTOOTH_FULL_FOR || stay.polls < 2) {
        problem.severity = Severity::Info;
        problem.text.push_str(" Logger empties it in turns, so this counts only if it lasts.");
    }
}

fn check_over_threshold(health: &Health<'_>, fullest: Reading, stay: &Stay, text: String, report: &mut Report<'_>) {
    let has_lasted = stay.length >= OVER_THRESHOLD_FOR;
    // Logger passes its threshold with every offload, so that is not even worth a note.
    if health.is_sawtooth && (!has_lasted || stay.polls < 2) {
        return;
    }
    let problem = report.add_for_pool(Alert::CFStructureNearlyFull, fullest, text);
    if health.can_grow == Some(true) && !has_lasted {
        problem.severity = Severity::Info;
        problem.text.push_str(" It can still grow, so this counts only if it lasts.");
    }
}

pub(super) fn check_events(
    standing: &Standing<'_>,
    events: &BTreeMap<(&str, EventKind), Occurrences>,
    now: Timestamp,
    report: &mut Report<'_>,
) {
    let lately = |kind| {
        let time = events.get(&(standing.known.name, kind))?.last?;
        if now.duration_since(time) < EVENT_COUNTS_FOR { Some(Seen { time, is_stale: false }) } else { None }
    };
    if let Some(seen) = lately(EventKind::Full) {
        let text = format!("The log said {} that it, or a log stream in it, was full.", ago(seen.time, now));
        report.add(Alert::CFStructureWasFull, seen, text);
    }
    if let Some(seen) = lately(EventKind::OverflowStarted) {
        let text = format!("The log said {} that it went into overflow.", ago(seen.time, now));
        report.add(Alert::IMSQueueOverflowLogged, seen, text);
    }
    if let Some(seen) = lately(EventKind::AlterFailed)
        && let Some(fullest) = standing.fullest()
        && standing.threshold().is_some_and(|threshold| fullest.share >= threshold)
    {
        let text = format!("An alter missed its target {}, and it uses {}.", ago(seen.time, now), use_of(fullest));
        report.add_for_pool(Alert::CFStructureAlterFailed, fullest, text).since = seen.time;
    }
}
