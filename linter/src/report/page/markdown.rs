//! A page for a comment on a pull request.

use std::io::{self, Write};

use super::{Block, Cell, Grid, Page, Tone};
use crate::diagnostic::printable;
use crate::report::format::{code_cell, code_span};

pub(super) fn write(page: &Page, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "### {}", inert(&page.title))?;
    for block in &page.blocks {
        writeln!(output)?;
        match block {
            Block::Verdict { headline, points, .. } => {
                writeln!(output, "**{}**", inert(headline))?;
                write_list(points, output)?;
            }
            Block::Heading(text) => writeln!(output, "#### {}", inert(text))?,
            Block::Subheading(text) => writeln!(output, "**{}**", inert(text))?,
            Block::Paragraph(text) | Block::Remark(text) => writeln!(output, "{}", inert(text))?,
            Block::Warning(text) => writeln!(output, "> **Warning:** {}", inert(text))?,
            Block::Grid(grid) => write_grid(grid, output)?,
            Block::Entry(entry) => {
                writeln!(output, "**{}:** {}", inert(&entry.title), inert(&entry.text))?;
                write_list(&entry.details, output)?;
            }
            // Each starts with words of ours and has no line end, so none can close the fence.
            Block::Commands(commands) => {
                let lines: Vec<_> = commands.iter().map(|command| printable(command)).collect();
                writeln!(output, "```text\n{}\n```", lines.join("\n"))?;
            }
        }
    }
    Ok(())
}

fn write_list(items: &[String], output: &mut dyn Write) -> io::Result<()> {
    if !items.is_empty() {
        writeln!(output)?;
    }
    for item in items {
        writeln!(output, "- {}", inert(item))?;
    }
    Ok(())
}

fn write_grid(grid: &Grid, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "| {} |\n|{}", grid.headings.join(" | "), "---|".repeat(grid.headings.len()))?;
    for row in &grid.rows {
        let cells: Vec<String> = row.iter().map(cell_as_markdown).collect();
        writeln!(output, "| {} |", cells.join(" | "))?;
    }
    Ok(())
}

fn cell_as_markdown(cell: &Cell) -> String {
    let in_cell = |text| inert(text).replace('|', "\\|");
    match cell {
        _ if cell.is_empty() => String::new(),
        Cell::Code(text) => code_cell(text),
        Cell::Toned(Tone::Bad, text) => format!("**{}**", in_cell(text)),
        Cell::Text(text) | Cell::Toned(_, text) => in_cell(text),
        Cell::Bar(bar) => in_cell(&bar.label),
    }
}

/// The text with each word that could be markup, a link, an emoji or a mention in a code span.
fn inert(text: &str) -> String {
    let mut words = Vec::new();
    for word in printable(text).split_whitespace() {
        let core = word.trim_end_matches(['.', ',', ';', ':']);
        let is_plain =
            core.chars().all(|character| character.is_ascii_alphanumeric() || ".,()%'/=+-".contains(character))
                && !core.to_ascii_lowercase().contains("www.");
        if is_plain || word == "->" {
            words.push(word.to_owned());
        } else {
            words.push(code_span(core) + &word[core.len()..]);
        }
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn only_words_that_could_be_markup_become_code() {
        assert_eq!(inert("SIZE(64M) of A_B_C, 5%."), "SIZE(64M) of `A_B_C`, 5%.");
        assert_eq!(
            inert("@all <b> [a](b) #1 http://x www.x.y `x`\n*"),
            "`@all` `<b>` `[a](b)` `#1` `http://x` `www.x.y` `'x'\u{fffd}*`"
        );
    }
}
