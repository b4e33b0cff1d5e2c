//! Rows of text in aligned columns.

use std::fmt::Display;
use std::io::{self, Write};

use tabwriter::TabWriter;

use crate::diagnostic::printable;

const COLUMN_GAP: &str = "  ";
/// Past this length a row is not aligned, so that one huge value in a member does not pad every other row to its width.
const MAX_ALIGNED_BYTES: usize = 200;

/// A column is aligned among the neighbouring rows that have a cell after it. A row's last cell widens nothing.
#[derive(Default)]
pub(crate) struct Table {
    /// Each with tabs between its cells.
    rows: Vec<String>,
}

impl Table {
    pub(crate) fn row(&mut self, cells: &[&dyn Display]) {
        self.row_of(cells);
    }

    /// The same for any number of cells of one type.
    pub(crate) fn row_of(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        let mut row = String::new();
        for (index, cell) in cells.into_iter().enumerate() {
            if index > 0 {
                row += if row.len() > MAX_ALIGNED_BYTES { COLUMN_GAP } else { "\t" };
            }
            // This also replaces the cell's own tabs and line ends, which would break the layout.
            row += &printable(&cell.to_string());
        }
        self.rows.push(row);
    }

    pub(crate) fn write(&self, indent: &str, output: &mut dyn Write) -> io::Result<()> {
        let mut aligned = Vec::new();
        let mut writer = TabWriter::new(&mut aligned).minwidth(0).padding(COLUMN_GAP.len());
        for row in &self.rows {
            writeln!(writer, "{indent}{row}")?;
        }
        writer.flush()?;
        // A row whose last cell is empty has been padded up to that cell.
        for line in String::from_utf8_lossy(&aligned).lines() {
            writeln!(output, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// A share from 0 to 1 as a bar. It is in ASCII, which survives any ticket system.
pub(crate) fn bar(share: f64) -> String {
    const WIDTH: usize = 20;
    let filled = (share.clamp(0.0, 1.0) * WIDTH as f64).round() as usize;
    format!("[{:.<WIDTH$}]", "#".repeat(filled))
}
