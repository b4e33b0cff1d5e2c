//! The rows of an RMF report, and their cells by column id.

use super::dds::Report;
use crate::size::Size;
use crate::text::Unread;

/// A larger number is not a real figure, and might not fit an integer.
const MAX_NUMBER: f64 = 1e18;

/// A row with one cell for each column. Empty cells, `N/A` and `****` read as `None`.
pub(super) struct Row<'a> {
    columns: &'a [String],
    cells: &'a [String],
}

/// The report's rows, without blank ones. Those with the wrong number of cells are noted in `unread` and left out.
pub(super) fn rows<'a>(report: &'a Report, unread: &mut Unread) -> Vec<Row<'a>> {
    let columns = &report.columns;
    let mut rows = Vec::new();
    for (index, cells) in report.rows.iter().enumerate() {
        if cells.iter().all(String::is_empty) {
            continue;
        }
        if cells.len() == columns.len() {
            rows.push(Row { columns, cells });
        } else {
            unread.add(|| format!("row {}: it has {} cells for {} columns", index + 1, cells.len(), columns.len()));
        }
    }
    rows
}

impl<'a> Row<'a> {
    /// The cell as written, or nothing if the report has no such column.
    pub(super) fn text(&self, id: &str) -> &'a str {
        let index = self.columns.iter().position(|column| column == id);
        index.and_then(|index| self.cells.get(index)).map_or("", String::as_str)
    }

    pub(super) fn number(&self, id: &str) -> Option<f64> {
        self.scaled(id, 1000.0)
    }

    pub(super) fn count(&self, id: &str) -> Option<u64> {
        Some(self.number(id)?.round() as u64)
    }

    pub(super) fn size(&self, id: &str) -> Option<Size> {
        let bytes = self.scaled(id, 1024.0)?;
        Some(Size::from_bytes(bytes.round() as u64))
    }

    /// A percentage as a share from 0 to 1. It is rounded, since 0.7 / 100 would print as 0.006999999999999999.
    pub(super) fn share(&self, id: &str) -> Option<f64> {
        let percent = self.number(id)?;
        Some((percent * 1e6).round() / 1e8)
    }

    /// A time in microseconds as seconds, rounded to whole nanoseconds.
    pub(super) fn seconds(&self, id: &str) -> Option<f64> {
        let microseconds = self.number(id)?;
        Some((microseconds * 1e3).round() / 1e9)
    }

    pub(super) fn flag(&self, id: &str) -> Option<bool> {
        match self.text(id).to_ascii_uppercase().as_str() {
            "YES" | "Y" => Some(true),
            "NO" | "N" => Some(false),
            _ => None,
        }
    }

    /// A number that may end in K, M, G or T, which stand for powers of `base`.
    fn scaled(&self, id: &str, base: f64) -> Option<f64> {
        let text = self.text(id);
        let power = match text.chars().next_back() {
            Some('K') => 1,
            Some('M') => 2,
            Some('G') => 3,
            Some('T') => 4,
            _ => 0,
        };
        let digits = if power == 0 { text } else { &text[..text.len() - 1] };
        let number = digits.trim().parse::<f64>().ok()? * base.powi(power);
        if (0.0..MAX_NUMBER).contains(&number) { Some(number) } else { None }
    }
}
