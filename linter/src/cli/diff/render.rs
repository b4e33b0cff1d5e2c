//! A comparison as text for a change request, as Markdown for a pull request, or as JSON.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use sysplex_model::cfrm::Effect;

use super::comparison::{Comparison, Difference};
use crate::diagnostic::printable;
use crate::report::{Table, code_cell, code_span, wrapped, write_json};

pub(super) fn write_text(comparison: &Comparison<'_>, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "{}", printable(&comparison.title()))?;
    for warning in &comparison.warnings {
        writeln!(output, "warning: {}", printable(warning))?;
    }
    if comparison.differences.is_empty() {
        writeln!(output, "No differences.")?;
        return Ok(());
    }
    for differences in comparison.by_effect() {
        writeln!(output, "\n{}", heading(differences[0].change.effect))?;
        text_table(differences).write("  ", output)?;
    }
    for step in &comparison.steps {
        writeln!(output, "\n{}", wrapped(&step.paragraph))?;
        for command in &step.commands {
            writeln!(output, "  {}", printable(command))?;
        }
    }
    Ok(())
}

fn text_table(differences: &[Difference]) -> Table {
    let mut table = Table::default();
    for difference in differences {
        let change = &difference.change;
        let old = change.old.as_deref().unwrap_or("(none)");
        let new = change.new.as_deref().unwrap_or("(none)");
        let values = change.keyword.map(|keyword| format!("{keyword} {old} -> {new}")).unwrap_or_default();
        table.row(&[&change.statement, &change.object, &values, &remark(difference)]);
    }
    table
}

pub(super) fn write_markdown(comparison: &Comparison<'_>, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "### CFRM policy change\n\n{}", code_span(&comparison.title()))?;
    for warning in &comparison.warnings {
        writeln!(output, "\n> **Warning:** {}", code_span(warning))?;
    }
    if comparison.differences.is_empty() {
        writeln!(output, "\nNo differences.")?;
        return Ok(());
    }
    for differences in comparison.by_effect() {
        writeln!(output, "\n**{}**\n", heading(differences[0].change.effect))?;
        writeln!(output, "| Object | Keyword | Old | New | Remark |\n|---|---|---|---|---|")?;
        for difference in differences {
            writeln!(output, "{}", markdown_row(difference))?;
        }
    }
    for step in &comparison.steps {
        // Only valid names get into a command, so none can close the fence.
        writeln!(output, "\n{}\n\n```text", step.paragraph)?;
        for command in &step.commands {
            writeln!(output, "{}", printable(command))?;
        }
        writeln!(output, "```")?;
    }
    Ok(())
}

fn markdown_row(difference: &Difference) -> String {
    let change = &difference.change;
    let object = code_cell(&change.object);
    let keyword = change.keyword.unwrap_or_default();
    let old = change.old.as_deref().map(code_cell).unwrap_or_default();
    let new = change.new.as_deref().map(code_cell).unwrap_or_default();
    format!("| {} {object} | {keyword} | {old} | {new} | {} |", change.statement, remark(difference))
}

pub(super) fn write_as_json(comparison: &Comparison<'_>, output: &mut dyn Write) -> Result<()> {
    let changes: Value = comparison.differences.iter().map(difference_as_json).collect();
    write_json(output, &json!({"version": 1, "changes": changes, "warnings": comparison.warnings}))
}

fn difference_as_json(Difference { change, allocated }: &Difference) -> Value {
    json!({
        "object": change.object,
        "keyword": change.keyword,
        "old": change.old,
        "new": change.new,
        "effect": change.effect.as_str(),
        "statement": change.statement,
        "allocated": allocated,
    })
}

fn heading(effect: Effect) -> &'static str {
    match effect {
        Effect::Removed => "REMOVED: a policy is replaced whole, so what is left out is dropped",
        Effect::Added => "Added",
        Effect::Pending => "Pending until the structure is rebuilt",
        Effect::Immediate => "In effect at once",
        // The model's enum is non-exhaustive. A new effect must not pass for one of the above.
        other => other.as_str(),
    }
}

/// What the difference means for the running system, where there is more to say than its heading does.
fn remark(Difference { change, allocated }: &Difference) -> &'static str {
    match (change.effect, allocated) {
        (Effect::Removed, Some(true)) => "ALLOCATED NOW: once it is freed, it cannot be allocated again",
        (Effect::Removed, Some(false)) => "not allocated now",
        (Effect::Pending, Some(false)) => "not allocated, so no rebuild is needed",
        (Effect::Pending, _) if change.statement == "CF" => "may wait until the CF is out of use",
        _ => "",
    }
}
