//! Checks CFRM policies against the IMS, MQ and Logger definitions that depend on them.
//!
//! This library exists for the `sysplex-lint` program and its tests. Its API may change in any release.
//!
//! Bytes become a [`project::Project`], and [`check::check`] turns that into findings. Each module imports only from
//! those that come before it in this list, except that `config` checks rule ids against `rules`:
//!
//! | Module | Job | I/O |
//! |---|---|---|
//! | [`diagnostic`] | Findings, notices and their wording | none |
//! | [`config`] | The keys of `sysplex-lint.toml` | none |
//! | [`project`] | Inputs, parsed and linked into sites | none |
//! | [`rules`] | One file for each rule | none |
//! | [`check`] | Runs the rules, suppresses, and fixes in memory | none |
//! | `input` | Finds and reads files | reads |
//! | `lsp` | The language server | reads, and talks to an editor on given streams |
//! | `report` | One file for each output format | writes to a given writer |
//! | [`cli`] | The commands and exit codes | prints, and writes files |

pub mod check;
pub mod cli;
pub mod config;
pub mod diagnostic;
mod input;
#[cfg(feature = "server")]
mod lsp;
pub mod project;
mod report;
pub mod rules;
