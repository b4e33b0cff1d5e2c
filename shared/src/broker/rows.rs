//! Rows of state and count, as CSV or as `db2` and `psql` print them.
//!
//! A state without a row is exported as zero. So a line that might have been a row fails the whole read.

use std::collections::BTreeMap;
use std::fmt;

use super::state::whole_number;
use super::{Phase, State};
use crate::number::integer;
use crate::text::console::{self, Line};
use crate::text::excerpt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateCounts {
    pub jobs: BTreeMap<State, u64>,
    /// False for a printed table that stops before its row count, which may have lost rows.
    pub complete: bool,
}

/// Why a text gave no counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoRows(String);

impl StateCounts {
    /// More states than this means that the query does not group by state.
    const MOST_STATES: usize = 1000;

    /// Of several tables in one text, the last counts.
    pub fn read(text: &str) -> Result<Self, NoRows> {
        let mut lines = console::lines(text)
            .filter(|line| line.text.contains(|character: char| !" \t,;\"".contains(character)))
            .peekable();
        let mut table: Option<Table> = None;
        // Rows of states that we do not know, which count if a row of a known one comes next.
        let mut doubtful = Vec::new();
        while let Some(line) = lines.next() {
            let cells = cells(line.text);
            let open = table.as_mut().filter(|table| !table.closed);
            if is_database_error(line.text) {
                return Err(NoRows::at(line, "the query failed"));
            } else if is_rule(line.text) || line.text.starts_with('#') {
                continue;
            } else if lines.next_if(|next| is_rule(next.text) && !next.text.starts_with('+')).is_some() {
                table = Some(Table { printed: true, has_heading: true, ..Table::headed(&cells).unwrap_or_default() });
            } else if let Some(stated) = stated_row_count(line.text) {
                let table = table.get_or_insert_default();
                if table.rows != stated {
                    return Err(NoRows::at(
                        line,
                        &format!("{} rows were read, but the count here differs", table.rows),
                    ));
                }
                table.closed = true;
            } else if let Some(headed) =
                Table::headed(&cells).filter(|new| open.as_ref().is_none_or(|open| new.may_follow(open)))
            {
                table = Some(headed);
            } else if let Some(open) = open {
                open.row(line, &cells)?;
            } else if cells.len() > 1 && is_first_row(&cells) && (table.is_none() || cells.len() == 2) {
                let table = table.insert(Table::default());
                doubtful.drain(..).chain([(line, cells)]).try_for_each(|(line, cells)| table.row(line, &cells))?;
            } else if matches!(cells[..], [state, jobs] if is_state_name(state) && count(jobs).is_some())
                && line.text.contains(SEPARATORS)
                && doubtful.len() < Self::MOST_STATES
            {
                doubtful.push((line, cells));
            } else {
                doubtful.clear();
            }
        }
        let table =
            table.filter(|table| table.rows > 0 || table.closed || !table.printed && table.guessed_title.is_none());
        let table = table.ok_or_else(|| NoRows("no rows of state and count were found".to_owned()))?;
        Ok(Self { complete: table.closed || !table.printed, jobs: table.jobs })
    }
}

struct Table {
    state_column: usize,
    count_column: usize,
    /// From the heading. Without one, a row has two cells.
    width: usize,
    /// Printed by a client that ends its tables with a row count.
    printed: bool,
    has_heading: bool,
    /// The title beside the state's, where it does not say that it is a count. A line such as `status OK` has one too.
    guessed_title: Option<String>,
    closed: bool,
    rows: u64,
    jobs: BTreeMap<State, u64>,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            state_column: 0,
            count_column: 1,
            width: 2,
            printed: false,
            has_heading: false,
            guessed_title: None,
            closed: false,
            rows: 0,
            jobs: BTreeMap::new(),
        }
    }
}

impl Table {
    /// A heading has only plain titles, so that a line of error text never passes for an empty table.
    fn headed(cells: &[&str]) -> Option<Self> {
        let titles: Vec<_> = cells.iter().map(|cell| cell.to_ascii_uppercase()).collect();
        let is_plain = |title: &String| {
            title.split(' ').count() <= 3 && title.chars().all(|it| it.is_ascii_alphanumeric() || " _()*?".contains(it))
        };
        if !titles.iter().all(is_plain) || titles.iter().any(|title| title.starts_with("SELECT")) {
            return None;
        }
        // The title that is the word, or else the only one that has it.
        let titled = |word: &&str| {
            let mut having =
                (0..titles.len()).filter(|&index| titles[index].split([' ', '_', '(']).any(|part| part == *word));
            titles.iter().position(|title| title == word).or_else(|| having.next().filter(|_| having.next().is_none()))
        };
        let state_column = ["STATE", "STATUS", "JOBSTATE"].iter().find_map(titled)?;
        let counting = ["COUNT", "JOBS", "CNT", "TOTAL", "NUM", "N"]
            .iter()
            .filter_map(titled)
            .find(|column| *column != state_column);
        // Db2 numbers the columns that have no name.
        let other = (cells.len() == 2)
            .then(|| 1 - state_column)
            .filter(|&other| integer(cells[other]).is_none_or(|number| number <= 2));
        Some(Self {
            state_column,
            count_column: counting.or(other)?,
            width: cells.len(),
            has_heading: true,
            guessed_title: other
                .filter(|&other| counting.is_none() && !may_be_count(&titles[other]))
                .map(|other| titles[other].clone()),
            ..Self::default()
        })
    }

    /// Whether this heading is sure enough to discard the rows of a table that has not ended.
    fn may_follow(&self, open: &Self) -> bool {
        open.rows == 0 || self.guessed_title.is_none() || self.guessed_title == open.guessed_title
    }

    fn row(&mut self, line: Line<'_>, cells: &[&str]) -> Result<(), NoRows> {
        if line.unterminated && self.printed {
            return Ok(());
        }
        // A printed time stamp is two cells, so only a separated row can be told by its width.
        let fits = cells.len() == self.width || self.printed && cells.len() > self.width && self.width > 2;
        let state = cells.get(self.state_column).and_then(|cell| State::parse(cell));
        let (Some(state), Some(count), true) = (state, cells.get(self.count_column).and_then(|cell| count(cell)), fits)
        else {
            return Err(NoRows::at(line, "expected a state and a whole number"));
        };
        if !self.has_heading && self.jobs.contains_key(&state) {
            return Err(NoRows::at(line, "this state has a row already, so the file may hold two results"));
        }
        self.rows += 1;
        if !matches!(&state, State::Name(name) if ["TOTAL", "SUM"].contains(&name.as_str())) {
            let jobs = self.jobs.entry(state).or_default();
            *jobs = jobs.saturating_add(count);
        }
        if self.jobs.len() > StateCounts::MOST_STATES {
            return Err(NoRows::at(line, &format!("more than {} different states", StateCounts::MOST_STATES)));
        }
        Ok(())
    }
}

fn may_be_count(title: &str) -> bool {
    integer(title).is_some() || ["JOB", "COUNT", "NUM", "CNT"].iter().any(|part| title.contains(part))
}

const SEPARATORS: [char; 4] = ['|', ';', '\t', ','];

/// Splits at the first of the separators that occurs outside quotes, or else at blanks.
fn cells(line: &str) -> Vec<&str> {
    let outside_quotes = |separator: char| line.split('"').step_by(2).any(|part| part.contains(separator));
    let Some(separator) = SEPARATORS.into_iter().find(|&separator| outside_quotes(separator)) else {
        return line.split_whitespace().collect();
    };
    let mut quoted = false;
    let cells = line.trim_start_matches(['|', ' ']).trim_end_matches([separator, ' ']).split(|character| {
        quoted ^= character == '"';
        character == separator && !quoted
    });
    cells.map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

/// Also with thousands separators, where they cannot be a decimal point.
fn count(cell: &str) -> Option<u64> {
    let groups: Vec<_> = cell.split([',', '.', ' ', '\'', '\u{A0}', '\u{202F}']).collect();
    let is_grouped =
        matches!(&groups[..], [first, rest @ ..] if first.len() <= 3 && rest.iter().all(|group| group.len() == 3));
    whole_number(cell.trim_start_matches('+'))
        .or_else(|| integer(&groups.concat()).filter(|_| is_grouped && !cell.ends_with(".000")))
}

/// Without a heading, what comes before the first row is a client's chatter.
fn is_first_row(cells: &[&str]) -> bool {
    let is_counted = matches!(cells, [_, jobs] if count(jobs).is_some());
    match cells.first().map(|first| (first, State::parse(first))) {
        Some((_, Some(State::Code(_)))) => true,
        Some((_, Some(State::Name(name)))) => Phase::of_name(&name).is_some() || is_counted && name.contains('_'),
        Some((first, None)) => first.is_empty() && is_counted,
        None => false,
    }
}

/// Unlike a client's `rc`.
fn is_state_name(cell: &str) -> bool {
    cell.len() > 2 && State::parse(cell).is_some()
}

fn is_rule(line: &str) -> bool {
    line.contains("--") && line.chars().all(|character| "-+ ".contains(character))
}

/// `2 record(s) selected.` or `(2 rows)`.
fn stated_row_count(line: &str) -> Option<u64> {
    let (count, rest) = line.trim_start().trim_start_matches('(').split_once(' ')?;
    integer(count).filter(|_| rest.starts_with("record") || rest.starts_with("row"))
}

fn is_database_error(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let is_db2_error = first
        .strip_prefix("SQL")
        .or_else(|| first.strip_prefix("DB2"))
        .and_then(|id| id.strip_suffix(['N', 'C', 'E']))
        .and_then(integer)
        .is_some();
    let first = first.to_ascii_uppercase();
    is_db2_error
        || ["ERROR:", "FATAL:", "PSQL:", "ORA-", "SQLSTATE", "SQLCODE"].iter().any(|start| first.starts_with(start))
}

impl NoRows {
    fn at(line: Line<'_>, cause: &str) -> Self {
        Self(format!("line {}: {cause}: {}", line.number, excerpt(line.text)))
    }
}

impl fmt::Display for NoRows {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for NoRows {}
