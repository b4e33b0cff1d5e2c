//! One line of a file from IBM's mqsmfcsv, which is not standard CSV: `="800"`, padded strings, commas within times.

use foldhash::HashMap;
use jiff::civil::DateTime;

/// Column numbers by name. Releases of the tool add and move columns.
#[derive(Debug, Default)]
pub(super) struct Header {
    columns: HashMap<String, usize>,
    width: usize,
}

impl Header {
    pub(super) fn of(line: &str) -> Option<Self> {
        let names = cells(line.trim_start_matches('\u{FEFF}'));
        let header = Self { width: names.len(), columns: names.into_iter().map(str::to_owned).zip(0..).collect() };
        ["Date", "Time", "QMgr"].iter().all(|name| header.has(name)).then_some(header)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.columns.contains_key(name)
    }

    /// `None` if the line has fewer or more cells than there are columns, as one that is still being written has.
    pub(super) fn row<'a>(&'a self, line: &'a str) -> Option<Row<'a>> {
        Some(Row { header: self, cells: cells(line) }).filter(|row| row.cells.len() == self.width)
    }
}

fn cells(line: &str) -> Vec<&str> {
    let mut quoted = false;
    let cells = line.trim_end().split(|character| {
        quoted ^= character == '"';
        character == ',' && !quoted
    });
    cells.map(|cell| cell.trim_ascii().trim_start_matches('=').trim_matches('"').trim_ascii()).collect()
}

pub(super) struct Row<'a> {
    header: &'a Header,
    cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// `None` also for a blank cell, and for the dots that stand for bytes that the record did not have.
    pub(super) fn text(&self, name: &str) -> Option<&'a str> {
        self.cells.get(*self.header.columns.get(name)?).copied().filter(|cell| !cell.trim_matches('.').is_empty())
    }

    pub(super) fn number(&self, name: &str) -> Option<u64> {
        self.text(name).and_then(crate::number::integer)
    }

    /// A duration is split into a column of seconds and one of microseconds.
    pub(super) fn seconds(&self, name: &str) -> Option<f64> {
        Some(self.number(&format!("{name}(S)"))? as f64 + self.number(&format!("{name}(US)"))? as f64 / 1e6)
    }

    /// When the record was written, in the system's local time.
    pub(super) fn time(&self) -> Option<DateTime> {
        let (date, time) = (self.text("Date")?.replace('/', "-"), self.text("Time")?.get(..8)?);
        format!("{date}T{time}").parse().ok()
    }
}
