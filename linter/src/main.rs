//! The `sysplex-lint` program. All that it does is in the library.

use std::process::ExitCode;

/// The system's allocator and its page faults take over a third of a large run.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    sysplex_lint::cli::run()
}
