//! Keeps the peak low with glibc's allocator, which holds on to freed memory separately for each thread.
//!
//! Each of the two measures here lowers the peak in `scripts/bench` by about a tenth or more.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// A buffer of this capacity is always mapped on its own. Only the part that is written takes memory.
pub(crate) const RETURNED_WHEN_FREED: usize = 32 << 20;

/// The one thread for parsing. Nothing on it may block, since every source shares it.
pub(crate) static PARSER: Worker = Worker::named("parser");
/// The one thread for making status pages.
pub(crate) static PAGES: Worker = Worker::named("pages");

/// A thread for one kind of work. It starts when it is first needed.
pub(crate) struct Worker {
    name: &'static str,
    thread: OnceLock<Result<ThreadPool, ThreadPoolBuildError>>,
}

impl Worker {
    const fn named(name: &'static str) -> Self {
        Self { name, thread: OnceLock::new() }
    }

    fn thread(&self) -> Result<&ThreadPool> {
        let name = self.name;
        let start = || ThreadPoolBuilder::new().num_threads(1).thread_name(move |_| name.to_owned()).build();
        self.thread.get_or_init(start).as_ref().map_err(|error| anyhow!("cannot start a thread: {error}"))
    }

    /// Blocks until the work is done.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.thread()?.install(work)
    }

    /// The same for a caller on the thread that answers scrapes, which must not be held up.
    pub(crate) async fn run_in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (report, outcome) = tokio::sync::oneshot::channel();
        self.thread()?.spawn(move || {
            // A caller that was stopped needs no answer. A panic fails the caller, and not the whole exporter.
            if let Ok(done) = catch_unwind(AssertUnwindSafe(work)) {
                _ = report.send(done);
            }
        });
        outcome.await.map_err(|_| anyhow!("the {} thread has failed", self.name))?
    }
}
