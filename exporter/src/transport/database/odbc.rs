//! Keeps an ODBC connection on a thread of its own, since a driver may block for good.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tokio::sync::{Mutex, oneshot};

use super::Rows;
use super::odbc_calls::Connection;
use crate::secret::Secret;
use crate::transport::login::{Login, Rejected};
use crate::transport::shared::Shared;

/// Work for the connection's thread.
type Job = Box<dyn FnOnce(&Connection) + Send>;

/// Held by a source's thread for as long as it lives, so that a hung driver costs one thread, even across reloads.
static THREAD_LOCKS: Shared<String, Mutex<()>> = Shared::new();

/// Dropping it ends the thread, once the driver returns.
pub(super) struct Odbc {
    jobs: mpsc::Sender<Job>,
    /// The name of the database product.
    pub(super) product: String,
}

impl Odbc {
    pub(super) async fn connect(
        source_name: String,
        connection_string: Secret,
        library: Option<PathBuf>,
        timeout: Duration,
        login: Option<Login>,
    ) -> Result<Self> {
        let only_thread = tokio::time::timeout(timeout / 4, THREAD_LOCKS.get(source_name).lock_owned())
            .await
            .map_err(|_| anyhow!("the ODBC driver has not returned from an earlier call"))?;
        let (jobs, queue) = mpsc::channel::<Job>();
        let (report, outcome) = oneshot::channel();
        let work = move || {
            let _only_thread = only_thread;
            // If a report cannot be sent, the poll has timed out and has said so.
            match Connection::open(library.as_deref(), &connection_string, timeout) {
                Ok(connection) => {
                    _ = report.send(Ok(connection.product()));
                    for job in queue {
                        job(&connection);
                    }
                }
                Err(error) => {
                    // A refusal counts even if nobody is waiting for it any more.
                    if error.is::<Rejected>()
                        && let Some(login) = login
                    {
                        login.record_refusal();
                    }
                    _ = report.send(Err(error));
                }
            }
        };
        std::thread::Builder::new().name("odbc".to_owned()).spawn(work).context("cannot start a thread")?;
        Ok(Self { jobs, product: outcome.await?? })
    }

    pub(super) async fn query(&self, sql: &str) -> Result<Rows> {
        let sql = sql.to_owned();
        self.run(move |connection| connection.query(&sql)).await
    }

    /// Some catalogues keep unquoted names in upper case, and others in lower case.
    pub(super) async fn columns(&self, schema: String, table: String) -> Result<Vec<String>> {
        self.run(move |connection| {
            let columns = connection.columns(&schema.to_ascii_uppercase(), &table.to_ascii_uppercase())?;
            if !columns.is_empty() {
                return Ok(columns);
            }
            connection.columns(&schema.to_ascii_lowercase(), &table.to_ascii_lowercase())
        })
        .await
    }

    /// Runs `work` on the connection's thread.
    async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Connection) -> Result<T> + Send + 'static) -> Result<T> {
        let (report, outcome) = oneshot::channel();
        let job: Job = Box::new(move |connection| _ = report.send(work(connection)));
        self.jobs.send(job).map_err(|_| anyhow!("the ODBC thread has ended"))?;
        outcome.await?
    }
}
