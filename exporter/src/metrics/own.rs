//! The exporter's own health.

use std::collections::BTreeMap;

use anyhow::Result;
use jiff::Timestamp;

use super::table::{Description, Table, family, flag, seconds};
use crate::sources::SourceState;

/// How loading the config last went.
#[derive(Clone, Copy)]
pub(crate) struct Reload {
    pub(crate) succeeded: bool,
    pub(crate) last_success: Timestamp,
}

const SOURCES: Table<fn(&SourceState) -> Option<f64>> = Table {
    labels: &["source"],
    families: &[
        family(
            "sysplex_exporter_source_up",
            "Whether the last poll succeeded. Absent until the first has ended.",
            |state| if state.polls > 0 { flag(Some(state.error.is_none())) } else { None },
        ),
        family("sysplex_exporter_source_complete", "Whether the last good reply had its end mark.", |state| {
            flag(Some(state.last.as_ref()?.complete))
        }),
        family(
            "sysplex_exporter_source_data_timestamp_seconds",
            "The time inside the last good data, else that of its poll or file.",
            |state| seconds(Some(state.last.as_ref()?.time)),
        ),
        family(
            "sysplex_exporter_source_unread_lines",
            "Lines of the last good reply that were skipped. The status page and doctor show them.",
            |state| Some(state.last.as_ref()?.unread.count as f64),
        ),
        family("sysplex_exporter_source_poll_duration_seconds", "How long the last poll took.", |state| {
            if state.polls > 0 { Some(state.duration.as_secs_f64()) } else { None }
        }),
        family("sysplex_exporter_source_interval_seconds", "The time between polls.", |state| {
            Some(state.source.interval().as_secs_f64())
        }),
        family(
            "sysplex_exporter_source_max_age_seconds",
            "The age at which values vanish. Absent for a file without max_age, which is served however old.",
            |state| {
                if state.source.data_expires() { Some(state.source.max_age().as_secs_f64()) } else { None }
            },
        ),
        family("sysplex_exporter_source_polls_total", "Polls that have ended.", |state| Some(state.polls as f64)),
        family("sysplex_exporter_source_poll_failures_total", "Polls that failed.", |state| {
            Some(state.failures as f64)
        }),
        family(
            "sysplex_exporter_source_gaps_total",
            "How often an events source may have missed a part of its log.",
            |state| Some(state.gaps()?.count as f64),
        ),
        family("sysplex_exporter_source_gap_timestamp_seconds", "When it last noticed that.", |state| {
            seconds(Some(state.gaps()?.last.as_ref()?.time))
        }),
    ],
};

const INFO: Table<()> = Table {
    labels: &["source", "kind", "sysplex"],
    families: &[family("sysplex_exporter_source_info", "Always 1. For routing and inhibition.", ())],
};
const COMMANDS: Table<()> = Table {
    labels: &["source", "command"],
    families: &[family("sysplex_exporter_source_command_up", "Whether a command of the last poll succeeded.", ())],
};
const BUILD: Table<()> =
    Table { labels: &["version"], families: &[family("sysplex_exporter_build_info", "Always 1.", ())] };

const CONFIG: Table<fn(Option<Reload>) -> Option<f64>> = Table {
    labels: &[],
    families: &[
        family(
            "sysplex_exporter_config_last_reload_successful",
            "0 while a refused config is on disk and the old one goes on.",
            |reload| flag(Some(reload.is_none_or(|reload| reload.succeeded))),
        ),
        family(
            "sysplex_exporter_config_last_reload_success_timestamp_seconds",
            "When the config was last loaded.",
            |reload| seconds(Some(reload?.last_success)),
        ),
    ],
};

pub(super) fn describe() -> Vec<Description> {
    [SOURCES.describe(), INFO.describe(), COMMANDS.describe(), BUILD.describe(), CONFIG.describe()].concat()
}

pub(super) fn encode(states: &[SourceState], reload: Option<Reload>, text: &mut String) -> Result<()> {
    SOURCES.encode(text, |value, samples| {
        for state in states {
            samples.add(&[state.source.name()], value(state));
        }
    })?;
    INFO.encode(text, |(), samples| {
        for SourceState { source, .. } in states {
            samples.add(&[source.name(), source.kind().name(), source.sysplex()], Some(1.0));
        }
    })?;
    COMMANDS.encode(text, |(), samples| {
        for state in states {
            // A map, since a command that was sent twice must not give two samples.
            let succeeded: BTreeMap<_, _> =
                state.commands.iter().map(|outcome| (&outcome.command, outcome.error.is_none())).collect();
            for (command, is_up) in succeeded {
                samples.add(&[state.source.name(), command], flag(Some(is_up)));
            }
        }
    })?;
    BUILD.encode(text, |(), samples| samples.add(&[env!("CARGO_PKG_VERSION")], Some(1.0)))?;
    CONFIG.encode(text, |value, samples| samples.add(&[], value(reload)))
}
