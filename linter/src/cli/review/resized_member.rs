//! The policy's member with the proposed sizes in it, and with its encoding, columns and sequence numbers as they were.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use sysplex_model::text::{Edit, Span, Text};

use super::result::Review;
use crate::diagnostic::listed;
use crate::project::{Project, replace_value};

/// IXCMIAPU reads no further.
const LAST_COLUMN: usize = 72;

/// Fails unless every size can be changed. The project must have been read with `Purpose::Fix`.
pub(super) fn bytes(project: &Project, review: &Review) -> Result<Vec<u8>> {
    let edits = edits_for(project, review)?;
    let place = edits.first().map_or(review.policy.span(), |edit| edit.span);
    if edits.iter().any(|edit| edit.span.file() != place.file()) {
        let members: BTreeMap<_, _> =
            edits.iter().map(|edit| (edit.span.file(), &project.origin(edit.span).shown)).collect();
        bail!("the sizes are in several members, {}; review each of those by itself", listed(members.values()));
    }
    let input = project.input(place);
    ensure!(
        !project.is_in_printout(place),
        "{} is a listing; review the member that defines the policy",
        input.origin.shown
    );
    let (text, stored) = input.text.as_ref().zip(input.bytes.as_ref()).context("the member has gone")?;

    let mut by_line: BTreeMap<usize, Vec<Edit>> = BTreeMap::new();
    for edit in edits {
        by_line.entry(text.position(edit.span.start()).line).or_default().push(edit);
    }
    let mut line_edits = Vec::new();
    for (line, edits) in by_line {
        let Some(edit) = edit_of_line(text, line, edits) else {
            bail!(
                "{}:{line} has no room for the new size before column 73; move a keyword to a line of its own",
                input.origin.shown
            );
        };
        line_edits.push(edit);
    }
    let (bytes, made) = text.apply(stored, line_edits.iter().collect());
    ensure!(made.len() == line_edits.len(), "a line of {} has a character that its encoding lacks", input.origin.shown);
    Ok(bytes)
}

fn edits_for(project: &Project, review: &Review) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for (structure, sizes) in review.proposals() {
        for (keyword, size) in structure.size_changes(sizes) {
            let operand = structure.span_of(keyword.name());
            let Some(edit) = project.text(operand).and_then(|text| replace_value(text, operand, size.to_string()))
            else {
                bail!(
                    "{}: {keyword} of {} is not a plain number; set it to {size} by hand",
                    project.place(operand),
                    structure.label()
                );
            };
            edits.push(edit);
        }
    }
    Ok(edits)
}

/// One edit that makes all of a line's edits. If the line would pass column 72, it gives up spare blanks.
fn edit_of_line(text: &Text, line: usize, mut edits: Vec<Edit>) -> Option<Edit> {
    edits.sort_by_key(|edit| edit.span);
    let (file, start) = (edits.first()?.span.file(), text.line_range(line).start);
    let mut edited = String::new();
    let mut end = start;
    for edit in &edits {
        edited += text.slice(end..edit.span.start());
        edited += &edit.replacement;
        end = edit.span.end();
    }
    let as_edit = |edited: &str, end| Edit::changing_meaning(Span::new(file, start..end), edited);
    if text.has_room_for(&as_edit(&edited, end)) {
        return Some(as_edit(&edited, end));
    }

    let statement: String = text.slice(text.line_range(line)).chars().take(LAST_COLUMN).collect();
    let statement_end = end.max(start + statement.trim_end().len());
    edited += text.slice(end..statement_end);
    // One blank of each run stays, so that no words are joined and none moves to column 1.
    while let Some(spare) = edited.rfind("  ") {
        edited.remove(spare);
        if text.has_room_for(&as_edit(&edited, statement_end)) {
            return Some(as_edit(&edited, statement_end));
        }
    }
    None
}
