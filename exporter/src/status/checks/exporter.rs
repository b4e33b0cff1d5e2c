//! The alerts on the exporter's own sources and config.

use jiff::{SignedDuration, Timestamp};

use crate::config::SourceKind;
use crate::sources::SourceState;
use crate::status::problem::Report;
use crate::status::words::{ago, counted, length};
use crate::status::{Alert, Kind, Moment, Object, Problem};
use crate::view::Seen;

const GAP_COUNTS_FOR: SignedDuration = SignedDuration::from_hours(1);

pub(crate) fn check(moment: Moment<'_>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let now = Seen { time: moment.now, is_stale: false };
    for state in moment.states {
        check_source(state, now, &mut Report::on(Object::of_source(&state.source), "", &mut problems));
    }
    if let Some(error) = moment.reload_error {
        let text = format!("The config on disk was refused, and the old one goes on: {error}");
        let object = Object::new(Kind::Exporter, "", "sysplex-exporter");
        Report::on(object, "", &mut problems).add(Alert::SysplexConfigReloadFailed, now, text);
    }
    problems
}

fn check_source(state: &SourceState, now: Seen, report: &mut Report<'_>) {
    let source = &state.source;
    // SMF arrives late and definitions change seldom, so those never page.
    let can_page = ![SourceKind::MqSmf, SourceKind::Definitions].contains(&source.kind());
    if let Some(error) = &state.error {
        let alert = if can_page { Alert::SysplexSourceDown } else { Alert::SysplexSourceFailing };
        report.add(alert, now, format!("Its last poll failed: {error}"));
    } else {
        for outcome in &state.commands {
            if let Some(error) = &outcome.error {
                let text = format!("{} fails: {error}", outcome.command);
                report.add_for_part(Alert::SysplexSourceCommandFailing, &outcome.command, now, text);
            }
        }
    }

    let Some(last) = &state.last else { return };
    if source.is_stale(last.time, now.time) {
        let alert =
            if can_page && source.data_expires() { Alert::SysplexDataExpiring } else { Alert::SysplexDataStale };
        report.add(alert, now, of_old_data(state, last.time, now.time));
    }
    if last.unread.count > 0 {
        let lines = counted(last.unread.count, "line");
        report.add(Alert::SysplexLinesNotUnderstood, now, format!("It skipped {lines} that it did not understand."));
    }
    if let Some(gap) = state.gaps().and_then(|gaps| gaps.last.as_ref())
        && now.time.duration_since(gap.time) < GAP_COUNTS_FOR
    {
        let text = format!("Events may have been missed {}: {}", ago(gap.time, now.time), gap.cause);
        report.add(Alert::SysplexEventsMissed, now, text).since = gap.time;
    }
}

fn of_old_data(state: &SourceState, time: Timestamp, now: Timestamp) -> String {
    let age = length(now.duration_since(time));
    match state.expires {
        Some(expires) if expires <= now => format!("Its data is {age} old, and is no longer in the metrics."),
        Some(expires) => {
            format!("Its data is {age} old, and leaves the metrics in {}.", length(now.duration_until(expires)))
        }
        None => format!("Its data is {age} old."),
    }
}
