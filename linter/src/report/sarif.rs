//! SARIF 2.1.0, as GitHub code scanning reads it.

use std::io::Write;

use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sysplex_model::text::Span;

use super::{Report, checkout_root};
use crate::commands::write_json;
use crate::printable::printable;
use crate::rules;

const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let root = checkout_root("GITHUB_WORKSPACE")?;
    let location = |span: Span| {
        let place = report.place(span);
        json!({
            "artifactLocation": {"uri": utf8_percent_encode(&report.repository_path(span, &root), IN_PATHS).to_string()},
            "region": {"startLine": place.line, "startColumn": place.column, "endLine": place.end_line, "endColumn": place.end_column},
        })
    };
    let rules = rules::all().map(|rule| {
        json!({
            "id": rule.id,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.reasons()},
            "help": {"text": rule.reasons(), "markdown": rule.markdown()},
            "defaultConfiguration": {"level": rule.severity},
        })
    });
    let results = report.findings.iter().zip(report.fingerprints(&root)).map(|(finding, fingerprint)| {
        let numbered = || finding.related.iter().zip(1..);
        let links: String = numbered().map(|((_, message), id)| format!(" See [{}]({id}).", escape(message))).collect();
        let related = numbered().map(|((span, message), id)| {
            json!({
                "id": id,
                "physicalLocation": location(*span),
                "message": {"text": escape(message)},
            })
        });
        json!({
            "ruleId": finding.rule.id,
            "ruleIndex": rules::all().position(|rule| rule.id == finding.rule.id),
            "level": finding.severity,
            "message": {"text": format!("{}.{links} Help: {}", escape(&finding.message), escape(&finding.help))},
            "locations": [{"physicalLocation": location(finding.span)}],
            "relatedLocations": related.collect::<Value>(),
            // The only key that GitHub reads.
            "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        })
    });
    let driver =
        json!({"name": "sysplex-lint", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>()});
    let run =
        json!({"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results.collect::<Value>()});
    write_json(
        output,
        &json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}),
    )
}

/// In a SARIF message, brackets make links and braces make arguments.
fn escape(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}
