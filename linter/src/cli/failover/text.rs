//! The answer of `failover` as text.

use std::io::Write;

use anyhow::Result;
use sysplex_model::Size;
use sysplex_model::cfrm::{Load, Move, Scenario};

use super::LIMITS;
use super::analysis::{Analysis, FateWording, fits, has_nowhere_to_go};
use crate::diagnostic::{counted, listed, printable};
use crate::report::{Table, bar, wrapped};

pub(super) fn write(analyses: &[Analysis<'_>], output: &mut dyn Write) -> Result<()> {
    for analysis in analyses {
        write_heading(analysis, output)?;
        for scenario in &analysis.scenarios {
            writeln!(output, "\n{}", printable(&title(scenario)))?;
            table_of_loads(&scenario.loads).write("  ", output)?;
            table_of_moves(&scenario.moves).write("    ", output)?;
        }
        writeln!(output)?;
    }
    writeln!(output, "{}", wrapped(LIMITS))?;
    Ok(())
}

/// The policy's name, and what its figures leave out.
fn write_heading(analysis: &Analysis<'_>, output: &mut dyn Write) -> Result<()> {
    writeln!(output, "Policy {} ({})", printable(analysis.name), printable(analysis.path))?;
    for warning in &analysis.warnings {
        writeln!(output, "warning: {}", printable(warning))?;
    }
    if !analysis.skipped.is_empty() {
        writeln!(output, "Left out, for a size or a CF that is not known: {}", printable(&listed(&analysis.skipped)))?;
    }
    if analysis.scenarios.iter().flat_map(|scenario| &scenario.loads).any(|load| load.storage.is_none()) {
        writeln!(
            output,
            "A CF of unknown size is taken to have room. \
            Give [cf.NAME] storage in sysplex-lint.toml, or a D CF capture with --observed."
        )?;
    }
    Ok(())
}

fn title(scenario: &Scenario<'_>) -> String {
    let mut title = match &scenario.lost[..] {
        [] => "With every CF".to_owned(),
        [cf] => format!("Without {cf}"),
        cfs => format!("Without the machine of {}", listed(cfs)),
    };
    if !fits(scenario) {
        title += ": DOES NOT FIT";
    }
    title
}

fn table_of_loads(loads: &[Load<'_>]) -> Table {
    let mut table = Table::default();
    table.row(&[&"CF", &"Storage", &"At INITSIZE, with dump space", &"At SIZE", &""]);
    for load in loads {
        table.row(&[
            &load.cf,
            &load.storage.map_or_else(|| "?".to_owned(), Size::rounded),
            &gauge(load.initial, load.storage),
            &gauge(load.max, load.storage),
            &counted(load.structures, "structure"),
        ]);
    }
    table
}

/// A size, after a bar and a percentage if the CF's storage is known.
fn gauge(used: Size, storage: Option<Size>) -> String {
    let Some(storage) = storage else { return used.rounded() };
    let share = used.bytes() as f64 / storage.bytes() as f64;
    format!("{} {:3.0}% {}", bar(share), share * 100.0, used.rounded())
}

/// The structures that have nowhere to go come first.
fn table_of_moves(moves: &[Move<'_>]) -> Table {
    let mut moves: Vec<&Move<'_>> = moves.iter().collect();
    moves.sort_by_key(|moved| !has_nowhere_to_go(moved));
    let mut table = Table::default();
    for moved in moves {
        let FateWording { words, cf, .. } = FateWording::of(moved.fate);
        table.row(&[&moved.structure, &moved.size.rounded(), &format!("{words}{}", cf.unwrap_or_default())]);
    }
    table
}
