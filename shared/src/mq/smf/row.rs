//! One line of a file from mqsmfcsv, which is not standard CSV: it has `="800"`, padded strings, and commas in times.

use foldhash::HashMap;
use jiff::civil::DateTime;

use crate::number::integer;
use crate::text::split_outside_quotes;

/// A file's first line. Columns are found by name, since releases of the tool add and move them.
#[derive(Debug, Default)]
pub(super) struct Header {
    /// The index of each column.
    columns: HashMap<String, usize>,
    width: usize,
}

impl Header {
    /// `None` if the line lacks the columns that every file of mqsmfcsv's has.
    pub(super) fn of(line: &str) -> Option<Self> {
        const BYTE_ORDER_MARK: char = '\u{FEFF}';
        let names = cells(line.trim_start_matches(BYTE_ORDER_MARK));
        let header = Self { width: names.len(), columns: names.into_iter().map(str::to_owned).zip(0..).collect() };
        if ["Date", "Time", "QMgr"].iter().all(|name| header.has(name)) { Some(header) } else { None }
    }

    pub(super) fn has(&self, column: &str) -> bool {
        self.columns.contains_key(column)
    }

    /// Splits a line. `None` if it does not have one cell for each column, as when it is still being written.
    pub(super) fn row<'a>(&'a self, line: &'a str) -> Option<Row<'a>> {
        let cells = cells(line);
        if cells.len() == self.width { Some(Row { header: self, cells }) } else { None }
    }
}

pub(super) struct Row<'a> {
    header: &'a Header,
    cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// A column's cell. `None` also if it is blank, or only the dots that stand for bytes which the record lacked.
    pub(super) fn text(&self, column: &str) -> Option<&'a str> {
        let index = *self.header.columns.get(column)?;
        let cell = *self.cells.get(index)?;
        if cell.bytes().all(|byte| byte == b'.') { None } else { Some(cell) }
    }

    pub(super) fn number(&self, column: &str) -> Option<u64> {
        integer(self.text(column)?)
    }

    /// A duration, which is split into a column of seconds and one of microseconds.
    pub(super) fn seconds(&self, name: &str) -> Option<f64> {
        let seconds = self.number(&format!("{name}(S)"))?;
        let microseconds = self.number(&format!("{name}(US)"))?;
        Some(seconds as f64 + microseconds as f64 / 1e6)
    }

    /// When the record was written, in the system's local time and to the second.
    pub(super) fn time(&self) -> Option<DateTime> {
        let date = self.text("Date")?.replace('/', "-");
        let time = self.text("Time")?.get(.."hh:mm:ss".len())?;
        format!("{date}T{time}").parse().ok()
    }
}

fn cells(line: &str) -> Vec<&str> {
    split_outside_quotes(line.trim_end(), ',').map(unquoted).collect()
}

fn unquoted(cell: &str) -> &str {
    cell.trim_ascii().trim_start_matches('=').trim_matches('"').trim_ascii()
}
