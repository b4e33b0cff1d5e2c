//! Applies the findings' edits in memory, until none is left.

use std::collections::BTreeMap;
use std::path::PathBuf;

use sysplex_model::text::{Edit, FileId, Span};

use super::template_tokens::may_change_token;
use super::{Selection, check};
use crate::diagnostic::{Finding, Notice};
use crate::project::{InputFile, Observed, Project};

/// One fix can uncover another, but never many in a row.
const MAX_PASSES: usize = 10;

/// Which edits to make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fixes {
    /// Those that leave a member's meaning as it is.
    Safe,
    All,
}

/// What fixing did to one file.
pub(crate) struct FileChange {
    pub(crate) shown: String,
    pub(crate) before: Vec<u8>,
    pub(crate) after: Vec<u8>,
    /// In order, and each once.
    lines: Vec<FixedLine>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FixedLine {
    line: usize,
    rule: &'static str,
}

/// The edits for one file, by the place that each changes.
type PlannedEdits = BTreeMap<Span, PlannedEdit>;

struct PlannedEdit {
    edit: Edit,
    rule: &'static str,
}

/// Checks and edits the project in turn, and returns the changes by absolute path. It must have been read with
/// `Purpose::Fix`.
pub(crate) fn fix(
    mut project: Project,
    observed: &Observed,
    selection: &Selection<'_>,
    fixes: Fixes,
) -> BTreeMap<PathBuf, FileChange> {
    let mut changes = BTreeMap::new();
    for _ in 0..MAX_PASSES {
        let findings = check(&project, observed, selection).findings;
        let mut has_changed = false;
        for (file, edits) in plan_edits(&findings, &project, fixes) {
            has_changed |= apply_edits(&mut project.inputs[file as usize], &edits, &mut changes);
        }
        if !has_changed {
            break;
        }
        project = project.reparse();
    }
    changes
}

/// The edits of a finding that can be made.
pub(crate) fn usable_edits<'a>(finding: &'a Finding, project: &'a Project) -> impl Iterator<Item = &'a Edit> {
    finding.edits.iter().filter(|edit| {
        !project.is_in_printout(edit.span)
            && project.text(edit.span).is_some_and(|text| text.has_room_for(edit) && !may_change_token(text, edit))
    })
}

/// Sorts the wanted edits by file. Of several for one place, the first is taken.
fn plan_edits(findings: &[Finding], project: &Project, fixes: Fixes) -> BTreeMap<FileId, PlannedEdits> {
    let mut by_file: BTreeMap<FileId, PlannedEdits> = BTreeMap::new();
    for finding in findings {
        for edit in usable_edits(finding, project) {
            if edit.safe || fixes == Fixes::All {
                let planned = PlannedEdit { edit: edit.clone(), rule: finding.rule.id };
                by_file.entry(edit.span.file()).or_default().entry(edit.span).or_insert(planned);
            }
        }
    }
    by_file
}

/// Edits one file's bytes, records that in `changes`, and says whether anything changed.
fn apply_edits(input: &mut InputFile, edits: &PlannedEdits, changes: &mut BTreeMap<PathBuf, FileChange>) -> bool {
    let Some(text) = &input.text else { return false };
    let Some(bytes) = &mut input.bytes else { return false };
    let (edited, made) = text.apply(bytes, edits.values().map(|planned| &planned.edit).collect());
    if edited == *bytes {
        return false;
    }
    let change = changes.entry(input.origin.absolute.clone()).or_insert_with(|| FileChange {
        shown: input.origin.shown.clone(),
        before: bytes.clone(),
        after: Vec::new(),
        lines: Vec::new(),
    });
    for edit in made {
        if let Some(planned) = edits.get(&edit.span) {
            change.lines.push(FixedLine { line: text.position(edit.span.start()).line, rule: planned.rule });
        }
    }
    change.lines.sort_unstable();
    change.lines.dedup();
    change.after.clone_from(&edited);
    *bytes = edited;
    true
}

impl FileChange {
    /// One for each line and rule, to be shown once the file is written.
    pub(crate) fn notices(&self) -> Vec<Notice> {
        self.lines
            .iter()
            .map(|&FixedLine { line, rule }| Notice::Fixed { path: self.shown.clone(), line, rule })
            .collect()
    }
}
