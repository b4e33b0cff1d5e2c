//! The HTTP server. A scrape is answered from the snapshot, and never reaches a source.

mod connection;
mod json;
mod page;
mod query;
mod routes;
mod security;
mod selection;
mod server;
mod server_tls;
pub(crate) mod status_routes;

use std::sync::Arc;

pub(crate) use security::Security;
pub(crate) use server::{listen, serve};
use tokio::sync::{Mutex, mpsc, oneshot, watch};

use crate::publish::Snapshots;
use crate::status::SharedHistory;

/// What requests are answered from.
pub(crate) struct WebState {
    pub(crate) snapshots: Snapshots,
    pub(crate) security: watch::Receiver<Arc<Security>>,
    pub(crate) reloads: mpsc::Sender<ReloadRequest>,
    pub(crate) history: SharedHistory,
    /// Held while a page is made, so that the requests of clients that have left do not pile up as work.
    pub(crate) page_turn: Arc<Mutex<()>>,
    pub(crate) telemetry_path: String,
}

/// Asks for a reload of the config, and is told how it went.
pub(crate) type ReloadRequest = oneshot::Sender<ReloadOutcome>;

pub(crate) enum ReloadOutcome {
    Reloaded,
    /// With the reason. The old config goes on.
    Refused(String),
}
