//! Tells what a line of a query's output is. It changes nothing.

use super::Row;
use super::cells::{SEPARATORS, count};
use super::columns::Columns;
use super::table::Table;
use crate::broker::{Phase, State};
use crate::number::integer;

pub(super) enum LineKind {
    DatabaseError,
    /// A line of dashes, or a comment.
    Decoration,
    /// The line above a line of dashes, as a database's client prints its titles.
    UnderlinedHeading(Columns),
    /// Titles without dashes, as in CSV.
    Heading(Columns),
    /// The line with which a client ends a table.
    RowCount(u64),
    /// Any other line inside a table. It must be a row.
    Row,
    /// A row that starts a table without a heading.
    FirstRow,
    /// Outside a table, a count beside a word that may be a state that we do not know.
    DoubtfulRow,
    /// Anything else that a client or script prints outside a table.
    OtherOutput,
}

/// The kind of a line, given the line after it and the last table before it. The first test that fits decides.
pub(super) fn classify(row: &Row<'_>, next_line: Option<&str>, last_table: Option<&Table>) -> LineKind {
    let text = row.line.text;
    if is_database_error(text) {
        return LineKind::DatabaseError;
    }
    if is_dashes(text) || text.starts_with('#') {
        return LineKind::Decoration;
    }
    if next_line.is_some_and(is_underline) {
        return LineKind::UnderlinedHeading(Columns::of_heading(&row.cells).unwrap_or(Columns::STATE_THEN_COUNT));
    }
    if let Some(stated) = stated_row_count(text) {
        return LineKind::RowCount(stated);
    }

    let open_table = last_table.filter(|table| table.is_open());
    if let Some(columns) = Columns::of_heading(&row.cells)
        && open_table.is_none_or(|table| table.gives_way_to(&columns))
    {
        return LineKind::Heading(columns);
    }
    if open_table.is_some() {
        return LineKind::Row;
    }

    // After a table has ended, only a line of exactly two cells is sure enough to replace it.
    let has_row_width = if last_table.is_some() { row.cells.len() == 2 } else { row.cells.len() >= 2 };
    if has_row_width && is_first_row(&row.cells) {
        LineKind::FirstRow
    } else if is_doubtful_row(row) {
        LineKind::DoubtfulRow
    } else {
        LineKind::OtherOutput
    }
}

/// Whether the line starts like an error of Db2 (`SQL0204N`), PostgreSQL or Oracle.
fn is_database_error(line: &str) -> bool {
    const ERROR_STARTS: [&str; 6] = ["ERROR:", "FATAL:", "PSQL:", "ORA-", "SQLSTATE", "SQLCODE"];
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let upper_case = first_word.to_ascii_uppercase();
    is_db2_error_id(first_word) || ERROR_STARTS.iter().any(|start| upper_case.starts_with(start))
}

fn is_db2_error_id(word: &str) -> bool {
    let Some(rest) = word.strip_prefix("SQL").or_else(|| word.strip_prefix("DB2")) else { return false };
    rest.strip_suffix(['N', 'C', 'E']).and_then(integer).is_some()
}

fn is_dashes(line: &str) -> bool {
    line.contains("--") && line.chars().all(|character| "-+ ".contains(character))
}

/// Dashes that start with `+` are a border, which comes after a table's last row too.
fn is_underline(line: &str) -> bool {
    is_dashes(line) && !line.starts_with('+')
}

/// The number in Db2's `2 record(s) selected.` or psql's `(2 rows)`.
fn stated_row_count(line: &str) -> Option<u64> {
    let (number, rest) = line.trim_start().trim_start_matches('(').split_once(' ')?;
    if rest.starts_with("record") || rest.starts_with("row") { integer(number) } else { None }
}

/// Whether the cells are surely meant as a row. Without a heading, what comes before the first row is other output.
fn is_first_row(cells: &[&str]) -> bool {
    let Some(first) = cells.first() else { return false };
    let has_count = matches!(cells, [_, jobs] if count(jobs).is_some());
    match State::parse(first) {
        Some(State::Code(_)) => true,
        Some(State::Name(name)) => Phase::of_name(&name).is_some() || (has_count && name.contains('_')),
        // A count without a state is a row that cannot be read, and must fail the read.
        None => first.is_empty() && has_count,
    }
}

/// Whether the line is like `HELD,500`. A script's `rc,0` has too short a name, and `HTTP 200` has no separator.
fn is_doubtful_row(row: &Row<'_>) -> bool {
    let [state, jobs] = row.cells[..] else { return false };
    state.len() > 2 && State::parse(state).is_some() && count(jobs).is_some() && row.line.text.contains(SEPARATORS)
}
