//! The exporter's own health.

use anyhow::Result;
use jiff::Timestamp;

use super::{Described, Family, Table, flag, seconds};
use crate::observation::SourceState;

/// How loading the config last went.
#[derive(Clone, Copy)]
pub(crate) struct Reload {
    pub(crate) succeeded: bool,
    pub(crate) last_success: Timestamp,
}

const SOURCES: Table<fn(&SourceState) -> Option<f64>> = Table {
    labels: &["source"],
    families: &[
        Family(
            "sysplex_exporter_source_up",
            "Whether the last poll succeeded. Absent until the first has ended.",
            |it| flag((it.polls > 0).then_some(it.error.is_none())),
        ),
        Family("sysplex_exporter_source_complete", "Whether the last good reply had its end mark.", |it| {
            flag(Some(it.last.as_ref()?.complete))
        }),
        Family(
            "sysplex_exporter_source_data_timestamp_seconds",
            "The time inside the last good data, else that of its poll or file.",
            |it| seconds(Some(it.last.as_ref()?.time)),
        ),
        Family(
            "sysplex_exporter_source_unread_lines",
            "Lines of the last good reply that were skipped. The status page and doctor show them.",
            |it| Some(it.last.as_ref()?.unread.count as f64),
        ),
        Family("sysplex_exporter_source_poll_duration_seconds", "How long the last poll took.", |it| {
            (it.polls > 0).then_some(it.duration.as_secs_f64())
        }),
        Family("sysplex_exporter_source_interval_seconds", "The time between polls.", |it| {
            Some(it.source.interval().as_secs_f64())
        }),
        Family(
            "sysplex_exporter_source_max_age_seconds",
            "The age at which values vanish. Absent for a file without max_age, which is served however old.",
            |it| {
                (it.source.is_live() || it.source.settings.max_age.is_some()).then(|| it.source.max_age().as_secs_f64())
            },
        ),
        Family("sysplex_exporter_source_polls_total", "Polls that have ended.", |it| Some(it.polls as f64)),
        Family("sysplex_exporter_source_poll_failures_total", "Polls that failed.", |it| Some(it.failures as f64)),
    ],
};

const INFO: Table<()> = Table {
    labels: &["source", "kind", "sysplex"],
    families: &[Family("sysplex_exporter_source_info", "Always 1. For routing and inhibition.", ())],
};
const COMMANDS: Table<()> = Table {
    labels: &["source", "command"],
    families: &[Family("sysplex_exporter_source_command_up", "Whether a command of the last poll succeeded.", ())],
};
const BUILD: Table<()> =
    Table { labels: &["version"], families: &[Family("sysplex_exporter_build_info", "Always 1.", ())] };

const CONFIG: Table<fn(Option<Reload>) -> Option<f64>> = Table {
    labels: &[],
    families: &[
        Family(
            "sysplex_exporter_config_last_reload_successful",
            "0 while a refused config is on disk and the old one goes on.",
            |it| flag(Some(it.is_none_or(|reload| reload.succeeded))),
        ),
        Family(
            "sysplex_exporter_config_last_reload_success_timestamp_seconds",
            "When the config was last loaded.",
            |it| seconds(Some(it?.last_success)),
        ),
    ],
};

pub(super) fn describe() -> Described {
    [SOURCES.describe(), INFO.describe(), COMMANDS.describe(), BUILD.describe(), CONFIG.describe()].concat()
}

pub(super) fn encode(states: &[SourceState], reload: Option<Reload>, text: &mut String) -> Result<()> {
    SOURCES.encode(text, |value, samples| states.iter().for_each(|it| samples.add(&[it.source.name()], value(it))))?;
    INFO.encode(text, |(), samples| {
        states
            .iter()
            .map(|it| &it.source)
            .for_each(|source| samples.add(&[source.name(), source.kind().as_str(), source.sysplex()], Some(1.0)))
    })?;
    COMMANDS.encode(text, |(), samples| {
        for state in states {
            let commands: std::collections::BTreeMap<_, _> =
                state.commands.iter().map(|(command, error)| (command, error.is_none())).collect();
            commands
                .into_iter()
                .for_each(|(command, is_up)| samples.add(&[state.source.name(), command], flag(Some(is_up))));
        }
    })?;
    BUILD.encode(text, |(), samples| samples.add(&[env!("CARGO_PKG_VERSION")], Some(1.0)))?;
    CONFIG.encode(text, |value, samples| samples.add(&[], value(reload)))
}
