//! A page for a terminal or a ticket.

use std::io::{self, Write};

use textwrap::{Options, WordSplitter};

use super::{Block, Cell, Grid, Page};
use crate::diagnostic::printable;
use crate::report::format::TEXT_WIDTH;
use crate::report::table::{Table, bar};

pub(super) fn write(page: &Page, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", printable(&page.title))?;
    let mut previous = None;
    for block in &page.blocks {
        if starts_after_blank_line(block, previous) {
            writeln!(output)?;
        }
        write_block(block, output)?;
        previous = Some(block);
    }
    Ok(())
}

fn starts_after_blank_line(block: &Block, previous: Option<&Block>) -> bool {
    !matches!(
        (previous, block),
        (_, Block::Commands(_) | Block::Remark(_))
            | (Some(Block::Subheading(_)), _)
            | (Some(Block::Warning(_)), Block::Warning(_))
            | (Some(Block::Entry(_)), Block::Entry(_))
    )
}

fn write_block(block: &Block, output: &mut dyn Write) -> io::Result<()> {
    match block {
        Block::Verdict { headline, points, .. } => {
            write_wrapped(headline, "", "", output)?;
            for point in points {
                write_wrapped(point, "- ", "  ", output)?;
            }
        }
        Block::Heading(text) => {
            let text = printable(text);
            writeln!(output, "{text}\n{}", "=".repeat(text.chars().count().min(TEXT_WIDTH)))?;
        }
        Block::Subheading(text) => writeln!(output, "{}", printable(text))?,
        Block::Paragraph(text) => write_wrapped(text, "", "", output)?,
        Block::Remark(text) => write_wrapped(text, "  ", "  ", output)?,
        Block::Warning(text) => writeln!(output, "warning: {}", printable(text))?,
        Block::Grid(grid) => table_of(grid).write("  ", output)?,
        Block::Entry(entry) => {
            write_wrapped(&entry.title, "  ", "  ", output)?;
            write_wrapped(&entry.text, "    ", "    ", output)?;
            for detail in &entry.details {
                write_wrapped(detail, "    - ", "      ", output)?;
            }
        }
        Block::Commands(commands) => {
            for command in commands {
                writeln!(output, "  {}", printable(command))?;
            }
        }
    }
    Ok(())
}

/// A name, a path or a rule's id is never broken.
fn write_wrapped(text: &str, first_indent: &str, indent: &str, output: &mut dyn Write) -> io::Result<()> {
    let options = Options::new(TEXT_WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    writeln!(output, "{}", textwrap::fill(&printable(text), options))
}

fn table_of(grid: &Grid) -> Table {
    let mut table = Table::default();
    if grid.has_headings_in_text {
        table.row_of(&grid.headings);
    }
    for row in &grid.rows {
        table.row_of(row.iter().map(cell_as_text));
    }
    table
}

fn cell_as_text(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) | Cell::Code(text) | Cell::Toned(_, text) => text.clone(),
        Cell::Bar(shown) => format!("{} {}", bar(shown.share), shown.label),
    }
}
