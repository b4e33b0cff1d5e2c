//! Rows of text in aligned columns.

use std::io::Write;

use crate::diagnostic::printable;

#[derive(Default)]
pub(crate) struct Table(Vec<Vec<String>>);

impl Table {
    pub(crate) fn row(&mut self, cells: &[&dyn std::fmt::Display]) {
        self.0.push(cells.iter().map(|cell| printable(&cell.to_string()).into_owned()).collect());
    }

    pub(crate) fn write(&self, indent: &str, output: &mut dyn Write) -> std::io::Result<()> {
        // A row's last cell is as long as it likes, and widens no column.
        let width = |column: usize| {
            self.0.iter().filter(|row| column + 1 < row.len()).map(|row| row[column].chars().count()).max()
        };
        let widths: Vec<_> = (0..).map_while(width).collect();
        for row in &self.0 {
            let cells = row
                .iter()
                .enumerate()
                .map(|(column, cell)| format!("{cell:0$}", widths.get(column).map_or(0, |width| *width.min(&200))));
            writeln!(output, "{}", format!("{indent}{}", cells.collect::<Vec<_>>().join("  ")).trim_end())?;
        }
        Ok(())
    }
}

/// In ASCII, which survives any ticket system.
pub(crate) fn bar(share: f64) -> String {
    const WIDTH: usize = 20;
    format!("[{:.<WIDTH$}]", "#".repeat((share.clamp(0.0, 1.0) * WIDTH as f64).round() as usize))
}
