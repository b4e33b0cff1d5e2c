//! The size and usage rows of IXC360I, in the three layouts that z/OS has had.
//!
//! Each row repeats its counts as a percentage. A row that disagrees with itself was cut or misread, and is skipped.

use super::display_line::{LineError, displayed_size};
use super::{Instance, Pool, StructureType};
use crate::number::{integer, is_percent_of};

/// The table that a row is in. Its label is not enough: storage-class memory has ENTRIES and ELEMENTS rows too.
pub(super) enum Table {
    /// No heading has been seen, as in the oldest layout.
    None,
    /// `STORAGE CONFIGURATION`, with the sizes.
    Storage,
    /// `SPACE USAGE` or `USAGE INFO`, with the counts.
    Usage(Vec<Column>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Used,
    Total,
    Changed,
    /// The last Used or Changed count before it, as a percentage of the total.
    Percent,
    Other,
}

impl Table {
    /// The table that starts with this line, if it is a heading.
    pub(super) fn of_heading(line: &str, structure_type: StructureType) -> Option<Self> {
        if line.starts_with("STORAGE CONFIGURATION") {
            return Some(Self::Storage);
        }
        let titles = line.strip_prefix("SPACE USAGE").or_else(|| line.strip_prefix("USAGE INFO"))?;
        let titles = titles.replace("IN USE", "IN-USE");
        // Up to z/OS 1.13 there is no IN-USE column, and for all but caches CHANGED means in use.
        let changed_means_used = structure_type != StructureType::Cache && !titles.contains("IN-USE");
        let columns = titles.split_ascii_whitespace().map(|title| match title {
            "IN-USE" => Column::Used,
            "TOTAL" => Column::Total,
            "CHANGED" if changed_means_used => Column::Used,
            "CHANGED" => Column::Changed,
            "%" => Column::Percent,
            _ => Column::Other,
        });
        Some(Self::Usage(columns.collect()))
    }
}

/// Which of an instance's pools a row is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PoolKind {
    Entries,
    Elements,
    Emcs,
    Locks,
}

impl PoolKind {
    pub(super) fn of_label(label: &str) -> Option<Self> {
        match label {
            "ENTRIES" => Some(Self::Entries),
            "ELEMENTS" => Some(Self::Elements),
            "EMCS" => Some(Self::Emcs),
            "LOCKS" => Some(Self::Locks),
            _ => None,
        }
    }

    fn pool_in(self, instance: &mut Instance) -> &mut Pool {
        match self {
            Self::Entries => &mut instance.entries,
            Self::Elements => &mut instance.elements,
            Self::Emcs => &mut instance.emcs,
            Self::Locks => &mut instance.locks,
        }
    }
}

/// Reads the values after a pool's label into `instance`.
pub(super) fn read_pool_row(
    kind: PoolKind,
    values: &str,
    table: &Table,
    structure_type: StructureType,
    instance: &mut Instance,
) -> Result<(), LineError> {
    let inline_counts = values.strip_prefix("IN-USE:").or_else(|| values.strip_prefix("IN USE:"));
    let row = match (inline_counts, table) {
        (Some(counts), _) => inline_row(counts),
        (None, Table::Storage) => return Ok(()),
        (None, Table::Usage(columns)) => table_row(kind, columns, values),
        (None, Table::None) => table_row(kind, &[], values.trim_start_matches("TOTAL:").trim()),
    };
    // A second set of rows belongs to something else, such as an IXC585E warning that lost its first line.
    if kind.pool_in(instance).capacity.is_some() {
        return Err(LineError::RepeatedPool);
    }
    // Locks do not count towards fullness, and a cache's fullness needs the changed count.
    let gives_fullness = row.is_ok_and(|pool| structure_type != StructureType::Cache || pool.changed.is_some());
    if kind != PoolKind::Locks && !gives_fullness {
        instance.usage_has_gaps = true;
    }
    *kind.pool_in(instance) = row?;
    Ok(())
}

/// What follows the first label of `IN-USE: 1 TOTAL: 2900, 0% FULL`, the layout of z/OS 1.8 to 1.10.
fn inline_row(counts: &str) -> Result<Pool, LineError> {
    let counts = counts.strip_suffix("FULL").ok_or(LineError::DoesNotFitHeading)?;
    let cells = counts.replace("TOTAL:", " ").replace(',', " ");
    checked_pool(&[Column::Used, Column::Total, Column::Percent], &cells)
}

fn table_row(kind: PoolKind, columns: &[Column], cells: &str) -> Result<Pool, LineError> {
    // LOCKS has one number whatever the heading says, and it is the total.
    if kind == PoolKind::Locks
        && let Some(total) = integer(cells)
    {
        return Ok(Pool { capacity: Some(total), ..Pool::default() });
    }
    checked_pool(columns, cells)
}

/// A count, and the percentage of the total that the row says it is.
struct StatedShare {
    count: u64,
    percent: u64,
}

/// Reads cells by their columns. The row must have a total, end in a percentage, and agree with its percentages.
fn checked_pool(columns: &[Column], cells: &str) -> Result<Pool, LineError> {
    let mut pool = Pool::default();
    let mut last_count = None;
    let mut shares = Vec::new();
    let mut ends_in_percent = false;
    for (index, cell) in cells.split_ascii_whitespace().enumerate() {
        let column = *columns.get(index).ok_or(LineError::DoesNotFitHeading)?;
        let number = integer(cell.trim_end_matches('%')).ok_or(LineError::DoesNotFitHeading);
        match column {
            Column::Other => continue,
            Column::Total => pool.capacity = Some(number?),
            Column::Used => {
                pool.used = Some(number?);
                last_count = pool.used;
            }
            Column::Changed => {
                pool.changed = Some(number?);
                last_count = pool.changed;
            }
            Column::Percent => {
                let percent = number?;
                if let Some(count) = last_count {
                    shares.push(StatedShare { count, percent });
                }
            }
        }
        ends_in_percent = column == Column::Percent;
    }

    let capacity = pool.capacity.ok_or(LineError::DoesNotFitHeading)?;
    if !ends_in_percent {
        return Err(LineError::DoesNotFitHeading);
    }
    for StatedShare { count, percent } in shares {
        if count > capacity || !is_percent_of(percent, count, capacity) {
            return Err(LineError::WrongPercentage);
        }
    }
    Ok(pool)
}

/// Reads the values after `ACTUAL SIZE` into `instance`.
///
/// They are `16 M`, or in a table `4 M  8 M  50`: the size, the maximum, and the first as a percentage of the second.
pub(super) fn read_actual_size(values: &str, table: &Table, instance: &mut Instance) -> Result<(), LineError> {
    let mut words = values.split_ascii_whitespace().peekable();
    let size = displayed_size(&mut words).ok_or(LineError::DoesNotFitHeading)?;
    if matches!(table, Table::Storage) || words.peek().is_some() {
        let max_size = displayed_size(&mut words).ok_or(LineError::DoesNotFitHeading)?;
        let percent = words.next().and_then(integer).ok_or(LineError::DoesNotFitHeading)?;
        if !is_percent_of(percent, size.bytes(), max_size.bytes()) {
            return Err(LineError::WrongPercentage);
        }
        instance.max_size = Some(max_size);
    }
    instance.size = Some(size);
    Ok(())
}
