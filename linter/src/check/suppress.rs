//! Decides which findings are reported, and at what severity.

use super::{Selection, inline};
use crate::config::{Config, Ignore, Level};
use crate::diagnostic::{Finding, Severity, sort_and_merge};
use crate::project::Project;

/// Applies the inline comments, the selection, and the config's `[[ignore]]` and `[rules]`.
pub(super) fn apply(findings: &mut Vec<Finding>, project: &Project, selection: &Selection<'_>) {
    inline::apply(findings, project, selection);
    findings.retain(|finding| {
        let config = project.config(finding.span);
        selection.includes(finding.rule.id, config)
            && !config.file.ignore.iter().any(|ignore| is_ignored_by(ignore, finding, project, config))
    });
    for finding in findings.iter_mut() {
        finding.severity = configured_severity(finding, project.config(finding.span));
    }
    sort_and_merge(findings);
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

/// Whether one `[[ignore]]` table of `config` covers the finding.
fn is_ignored_by(ignore: &Ignore, finding: &Finding, project: &Project, config: &Config) -> bool {
    if ignore.rule.0 != finding.rule.id {
        return false;
    }
    if let Some(objects) = &ignore.objects
        && !finding.object.as_deref().is_some_and(|object| objects.matches(object))
    {
        return false;
    }
    let Some(paths) = &ignore.paths else { return true };
    // Either end of a finding that spans files counts as its path.
    finding.places().any(|place| paths.matches(&config.relative(&project.origin(place).absolute)))
}
