//! What the command line says about which findings are wanted.

use super::baseline::Baseline;
use crate::config::{Config, Level};
use crate::rules::Rule;

/// Which findings to report. The default is those of every rule that the config leaves on.
#[derive(Default)]
pub struct Selection<'a> {
    /// From `--select`. If it is not empty, these rules run even where the config turns them off, and no others do.
    pub only: &'a [&'static Rule],
    /// From `--ignore`.
    pub except: &'a [&'static Rule],
    /// From `--baseline`.
    pub baseline: Option<&'a Baseline>,
}

impl Selection<'_> {
    /// Whether a rule is wanted for the files that `config` governs.
    pub(super) fn includes(&self, rule_id: &str, config: &Config) -> bool {
        if self.except.iter().any(|rule| rule.id == rule_id) {
            return false;
        }
        if self.only.is_empty() {
            return config.level(rule_id) != Some(Level::Off);
        }
        self.only.iter().any(|rule| rule.id == rule_id)
    }
}
