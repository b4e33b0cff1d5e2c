//! The size and usage rows of IXC360I, in the three layouts that z/OS has had.
//!
//! Each row repeats its counts as a percentage. A row that disagrees with itself was cut or misread, and is refused.

use super::live_policy::displayed_size;
use super::{Instance, Pool};
use crate::number::{integer, is_percent_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Used,
    Total,
    Changed,
    /// Of the last count before it.
    Percent,
    Other,
}

pub(super) type Refused = &'static str;

const DISAGREES: Refused = "the percentage disagrees with the counts";
const MALFORMED: Refused = "the row does not fit its heading";

/// The columns of a usage table, if `line` is its heading.
pub(super) fn heading(line: &str, is_cache: bool) -> Option<Vec<Column>> {
    let titles = line.strip_prefix("SPACE USAGE").or_else(|| line.strip_prefix("USAGE INFO"))?;
    let titles = titles.replace("IN USE", "IN-USE");
    // Up to z/OS 1.13 there is no IN-USE column, and for all but caches CHANGED means in use.
    let changed = if is_cache || titles.contains("IN-USE") { Column::Changed } else { Column::Used };
    let column = |title| match title {
        "IN-USE" => Column::Used,
        "TOTAL" => Column::Total,
        "CHANGED" => changed,
        "%" => Column::Percent,
        _ => Column::Other,
    };
    Some(titles.split_ascii_whitespace().map(column).collect())
}

pub(super) fn table_row(columns: &[Column], values: &str, is_locks: bool) -> Result<Pool, Refused> {
    if is_locks && let Some(total) = integer(values) {
        return Ok(Pool { capacity: Some(total), ..Pool::default() });
    }
    let mut pool = Pool::default();
    let (mut last_count, mut claims, mut ends_in_percent) = (None, Vec::new(), false);
    for (index, cell) in values.split_ascii_whitespace().enumerate() {
        let column = *columns.get(index).ok_or(MALFORMED)?;
        let number = integer(cell.trim_end_matches('%'));
        match column {
            Column::Other => continue,
            _ if number.is_none() => return Err(MALFORMED),
            Column::Total => pool.capacity = number,
            Column::Used => (pool.used, last_count) = (number, number),
            Column::Changed => (pool.changed, last_count) = (number, number),
            Column::Percent => claims.extend(last_count.zip(number)),
        }
        ends_in_percent = column == Column::Percent;
    }
    let capacity = pool.capacity.filter(|_| ends_in_percent).ok_or(MALFORMED)?;
    let agrees = claims.iter().all(|&(count, percent)| count <= capacity && is_percent_of(percent, count, capacity));
    if agrees { Ok(pool) } else { Err(DISAGREES) }
}

/// `IN-USE: 1 TOTAL: 2900, 0% FULL`, as z/OS 1.8 to 1.10 print it. `None` if the row has another form.
pub(super) fn inline_row(values: &str) -> Option<Result<Pool, Refused>> {
    let counts = values.strip_prefix("IN-USE:").or_else(|| values.strip_prefix("IN USE:"))?;
    let row =
        counts.strip_suffix("FULL").ok_or(MALFORMED).map(|counts| counts.replace("TOTAL:", " ").replace(',', " "));
    Some(row.and_then(|row| table_row(&[Column::Used, Column::Total, Column::Percent], &row, false)))
}

/// `16 M`, or in a table `4 M  8 M  50`: allocated, maximum, and the one as a percentage of the other.
pub(super) fn actual_size(values: &str, in_table: bool, instance: &mut Instance) -> Result<(), Refused> {
    let mut words = values.split_ascii_whitespace().peekable();
    let size = displayed_size(&mut words).ok_or(MALFORMED)?;
    if in_table || words.peek().is_some() {
        let max_size = displayed_size(&mut words).ok_or(MALFORMED)?;
        if !is_percent_of(words.next().and_then(integer).ok_or(MALFORMED)?, size.bytes(), max_size.bytes()) {
            return Err(DISAGREES);
        }
        instance.max_size = Some(max_size);
    }
    instance.size = Some(size);
    Ok(())
}
