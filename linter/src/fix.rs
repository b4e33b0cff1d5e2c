//! Applies the findings' edits until none is left, in memory, and then writes or previews the result.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use sysplex_model::Kind;
use sysplex_model::text::{Edit, Text};

use crate::finding::Finding;
use crate::printable::{printable, without_secrets};
use crate::project::Project;
use crate::source;

/// One fix can uncover another, but never many in a row.
const MOST_PASSES: usize = 10;

/// What fixing changed, by file.
#[derive(Default)]
pub(crate) struct Changes(BTreeMap<PathBuf, Change>);

struct Change {
    shown: String,
    before: Vec<u8>,
    after: Vec<u8>,
    /// The line and rule of each fix.
    fixes: Vec<(usize, &'static str)>,
}

/// The edits of a finding that can be made. A listing is a record of the past, and is never edited.
pub(crate) fn usable_edits<'a>(finding: &'a Finding, project: &'a Project) -> impl Iterator<Item = &'a Edit> {
    finding.edits.iter().filter(|edit| {
        let is_listing = project.files[edit.span.file() as usize].member.kinds.contains(&Kind::CfrmReport);
        !is_listing && project.source(edit.span).text.as_ref().is_some_and(|text| text.has_room_for(edit))
    })
}

/// Returns the project as it is after fixing.
pub(crate) fn fix(
    mut project: Project,
    include_unsafe: bool,
    check: impl Fn(&Project) -> Vec<Finding>,
) -> (Project, Changes) {
    let mut changes = Changes::default();
    for _ in 0..MOST_PASSES {
        let findings = check(&project);
        let mut by_file: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for finding in &findings {
            for edit in usable_edits(finding, &project).filter(|edit| edit.safe || include_unsafe) {
                by_file
                    .entry(edit.span.file())
                    .or_default()
                    .entry(edit.span)
                    .or_insert((edit.clone(), finding.rule.id));
            }
        }
        let mut changed = false;
        for (file, edits) in by_file {
            let source = &mut project.sources[file as usize];
            let (Some(text), Some(bytes)) = (&source.text, &mut source.bytes) else { continue };
            let (after, made) = text.apply(bytes, edits.values().map(|(edit, _)| edit).collect());
            if after == *bytes {
                continue;
            }
            let new_change = || Change {
                shown: source.candidate.shown.clone(),
                before: bytes.clone(),
                after: Vec::new(),
                fixes: Vec::new(),
            };
            let change = changes.0.entry(source.candidate.absolute.clone()).or_insert_with(new_change);
            change.fixes.extend(
                made.iter().filter_map(|edit| Some((text.position(edit.span.start()).line, edits.get(&edit.span)?.1))),
            );
            change.fixes.sort_unstable();
            change.fixes.dedup();
            change.after.clone_from(&after);
            *bytes = after;
            changed = true;
        }
        if !changed {
            break;
        }
        project = project.reread();
    }
    (project, changes)
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reports each fix on standard error, which keeps standard output in the format that was asked for.
    pub(crate) fn write(&self) -> Result<()> {
        for (path, change) in &self.0 {
            ensure!(
                std::fs::read(path)? == change.before,
                "{} changed while it was being fixed, and was left alone",
                change.shown
            );
            source::write_atomically(path, &change.after)?;
            for (line, rule) in &change.fixes {
                crate::inform(&format!("fixed {}:{line}: {rule}", change.shown));
            }
        }
        Ok(())
    }

    pub(crate) fn preview(&self, output: &mut dyn Write) -> Result<()> {
        for change in self.0.values() {
            let (before, after) = (Text::decode(change.before.clone())?, Text::decode(change.after.clone())?);
            let diff = similar::TextDiff::from_lines(before.as_str(), after.as_str());
            for line in diff.unified_diff().header(&change.shown, &change.shown).to_string().lines() {
                writeln!(output, "{}", printable(&without_secrets(line)))?;
            }
        }
        Ok(())
    }
}
