//! The config file as written, and the checks that do not depend on a source's kind.

mod database;
mod file;
mod http;
mod secrets;
mod transport;
mod validate;
mod values;

use std::path::Path;

use anyhow::Result;
pub(crate) use database::{DatabaseEndpoint, Driver, is_identifier};
pub(crate) use file::{Columns, ConfigFile, DatabaseEntry, Dialect, QUEUE_FILTER_KEYS, SourceEntry, SourceKind};
pub(crate) use http::HttpEndpoint;
pub(crate) use secrets::Credential;
pub(crate) use transport::{Program, Transport, ZosmfEndpoint};
pub(crate) use validate::{Format, check_labels, check_transport_keys};
pub(crate) use values::{Amount, StateCode};

/// Where a config file's relative paths start.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// Errors give the line and column but quote no source text, which may hold a secret.
pub(crate) fn from_yaml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    Ok(serde_saphyr::from_str_with_options(text, serde_saphyr::options! { with_snippet: false })?)
}
