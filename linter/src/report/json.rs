//! For scripts.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::Report;
use crate::commands::write_json;
use crate::finding::Severity;
use crate::fix::usable_edits;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    files: Vec<File<'a>>,
    links: Vec<Link<'a>>,
    findings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    path: &'a str,
    kinds: Vec<&'static str>,
}

#[derive(Serialize)]
struct Link<'a> {
    policy: Option<&'a str>,
    path: &'a str,
    members: Vec<&'a str>,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'static str,
    severity: Severity,
    object: Option<&'a str>,
    message: &'a str,
    help: &'a str,
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    related: Vec<Related<'a>>,
    /// `safe`, `unsafe` or null.
    fix: Option<&'static str>,
}

#[derive(Serialize)]
struct Related<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
}

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let files = report.project.members().map(|(source, file)| File {
        path: &source.candidate.shown,
        kinds: file.member.kinds.iter().map(|kind| kind.as_str()).collect(),
    });
    let links = report.links().into_iter().map(|((path, policy), members)| Link {
        policy,
        path,
        members: members.into_iter().collect(),
    });
    let findings = report.findings.iter().map(|finding| {
        let super::Place { path, line, column, end_line, end_column } = report.place(finding.span);
        let related = finding.related.iter().map(|(span, message)| {
            let super::Place { path, line, column, .. } = report.place(*span);
            Related { path, line, column, message }
        });
        Finding {
            rule: finding.rule.id,
            severity: finding.severity,
            object: finding.object.as_deref(),
            message: &finding.message,
            help: &finding.help,
            path,
            line,
            column,
            end_line,
            end_column,
            related: related.collect(),
            fix: usable_edits(finding, report.project)
                .map(|edit| edit.safe)
                .min()
                .map(|safe| if safe { "safe" } else { "unsafe" }),
        }
    });
    write_json(
        output,
        &Document { version: 1, files: files.collect(), links: links.collect(), findings: findings.collect() },
    )
}
