//! Decides which findings are reported, and at what severity.

pub(crate) mod baseline;
mod inline;

use crate::config::{Config, Level};
use crate::finding::{Finding, Severity, sort_and_merge};
use crate::project::Project;
use crate::rules::Rule;

/// From `--select` and `--ignore`.
pub(crate) struct Selection<'a> {
    pub(crate) only: &'a [&'static Rule],
    pub(crate) except: &'a [&'static Rule],
}

impl Selection<'_> {
    /// Naming a rule on the command line runs it even where the config turns it off.
    fn includes(&self, rule: &Rule, config: &Config) -> bool {
        let is_in = |rules: &[&Rule]| rules.iter().any(|other| other.id == rule.id);
        !is_in(self.except)
            && if self.only.is_empty() { level(rule, config) != Some(Level::Off) } else { is_in(self.only) }
    }
}

fn level(rule: &Rule, config: &Config) -> Option<Level> {
    config.file.rules.get(rule.id).copied()
}

pub(crate) fn apply(mut findings: Vec<Finding>, project: &Project, selection: &Selection<'_>) -> Vec<Finding> {
    inline::apply(&mut findings, project, selection);
    findings.retain_mut(|finding| {
        let config = &project.source(finding.span).candidate.scope.config;
        finding.severity = match level(finding.rule, config) {
            Some(Level::Note) => Severity::Note,
            Some(Level::Warning) => Severity::Warning,
            Some(Level::Error) => Severity::Error,
            Some(Level::Off) | None => finding.severity,
        };
        selection.includes(finding.rule, config) && !is_ignored(finding, project, config)
    });
    sort_and_merge(&mut findings);
    findings
}

/// Either end of a cross-file finding counts as its path.
fn is_ignored(finding: &Finding, project: &Project, config: &Config) -> bool {
    config.file.ignore.iter().filter(|ignore| ignore.rule.0 == finding.rule.id).any(|ignore| {
        let paths = || finding.places().map(|span| config.relative(&project.source(span).candidate.absolute));
        ignore
            .objects
            .as_ref()
            .is_none_or(|objects| finding.object.as_deref().is_some_and(|object| objects.matches(object)))
            && ignore.paths.as_ref().is_none_or(|patterns| paths().any(|path| patterns.matches(&path)))
    })
}
