//! The HTTP client for z/OSMF, RMF and mqweb: it logs in, keeps tokens, and tries a source's URLs in turn.

mod connect_first;
mod refusal;
mod session;

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use hyper::Uri;
use refusal::{Doubt, DoubtfulAnswers, refusal_in};
use reqwest::header::{AUTHORIZATION, COOKIE};
use reqwest::{Method, StatusCode};
use session::{Identity, Session};

use super::login::{Login, Rejected};
use super::room::Room;
use crate::config::{Credential, HttpEndpoint};
use crate::secret::{Secret, quote};
use crate::tls::trusting_nobody;

pub(super) struct Request<'a> {
    pub(super) method: Method,
    /// The segments of the path below the base URL. Each is escaped.
    pub(super) path: &'a [&'a str],
    pub(super) query: Option<&'a str>,
    pub(super) headers: &'a [(&'static str, &'static str)],
    pub(super) json: Option<serde_json::Value>,
}

impl Request<'_> {
    /// A POST without a body asks for nothing but a token.
    fn is_login(&self) -> bool {
        self.method == Method::POST && self.json.is_none()
    }
}

pub(super) struct Response {
    pub(super) status: StatusCode,
    pub(super) body: Vec<u8>,
    /// The login cookies that it sets, each as `name=value`.
    tokens: Vec<Secret>,
}

pub(super) struct Client {
    endpoint: HttpEndpoint,
    login: Option<Login>,
    timeout: Duration,
    /// The index of the URL that is tried first: the last that worked.
    current: usize,
    /// Built at the first HTTPS request, since it may read all of the system's certificates.
    tls: Option<rustls::ClientConfig>,
    /// With the current server, after `connect` or a request that went well.
    session: Option<Session>,
    /// Cookies from the current server, which spare RACF a password check on every request.
    tokens: Vec<Secret>,
    room: Room,
    /// Whether this source's server has accepted the password, and has not answered 403 to it since.
    password_has_worked: bool,
    doubtful_answers: DoubtfulAnswers,
}

/// A host and port, however a URL spells them.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Server {
    host: String,
    port: u16,
}

/// One command's way through the URLs.
pub(crate) struct UrlAttempts {
    /// How many more times a server may fail after it took the connection. It starts at the number of URLs.
    tries_left: usize,
    started: Instant,
}

impl Client {
    pub(super) fn new(endpoint: &HttpEndpoint, timeout: Duration) -> Self {
        let login = endpoint.credential.as_ref().map(|credential| Login::new(credential, timeout));
        Self {
            endpoint: endpoint.clone(),
            login,
            timeout,
            current: 0,
            tls: None,
            session: None,
            tokens: Vec::new(),
            room: Room::default(),
            password_has_worked: false,
            doubtful_answers: DoubtfulAnswers::default(),
        }
    }

    fn url(&self) -> &Uri {
        &self.endpoint.urls[self.current]
    }

    pub(super) fn server(&self) -> Server {
        let url = self.url();
        let default_port = if url.scheme_str() == Some("https") { 443 } else { 80 };
        Server {
            host: url.host().unwrap_or_default().to_ascii_lowercase(),
            port: url.port_u16().unwrap_or(default_port),
        }
    }

    /// Whether the next request would carry the password.
    pub(super) fn needs_login(&self) -> bool {
        self.login.is_some() && self.tokens.is_empty()
    }

    pub(super) fn end_poll(&mut self) {
        self.session = None;
        self.release_room();
    }

    /// For when the replies so far are no longer held.
    pub(super) fn release_room(&mut self) {
        self.room = Room::default();
    }

    /// Connects to the first URL that takes a connection, starting at the current one. Call it before each try of a
    /// command. It troubles no server once the password has been refused.
    pub(super) async fn connect(&mut self) -> Result<()> {
        if let Some(login) = &self.login {
            login.ensure_not_refused()?;
        }
        let mut failures = Vec::new();
        for _ in 0..self.endpoint.urls.len() {
            match self.take_session().await {
                Ok(session) => {
                    self.session = Some(session);
                    return Ok(());
                }
                Err(error) => failures.push(format!("{error:#}")),
            }
            self.turn_to_next_url();
        }
        bail!("{}", failures.join("; "))
    }

    pub(super) fn url_attempts(&self) -> UrlAttempts {
        UrlAttempts { tries_left: self.endpoint.urls.len(), started: Instant::now() }
    }

    /// After a failure, turns to the next URL. Returns `Ok` if that is to be tried at once. If the URLs or the time have
    /// run out, it returns the error to report, and the next poll starts at that URL.
    pub(super) fn try_next_url(&mut self, attempts: &mut UrlAttempts, error: anyhow::Error) -> Result<()> {
        self.turn_to_next_url();
        attempts.tries_left = attempts.tries_left.saturating_sub(1);
        if attempts.tries_left == 0 || attempts.started.elapsed() >= self.timeout {
            return Err(error);
        }
        Ok(())
    }

    fn turn_to_next_url(&mut self) {
        self.session = None;
        if self.endpoint.urls.len() > 1 {
            self.current = (self.current + 1) % self.endpoint.urls.len();
            self.tokens.clear();
        }
    }

    /// The server's own words, fit for a message.
    pub(super) fn quote(&self, text: &str) -> String {
        let mut secrets: Vec<Secret> = self.endpoint.credential.iter().flat_map(Credential::secrets).collect();
        for token in &self.tokens {
            if let Some((_, value)) = token.expose().split_once('=') {
                secrets.push(Secret::new(value));
            }
        }
        quote(text, &secrets)
    }

    /// Sends a request with the tokens, or else with the password. A status that refuses no password is the caller's
    /// to judge.
    pub(super) async fn send(&mut self, request: &Request<'_>) -> Result<Response> {
        if !self.tokens.is_empty() {
            let cookie = self.tokens.iter().map(Secret::expose).collect::<Vec<_>>().join("; ");
            let identity = Identity { header: COOKIE, value: Secret::new(cookie) };
            let response = self.send_without_password(request, Some(identity)).await?;
            if !matches!(response.status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) {
                return Ok(response);
            }
            // The tokens may have expired, perhaps because the password was changed.
            self.tokens.clear();
            // A 403 may as well be for a missing permit, which says nothing about the password.
            if response.status == StatusCode::FORBIDDEN {
                return Ok(response);
            }
            self.doubt_password();
        }
        if let Some(login) = self.login.clone() {
            return self.send_with_password(request, &login).await;
        }
        let response = self.send_without_password(request, None).await?;
        ensure!(
            response.status != StatusCode::UNAUTHORIZED,
            "HTTP 401: the server wants a user and password, or a client certificate that it knows"
        );
        Ok(response)
    }

    fn doubt_password(&mut self) {
        self.password_has_worked = false;
        if let Some(login) = &self.login {
            login.mark_unverified();
        }
    }

    async fn send_without_password(&mut self, request: &Request<'_>, identity: Option<Identity>) -> Result<Response> {
        let session = self.take_session().await?;
        let request = session.build(request, identity)?;
        let (response, session) = session.send(request, &self.room).await?;
        self.session = Some(session);
        Ok(response)
    }

    /// Connects before it waits for the password's turn, so that a host that is down holds up no other source.
    async fn send_with_password(&mut self, request: &Request<'_>, login: &Login) -> Result<Response> {
        self.doubtful_answers.ensure_may_send(login)?;
        let value = Secret::new(format!("Basic {}", login.credential.basic_token().expose()));
        let session = self.take_session().await?;
        let is_login = request.is_login();
        let request = session.build(request, Some(Identity { header: AUTHORIZATION, value }))?;
        let room = self.room.clone();
        let asked_login = login.clone();
        let send = async move {
            let (response, session) = session.send(request, &room).await?;
            let doubt = if is_login || !asked_login.is_verified() { Doubt::Password } else { Doubt::Permits };
            if let Some(cause) = refusal_in(&response, doubt) {
                bail!(Rejected(cause.to_owned()));
            }
            Ok((response, session))
        };
        let (mut response, session) = login.send_guarded(send, |(response, _)| response.status.is_success()).await?;
        self.session = Some(session);
        self.doubtful_answers.note(&response, login);
        if response.status.is_success() {
            self.password_has_worked = true;
        } else if response.status == StatusCode::FORBIDDEN && self.password_has_worked {
            // It may have been changed on the host. One more 403 then counts as its refusal.
            self.doubt_password();
        }
        self.tokens = std::mem::take(&mut response.tokens);
        Ok(response)
    }

    /// The open session, or else a new one with the current URL.
    async fn take_session(&mut self) -> Result<Session> {
        if let Some(session) = self.session.take() {
            return Ok(session);
        }
        let tls = match &self.tls {
            Some(tls) => tls.clone(),
            // reqwest needs TLS settings even for plain HTTP.
            None if self.url().scheme_str() == Some("http") => trusting_nobody()?,
            None => self.tls.insert(self.endpoint.tls.build()?).clone(),
        };
        // A share of the timeout leaves time for the other URLs when a system is down and its packets vanish.
        let share = self.timeout / (self.endpoint.urls.len() as u32 + 1);
        Session::open(self.url().clone(), tls, share.min(Duration::from_secs(10))).await
    }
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
