//! A comparison as text for a change request, or as Markdown for a pull request.

use std::collections::BTreeSet;
use std::io::{Result, Write};

use sysplex_model::cfrm::{Change, Effect};

use super::Comparison;
use crate::commands::table::Table;
use crate::printable::printable;

fn heading(effect: Effect) -> &'static str {
    match effect {
        Effect::Removed => "REMOVED: a policy is replaced whole, so what is left out is dropped",
        Effect::Added => "Added",
        Effect::Pending => "Pending until the structure is rebuilt",
        _ => "In effect at once",
    }
}

fn remark(change: &Change, allocated: Option<bool>) -> &'static str {
    match (change.effect, allocated) {
        (Effect::Removed, Some(true)) => "ALLOCATED NOW: once it is freed, it cannot be allocated again",
        (Effect::Removed, Some(false)) => "not allocated now",
        (Effect::Pending, Some(false)) => "not allocated, so no rebuild is needed",
        (Effect::Pending, _) if change.statement == "CF" => "may wait until the CF is out of use",
        _ => "",
    }
}

fn value(value: &Option<String>) -> &str {
    value.as_deref().unwrap_or("(none)")
}

impl Comparison<'_> {
    fn title(&self) -> String {
        let side = |(path, name): &(String, Option<&str>)| {
            name.map_or_else(|| path.clone(), |name| format!("{name} ({path})"))
        };
        format!("From {} to {}", side(&self.old), side(&self.new))
    }

    fn by_effect(&self) -> impl Iterator<Item = &[(Change, Option<bool>)]> {
        self.changes.chunk_by(|(a, _), (b, _)| a.effect == b.effect)
    }

    /// Paragraphs, each with the operator commands that it introduces.
    fn steps(&self) -> Vec<(String, Vec<String>)> {
        let start = |name: Option<&str>| {
            format!("SETXCF START,POLICY,TYPE=CFRM,POLNAME={}", name.unwrap_or("<the policy's name>"))
        };
        let needs_rebuild = |(change, allocated): &&(Change, Option<bool>)| {
            change.effect == Effect::Pending && change.statement == "STRUCTURE" && *allocated != Some(false)
        };
        let pending: BTreeSet<_> =
            self.changes.iter().filter(needs_rebuild).map(|(change, _)| &change.object).collect();
        let rebuilds = || pending.iter().map(|name| format!("SETXCF START,REBUILD,STRNAME={name}"));
        let duplexed = if pending.is_empty() {
            ""
        } else {
            " A duplexed structure cannot be rebuilt, and needs both copies reallocated: SETXCF START,REALLOCATE."
        };
        let back_out = match self.old.1 == self.new.1 {
            true => {
                "To back out, first run the old job again, since the new one replaces the stored policy of this name. Then:"
            }
            false => "To back out:",
        };
        vec![
            (
                format!("To activate, store the new policy with IXCMIAPU, then issue what follows.{duplexed}"),
                [start(self.new.1)].into_iter().chain(rebuilds()).collect(),
            ),
            (back_out.to_owned(), [start(self.old.1)].into_iter().chain(rebuilds()).collect()),
        ]
    }
}

pub(super) fn text(comparison: &Comparison<'_>, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "{}", printable(&comparison.title()))?;
    comparison.warnings.iter().try_for_each(|warning| writeln!(output, "warning: {}", printable(warning)))?;
    if comparison.changes.is_empty() {
        return writeln!(output, "No differences.");
    }
    for changes in comparison.by_effect() {
        writeln!(output, "\n{}", heading(changes[0].0.effect))?;
        let mut table = Table::default();
        for (change, allocated) in changes {
            let values =
                change.keyword.map(|keyword| format!("{keyword} {} -> {}", value(&change.old), value(&change.new)));
            table.row(&[&change.statement, &change.object, &values.unwrap_or_default(), &remark(change, *allocated)]);
        }
        table.write("  ", output)?;
    }
    for (paragraph, commands) in comparison.steps() {
        writeln!(output, "\n{}", textwrap::fill(&paragraph, 100))?;
        commands.iter().try_for_each(|command| writeln!(output, "  {}", printable(command)))?;
    }
    Ok(())
}

pub(super) fn markdown(comparison: &Comparison<'_>, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "### CFRM policy change\n\n{}", code(&comparison.title()))?;
    comparison.warnings.iter().try_for_each(|warning| writeln!(output, "\n> **Warning:** {}", code(warning)))?;
    if comparison.changes.is_empty() {
        return writeln!(output, "\nNo differences.");
    }
    for changes in comparison.by_effect() {
        writeln!(
            output,
            "\n**{}**\n\n| Object | Keyword | Old | New | Remark |\n|---|---|---|---|---|",
            heading(changes[0].0.effect)
        )?;
        for (change, allocated) in changes {
            let [object, old, new] = [Some(&change.object), change.old.as_ref(), change.new.as_ref()]
                .map(|text| text.map(|text| code(text).replace('|', "\\|")).unwrap_or_default());
            writeln!(
                output,
                "| {} {object} | {} | {old} | {new} | {} |",
                change.statement,
                change.keyword.unwrap_or_default(),
                remark(change, *allocated)
            )?;
        }
    }
    // Only valid names get into a command, so none can close the fence.
    comparison.steps().iter().try_for_each(|(paragraph, commands)| {
        writeln!(
            output,
            "\n{paragraph}\n\n```text\n{}\n```",
            commands.iter().map(|command| printable(command)).collect::<Vec<_>>().join("\n")
        )
    })
}

/// In a code span, text is neither markup nor a mention.
fn code(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "'"))
}
