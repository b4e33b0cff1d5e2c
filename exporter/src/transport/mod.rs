//! How replies are fetched. A transport yields text or rows, and knows no metric.

pub(crate) mod command;
pub(crate) mod database;
pub(crate) mod dds;
mod http;
pub(crate) mod login;
pub(crate) mod mqweb;
mod refusals;
pub(crate) mod zosmf;

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};
use std::time::Duration;

use anyhow::{Result, anyhow};

/// A display command, and how to tell that its reply is whole.
pub(crate) struct Command {
    pub(crate) text: String,
    /// `None` for a reply without an end mark, which ends when nothing more comes.
    pub(crate) has_ended: Option<fn(&str) -> bool>,
    /// Whether to wait for the mark through any silence.
    pub(crate) needs_mark: bool,
}

pub(crate) async fn within<T>(timeout: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(timeout, work).await.map_err(|_| timed_out(timeout))?
}

fn timed_out(timeout: Duration) -> anyhow::Error {
    anyhow!("timed out: no answer within the timeout of {}", humantime::format_duration(timeout))
}

/// Values that sources share by key, across reloads, for as long as one of them holds the value.
struct Shared<K, V>(LazyLock<Mutex<HashMap<K, Weak<V>>>>);

impl<K: Eq + Hash, V: Default> Shared<K, V> {
    const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    fn get(&self, key: K) -> Arc<V> {
        let mut values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        values.retain(|_, value| value.strong_count() > 0);
        let value = values.get(&key).and_then(Weak::upgrade).unwrap_or_default();
        values.insert(key, Arc::downgrade(&value));
        value
    }
}

/// Ends a task, such as a connection's, along with its owner.
pub(crate) struct Task(tokio::task::JoinHandle<()>);

impl Task {
    pub(crate) fn spawn(work: impl Future<Output = ()> + Send + 'static) -> Self {
        Self(tokio::spawn(work))
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Returns once the task has let go of all that it held.
    pub(crate) async fn stop(mut self) {
        self.0.abort();
        if let Err(error) = (&mut self.0).await
            && error.is_panic()
        {
            tracing::error!(%error, "a task had failed");
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}
