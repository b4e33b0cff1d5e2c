//! Builds the one grouped query. The live table's columns are not documented, so they are found by their endings.

use anyhow::{Result, bail, ensure};

use crate::config::{Columns, Database, Dialect, is_identifier};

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
    Counts,
    /// Whether the start time is set, then whether the end time is.
    WithTimes,
}

impl Statement {
    pub(super) fn custom(query: &str) -> Self {
        Self { sql: query.trim().trim_end_matches(';').to_owned(), layout: Layout::Counts, columns: Vec::new() }
    }
}

pub(super) fn dialect_of(product: &str) -> Dialect {
    let product = product.to_ascii_uppercase();
    let known = [
        ("DB2", Dialect::Db2),
        ("DERBY", Dialect::Db2),
        ("POSTGRES", Dialect::Postgresql),
        ("ORACLE", Dialect::Oracle),
        ("SQL SERVER", Dialect::Sqlserver),
    ];
    known.into_iter().find(|(name, _)| product.contains(name)).map_or(Dialect::Generic, |(_, dialect)| dialect)
}

pub(super) struct Table {
    /// Empty for none.
    pub(super) schema: String,
    pub(super) name: String,
    dialect: Dialect,
}

impl Table {
    pub(super) fn new(settings: &Database, dialect: Dialect) -> Self {
        // On Oracle the tables belong to the product's own user.
        let schema = settings.schema.as_deref().unwrap_or(if dialect == Dialect::Oracle { "" } else { "DWB" });
        Self {
            schema: schema.to_owned(),
            name: settings.table.as_deref().unwrap_or("JOB_BROKER_JOBS").to_owned(),
            dialect,
        }
    }

    pub(super) fn qualified_name(&self) -> String {
        if self.schema.is_empty() { self.name.clone() } else { format!("{}.{}", self.schema, self.name) }
    }

    pub(super) fn statement(&self, chosen: &Columns, columns: Vec<String>) -> Result<Statement> {
        let table = self.qualified_name();
        ensure!(
            !columns.is_empty() || chosen.state.is_some(),
            "there is no table {table}, or this user may not see it; check schema and table"
        );
        let find = |key: &str, chosen: &Option<String>, endings: &[&str]| -> Result<Option<String>> {
            if let Some(name) = chosen {
                let exists = columns.is_empty() || columns.iter().any(|column| column.eq_ignore_ascii_case(name));
                ensure!(exists, "{table} has no column {name}; it has {}", columns.join(", "));
                return Ok(Some(name.clone()));
            }
            let is_like = |column: &&String, ending: &str| {
                is_identifier(column) && format!("_{}", column.to_ascii_uppercase()).ends_with(ending)
            };
            let mut candidates = endings
                .iter()
                .map(|ending| columns.iter().filter(|column| is_like(column, ending)).collect::<Vec<_>>());
            match candidates.find(|candidates| !candidates.is_empty()).as_deref() {
                None | Some([]) => Ok(None),
                Some([only]) => Ok(Some((*only).clone())),
                Some([first, second, ..]) => {
                    bail!("both {first} and {second} of {table} could be meant; set columns.{key}")
                }
            }
        };
        let Some(state) = find("state", &chosen.state, &["_JOB_STATE", "_STATE", "_STATUS"])? else {
            bail!("no column of {table} looks like the state; set columns.state to one of {}", columns.join(", "));
        };
        let submitted = find("submit_time", &chosen.submit_time, &["_JOB_SUBMIT_TIME", "_SUBMIT_TIME"])?;
        let times = find("start_time", &chosen.start_time, &["_JOB_START_TIME", "_START_TIME"])?.zip(find(
            "end_time",
            &chosen.end_time,
            &["_JOB_END_TIME", "_END_TIME"],
        )?);

        let is_set = |column| format!(", CASE WHEN {column} IS NULL THEN 0 ELSE 1 END");
        let flags = times.as_ref().map(|(start, end)| is_set(start) + &is_set(end)).unwrap_or_default();
        let oldest = submitted.map(|column| format!(", MIN({column})")).unwrap_or_default();
        // Reading without waiting on row locks.
        let (hint, ending) = match self.dialect {
            Dialect::Db2 => ("", " FOR READ ONLY WITH UR"),
            Dialect::Sqlserver => (" WITH (NOLOCK)", ""),
            Dialect::Postgresql | Dialect::Oracle | Dialect::Generic => ("", ""),
        };
        let sql = format!("SELECT {state}, COUNT(*){flags}{oldest} FROM {table}{hint} GROUP BY {state}{flags}{ending}");
        Ok(Statement { sql, layout: if times.is_some() { Layout::WithTimes } else { Layout::Counts }, columns })
    }
}
