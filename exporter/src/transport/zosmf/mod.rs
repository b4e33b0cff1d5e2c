//! The z/OSMF console API. One request issues a command, and further ones collect the pieces of its reply.

mod failure;
mod log;

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use failure::Transient;
pub(crate) use log::{LogItem, LogPage};
use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde_json::json;
use sysplex_model::text::Refusal;
use tokio::time::{Instant, sleep};

use super::http::{Client, Request, Response, Server};
use super::shared::Shared;
use super::{Command, EndMark, timed_out};
use crate::config::ZosmfEndpoint;

const HEADERS: &[(&str, &str)] = &[("X-CSRF-ZOSMF-HEADER", "true"), ("Accept", "application/json")];

/// The silence that ends a reply without an end mark.
const SILENCE_AFTER_REPLY: Duration = Duration::from_secs(1);
/// The same, if the reply has not even begun.
const SILENCE_BEFORE_REPLY: Duration = Duration::from_secs(6);
const MAX_TRIES: u32 = 4;

/// A console mixes up the replies to commands that overlap, so each has a lock. It is known by its server and name.
static CONSOLES: Shared<(Server, String), tokio::sync::Mutex<()>> = Shared::new();

pub(crate) struct Zosmf {
    client: Client,
    console: String,
    system: Option<String>,
    timeout: Duration,
    /// False once the server has shown that it hands out no tokens.
    may_offer_tokens: bool,
}

/// One answer of the API.
#[derive(Deserialize)]
struct Piece {
    #[serde(rename = "cmd-response")]
    text: Option<String>,
    /// What to ask for the next piece with.
    #[serde(rename = "cmd-response-key")]
    key: Option<String>,
}

impl Zosmf {
    pub(crate) fn new(endpoint: &ZosmfEndpoint, timeout: Duration) -> Self {
        Self {
            client: Client::new(&endpoint.http, timeout),
            console: endpoint.console.clone(),
            system: endpoint.system.clone(),
            timeout,
            may_offer_tokens: true,
        }
    }

    pub(crate) fn end_poll(&mut self) {
        self.client.end_poll();
    }

    /// Issues a command at the first URL that works. `reply` keeps what has come so far even if this fails.
    pub(crate) async fn issue(&mut self, command: &Command, reply: &mut String) -> Result<()> {
        let mut attempts = self.client.url_attempts();
        loop {
            self.client.connect().await?;
            let Err(error) = self.issue_at_current_url(command, reply).await else { return Ok(()) };
            // Only side commands lack an end mark, and an error in one is no reason to leave a server that answers.
            if matches!(command.end_mark, EndMark::None) {
                return Err(error);
            }
            self.may_offer_tokens = true;
            self.client.try_next_url(&mut attempts, error)?;
        }
    }

    async fn issue_at_current_url(&mut self, command: &Command, reply: &mut String) -> Result<()> {
        let console = CONSOLES.get((self.client.server(), self.console.to_uppercase()));
        let _console_lock = console.lock().await;
        let outcome = tokio::time::timeout(self.timeout, self.collect_with_retries(command, reply)).await;
        match outcome {
            Ok(outcome) => outcome,
            Err(_) if reply.is_empty() => Err(timed_out(self.timeout)),
            Err(_) => Err(timed_out(self.timeout).context("the reply stopped before its end mark")),
        }
    }

    /// Each try issues the command anew. z/OSMF hands out a piece only once, so a request that failed may have lost it.
    async fn collect_with_retries(&mut self, command: &Command, reply: &mut String) -> Result<()> {
        let mut tries = 1;
        let mut pause = Duration::from_millis(500);
        loop {
            reply.clear();
            match self.collect(command, reply).await {
                Err(error) if error.is::<Transient>() && tries < MAX_TRIES => {
                    sleep(pause.min(self.timeout / 8)).await;
                    tries += 1;
                    pause *= 2;
                }
                outcome => return outcome,
            }
        }
    }

    /// Issues the command, and adds the pieces to `reply` until it has ended.
    async fn collect(&mut self, command: &Command, reply: &mut String) -> Result<()> {
        let Piece { mut text, key } = self.start(&command.text).await?;
        ensure!(text.is_some() || key.is_some(), "the answer is JSON, but not from the console API");
        let mut last_piece = Instant::now();
        let mut pause = Duration::ZERO;
        loop {
            let piece = text.unwrap_or_default();
            if piece.trim().is_empty() {
                if !command.end_mark.is_required() && last_piece.elapsed() >= self.final_silence(command, reply) {
                    return Ok(());
                }
                // Every request costs mainframe CPU, so a long silence is asked about ever less often.
                pause = (pause * 2).clamp(Duration::from_millis(100), Duration::from_secs(2));
                sleep(pause).await;
            } else {
                reply.extend([&piece, "\n"]);
                if command.end_mark.is_in(reply) || Refusal::find(&piece).is_some() {
                    return Ok(());
                }
                last_piece = Instant::now();
                pause = Duration::ZERO;
            }
            text = self.next_piece(key.as_deref()).await?.text;
        }
    }

    /// How long nothing must come for a reply to count as ended.
    fn final_silence(&self, command: &Command, reply: &str) -> Duration {
        let has_more_than_the_echo = reply.lines().any(|line| !line.contains(&command.text));
        let silence = if has_more_than_the_echo { SILENCE_AFTER_REPLY } else { SILENCE_BEFORE_REPLY };
        silence.min(self.timeout / 2)
    }

    /// Issues the command, and returns the first piece of its reply.
    async fn start(&mut self, command: &str) -> Result<Piece> {
        let mut body = json!({"cmd": command});
        if let Some(system) = &self.system {
            body["system"] = json!(system);
        }
        let console = self.console.clone();
        let path = &["zosmf", "restconsoles", "consoles", &console];
        self.call(&Request { method: Method::PUT, path, query: None, headers: HEADERS, json: Some(body) }).await
    }

    /// The address is built from our own URL. The one in z/OSMF's answer may name an internal host, or any other.
    async fn next_piece(&mut self, key: Option<&str>) -> Result<Piece> {
        let key = key
            .filter(|key| key.bytes().all(|byte| byte.is_ascii_alphanumeric()))
            .context("z/OSMF gave no usable key for the rest of the reply")?;
        let console = self.console.clone();
        let path = &["zosmf", "restconsoles", "consoles", &console, "solmsgs", key];
        self.call(&Request { method: Method::GET, path, query: None, headers: HEADERS, json: None }).await
    }

    /// Sends one request to the console API.
    async fn call(&mut self, request: &Request<'_>) -> Result<Piece> {
        let response = self.send(request).await?;
        if !response.status.is_success() {
            return Err(failure::explain(&response, &self.console, &self.client));
        }
        // The parser's own error is left out, since it quotes the body.
        serde_json::from_str(&String::from_utf8_lossy(&response.body))
            .map_err(|_| anyhow!("the answer is not the console API's JSON; is this URL z/OSMF's?"))
    }

    /// Sends one request, after logging in if that is due.
    async fn send(&mut self, request: &Request<'_>) -> Result<Response> {
        let has_old_token = !self.client.needs_login();
        if self.may_offer_tokens && !has_old_token {
            self.ask_for_token().await?;
        }
        let response = self.client.send(request).await?;
        // Some sites answer 403 to a token that has expired. Nothing was handed out, so asking again loses nothing.
        if response.status == StatusCode::FORBIDDEN && has_old_token && self.client.needs_login() {
            self.ask_for_token().await?;
            return self.client.send(request).await;
        }
        Ok(response)
    }

    /// Logs in, and notes whether that is worth doing again. Without a token, every request carries the password.
    async fn ask_for_token(&mut self) -> Result<()> {
        let path = &["zosmf", "services", "authenticate"];
        let request = Request { method: Method::POST, path, query: None, headers: HEADERS, json: None };
        let status = self.client.send(&request).await?.status;
        let got_token = !self.client.needs_login();
        let may_be_transient = status.is_server_error() && status != StatusCode::NOT_IMPLEMENTED;
        self.may_offer_tokens = got_token || may_be_transient;
        Ok(())
    }
}
