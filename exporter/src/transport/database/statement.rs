//! Builds the one grouped query. The live table's columns are not documented, so they are found by their endings.

use anyhow::{Result, bail, ensure};

use crate::config::{Columns, DatabaseEntry, Dialect, is_identifier};

#[derive(Clone)]
pub(crate) struct Statement {
    pub(crate) sql: String,
    pub(crate) layout: Layout,
    /// The table's columns, for `doctor`.
    pub(crate) columns: Vec<String>,
}

/// What follows the state and the count in a row. The oldest submission, if there is one, comes last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Nothing else.
    Counts,
    /// Whether the start time is set, then whether the end time is.
    WithTimes,
}

impl Statement {
    pub(super) fn custom(query: &str) -> Self {
        Self { sql: query.trim().trim_end_matches(';').to_owned(), layout: Layout::Counts, columns: Vec::new() }
    }
}

/// By the product name that an ODBC driver reports.
pub(super) fn dialect_of(product: &str) -> Dialect {
    let product = product.to_ascii_uppercase();
    let known = [
        ("DB2", Dialect::Db2),
        ("DERBY", Dialect::Db2),
        ("POSTGRES", Dialect::Postgresql),
        ("ORACLE", Dialect::Oracle),
        ("SQL SERVER", Dialect::Sqlserver),
    ];
    for (name, dialect) in known {
        if product.contains(name) {
            return dialect;
        }
    }
    Dialect::Generic
}

pub(super) struct Table {
    /// Empty for none.
    pub(super) schema: String,
    pub(super) name: String,
    dialect: Dialect,
}

impl Table {
    pub(super) fn new(entry: &DatabaseEntry, dialect: Dialect) -> Self {
        // On Oracle the tables belong to the product's own user.
        let schema = entry.schema.as_deref().unwrap_or(if dialect == Dialect::Oracle { "" } else { "DWB" });
        Self {
            schema: schema.to_owned(),
            name: entry.table.as_deref().unwrap_or("JOB_BROKER_JOBS").to_owned(),
            dialect,
        }
    }

    pub(super) fn qualified_name(&self) -> String {
        if self.schema.is_empty() { self.name.clone() } else { format!("{}.{}", self.schema, self.name) }
    }

    /// Builds the query for a table with these `columns`. They are empty if the catalogue does not show the table.
    pub(super) fn statement(&self, chosen: &Columns, columns: Vec<String>) -> Result<Statement> {
        let table = self.qualified_name();
        ensure!(
            !columns.is_empty() || chosen.state.is_some(),
            "there is no table {table}, or this user may not see it; check schema and table"
        );
        let finder = ColumnFinder { table: &table, columns: &columns };
        let Some(state) = finder.find("state", &chosen.state, &["_JOB_STATE", "_STATE", "_STATUS"])? else {
            bail!("no column of {table} looks like the state; set columns.state to one of {}", columns.join(", "));
        };
        let submitted = finder.find("submit_time", &chosen.submit_time, &["_JOB_SUBMIT_TIME", "_SUBMIT_TIME"])?;
        let started = finder.find("start_time", &chosen.start_time, &["_JOB_START_TIME", "_START_TIME"])?;
        let ended = finder.find("end_time", &chosen.end_time, &["_JOB_END_TIME", "_END_TIME"])?;

        let (layout, flags) = match (started, ended) {
            (Some(started), Some(ended)) => (Layout::WithTimes, format!(", {}, {}", is_set(started), is_set(ended))),
            _ => (Layout::Counts, String::new()),
        };
        let oldest = submitted.map(|column| format!(", MIN({column})")).unwrap_or_default();
        // These read without waiting on row locks.
        let (hint, ending) = match self.dialect {
            Dialect::Db2 => ("", " FOR READ ONLY WITH UR"),
            Dialect::Sqlserver => (" WITH (NOLOCK)", ""),
            Dialect::Postgresql | Dialect::Oracle | Dialect::Generic => ("", ""),
        };
        let sql = format!("SELECT {state}, COUNT(*){flags}{oldest} FROM {table}{hint} GROUP BY {state}{flags}{ending}");
        Ok(Statement { sql, layout, columns })
    }
}

/// SQL that gives 1 if the column has a value, and 0 if not.
fn is_set(column: &str) -> String {
    format!("CASE WHEN {column} IS NULL THEN 0 ELSE 1 END")
}

struct ColumnFinder<'a> {
    table: &'a str,
    columns: &'a [String],
}

impl<'a> ColumnFinder<'a> {
    /// The column that the config chooses with `key`, or else the one with the first of `endings` that any has.
    fn find(&self, key: &str, chosen: &'a Option<String>, endings: &[&str]) -> Result<Option<&'a str>> {
        let Self { table, columns } = *self;
        if let Some(name) = chosen {
            let may_exist = columns.is_empty() || columns.iter().any(|column| column.eq_ignore_ascii_case(name));
            ensure!(may_exist, "{table} has no column {name}; it has {}", columns.join(", "));
            return Ok(Some(name));
        }
        for ending in endings {
            let candidates: Vec<&String> = columns.iter().filter(|column| has_ending(column, ending)).collect();
            match candidates[..] {
                [] => {}
                [only] => return Ok(Some(only)),
                [first, second, ..] => bail!("both {first} and {second} of {table} could be meant; set columns.{key}"),
            }
        }
        Ok(None)
    }
}

/// Both `JOB_STATE` and `STATE` have the ending `_STATE`. A name that would need quotes in SQL has none.
fn has_ending(column: &str, ending: &str) -> bool {
    is_identifier(column) && format!("_{}", column.to_ascii_uppercase()).ends_with(ending)
}
