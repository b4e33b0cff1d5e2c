//! Accepts connections, within limits that keep slow clients from starving others or pinning old snapshots.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bytes::Bytes;
use http_body_util::StreamBody;
use hyper::body::Frame;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};

use super::{Site, routes};
use crate::snapshot::Encoded;
use crate::transport::Task;

/// One more closes the connection that has gone longest without a request.
const MOST_CONNECTIONS: usize = 256;
const MOST_HEADER_BYTES: usize = 16 << 10;
/// For the TLS handshake, for a request's headers, and between requests.
const HEADER_TIME: Duration = Duration::from_secs(10);
const RESPONSE_TIME: Duration = Duration::from_secs(30);
/// How long a response may go on once the metrics in it have been replaced.
const SUPERSEDED_TIME: Duration = Duration::from_secs(3);

pub(crate) async fn listen(addresses: &[String]) -> Result<Vec<TcpListener>> {
    let mut listeners = Vec::new();
    for address in addresses {
        let listener = match address.strip_prefix(':') {
            Some(port) => {
                TcpListener::bind(
                    &[format!("[::]:{port}").parse()?, format!("0.0.0.0:{port}").parse::<std::net::SocketAddr>()?][..],
                )
                .await
            }
            None => TcpListener::bind(address).await,
        };
        listeners.push(listener.with_context(|| format!("cannot listen on {address}"))?);
    }
    Ok(listeners)
}

pub(crate) async fn serve(listeners: Vec<TcpListener>, mut site: Site) {
    // Files are read in moments, and a first scrape that finds them is kinder than an empty one.
    _ = tokio::time::timeout(Duration::from_secs(1), site.snapshots.wait_for(|snapshot| snapshot.is_ready())).await;
    let scheme = if site.security.borrow().tls.is_some() { "https" } else { "http" };
    for address in listeners.iter().filter_map(|listener| listener.local_addr().ok()) {
        tracing::info!(url = format!("{scheme}://{address}/"), "listening");
    }
    let site = Arc::new(site);
    let mut connections: Vec<(Arc<Progress>, Task)> = Vec::new();
    loop {
        match futures_util::future::select_all(listeners.iter().map(|listener| Box::pin(listener.accept()))).await.0 {
            Ok((stream, _)) => {
                connections.retain(|(_, task)| !task.is_finished());
                let stalest = || (0..connections.len()).min_by_key(|&index| connections[index].0.get().last_request);
                if let Some(index) = (connections.len() >= MOST_CONNECTIONS).then(stalest).flatten() {
                    connections.swap_remove(index);
                }
                let progress = Arc::new(Progress(Mutex::new(Exchange {
                    last_request: Instant::now(),
                    unsent: Weak::new(),
                    metrics: Weak::new(),
                })));
                connections.push((progress.clone(), Task::spawn(connection(stream, site.clone(), progress))));
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
        }
    }
}

struct Progress(Mutex<Exchange>);

#[derive(Clone)]
struct Exchange {
    last_request: Instant,
    /// Alive while part of the response is still to be written.
    unsent: Weak<()>,
    /// The metrics that were current when the response began.
    metrics: Weak<Encoded>,
}

impl Progress {
    fn get(&self) -> std::sync::MutexGuard<'_, Exchange> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends when the client has had its time.
    async fn overdue(&self) {
        let mut superseded_at = None;
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            let exchange = self.get().clone();
            let pins_old_metrics = exchange.unsent.strong_count() > 0 && exchange.metrics.strong_count() == 0;
            superseded_at = superseded_at
                .filter(|since| *since > exchange.last_request)
                .or_else(|| Some(Instant::now()))
                .filter(|_| pins_old_metrics);
            if exchange.last_request.elapsed() > RESPONSE_TIME
                || superseded_at.is_some_and(|since| since.elapsed() >= SUPERSEDED_TIME)
            {
                return;
            }
        }
    }
}

/// Part of a response, which tells when it has been written by being dropped.
struct Lease {
    bytes: Bytes,
    _unsent: Arc<()>,
}

impl AsRef<[u8]> for Lease {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

async fn connection(stream: TcpStream, site: Arc<Site>, progress: Arc<Progress>) {
    let tls = site.security.borrow().tls.clone();
    let work = async {
        stream.set_nodelay(true)?;
        match tls {
            Some(acceptor) => {
                answer(tokio::time::timeout(HEADER_TIME, acceptor.accept(stream)).await??, &site, &progress).await
            }
            None => answer(stream, &site, &progress).await,
        }
    };
    tokio::select! {
        outcome = work => outcome.unwrap_or_else(|error| tracing::debug!(error = format!("{error:#}"), "a connection ended")),
        () = progress.overdue() => tracing::debug!("closed a connection that was too slow"),
    }
}

async fn answer(stream: impl AsyncRead + AsyncWrite + Unpin, site: &Site, progress: &Progress) -> Result<()> {
    let service = service_fn(|request| async {
        let response = routes::respond(request, site).await;
        let unsent = Arc::new(());
        *progress.get() = Exchange {
            last_request: Instant::now(),
            unsent: Arc::downgrade(&unsent),
            metrics: Arc::downgrade(&site.snapshots.borrow().data),
        };
        let frame =
            move |bytes| Ok::<_, Infallible>(Frame::data(Bytes::from_owner(Lease { bytes, _unsent: unsent.clone() })));
        Ok::<_, Infallible>(response.map(|parts| StreamBody::new(futures_util::stream::iter(parts.map(frame)))))
    });
    let mut builder = http1::Builder::new();
    // Vectored writes send the snapshot's own bytes, where the alternative would copy them for each client.
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(MOST_HEADER_BYTES)
        .writev(true)
        .half_close(true);
    Ok(builder.serve_connection(TokioIo::new(stream), service).await?)
}
