//! The HTTP server. A scrape is answered from the snapshot, and never reaches a source.

pub(crate) mod page;
mod routes;
mod security;
mod server;

use std::sync::Arc;

pub(crate) use security::Security;
pub(crate) use server::{listen, serve};
use tokio::sync::{mpsc, watch};

use crate::publisher::Snapshots;
use crate::supervisor::ReloadRequest;

/// What requests are answered from.
pub(crate) struct Site {
    pub(crate) snapshots: Snapshots,
    pub(crate) security: watch::Receiver<Arc<Security>>,
    pub(crate) reloads: mpsc::Sender<ReloadRequest>,
    pub(crate) telemetry_path: String,
}
