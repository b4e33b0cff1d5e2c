//! An HTTP client for z/OSMF, RMF and mqweb. It uses no proxy, follows no redirect, and tries the URLs in turn.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::{self, SendRequest};
use hyper::header::{self, HeaderValue};
use hyper::{Method, StatusCode, Uri};
use hyper_util::rt::TokioIo;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::login::{Login, Rejected};
use super::{Task, within};
use crate::config::HttpEndpoint;
use crate::files::{MOST_REPLY_BYTES, too_large};
use crate::secret::{Secret, quote};

pub(super) struct Request<'a> {
    pub(super) method: Method,
    /// Below the base URL.
    pub(super) path: &'a str,
    pub(super) headers: &'a [(&'static str, &'static str)],
    pub(super) json: Option<serde_json::Value>,
}

pub(super) struct Response {
    pub(super) status: StatusCode,
    pub(super) body: Vec<u8>,
    tokens: Vec<Secret>,
}

pub(super) struct Client {
    endpoint: HttpEndpoint,
    login: Option<Login>,
    timeout: Duration,
    /// The URL that is tried first: the last that worked.
    current: usize,
    tls: Option<TlsConnector>,
    connection: Option<Connection>,
    /// Cookies from the current server, which spare RACF a password check on every request.
    tokens: Vec<Secret>,
}

pub(crate) struct Round {
    untried: usize,
    started: Instant,
}

struct Connection {
    sender: SendRequest<Full<Bytes>>,
    _driver: Task,
}

impl Client {
    pub(super) fn new(endpoint: &HttpEndpoint, timeout: Duration) -> Self {
        let login = endpoint.credential.as_ref().map(|credential| Login::new(credential, timeout));
        Self { endpoint: endpoint.clone(), login, timeout, current: 0, tls: None, connection: None, tokens: Vec::new() }
    }

    fn url(&self) -> &Uri {
        &self.endpoint.urls[self.current]
    }

    /// The host and port in use, however the URL spells them.
    pub(super) fn server(&self) -> (String, u16) {
        let url = self.url();
        let host = url.host().unwrap_or_default().trim_matches(['[', ']']).to_ascii_lowercase();
        (host, url.port_u16().unwrap_or(if url.scheme_str() == Some("https") { 443 } else { 80 }))
    }

    /// Whether the next request would carry the password.
    pub(super) fn needs_login(&self) -> bool {
        self.login.is_some() && self.tokens.is_empty()
    }

    /// Counts one request's tries of the URLs.
    pub(super) fn round(&self) -> Round {
        Round { untried: self.endpoint.urls.len(), started: Instant::now() }
    }

    /// After a failure: turns to the next URL, and says whether to try it at once rather than at the next poll.
    pub(super) fn goes_on(&mut self, round: &mut Round) -> bool {
        self.fall_back();
        round.untried = round.untried.saturating_sub(1);
        round.untried > 0 && round.started.elapsed() < self.timeout
    }

    fn fall_back(&mut self) {
        self.disconnect();
        if self.endpoint.urls.len() > 1 {
            self.current = (self.current + 1) % self.endpoint.urls.len();
            self.tokens.clear();
        }
    }

    pub(super) fn disconnect(&mut self) {
        self.connection = None;
    }

    /// The server's own words, fit for a message.
    pub(super) fn quote(&self, text: &str) -> String {
        let secrets = self.endpoint.credential.iter().flat_map(|credential| credential.secrets());
        let token_values =
            self.tokens.iter().filter_map(|token| token.expose().split_once('=')).map(|(_, value)| Secret::new(value));
        quote(text, &secrets.chain(token_values).collect::<Vec<_>>())
    }

    /// Makes sure of a connection, to the first URL that takes one.
    pub(super) async fn connect(&mut self) -> Result<()> {
        self.login.as_ref().map_or(Ok(()), Login::ensure_not_refused)?;
        let mut failures = Vec::new();
        for _ in 0..self.endpoint.urls.len() {
            match self.connection().await {
                Ok(connection) => {
                    self.connection = Some(connection);
                    return Ok(());
                }
                Err(error) => failures.push(format!("{error:#}")),
            }
            self.fall_back();
        }
        bail!("{}", failures.join("; "))
    }

    /// Any status but 401 is the caller's to judge. A failed or abandoned request leaves no connection behind.
    pub(super) async fn send(&mut self, request: &Request<'_>) -> Result<Response> {
        if !self.tokens.is_empty() {
            let cookie = Secret::new(self.tokens.iter().map(Secret::expose).collect::<Vec<_>>().join("; "));
            let response = self.exchange(request, Some((header::COOKIE, cookie))).await?;
            if response.status != StatusCode::UNAUTHORIZED {
                return Ok(response);
            }
            self.tokens.clear();
            self.login.iter().for_each(Login::doubt);
        }
        let Some(login) = self.login.clone() else {
            let response = self.exchange(request, None).await?;
            ensure!(
                response.status != StatusCode::UNAUTHORIZED,
                "HTTP 401: the server wants a user and password, or a client certificate that it knows"
            );
            return Ok(response);
        };
        let basic = Secret::new(format!("Basic {}", login.credential.basic().expose()));
        let exchange = self.prepare(request, Some((header::AUTHORIZATION, basic))).await?;
        let send = async {
            let (response, connection) = exchange.await?;
            ensure!(
                response.status != StatusCode::UNAUTHORIZED,
                Rejected("HTTP 401: it is wrong or expired, or the user id is revoked".to_owned())
            );
            Ok((response, connection))
        };
        let (mut response, connection) = login.present(send, |(response, _)| response.status.is_success()).await?;
        self.connection = Some(connection);
        self.tokens = std::mem::take(&mut response.tokens);
        Ok(response)
    }

    async fn exchange(
        &mut self,
        request: &Request<'_>,
        identity: Option<(header::HeaderName, Secret)>,
    ) -> Result<Response> {
        let (response, connection) = self.prepare(request, identity).await?.await?;
        self.connection = Some(connection);
        Ok(response)
    }

    /// Connects, and returns the exchange itself, which borrows nothing and has not begun.
    async fn prepare(
        &mut self,
        request: &Request<'_>,
        identity: Option<(header::HeaderName, Secret)>,
    ) -> Result<impl Future<Output = Result<(Response, Connection)>> + use<>> {
        let mut connection = self.connection().await?;
        let url = self.url().clone();
        let mut builder = hyper::Request::builder()
            .method(&request.method)
            .uri(format!("{}{}", url.path().trim_end_matches('/').trim_end_matches("/zosmf"), request.path))
            .header(header::HOST, url.authority().map_or("", |authority| authority.as_str()))
            .header(header::USER_AGENT, concat!("sysplex-exporter/", env!("CARGO_PKG_VERSION")));
        for (name, value) in request.headers {
            builder = builder.header(*name, *value);
        }
        if let Some((name, secret)) = identity {
            builder = builder.header(name, HeaderValue::from_str(secret.expose())?);
        }
        let body = request.json.as_ref().map(ToString::to_string).unwrap_or_default();
        if request.method != Method::GET {
            builder =
                builder.header(header::CONTENT_TYPE, "application/json").header(header::CONTENT_LENGTH, body.len());
        }
        let request = builder.body(Full::from(body))?;
        Ok(async move {
            let response =
                connection.sender.send_request(request).await.with_context(|| format!("no valid answer from {url}"))?;
            Ok((read(response).await.with_context(|| format!("cannot read the reply of {url}"))?, connection))
        })
    }

    async fn connection(&mut self) -> Result<Connection> {
        if let Some(mut open) = self.connection.take()
            && open.sender.ready().await.is_ok()
        {
            return Ok(open);
        }
        // Leaves time for the other URLs when a system is down and its packets vanish.
        let share = (self.timeout / (self.endpoint.urls.len() as u32 + 1)).min(Duration::from_secs(10));
        within(share, self.open()).await.with_context(|| format!("cannot connect to {}", self.url()))
    }

    async fn open(&mut self) -> Result<Connection> {
        let (host, port) = self.server();
        let stream = TcpStream::connect((host.as_str(), port)).await?;
        stream.set_nodelay(true)?;
        if self.url().scheme_str() != Some("https") {
            return handshake(stream).await;
        }
        let connector = match &self.tls {
            Some(connector) => connector,
            None => self.tls.insert(Arc::new(self.endpoint.tls.build()?).into()),
        };
        handshake(connector.connect(ServerName::try_from(host)?, stream).await.map_err(explain_tls)?).await
    }
}

fn explain_tls(error: std::io::Error) -> anyhow::Error {
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(_)) => anyhow!(
            "{error}; set ca_file to the authority that signed the server's certificate, \
             and use a host name that it lists"
        ),
        _ => anyhow!("the TLS handshake failed: {error}"),
    }
}

async fn handshake(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) -> Result<Connection> {
    let (sender, driver) = http1::Builder::new().title_case_headers(true).handshake(TokioIo::new(stream)).await?;
    // A request that is under way gets the same error.
    let driver =
        Task::spawn(async { driver.await.unwrap_or_else(|error| tracing::debug!(%error, "a connection ended")) });
    Ok(Connection { sender, _driver: driver })
}

async fn read(response: hyper::Response<hyper::body::Incoming>) -> Result<Response> {
    let (head, mut incoming) = response.into_parts();
    ensure!(hyper::body::Body::size_hint(&incoming).lower() <= MOST_REPLY_BYTES as u64, too_large(MOST_REPLY_BYTES));
    let mut body = Vec::new();
    // A refusal counts by its status, whatever becomes of its body.
    while head.status != StatusCode::UNAUTHORIZED
        && let Some(frame) = incoming.frame().await
    {
        let frame = frame?;
        let data = frame.data_ref().map_or(&[][..], |data| data);
        ensure!(body.len() + data.len() <= MOST_REPLY_BYTES, too_large(MOST_REPLY_BYTES));
        body.extend_from_slice(data);
    }
    let cookies =
        head.headers.get_all(header::SET_COOKIE).iter().filter_map(|cookie| cookie.to_str().ok()?.split(';').next());
    let is_token = |cookie: &&str| {
        cookie
            .split_once('=')
            .is_some_and(|(name, value)| (name.starts_with("LtpaToken2") || name == "jwtToken") && value.len() > 2)
    };
    Ok(Response { status: head.status, body, tokens: cookies.filter(is_token).map(Secret::new).collect() })
}

/// What a status means where the server gives no better reason.
pub(super) fn explain(status: StatusCode) -> String {
    let meaning = match status.as_u16() {
        300..400 => "redirects are not followed; put the final address in url",
        403 => "the user id lacks a permit",
        404 => "the server does not offer this service at that URL",
        502..=504 => "the server is starting or overloaded",
        _ => "the server reports an error",
    };
    format!("HTTP {}: {meaning}", status.as_u16())
}
