//! Keeps the peak low with glibc's allocator, which holds on to freed memory separately for each thread.
//!
//! Each of the two measures here lowers the peak in `scripts/bench` by about a tenth or more.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// A buffer of this capacity is always mapped on its own. Only the part that is written takes memory.
pub(crate) const RETURNED_WHEN_FREED: usize = 32 << 20;

/// Runs `parse` on the one thread for it, and waits. It must not block, since every source shares that thread.
pub(crate) fn on_parser_thread<T: Send>(parse: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    static PARSER: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "parser".to_owned()).build());
    PARSER.as_ref().map_err(|error| anyhow!("cannot start a thread: {error}"))?.install(parse)
}
