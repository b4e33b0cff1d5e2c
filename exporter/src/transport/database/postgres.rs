//! PostgreSQL, through its own protocol.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::TryStreamExt;
use tokio_postgres::error::{DbError, SqlState};
use tokio_postgres::{Client, Config, Error, SimpleQueryMessage};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::postgres_hosts::servers;
use super::{MAX_ROWS, NOT_GROUPED, Rows};
use crate::task::Task;
use crate::tls::ClientTls;
use crate::transport::login::Rejected;

pub(super) struct Postgres {
    client: Client,
    /// Does the client's reading and writing.
    _driver: Task,
}

impl Postgres {
    /// Opens a read-only session.
    pub(super) async fn connect(config: &Config, tls: &ClientTls, timeout: Duration) -> Result<Self> {
        let tls = MakeRustlsConnect::new(tls.build()?);
        let postgres = Self::connect_to_any(config, &tls).await.context("cannot connect")?;
        let milliseconds = timeout.as_millis().min(i32::MAX as u128);
        let settings = format!(
            "SET default_transaction_read_only = on; SET statement_timeout = {milliseconds}; SET DateStyle = ISO"
        );
        postgres.client.batch_execute(&settings).await.map_err(explain)?;
        Ok(postgres)
    }

    /// Tries each address in turn, but stops at one that refuses the password.
    async fn connect_to_any(config: &Config, tls: &MakeRustlsConnect) -> Result<Self> {
        let mut last_error = anyhow!("the connection string names no host");
        for server in servers(config).await {
            match Self::connect_to(server, tls).await {
                Ok(postgres) => return Ok(postgres),
                Err(error) if error.is::<Rejected>() => return Err(error),
                Err(error) => last_error = error,
            }
        }
        Err(last_error)
    }

    async fn connect_to(server: Result<Config>, tls: &MakeRustlsConnect) -> Result<Self> {
        let (client, connection) = server?.connect(tls.clone()).await.map_err(explain)?;
        let driver = Task::spawn(async {
            // Only logged, since a query that is under way gets the same error.
            if let Err(error) = connection.await {
                tracing::debug!(%error, "a database connection ended");
            }
        });
        Ok(Self { client, _driver: driver })
    }

    pub(super) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    pub(super) async fn query(&self, sql: &str) -> Result<Rows> {
        let mut messages = std::pin::pin!(self.client.simple_query_raw(sql).await.map_err(explain)?);
        let mut rows = Rows::new();
        while let Some(message) = messages.try_next().await.map_err(explain)? {
            let SimpleQueryMessage::Row(row) = message else { continue };
            ensure!(rows.len() < MAX_ROWS, NOT_GROUPED);
            let mut cells = Vec::new();
            for column in 0..row.len() {
                cells.push(row.try_get(column)?.map(str::to_owned));
            }
            rows.push(cells);
        }
        Ok(rows)
    }

    /// `table` may go into the SQL as it is, because the config allows only plain identifiers.
    pub(super) async fn columns(&self, table: &str) -> Result<Vec<String>> {
        let sql = format!(
            "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass('{table}') AND attnum > 0 AND NOT attisdropped ORDER BY attnum"
        );
        Ok(self.query(&sql).await?.into_iter().flatten().flatten().collect())
    }
}

fn explain(error: Error) -> anyhow::Error {
    match error.as_db_error() {
        Some(server) if refuses_password(server) => Rejected(server.message().to_owned()).into(),
        Some(server) => anyhow!("{} (SQLSTATE {})", server.message(), server.code().code()),
        None => error.into(),
    }
}

fn refuses_password(error: &DbError) -> bool {
    if *error.code() == SqlState::INVALID_PASSWORD {
        return true;
    }
    // A refusal by a directory has this code. So does one for a certificate or by pg_hba.conf, where the password was
    // never looked at, and only the message tells them apart.
    *error.code() == SqlState::INVALID_AUTHORIZATION_SPECIFICATION
        && ["LDAP", "PAM", "RADIUS"].iter().any(|method| error.message().contains(method))
}
