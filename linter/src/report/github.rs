//! GitHub Actions workflow commands.

use std::io::Write;

use anyhow::Result;

use super::checkout::Checkout;
use super::{Place, Report};
use crate::diagnostic::{Severity, printable};

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let checkout = Checkout::of_github()?;
    for finding in report.findings {
        let command = match finding.severity {
            Severity::Note => "notice",
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        let rule = finding.rule.id;
        let path = checkout.path_of(report.project.origin(finding.span));
        let file = escape_property(&path);
        let Place { line, column, end_line, end_column, .. } = report.place(finding.span);
        let columns = if end_line == line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        // A step keeps only ten annotations of each kind, so the log line repeats the place.
        let message = escape_message(&format!("{path}:{line}:{column}: {rule}: {}", report.in_one_line(finding)));
        writeln!(output, "::{command} title={rule},file={file},line={line},endLine={end_line}{columns}::{message}")?;
    }
    Ok(())
}

fn escape_message(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

/// Among a command's properties, colons and commas are separators too.
fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}
