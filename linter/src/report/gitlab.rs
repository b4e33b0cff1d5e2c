//! GitLab Code Quality.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::checkout::Checkout;
use super::{Report, write_json};
use crate::diagnostic::Severity;

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let checkout = Checkout::of_gitlab()?;
    let mut issues = Vec::with_capacity(report.findings.len());
    for (finding, fingerprint) in report.findings.iter().zip(checkout.fingerprints(report)) {
        let severity = match finding.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Note => "info",
        };
        issues.push(json!({
            "check_name": finding.rule.id,
            "description": format!("{}: {}", finding.rule.id, report.in_one_line(finding)),
            "fingerprint": fingerprint,
            "severity": severity,
            "location": {
                "path": checkout.path_of(report.project.origin(finding.span)),
                "lines": {"begin": report.place(finding.span).line},
            },
        }));
    }
    write_json(output, &issues)
}
