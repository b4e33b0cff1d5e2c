//! Writes the tables of `map` for people.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use sysplex_model::site::Role;

use super::atlas::{Atlas, Cell, PolicyColumn, SiteMap, StructureRow};
use crate::diagnostic::{listed, printable};
use crate::report::{Table, code_cell, code_span, wrapped};

/// How the retired policies are shown. There may be ten years of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Retired {
    ByName,
    InColumns,
}

const UNNAMED_CAUTION: &str = "That does not make them unused: RACF, the catalog, VSAM RLS and Db2's further buffer \
    pools have structures that no member names.";

/// A site's table without the columns that are not wanted, and without the rows that only those have.
struct View<'m, 'a> {
    site: &'m SiteMap<'a>,
    /// Indexes into the site's policies.
    columns: Vec<usize>,
    rows: Vec<&'m StructureRow<'a>>,
}

impl<'m, 'a> View<'m, 'a> {
    fn new(site: &'m SiteMap<'a>, retired: Retired) -> Self {
        let is_shown =
            |index: &usize| retired == Retired::InColumns || site.policies[*index].role != Some(Role::Retired);
        let columns: Vec<usize> = (0..site.policies.len()).filter(is_shown).collect();
        let has_content = |row: &&StructureRow<'_>| {
            !row.needed_by.is_empty() || columns.iter().any(|&index| row.policies[index].defined)
        };
        Self { site, rows: site.structures.iter().filter(has_content).collect(), columns }
    }

    fn title(&self) -> String {
        match (self.site.name, self.site.policies.first()) {
            (Some(name), _) => name.to_owned(),
            (None, Some(first)) => first.path.to_owned(),
            (None, None) => "No policy".to_owned(),
        }
    }

    fn policies(&self) -> impl Iterator<Item = &PolicyColumn<'a>> {
        self.columns.iter().map(|&index| &self.site.policies[index])
    }

    fn cells(&self, row: &StructureRow<'_>) -> Vec<String> {
        self.columns.iter().map(|&index| cell_in_words(&row.policies[index])).collect()
    }

    fn policies_left_out(&self) -> Vec<&'a str> {
        let left_out =
            self.site.policies.iter().enumerate().filter(|(index, _)| self.columns.binary_search(index).is_err());
        left_out.filter_map(|(_, policy)| policy.name).collect()
    }

    fn unnamed_structures(&self) -> Vec<&'a str> {
        self.rows.iter().filter(|row| row.needed_by.is_empty()).map(|row| row.name).collect()
    }

    fn members_by_reason(&self) -> BTreeMap<&'static str, Vec<&'a str>> {
        let mut by_reason: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for link in &self.site.links {
            by_reason.entry(link.reason).or_default().push(link.path);
        }
        by_reason
    }
}

fn cell_in_words(cell: &Cell) -> String {
    match cell.size {
        Some(size) => size.to_string(),
        None if cell.defined => "?".to_owned(),
        None if cell.missing => "MISSING".to_owned(),
        None => "-".to_owned(),
    }
}

fn policy_name<'a>(policy: &PolicyColumn<'a>) -> &'a str {
    policy.name.unwrap_or("(statements)")
}

/// The files' names without their folders, which the list of links gives.
fn needing_members(row: &StructureRow<'_>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    let mut members: Vec<_> = row.needed_by.iter().collect();
    members.dedup_by_key(|member| member.path);
    for member in members {
        let name = member.path.rsplit('/').next().unwrap_or_default();
        names.push(if member.spare { format!("{name} (spare)") } else { name.to_owned() });
    }
    names.sort();
    names
        .chunk_by(String::eq)
        .map(|same| match same {
            [one] => one.clone(),
            _ => format!("{} ({} times)", same[0], same.len()),
        })
        .collect()
}

pub(super) fn write_text(atlas: &Atlas<'_>, retired: Retired, output: &mut dyn Write) -> Result<()> {
    for (index, site) in atlas.sites.iter().enumerate() {
        let view = View::new(site, retired);
        writeln!(output, "{}== {} ==\n", if index == 0 { "" } else { "\n" }, printable(&view.title()))?;
        write_text_table(&view, output)?;

        writeln!(output)?;
        let mut policies = Table::default();
        for policy in view.policies() {
            policies.row(&[&policy_name(policy), &policy.path]);
        }
        policies.write("", output)?;
        let left_out = view.policies_left_out();
        if !left_out.is_empty() {
            writeln!(output, "Retired, and shown by --retired: {}.", printable(&listed(left_out)))?;
        }
        for (reason, paths) in view.members_by_reason() {
            writeln!(output, "\nLinked by {reason}:")?;
            for path in paths {
                writeln!(output, "  {}", printable(path))?;
            }
        }
        let unnamed = view.unnamed_structures();
        if !unnamed.is_empty() {
            let sentence = format!("No member names {}. {UNNAMED_CAUTION}", unnamed.join(", "));
            writeln!(output, "\n{}", wrapped(&printable(&sentence)))?;
        }
    }
    Ok(())
}

fn write_text_table(view: &View<'_, '_>, output: &mut dyn Write) -> Result<()> {
    let mut table = Table::default();
    let mut add_row = |first: &str, cells: Vec<String>, last: &str| {
        table.row_of([first].into_iter().chain(cells.iter().map(String::as_str)).chain([last]));
    };
    add_row("Structure", view.policies().map(|policy| policy_name(policy).to_owned()).collect(), "Needed by");
    if view.policies().any(|policy| policy.role.is_some()) {
        add_row("", view.policies().map(|policy| policy.role.map_or("", Role::as_str).to_owned()).collect(), "");
    }
    for row in &view.rows {
        add_row(row.name, view.cells(row), &listed(needing_members(row)));
    }
    Ok(table.write("", output)?)
}

pub(super) fn write_markdown(atlas: &Atlas<'_>, retired: Retired, output: &mut dyn Write) -> Result<()> {
    let spans = |texts: Vec<&str>| texts.into_iter().map(code_span).collect::<Vec<_>>().join(", ");
    for (index, site) in atlas.sites.iter().enumerate() {
        let view = View::new(site, retired);
        writeln!(output, "{}## {}\n", if index == 0 { "" } else { "\n" }, code_span(&view.title()))?;
        write!(output, "| Structure |")?;
        for policy in view.policies() {
            let role = policy.role.map(|role| format!(" ({})", role.as_str())).unwrap_or_default();
            write!(output, " {}{role} |", code_cell(policy_name(policy)))?;
        }
        writeln!(output, " Needed by |\n|---|{}---|", "--:|".repeat(view.columns.len()))?;
        for row in &view.rows {
            let cells: String = view.cells(row).iter().map(|cell| format!(" {cell} |")).collect();
            let members: Vec<String> = needing_members(row).iter().map(|name| code_cell(name)).collect();
            writeln!(output, "| {} |{cells} {} |", code_cell(row.name), members.join(", "))?;
        }

        writeln!(output)?;
        for policy in view.policies() {
            writeln!(output, "- {} is in {}.", code_span(policy_name(policy)), code_span(policy.path))?;
        }
        let left_out = view.policies_left_out();
        if !left_out.is_empty() {
            writeln!(output, "- Retired: {}.", spans(left_out))?;
        }
        for (reason, paths) in view.members_by_reason() {
            writeln!(output, "- Linked by {reason}: {}.", spans(paths))?;
        }
        let unnamed = view.unnamed_structures();
        if !unnamed.is_empty() {
            writeln!(output, "- No member names {}. {UNNAMED_CAUTION}", spans(unnamed))?;
        }
    }
    Ok(())
}
