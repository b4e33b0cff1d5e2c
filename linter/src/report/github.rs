//! GitHub Actions workflow commands.

use std::io::Write;

use anyhow::Result;

use super::{Place, Report, checkout_root};
use crate::finding::Severity;
use crate::printable::printable;

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let root = checkout_root("GITHUB_WORKSPACE")?;
    for finding in report.findings {
        let command = if finding.severity == Severity::Note { "notice" } else { finding.severity.as_str() };
        let Place { line, column, end_line, end_column, .. } = report.place(finding.span);
        let path = report.repository_path(finding.span, &root);
        let columns = if end_line == line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        // A step keeps only ten annotations of each kind, so the log line repeats the place.
        let message = escape(&format!("{path}:{line}:{column}: {}: {}", finding.rule.id, report.in_one_line(finding)));
        let file = escape(&path).replace(':', "%3A").replace(',', "%2C");
        writeln!(
            output,
            "::{command} title={},file={file},line={line},endLine={end_line}{columns}::{message}",
            finding.rule.id
        )?;
    }
    Ok(())
}

fn escape(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
