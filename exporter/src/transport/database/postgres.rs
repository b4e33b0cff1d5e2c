//! PostgreSQL, natively.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::TryStreamExt;
use tokio_postgres::error::{DbError, SqlState};
use tokio_postgres::{Client, Config, Error, SimpleQueryMessage};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::postgres_hosts::servers;
use super::{MOST_ROWS, NOT_GROUPED, Rows};
use crate::tls::ClientTls;
use crate::transport::Task;
use crate::transport::login::Rejected;

pub(super) struct Postgres {
    client: Client,
    _driver: Task,
}

impl Postgres {
    pub(super) async fn connect(config: &Config, tls: &ClientTls, timeout: Duration) -> Result<Self> {
        let tls = MakeRustlsConnect::new(tls.build()?);
        let mut outcome = Err(anyhow!("the connection string names no host"));
        for server in servers(config).await {
            outcome = async { server?.connect(tls.clone()).await.map_err(explain) }.await;
            if outcome.is_ok() || outcome.as_ref().is_err_and(anyhow::Error::is::<Rejected>) {
                break;
            }
        }
        let (client, driver) = outcome.context("cannot connect")?;
        // A query that is under way gets the same error.
        let driver = Task::spawn(async {
            driver.await.unwrap_or_else(|error| tracing::debug!(%error, "a database connection ended"))
        });
        let milliseconds = timeout.as_millis().min(i32::MAX as u128);
        let settings = format!(
            "SET default_transaction_read_only = on; SET statement_timeout = {milliseconds}; SET DateStyle = ISO"
        );
        client.batch_execute(&settings).await.map_err(explain)?;
        Ok(Self { client, _driver: driver })
    }

    pub(super) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    pub(super) async fn query(&self, sql: &str) -> Result<Rows> {
        let mut messages = std::pin::pin!(self.client.simple_query_raw(sql).await.map_err(explain)?);
        let mut rows = Rows::new();
        while let Some(message) = messages.try_next().await.map_err(explain)? {
            if let SimpleQueryMessage::Row(row) = message {
                ensure!(rows.len() < MOST_ROWS, NOT_GROUPED);
                rows.push(
                    (0..row.len()).map(|column| Ok(row.try_get(column)?.map(str::to_owned))).collect::<Result<_>>()?,
                );
            }
        }
        Ok(rows)
    }

    /// `table` consists of validated identifiers.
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

/// A directory's refusal has the same code as one for a certificate or by pg_hba.conf, which never saw the password.
fn refuses_password(error: &DbError) -> bool {
    let is_from_directory = ["LDAP", "PAM", "RADIUS"].iter().any(|method| error.message().contains(method));
    *error.code() == SqlState::INVALID_PASSWORD
        || *error.code() == SqlState::INVALID_AUTHORIZATION_SPECIFICATION && is_from_directory
}
