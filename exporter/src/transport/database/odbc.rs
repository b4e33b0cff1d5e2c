//! Keeps an ODBC connection on a thread of its own, since a driver may block for good.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tokio::sync::{Mutex, oneshot};

use super::Rows;
use super::odbc_calls::Connection;
use crate::secret::Secret;
use crate::transport::Shared;
use crate::transport::login::{Login, Rejected};

type Job = Box<dyn FnOnce(&Connection) + Send>;

/// Held by a source's thread for as long as it lives, so that a hung driver costs one thread, even across reloads.
static THREADS: Shared<String, Mutex<()>> = Shared::new();

/// Dropping it ends the thread, once the driver returns.
pub(super) struct Odbc(mpsc::Sender<Job>);

impl Odbc {
    /// Also returns the database product's name.
    pub(super) async fn connect(
        source: &str,
        connection: &Secret,
        library: Option<&Path>,
        timeout: Duration,
        login: Option<Login>,
    ) -> Result<(Self, String)> {
        let slot = tokio::time::timeout(timeout / 4, THREADS.get(source.to_owned()).lock_owned()).await;
        let slot = slot.map_err(|_| anyhow!("the ODBC driver has not returned from an earlier call"))?;
        let (jobs, queue) = mpsc::channel::<Job>();
        let (connected, outcome) = oneshot::channel();
        let (connection, library) = (connection.clone(), library.map(Path::to_owned));
        let work = move || {
            let _slot = slot;
            // A failed send means that the poll has timed out, and has said so.
            match Connection::open(library.as_deref(), &connection, timeout) {
                Ok(connection) => {
                    _ = connected.send(Ok(connection.product()));
                    queue.iter().for_each(|job| job(&connection));
                }
                Err(error) => {
                    // A refusal counts even if nobody is waiting for it any more.
                    login.filter(|_| error.is::<Rejected>()).inspect(Login::record_refusal);
                    _ = connected.send(Err(error));
                }
            }
        };
        std::thread::Builder::new().name("odbc".to_owned()).spawn(work).context("cannot start a thread")?;
        Ok((Self(jobs), outcome.await??))
    }

    pub(super) async fn query(&self, sql: &str) -> Result<Rows> {
        let sql = sql.to_owned();
        self.run(move |connection| connection.query(&sql)).await
    }

    /// Catalogues keep unquoted names in upper or in lower case.
    pub(super) async fn columns(&self, schema: &str, table: &str) -> Result<Vec<String>> {
        let spellings = [str::to_ascii_uppercase, str::to_ascii_lowercase].map(|spell| (spell(schema), spell(table)));
        self.run(move |connection| {
            let mut found = spellings.iter().map(|(schema, table)| connection.columns(schema, table));
            found.find(|columns| !matches!(columns, Ok(columns) if columns.is_empty())).unwrap_or(Ok(Vec::new()))
        })
        .await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Connection) -> Result<T> + Send + 'static) -> Result<T> {
        let (done, outcome) = oneshot::channel();
        self.0
            .send(Box::new(move |connection| _ = done.send(work(connection))))
            .map_err(|_| anyhow!("the ODBC thread has ended"))?;
        outcome.await?
    }
}
