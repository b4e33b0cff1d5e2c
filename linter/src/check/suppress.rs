//! Decides which findings are reported, and at what severity.

use std::sync::Arc;

use super::{Selection, inline};
use crate::config::{Config, Ignore, Level};
use crate::diagnostic::{Finding, Severity, sort_and_merge};
use crate::project::{Observed, Project};

/// A finding that the site has accepted.
pub(crate) struct Suppressed {
    pub(crate) finding: Finding,
    /// What accepts it: "a comment", "[[ignore]]" or "[rules]".
    pub(crate) by: &'static str,
    /// In the site's own words, if it gives any.
    pub(crate) reason: Option<Arc<str>>,
}

/// Applies the inline comments, the selection, and the config's `[[ignore]]` and `[rules]`. Returns what the comments
/// and the config have taken out.
pub(super) fn apply(
    findings: &mut Vec<Finding>,
    project: &Project,
    observed: &Observed,
    selection: &Selection<'_>,
) -> Vec<Suppressed> {
    let mut suppressed = inline::apply(findings, project, observed, selection);
    let is_reported = |finding: &Finding| {
        selection.includes(finding.rule.id, project.config(finding.span)) && ignore_table(finding, project).is_none()
    };
    for finding in findings.extract_if(.., |finding| !is_reported(finding)) {
        if let Some(table) = ignore_table(&finding, project) {
            suppressed.push(Suppressed { finding, by: "[[ignore]]", reason: table.reason.as_deref().map(Arc::from) });
        } else if project.config(finding.span).level(finding.rule.id) == Some(Level::Off) {
            suppressed.push(Suppressed { finding, by: "[rules]", reason: None });
        }
    }
    suppressed.sort_by_key(|one| one.finding.span);
    for finding in findings.iter_mut() {
        finding.severity = configured_severity(finding, project.config(finding.span));
    }
    sort_and_merge(findings);
    suppressed
}

fn ignore_table<'a>(finding: &Finding, project: &'a Project) -> Option<&'a Ignore> {
    let places = finding.places().map(|place| project.origin(place).absolute.as_path());
    project.config(finding.span).ignore_table(finding.rule.id, finding.object.as_deref(), places)
}

fn configured_severity(finding: &Finding, config: &Config) -> Severity {
    match config.level(finding.rule.id) {
        Some(Level::Note) => Severity::Note,
        Some(Level::Warning) => Severity::Warning,
        Some(Level::Error) => Severity::Error,
        // A rule that is off gets here only through `--select`.
        Some(Level::Off) | None => finding.severity,
    }
}
