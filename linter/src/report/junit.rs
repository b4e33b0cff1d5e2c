//! JUnit XML: a suite for each file and a case for each finding. A note is a skipped case, so that it fails nothing.

use std::io::Write;

use anyhow::Result;
use quick_xml::escape::escape;

use super::{Place, Report};
use crate::diagnostic::printable;
use crate::diagnostic::{Finding, Severity};

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let counts = |findings: &[Finding]| {
        let notes = findings.iter().filter(|finding| finding.severity == Severity::Note).count();
        format!(
            r#"tests="{}" failures="{}" errors="0" skipped="{notes}""#,
            findings.len().max(1),
            findings.len() - notes
        )
    };
    writeln!(output, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(output, r#"<testsuites name="sysplex-lint" {}>"#, counts(report.findings))?;
    if report.findings.is_empty() {
        writeln!(output, r#"  <testsuite name="sysplex-lint" {}>"#, counts(&[]))?;
        writeln!(output, "    <testcase name=\"no findings\" classname=\"sysplex-lint\"/>\n  </testsuite>")?;
    }
    for findings in report.findings.chunk_by(|a, b| a.span.file() == b.span.file()) {
        let path = escape(printable(report.place(findings[0].span).path));
        writeln!(output, r#"  <testsuite name="{path}" {}>"#, counts(findings))?;
        let mut previous = (String::new(), 0);
        for finding in findings {
            let Place { line, column, .. } = report.place(finding.span);
            // GitLab drops cases that share a name.
            let name = format!("{} at {line}:{column}", finding.rule.id);
            previous = (name.clone(), if previous.0 == name { previous.1 + 1 } else { 1 });
            let name = if previous.1 > 1 { format!("{name} ({})", previous.1) } else { name };
            let element = if finding.severity == Severity::Note { "skipped" } else { "failure" };
            let (message, body) = (escape(printable(&finding.message)), escape(report.in_one_line(finding)));
            writeln!(output, r#"    <testcase name="{name}" classname="{path}" file="{path}" line="{line}">"#)?;
            writeln!(
                output,
                r#"      <{element} type="{}" message="{message}">{path}:{line}:{column}: {body}</{element}>"#,
                finding.severity.as_str()
            )?;
            writeln!(output, "    </testcase>")?;
        }
        writeln!(output, "  </testsuite>")?;
    }
    Ok(writeln!(output, "</testsuites>")?)
}
