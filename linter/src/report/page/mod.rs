//! A report for people, as headings, tables and commands. It is built once, and written as text, Markdown or HTML.
//!
//! Every string in it is plain text. Each format's writer sees to it that none can become markup.

mod html;
mod markdown;
mod text;

use std::io::Write;

use anyhow::Result;

pub(crate) struct Page {
    title: String,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy)]
pub(crate) enum PageFormat {
    Text,
    Markdown,
    Html,
}

enum Block {
    Verdict {
        tone: Tone,
        headline: String,
        points: Vec<String>,
    },
    Heading(String),
    Subheading(String),
    Paragraph(String),
    /// It is about the table before it.
    Remark(String),
    Warning(String),
    Grid(Grid),
    Entry(Entry),
    Commands(Vec<String>),
}

/// How much attention something needs. HTML shows it as a colour, and so the words must say it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    Plain,
    Good,
    Caution,
    Bad,
}

/// A table. A column in which every cell is empty is left out.
pub(crate) struct Grid {
    headings: Vec<&'static str>,
    rows: Vec<Vec<Cell>>,
    has_headings_in_text: bool,
}

pub(crate) enum Cell {
    Text(String),
    /// A name or a value from a member.
    Code(String),
    Toned(Tone, String),
    Bar(Bar),
}

pub(crate) struct Bar {
    /// 1 is full.
    pub(crate) share: f64,
    /// The share that it should stay under.
    pub(crate) limit: Option<f64>,
    pub(crate) tone: Tone,
    /// Says in figures what the bar shows.
    pub(crate) label: String,
}

/// Something that takes more words than a table's row has room for.
pub(crate) struct Entry {
    pub(crate) tone: Tone,
    pub(crate) title: String,
    pub(crate) text: String,
    pub(crate) details: Vec<String>,
}

impl Page {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub(crate) fn verdict(&mut self, tone: Tone, headline: impl Into<String>, points: Vec<String>) {
        self.blocks.push(Block::Verdict { tone, headline: headline.into(), points });
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub(crate) fn subheading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Subheading(text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn remark(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Remark(text.into()));
    }

    pub(crate) fn warnings(&mut self, warnings: &[String]) {
        self.blocks.extend(warnings.iter().cloned().map(Block::Warning));
    }

    /// Adds a table, unless it has no rows.
    pub(crate) fn grid(&mut self, mut grid: Grid) {
        if !grid.rows.is_empty() {
            grid.remove_empty_columns();
            self.blocks.push(Block::Grid(grid));
        }
    }

    pub(crate) fn entry(&mut self, entry: Entry) {
        self.blocks.push(Block::Entry(entry));
    }

    /// Adds lines that are typed as they stand, if there are any.
    pub(crate) fn commands(&mut self, commands: &[String]) {
        if !commands.is_empty() {
            self.blocks.push(Block::Commands(commands.to_vec()));
        }
    }

    pub(crate) fn write(&self, format: PageFormat, output: &mut dyn Write) -> Result<()> {
        match format {
            PageFormat::Text => text::write(self, output)?,
            PageFormat::Markdown => markdown::write(self, output)?,
            PageFormat::Html => writeln!(output, "{}", html::render(self))?,
        }
        Ok(())
    }
}

impl Grid {
    pub(crate) fn new(headings: &[&'static str]) -> Self {
        Self { headings: headings.to_vec(), rows: Vec::new(), has_headings_in_text: true }
    }

    /// For a table whose rows read like sentences. Markdown and HTML have the headings all the same.
    pub(crate) fn without_headings_in_text(self) -> Self {
        Self { has_headings_in_text: false, ..self }
    }

    /// One cell for each heading.
    pub(crate) fn row(&mut self, mut cells: Vec<Cell>) {
        cells.resize_with(self.headings.len(), || Cell::text(""));
        self.rows.push(cells);
    }

    fn remove_empty_columns(&mut self) {
        for column in (0..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.headings.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
            }
        }
    }
}

impl Cell {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(crate) fn code(text: impl Into<String>) -> Self {
        Self::Code(text.into())
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Toned(_, text) => text.is_empty(),
            Self::Bar(_) => false,
        }
    }
}
