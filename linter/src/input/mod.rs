//! Reads from the disk, from standard input and from Prometheus. It prints nothing.
//!
//! A command calls [`discover`] to find its files, and [`load`](discover::Discovery::load) to make a project of them. `diff`, which
//! keeps its two files apart, calls [`load_file`] for each. Either way the bytes go to the same parser in `project`.

mod baseline;
mod capture;
mod discover;
mod load;
pub(crate) mod prometheus;
mod read;
mod scopes;

pub(crate) use baseline::{baseline_roots, read_baseline};
pub(crate) use capture::{capture_files, read_capture};
pub(crate) use discover::{TEMPORARY_PREFIX, discover};
pub(crate) use load::{ConfigChoice, Loaded, load_file};
pub(crate) use read::{STANDARD_INPUT, folder_of, read_text};
#[cfg(feature = "server")]
pub(crate) use {
    discover::{Candidate, is_tool_folder},
    load::read_input,
    read::MAX_FILE_BYTES,
    scopes::Scopes,
};
