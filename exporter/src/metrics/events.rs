//! What the logs say has happened to structures.

use std::collections::BTreeMap;

use anyhow::Result;
use jiff::Timestamp;

use super::table::{Description, Table, family, seconds};
use crate::sources::events::{Log, Occurrences};
use crate::sources::{Data, SourceState};
use crate::view;

const EVENTS: Table<fn(&Occurrences) -> Option<f64>> = Table {
    labels: &["sysplex", "structure", "event"],
    families: &[
        family(
            "sysplex_cf_structure_event_timestamp_seconds",
            "When it last happened, by the log's own time. event is full, over_threshold, under_threshold, altered, alter_failed, rebuild_started, rebuild_ended, overflow_started or overflow_ended.",
            |seen| seconds(seen.last),
        ),
        family(
            "sysplex_cf_structure_events_total",
            "How many messages said so, in what the exporter has read. Alert on the timestamp, since a counter misses the first.",
            |seen| Some(seen.count as f64),
        ),
    ],
};

pub(super) fn describe() -> Vec<Description> {
    EVENTS.describe()
}

/// Takes the sources and not a view, since merging all that they have seen is the cost that an event must not have.
pub(super) fn encode(states: &[SourceState], now: Timestamp, text: &mut String) -> Result<()> {
    let mut logs: BTreeMap<&str, Vec<&Log>> = BTreeMap::new();
    for state in states {
        if let Some(Data::Events(log)) = state.current(now).map(|observation| &observation.data) {
            logs.entry(state.source.sysplex()).or_default().push(log);
        }
    }
    let histories: Vec<_> = logs.iter().map(|(sysplex, logs)| (sysplex, view::history(logs))).collect();
    EVENTS.encode(text, |value, samples| {
        for (sysplex, history) in &histories {
            for ((structure, kind), seen) in history {
                samples.add(&[sysplex, structure, kind.as_str()], value(seen));
            }
        }
    })
}
