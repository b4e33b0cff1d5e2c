//! Findings as the protocol's diagnostics, and which of them the editor must be sent.

use std::collections::BTreeMap;

use gen_lsp_types::{
    Code, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Message, PublishDiagnosticsParams, Uri,
};

use super::view::Locator;
use super::workspace::Workspace;
use crate::diagnostic::{Finding, Severity, counted, printable};

/// Editors slow down with more, and VS Code shows no more.
const MAX_PER_FILE: usize = 1000;

/// What the editor shows now, by URI. No list is empty.
#[derive(Default)]
pub(super) struct Published(BTreeMap<String, Vec<Diagnostic>>);

impl Published {
    /// The messages that bring the editor up to date. Each `edited` member gets one even if nothing has changed, since
    /// editors move or drop diagnostics as the text changes.
    pub(super) fn update(&mut self, workspace: &Workspace, edited: &[Uri]) -> Vec<PublishDiagnosticsParams> {
        let current = current_diagnostics(workspace);
        let mut due: BTreeMap<&String, &[Diagnostic]> = BTreeMap::new();
        for uri in self.0.keys().filter(|&uri| !current.contains_key(uri)) {
            due.insert(uri, &[]);
        }
        for (uri, diagnostics) in current.iter().filter(|&(uri, diagnostics)| self.0.get(uri) != Some(diagnostics)) {
            due.insert(uri, diagnostics);
        }
        for Uri(uri) in edited.iter().filter(|uri| !workspace.member(uri).is_empty()) {
            due.insert(uri, current.get(uri).map_or(&[], Vec::as_slice));
        }

        let mut messages = Vec::new();
        for (uri, diagnostics) in due {
            let uri = Uri(uri.clone());
            let version = workspace.document(&uri).map(|document| document.version);
            messages.push(PublishDiagnosticsParams { uri, version, diagnostics: diagnostics.to_vec() });
        }
        // A file may have one spelling while it is open and another while it is closed. Clearing the old spelling
        // later would clear both.
        messages.sort_by_key(|message| !message.diagnostics.is_empty());
        self.0 = current;
        messages
    }
}

fn current_diagnostics(workspace: &Workspace) -> BTreeMap<String, Vec<Diagnostic>> {
    let mut by_uri: BTreeMap<String, Vec<Diagnostic>> = BTreeMap::new();
    for locator in workspace.locators() {
        for in_one_file in locator.view.findings.chunk_by(|one, next| one.span.file() == next.span.file()) {
            let Some(Uri(uri)) = locator.uri(in_one_file[0].span) else { continue };
            let diagnostics = by_uri.entry(uri).or_default();
            let from_other_view = diagnostics.len();
            for new in diagnostics_of_file(in_one_file, &locator) {
                let is_same = |old: &&mut Diagnostic| (old.range, &old.message) == (new.range, &new.message);
                match diagnostics[..from_other_view].iter_mut().find(is_same) {
                    Some(old) => add_related(old, new),
                    None => diagnostics.push(new),
                }
            }
        }
    }
    by_uri
}

fn add_related(kept: &mut Diagnostic, duplicate: Diagnostic) {
    for related in duplicate.related_information.into_iter().flatten() {
        let all = kept.related_information.get_or_insert_default();
        if !all.contains(&related) {
            all.push(related);
        }
    }
}

/// Of too many, the most severe are kept, and the last says how many are left out.
fn diagnostics_of_file(findings: &[Finding], locator: &Locator<'_>) -> Vec<Diagnostic> {
    let mut findings: Vec<&Finding> = findings.iter().collect();
    if findings.len() <= MAX_PER_FILE {
        return findings.into_iter().map(|finding| diagnostic(finding, locator)).collect();
    }
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let left_out = findings.split_off(MAX_PER_FILE - 1);
    let mut diagnostics: Vec<Diagnostic> = findings.into_iter().map(|finding| diagnostic(finding, locator)).collect();
    let message = format!(
        "{} in this file are not shown; `sysplex-lint check` lists all",
        counted(left_out.len(), "more finding")
    );
    diagnostics.push(Diagnostic {
        message: Message::String(message),
        related_information: None,
        ..diagnostic(left_out[0], locator)
    });
    diagnostics
}

pub(super) fn diagnostic(finding: &Finding, locator: &Locator<'_>) -> Diagnostic {
    let mut message = printable(&finding.message).into_owned();
    for (label, line) in [("note", finding.rule.effect), ("help", &finding.help)] {
        if !line.is_empty() {
            message += &format!("\n{label}: {}", printable(line));
        }
    }
    let mut related = Vec::new();
    for one in &finding.related {
        if let Some(location) = locator.location(one.span) {
            related.push(DiagnosticRelatedInformation { location, message: printable(&one.message).into_owned() });
        }
    }
    Diagnostic {
        range: locator.range(finding.span),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        code: Some(Code::String(finding.rule.id.to_owned())),
        source: Some("sysplex-lint".to_owned()),
        message: Message::String(message),
        related_information: if related.is_empty() { None } else { Some(related) },
        ..Diagnostic::default()
    }
}
