//! GitLab Code Quality.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Report, checkout_root};
use crate::commands::write_json;
use crate::finding::Severity;

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let root = checkout_root("CI_PROJECT_DIR")?;
    let issues = report.findings.iter().zip(report.fingerprints(&root)).map(|(finding, fingerprint)| {
        json!({
            "check_name": finding.rule.id,
            "description": format!("{}: {}", finding.rule.id, report.in_one_line(finding)),
            "fingerprint": fingerprint,
            "severity": match finding.severity {
                Severity::Error => "major",
                Severity::Warning => "minor",
                Severity::Note => "info",
            },
            "location": {"path": report.repository_path(finding.span, &root), "lines": {"begin": report.place(finding.span).line}},
        })
    });
    write_json(output, &issues.collect::<Value>())
}
