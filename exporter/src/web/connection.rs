//! Serves one connection, within limits that keep a slow client from holding old snapshots in memory.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use anyhow::Result;
use bytes::Bytes;
use http_body_util::StreamBody;
use hyper::body::Frame;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

use super::{WebState, routes};
use crate::publish::Encoded;

const MAX_HEADER_BYTES: usize = 16 << 10;
/// For the TLS handshake, for a request's headers, and between requests.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a response may go on once the metrics in it have been replaced.
const OUTDATED_RESPONSE_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) async fn serve(stream: TcpStream, state: Arc<WebState>, progress: Arc<Progress>) {
    tokio::select! {
        outcome = serve_with_or_without_tls(stream, &state, &progress) => {
            if let Err(error) = outcome {
                tracing::debug!(error = format!("{error:#}"), "a connection ended");
            }
        }
        () = progress.until_overdue() => tracing::debug!("closed a connection that was too slow"),
    }
}

async fn serve_with_or_without_tls(stream: TcpStream, state: &WebState, progress: &Progress) -> Result<()> {
    stream.set_nodelay(true)?;
    let tls = state.security.borrow().tls.clone();
    match tls {
        Some(acceptor) => {
            let stream = tokio::time::timeout(HEADER_TIMEOUT, acceptor.accept(stream)).await??;
            answer_requests(stream, state, progress).await
        }
        None => answer_requests(stream, state, progress).await,
    }
}

async fn answer_requests(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    state: &WebState,
    progress: &Progress,
) -> Result<()> {
    let service = service_fn(|request| async {
        let (head, parts) = routes::respond(request, state).await.into_parts();
        let unsent = progress.start_response(&state.snapshots.borrow().data);
        let frames = parts.into_iter().map(move |bytes| {
            let part = BodyPart { bytes, _unsent: unsent.clone() };
            Ok::<_, Infallible>(Frame::data(Bytes::from_owner(part)))
        });
        let body = StreamBody::new(futures_util::stream::iter(frames));
        Ok::<_, Infallible>(hyper::Response::from_parts(head, body))
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES)
        .half_close(true);
    // Vectored writes send the snapshot's own bytes. Otherwise they would be copied for each client.
    builder.writev(true);
    Ok(builder.serve_connection(TokioIo::new(stream), service).await?)
}

/// Part of a response. hyper drops it once it is written, which is how [`Progress`] learns of that.
struct BodyPart {
    bytes: Bytes,
    _unsent: Arc<()>,
}

impl AsRef<[u8]> for BodyPart {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// How far a connection has come.
pub(super) struct Progress(Mutex<LastResponse>);

struct LastResponse {
    /// When it began, or when the connection did if there has been none.
    started: Instant,
    /// Alive while part of it is still to be written.
    unsent: Weak<()>,
    /// Alive while the metrics are still those that it began with.
    metrics: Weak<Encoded>,
    /// Since when it has been sending metrics that were replaced.
    outdated_since: Option<Instant>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let none =
            LastResponse { started: Instant::now(), unsent: Weak::new(), metrics: Weak::new(), outdated_since: None };
        Self(Mutex::new(none))
    }

    pub(super) fn last_request(&self) -> Instant {
        self.last().started
    }

    fn last(&self) -> MutexGuard<'_, LastResponse> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns what each part of the response is to hold until it has been written.
    fn start_response(&self, metrics: &Arc<Encoded>) -> Arc<()> {
        let unsent = Arc::new(());
        *self.last() = LastResponse {
            started: Instant::now(),
            unsent: Arc::downgrade(&unsent),
            metrics: Arc::downgrade(metrics),
            outdated_since: None,
        };
        unsent
    }

    /// Returns when the client has had its time.
    async fn until_overdue(&self) {
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            let mut last = self.last();
            if last.started.elapsed() > RESPONSE_TIMEOUT {
                return;
            }
            let is_sending_old_metrics = last.unsent.strong_count() > 0 && last.metrics.strong_count() == 0;
            if is_sending_old_metrics {
                let since = last.outdated_since.get_or_insert_with(Instant::now);
                if since.elapsed() >= OUTDATED_RESPONSE_TIMEOUT {
                    return;
                }
            }
        }
    }
}
