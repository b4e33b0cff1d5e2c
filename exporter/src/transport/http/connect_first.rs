//! Lets reqwest connect without sending anything.
//!
//! reqwest connects and sends in one step. We must connect first, and only then wait for the password's turn or for
//! a console, or a host that is down would hold up the other sources. So a session starts with a request that is
//! never sent: this layer keeps the connection that was made for it, fails it, and gives the connection to the next.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use reqwest::ClientBuilder;
use tokio::sync::Mutex;
use tower::layer::layer_fn;
use tower::{BoxError, Service, ServiceExt, service_fn};

/// After a longer wait the server may have closed the connection, so a new one is made.
const MAX_WAIT: Duration = Duration::from_secs(2);

/// The error with which the first request ends if the server took the connection.
#[derive(Debug)]
pub(super) struct Connected;

impl fmt::Display for Connected {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("connected, and nothing was sent")
    }
}

impl std::error::Error for Connected {}

enum FirstConnection<C> {
    NotMade,
    Waiting { connection: C, since: Instant },
    Gone,
}

/// Makes the client's first request only connect.
pub(super) fn add_to(builder: ClientBuilder) -> ClientBuilder {
    let first = Arc::new(Mutex::new(FirstConnection::NotMade));
    builder.connector_layer(layer_fn(move |connector| {
        let first = first.clone();
        service_fn(move |address| connect(Clone::clone(&connector), address, first.clone()))
    }))
}

/// reqwest calls this whenever a request needs a connection.
async fn connect<S, A>(
    connector: S,
    address: A,
    first: Arc<Mutex<FirstConnection<S::Response>>>,
) -> Result<S::Response, BoxError>
where
    S: Service<A, Error = BoxError>,
{
    let mut first = first.lock().await;
    match std::mem::replace(&mut *first, FirstConnection::Gone) {
        FirstConnection::NotMade => {
            let connection = connector.oneshot(address).await?;
            *first = FirstConnection::Waiting { connection, since: Instant::now() };
            Err(Connected.into())
        }
        FirstConnection::Waiting { connection, since } if since.elapsed() < MAX_WAIT => Ok(connection),
        FirstConnection::Waiting { .. } | FirstConnection::Gone => connector.oneshot(address).await,
    }
}
