//! Reads the broker's job table, through PostgreSQL's own protocol or through ODBC.

mod odbc;
mod odbc_calls;
mod postgres;
mod postgres_hosts;
mod statement;

use std::time::Duration;

use anyhow::{Context, Result};

use super::login::Login;
use super::within;
use crate::config::{DatabaseEndpoint, Dialect, Driver};
use odbc::Odbc;
use postgres::Postgres;
pub(crate) use statement::{Layout, Statement};

/// Cells as text. `None` is NULL.
pub(crate) type Rows = Vec<Vec<Option<String>>>;

/// A result with more rows than this is not grouped by state, and is refused rather than held.
const MOST_ROWS: usize = 10_000;
const NOT_GROUPED: &str = "the query returns more than 10000 rows; it must group by state";

pub(crate) struct Database {
    endpoint: DatabaseEndpoint,
    source_name: String,
    login: Option<Login>,
    timeout: Duration,
    session: Option<(Connection, Statement)>,
}

enum Connection {
    Postgres(Postgres),
    Odbc(Odbc),
}

impl Database {
    pub(crate) fn new(endpoint: &DatabaseEndpoint, source_name: &str, timeout: Duration) -> Self {
        let login = endpoint.credential.as_ref().map(|credential| Login::new(credential, timeout));
        Self { endpoint: endpoint.clone(), source_name: source_name.to_owned(), login, timeout, session: None }
    }

    /// Any failure drops the connection, so that the next poll connects and looks at the table anew.
    pub(crate) async fn query(&mut self) -> Result<(Statement, Rows)> {
        // The server gets the timeout itself, and a little time to say that it ran out.
        within(self.timeout + self.timeout / 4, async {
            let (mut connection, statement) = match self.session.take().filter(|(connection, _)| connection.is_open()) {
                Some(session) => session,
                None => self.open().await?,
            };
            let rows = connection.query(&statement.sql).await.context("the query failed")?;
            self.session = Some((connection, statement.clone()));
            Ok((statement, rows))
        })
        .await
    }

    async fn open(&self) -> Result<(Connection, Statement)> {
        let (driver, name, timeout, login) =
            (self.endpoint.driver.clone(), self.source_name.clone(), self.timeout, self.login.clone());
        let connect = async move {
            Ok(match driver {
                Driver::Postgres(config, tls) => {
                    (Connection::Postgres(Postgres::connect(&config, &tls, timeout).await?), Dialect::Postgresql)
                }
                Driver::Odbc { connection, library } => {
                    let (odbc, product) = Odbc::connect(&name, &connection, library.as_deref(), timeout, login).await?;
                    (Connection::Odbc(odbc), statement::dialect_of(&product))
                }
            })
        };
        let (mut connection, dialect) = match &self.login {
            Some(login) => login.present(connect, |_| true).await?,
            None => connect.await?,
        };
        let settings = &self.endpoint.settings;
        if let Some(query) = &settings.query {
            return Ok((connection, Statement::custom(query)));
        }
        let table = statement::Table::new(settings, settings.dialect.unwrap_or(dialect));
        let columns = connection.columns(&table).await.context("cannot list the table's columns")?;
        Ok((connection, table.statement(&settings.columns, columns)?))
    }
}

impl Connection {
    fn is_open(&self) -> bool {
        !matches!(self, Self::Postgres(postgres) if postgres.is_closed())
    }

    async fn query(&mut self, sql: &str) -> Result<Rows> {
        match self {
            Self::Postgres(postgres) => postgres.query(sql).await,
            Self::Odbc(odbc) => odbc.query(sql).await,
        }
    }

    /// From the catalogue, so that no statement of ours ever names the job definition column.
    async fn columns(&mut self, table: &statement::Table) -> Result<Vec<String>> {
        match self {
            Self::Postgres(postgres) => postgres.columns(&table.qualified_name()).await,
            Self::Odbc(odbc) => odbc.columns(&table.schema, &table.name).await,
        }
    }
}
