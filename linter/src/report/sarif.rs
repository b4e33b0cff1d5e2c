//! SARIF 2.1.0, as GitHub code scanning reads it.

use std::io::Write;

use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sysplex_model::text::Span;

use super::checkout::Checkout;
use super::{Report, write_json};
use crate::diagnostic::{Finding, printable};
use crate::rules::{self, Rule};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let checkout = Checkout::of_github()?;
    let mut results = Vec::with_capacity(report.findings.len());
    for (finding, fingerprint) in report.findings.iter().zip(checkout.fingerprints(report)) {
        results.push(result(finding, &fingerprint, report, &checkout));
    }
    let rules: Vec<Value> = rules::all().map(rule_descriptor).collect();
    let document = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "sysplex-lint", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    });
    write_json(output, &document)
}

fn rule_descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.reasons()},
        "help": {"text": rule.reasons(), "markdown": rule.markdown()},
        "defaultConfiguration": {"level": rule.severity},
    })
}

fn result(finding: &Finding, fingerprint: &str, report: &Report<'_>, checkout: &Checkout) -> Value {
    // The message links to each related location by its id.
    let mut links = String::new();
    let mut related_locations = Vec::new();
    for (related, id) in finding.related.iter().zip(1..) {
        let message = escape(&related.message);
        links += &format!(" See [{message}]({id}).");
        related_locations.push(json!({
            "id": id,
            "physicalLocation": physical_location(related.span, report, checkout),
            "message": {"text": message},
        }));
    }
    json!({
        "ruleId": finding.rule.id,
        "ruleIndex": rules::all().position(|rule| rule.id == finding.rule.id),
        "level": finding.severity,
        "message": {"text": format!("{}.{links} Help: {}", escape(&finding.message), escape(&finding.help))},
        "locations": [{"physicalLocation": physical_location(finding.span, report, checkout)}],
        "relatedLocations": related_locations,
        // The only key that GitHub reads.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    })
}

fn physical_location(span: Span, report: &Report<'_>, checkout: &Checkout) -> Value {
    let path = checkout.path_of(report.project.origin(span));
    let place = report.place(span);
    json!({
        "artifactLocation": {"uri": utf8_percent_encode(&path, ESCAPED_IN_PATHS).to_string()},
        "region": {
            "startLine": place.line,
            "startColumn": place.column,
            "endLine": place.end_line,
            "endColumn": place.end_column,
        },
    })
}

/// In a SARIF message, brackets make links and braces make arguments.
fn escape(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}
