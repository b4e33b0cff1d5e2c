//! The HTTP server. A scrape is answered from the snapshot, and never reaches a source.

mod connection;
pub(crate) mod page;
mod routes;
mod security;
mod server;
mod server_tls;

use std::sync::Arc;

pub(crate) use security::Security;
pub(crate) use server::{listen, serve};
use tokio::sync::{mpsc, oneshot, watch};

use crate::publish::Snapshots;

/// What requests are answered from.
pub(crate) struct WebState {
    pub(crate) snapshots: Snapshots,
    pub(crate) security: watch::Receiver<Arc<Security>>,
    pub(crate) reloads: mpsc::Sender<ReloadRequest>,
    pub(crate) telemetry_path: String,
}

/// Asks for a reload of the config, and is told how it went.
pub(crate) type ReloadRequest = oneshot::Sender<ReloadOutcome>;

pub(crate) enum ReloadOutcome {
    Reloaded,
    /// With the reason. The old config goes on.
    Refused(String),
}
