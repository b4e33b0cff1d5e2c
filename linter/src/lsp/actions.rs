//! Quick fixes: a finding's own edits, a comment that accepts it, and all of a file's safe edits at once.

use std::collections::BTreeMap;

use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, TextEdit, WorkspaceEdit};
use serde_json::json;
use sysplex_model::text::{Edit, FileId, Span};

use super::diagnostics::diagnostic;
use super::ignore_comment;
use super::view::{Locator, OpenMember, meet};
use super::workspace::Workspace;
use crate::check::fix::usable_edits;
use crate::diagnostic::{Finding, printable};
use crate::rules;

/// The kind of action that an editor can run on each save.
pub(super) const FIX_ALL: &str = "source.fixAll.sysplex-lint";

/// A selection may cover thousands of findings, and nobody reads such a menu.
const MAX_FINDINGS: usize = 20;

pub(super) fn answer(workspace: &Workspace, params: &CodeActionParams) -> Vec<CodeAction> {
    let members = workspace.member(&params.text_document.uri);
    let mut actions = Vec::new();
    if is_wanted("quickfix", params) {
        for member in &members {
            for action in quick_fixes(member, params) {
                // Both views may have the finding.
                if !actions.iter().any(|other: &CodeAction| other.title == action.title && other.edit == action.edit) {
                    actions.push(action);
                }
            }
        }
    }
    // It is offered only when asked for, so that it does not stand beside every line.
    if params.context.only.is_some() && is_wanted(FIX_ALL, params) {
        actions.extend(members.first().and_then(fix_all));
    }
    actions
}

/// Kinds form a tree, so an editor that asks for `source` gets `source.fixAll` too.
fn is_wanted(kind: &str, params: &CodeActionParams) -> bool {
    let Some(only) = &params.context.only else { return true };
    let kind = format!("{kind}.");
    only.iter().any(|wanted| json!(wanted).as_str().is_some_and(|wanted| kind.starts_with(&format!("{wanted}."))))
}

fn quick_fixes(member: &OpenMember<'_>, params: &CodeActionParams) -> Vec<CodeAction> {
    let selection = member.span(member.cursor(params.range.start).start()..member.cursor(params.range.end).start());
    let all = member.locator.view.findings.iter();
    let findings: Vec<&Finding> = all.filter(|finding| meet(finding.span, selection)).take(MAX_FINDINGS).collect();
    let fixes = findings.iter().filter_map(|finding| fix(finding, member));
    fixes.chain(findings.iter().filter_map(|finding| ignore(finding, member))).collect()
}

fn fix(finding: &Finding, member: &OpenMember<'_>) -> Option<CodeAction> {
    let edits: Vec<&Edit> = usable_edits(finding, member.project).collect();
    let is_safe = edits.iter().all(|edit| edit.safe);
    let label = if is_safe { "Fix" } else { "Unsafe fix (changes the meaning)" };
    // What follows a semicolon is an alternative that the edit does not make.
    let what = finding.help.split(';').next().unwrap_or_default();
    Some(CodeAction {
        title: format!("{label}: {}", printable(what)),
        is_preferred: Some(is_safe),
        ..quick_fix(finding, member, workspace_edit(edits, &member.locator)?)
    })
}

fn ignore(finding: &Finding, member: &OpenMember<'_>) -> Option<CodeAction> {
    let view = member.locator.view;
    // In a file, a comment about a member on the host would be unused as far as `check` can see.
    let lacks_file = |place: &Span| member.locator.document(*place).is_some_and(|document| !document.address.is_file);
    let place = finding.places().find(lacks_file).unwrap_or(finding.span);
    if finding.rule.id == rules::UNUSED_SUPPRESSION.id || view.project.is_in_printout(place) {
        return None;
    }
    let (document, text) = (member.locator.document(place)?, view.project.text(place)?);
    // A comment is a new line, which a text of fixed records or of z/OS UNIX line ends cannot take from an editor.
    if !document.text.contains('\n') && text.as_str().contains('\n') {
        return None;
    }
    let (offset, new_text) = ignore_comment::for_finding(finding.rule.id, place, text, &view.statements(place))?;
    let edit = TextEdit { range: member.locator.range(Span::new(place.file(), offset..offset)), new_text };
    let edit = WorkspaceEdit { changes: Some([(document.uri.clone(), vec![edit])].into()), ..WorkspaceEdit::default() };
    let at = if place == finding.span {
        "here".to_owned()
    } else {
        format!("in {}", printable(&view.project.origin(place).shown))
    };
    Some(CodeAction {
        title: format!("Ignore {} {at}, with a reason", finding.rule.id),
        ..quick_fix(finding, member, edit)
    })
}

fn quick_fix(finding: &Finding, member: &OpenMember<'_>, edit: WorkspaceEdit) -> CodeAction {
    CodeAction {
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostic(finding, &member.locator)]),
        edit: Some(edit),
        ..CodeAction::default()
    }
}

fn fix_all(member: &OpenMember<'_>) -> Option<CodeAction> {
    let all = member.locator.view.findings.iter().flat_map(|finding| usable_edits(finding, member.project));
    let edits = all.filter(|edit| edit.safe && edit.span.file() == member.whole.file()).collect();
    Some(CodeAction {
        title: "Make all safe fixes of sysplex-lint".to_owned(),
        kind: Some(CodeActionKind::Custom(FIX_ALL.into())),
        edit: Some(workspace_edit(edits, &member.locator)?),
        ..CodeAction::default()
    })
}

/// The edits as `--fix` makes them, with sequence numbers left in their columns. `None` if there is nothing to do.
///
/// Only open documents are changed. We cannot know how the editor would decode another file, such as one in EBCDIC.
fn workspace_edit(edits: Vec<&Edit>, locator: &Locator<'_>) -> Option<WorkspaceEdit> {
    let mut by_file: BTreeMap<FileId, Vec<&Edit>> = BTreeMap::new();
    for edit in edits {
        by_file.entry(edit.span.file()).or_default().push(edit);
    }
    let mut changes = std::collections::HashMap::new();
    for (file, edits) in by_file {
        let start = Span::new(file, 0..0);
        let mut text_edits = Vec::new();
        for (range, new_text) in locator.view.project.text(start)?.replacements(edits) {
            text_edits.push(TextEdit { range: locator.range(Span::new(file, range)), new_text });
        }
        if !text_edits.is_empty() {
            changes.insert(locator.document(start)?.uri.clone(), text_edits);
        }
    }
    if changes.is_empty() { None } else { Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }) }
}
