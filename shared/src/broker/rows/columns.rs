//! Finds the state's and the count's columns by their titles.

use crate::number::integer;

/// The words that title each column, the likeliest first.
const STATE_WORDS: [&str; 3] = ["STATE", "STATUS", "JOBSTATE"];
const COUNT_WORDS: [&str; 6] = ["COUNT", "JOBS", "CNT", "TOTAL", "NUM", "N"];

/// Where a row's state and count are among its cells.
pub(super) struct Columns {
    pub(super) state: usize,
    pub(super) count: usize,
    /// How many cells a row has.
    pub(super) width: usize,
    /// The count's title, if nothing in it suggests a count. The line may then be no heading at all, like `status OK`.
    pub(super) guessed_title: Option<String>,
}

impl Columns {
    /// The columns of a table whose titles are missing or say nothing.
    pub(super) const STATE_THEN_COUNT: Self = Self { state: 0, count: 1, width: 2, guessed_title: None };

    /// The columns that these cells are the titles of. `None` if they are not a heading with a state and a count.
    pub(super) fn of_heading(cells: &[&str]) -> Option<Self> {
        let titles: Vec<String> = cells.iter().map(|cell| cell.to_ascii_uppercase()).collect();
        if !titles.iter().all(|title| is_plain_title(title)) {
            return None;
        }
        let width = titles.len();
        let state = STATE_WORDS.iter().find_map(|word| column_titled(&titles, word))?;
        let mut count_columns = COUNT_WORDS.iter().filter_map(|word| column_titled(&titles, word));
        if let Some(count) = count_columns.find(|&column| column != state) {
            return Some(Self { state, count, width, guessed_title: None });
        }

        // Of two columns, the other one must be the count.
        if width != 2 {
            return None;
        }
        let count = 1 - state;
        let title = &titles[count];
        let guessed_title = match integer(title) {
            // Db2 gives a column without a name its number as the title.
            Some(0..=2) => None,
            Some(_) => return None,
            None if suggests_count(title) => None,
            None => Some(title.clone()),
        };
        Some(Self { state, count, width, guessed_title })
    }
}

/// A title is a few plain words, so that neither error text nor an echo of the query passes for an empty table.
fn is_plain_title(title: &str) -> bool {
    title.split(' ').count() <= 3
        && title.chars().all(|character| character.is_ascii_alphanumeric() || " _()*?".contains(character))
        && !title.starts_with("SELECT")
}

/// The column whose title is `word`, or else the only one whose title has that word in it.
fn column_titled(titles: &[String], word: &str) -> Option<usize> {
    if let Some(column) = titles.iter().position(|title| title == word) {
        return Some(column);
    }
    let mut columns = (0..titles.len()).filter(|&column| has_word(&titles[column], word));
    let first = columns.next()?;
    if columns.next().is_none() { Some(first) } else { None }
}

fn has_word(title: &str, word: &str) -> bool {
    title.split([' ', '_', '(']).any(|part| part == word)
}

fn suggests_count(title: &str) -> bool {
    ["JOB", "COUNT", "NUM", "CNT"].iter().any(|part| title.contains(part))
}
