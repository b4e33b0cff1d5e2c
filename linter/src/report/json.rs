//! Our own JSON, for scripts. The structs here are its layout.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use sysplex_model::site::{Evidence, Role};

use super::{Place, Report, write_json};
use crate::check::fix::usable_edits;
use crate::diagnostic::{Finding, Severity};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    files: Vec<FileEntry<'a>>,
    links: Vec<LinkEntry<'a>>,
    findings: Vec<FindingEntry<'a>>,
}

#[derive(Serialize)]
struct FileEntry<'a> {
    path: &'a str,
    kinds: Vec<&'static str>,
}

#[derive(Serialize)]
struct LinkEntry<'a> {
    policy: Option<&'a str>,
    path: &'a str,
    role: Option<&'static str>,
    /// The weakest that any of the members' links rests on.
    evidence: &'static str,
    members: Vec<&'a str>,
    evidence_by_member: BTreeMap<&'a str, &'static str>,
}

#[derive(Serialize)]
struct FindingEntry<'a> {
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
    related: Vec<RelatedEntry<'a>>,
    fix: Option<FixKind>,
}

#[derive(Serialize)]
struct RelatedEntry<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum FixKind {
    Safe,
    /// At least one of its edits changes meaning.
    Unsafe,
}

pub(super) fn write(report: &Report<'_>, output: &mut dyn Write) -> Result<()> {
    let mut files = Vec::new();
    for (input, file) in report.project.members() {
        let kinds = file.member.kinds.iter().map(|kind| kind.as_str()).collect();
        files.push(FileEntry { path: &input.origin.shown, kinds });
    }
    let mut links = Vec::new();
    for (policy, members) in report.links() {
        links.push(LinkEntry {
            policy: policy.name,
            path: policy.path,
            role: policy.role.map(Role::as_str),
            evidence: members.values().copied().max().unwrap_or(Evidence::Folder).kind(),
            members: members.keys().copied().collect(),
            evidence_by_member: members.iter().map(|(&path, evidence)| (path, evidence.kind())).collect(),
        });
    }
    let findings = report.findings.iter().map(|finding| finding_entry(finding, report)).collect();
    write_json(output, &Document { version: 1, files, links, findings })
}

fn finding_entry<'a>(finding: &'a Finding, report: &Report<'a>) -> FindingEntry<'a> {
    let mut related = Vec::with_capacity(finding.related.len());
    for other in &finding.related {
        let Place { path, line, column, .. } = report.place(other.span);
        related.push(RelatedEntry { path, line, column, message: &other.message });
    }
    let Place { path, line, column, end_line, end_column } = report.place(finding.span);
    FindingEntry {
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
        related,
        fix: fix_kind(finding, report),
    }
}

fn fix_kind(finding: &Finding, report: &Report<'_>) -> Option<FixKind> {
    let mut kind = None;
    for edit in usable_edits(finding, report.project) {
        if !edit.safe {
            return Some(FixKind::Unsafe);
        }
        kind = Some(FixKind::Safe);
    }
    kind
}
