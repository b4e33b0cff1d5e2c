//! Settings that load, but are most likely mistakes. They are shown by `--config.check`, by `doctor` and in the log.

use std::time::Duration;

use humantime::format_duration;
use sysplex_model::text::matches_generic;

use super::{Observation, Source};
use crate::config::{SourceKind, Transport};

/// A display of all structures is thousands of lines, and makes z/OS ask every coupling facility about each of them.
const MIN_INTERVAL_FOR_ALL: Duration = Duration::from_secs(30);

impl Source {
    /// Those that the config shows by itself.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let interval = format_duration(self.interval());
        // A wait is up to a tenth longer than the interval.
        if self.max_age() <= self.interval().saturating_add(self.interval() / 10) {
            let max_age = format_duration(self.max_age());
            let relation = if self.max_age() < self.interval() { "is below" } else { "is too close to" };
            warnings.push(format!(
                "max_age ({max_age}) {relation} interval ({interval}), so the values vanish between polls; \
                 allow three intervals"
            ));
        }
        let patterns = self.structure_patterns();
        let displays_all = patterns.is_empty() || patterns.iter().any(|pattern| pattern == "*" || pattern == "ALL");
        if self.kind() == SourceKind::Xcf && self.is_live() && displays_all && self.interval() < MIN_INTERVAL_FOR_ALL {
            warnings.push(format!(
                "STRNAME=ALL every {interval} loads the sysplex and fills its log; \
                 raise interval to {} or more, or name a few structures",
                format_duration(MIN_INTERVAL_FOR_ALL)
            ));
        }
        if let Transport::Database(database) = &self.transport {
            warnings.extend(database.warning.map(str::to_owned));
        }
        warnings
    }

    /// Those that only a poll shows: the kind's own, and each name in `structures` that matches nothing.
    pub(crate) fn warnings_from(&self, observation: &Observation) -> Vec<String> {
        let mut warnings = observation.data.summary().warnings();
        // A log names only the structures to which something has happened.
        if self.structure_patterns().is_empty() || self.kind() == SourceKind::Events {
            return warnings;
        }
        let found = observation.data.summary().structures();
        for pattern in self.structure_patterns() {
            if !found.iter().any(|name| matches_generic(pattern, name)) {
                warnings.push(format!("structures: {pattern} matches no structure, so nothing is watched under it"));
            }
        }
        warnings
    }

    pub(crate) fn log_warnings(&self, warnings: &[String]) {
        for warning in warnings {
            tracing::warn!(source = self.name(), "{warning}");
        }
    }
}
