//! The z/OSMF console API.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use hyper::{Method, StatusCode};
use serde::Deserialize;
use serde_json::json;
use sysplex_model::text::Refusal;
use tokio::time::{Instant, sleep};

use super::http::{self, Client, Request, Response};
use super::{Command, Shared, timed_out};
use crate::config::{HttpEndpoint, Source};
use crate::files::{MOST_REPLY_BYTES, too_large};

const HEADERS: &[(&str, &str)] = &[("X-CSRF-ZOSMF-HEADER", "true"), ("Accept", "application/json")];

/// A reply without an end mark is over after this much silence,
const QUIET: Duration = Duration::from_millis(1000);
/// or, if it has not even begun, after this much.
const FIRST_LINE: Duration = Duration::from_secs(6);
const MOST_TRIES: u32 = 4;

/// A console mixes up the replies to commands that overlap. It is known by its server and its name.
static CONSOLES: Shared<((String, u16), String), tokio::sync::Mutex<()>> = Shared::new();

pub(crate) struct Zosmf {
    client: Client,
    console: String,
    system: Option<String>,
    timeout: Duration,
    /// False once the server has shown that it hands out no tokens.
    offers_tokens: bool,
}

#[derive(Deserialize)]
struct Piece {
    #[serde(rename = "cmd-response")]
    text: Option<String>,
    #[serde(rename = "cmd-response-key")]
    key: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Failure {
    return_code: i64,
    reason_code: i64,
    reason: String,
}

/// Marks an error that another try may not meet.
#[derive(Debug)]
struct Passing(String);

impl fmt::Display for Passing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Zosmf {
    pub(crate) fn new(source: &Source, endpoint: &HttpEndpoint) -> Self {
        let settings = source.settings.zosmf.as_ref();
        Self {
            client: Client::new(endpoint, source.timeout()),
            console: settings.and_then(|http| http.console.clone()).unwrap_or_default(),
            system: settings.and_then(|http| http.system.clone()),
            timeout: source.timeout(),
            offers_tokens: true,
        }
    }

    pub(crate) fn disconnect(&mut self) {
        self.client.disconnect();
    }

    /// `reply` keeps what has come so far even if this fails.
    pub(crate) async fn issue(&mut self, command: &Command, reply: &mut String) -> Result<()> {
        let mut round = self.client.round();
        loop {
            self.client.connect().await?;
            let console = CONSOLES.get((self.client.server(), self.console.to_uppercase()));
            let _turn = console.lock().await;
            let timeout = self.timeout;
            let outcome = tokio::time::timeout(timeout, self.collect_with_retries(command, reply)).await;
            let outcome = outcome.unwrap_or_else(|_| match reply.is_empty() {
                true => Err(timed_out(timeout)),
                false => Err(timed_out(timeout).context("the reply stopped before its end mark")),
            });
            if outcome.is_ok() || command.has_ended.is_none() {
                return outcome;
            }
            self.offers_tokens = true;
            if !self.client.goes_on(&mut round) {
                return outcome;
            }
        }
    }

    /// Each try issues the command anew. z/OSMF hands out a piece only once, so a request that failed may have lost it.
    async fn collect_with_retries(&mut self, command: &Command, reply: &mut String) -> Result<()> {
        let mut tries = 1;
        loop {
            reply.clear();
            match self.collect(command, reply).await {
                Err(error) if error.is::<Passing>() && tries < MOST_TRIES => {
                    sleep((Duration::from_millis(250) * (1 << tries)).min(self.timeout / 8)).await;
                    tries += 1;
                }
                outcome => return outcome,
            }
        }
    }

    async fn collect(&mut self, command: &Command, reply: &mut String) -> Result<()> {
        let path = format!("/zosmf/restconsoles/consoles/{}", self.console.replace('#', "%23"));
        let mut body = json!({"cmd": command.text});
        self.system.iter().for_each(|system| body["system"] = json!(system));
        let Piece { mut text, key } =
            self.call(&Request { method: Method::PUT, path: &path, headers: HEADERS, json: Some(body) }).await?;
        ensure!(text.is_some() || key.is_some(), "the answer is JSON, but not from the console API");
        let (mut last_news, mut pause) = (Instant::now(), Duration::ZERO);
        loop {
            match text.filter(|piece| !piece.trim().is_empty()) {
                Some(piece) => {
                    ensure!(
                        reply.len() + piece.len() < MOST_REPLY_BYTES,
                        "the reply was refused: {}",
                        too_large(MOST_REPLY_BYTES)
                    );
                    reply.extend([&piece, "\n"]);
                    if command.has_ended.is_some_and(|has_ended| has_ended(reply)) || Refusal::find(&piece).is_some() {
                        return Ok(());
                    }
                    (last_news, pause) = (Instant::now(), Duration::ZERO);
                }
                None => {
                    let has_begun = reply.lines().any(|line| !line.contains(&command.text));
                    if !command.needs_mark
                        && last_news.elapsed() >= (if has_begun { QUIET } else { FIRST_LINE }).min(self.timeout / 2)
                    {
                        return Ok(());
                    }
                    // Every request costs mainframe CPU, so a long silence is asked about ever less often.
                    pause = (pause * 2).clamp(Duration::from_millis(100), Duration::from_secs(2));
                    sleep(pause).await;
                }
            }
            // Built from our own URL: the one in the reply may name an internal address, or any other.
            let key = key
                .as_deref()
                .filter(|key| key.bytes().all(|byte| byte.is_ascii_alphanumeric()))
                .context("z/OSMF gave no usable key for the rest of the reply")?;
            text = self
                .call(&Request {
                    method: Method::GET,
                    path: &format!("{path}/solmsgs/{key}"),
                    headers: HEADERS,
                    json: None,
                })
                .await?
                .text;
        }
    }

    async fn call(&mut self, request: &Request<'_>) -> Result<Piece> {
        if self.offers_tokens && self.client.needs_login() {
            let login =
                Request { method: Method::POST, path: "/zosmf/services/authenticate", headers: HEADERS, json: None };
            let status = self.client.send(&login).await?.status;
            self.offers_tokens =
                !self.client.needs_login() || status.is_server_error() && status != StatusCode::NOT_IMPLEMENTED;
        }
        let response = self.client.send(request).await?;
        if response.status.is_success() {
            return parse(&response.body);
        }
        let (error, is_passing) = self.explain(&response);
        Err(if is_passing { anyhow!(Passing(error)) } else { anyhow!(error) })
    }

    /// The cause and remedy, and whether another try may help.
    fn explain(&self, response: &Response) -> (String, bool) {
        let failure: Failure = serde_json::from_slice(&response.body).unwrap_or_default();
        let console = &self.console;
        let (status, codes) = (response.status.as_u16(), (failure.return_code, failure.reason_code));
        let words = self.words(response, &failure);
        let meaning = match codes {
            (1, 3) => &format!("z/OSMF does not accept the console name {console}"),
            (1, 21) => {
                "z/OSMF could not start a TSO address space; check the user's TSO segment, \
                 and READ on TSOPROC IZUFPROC and its ACCTNUM"
            }
            (2, 7) => "a call within z/OSMF timed out",
            (3, 12) => "the console's TSO address space has ended",
            (5, 7) => &format!(
                "the console could not be created; {console} must be unused in the sysplex, \
                 and the user needs READ on OPERCMDS MVS.MCSOPER.{console} and TSOAUTH CONSOLE"
            ),
            _ if status == 403 => {
                "the user may not use z/OSMF; it needs READ on APPL IZUDFLT and on EJBROLE IZUDFLT.*.izuUsers"
            }
            _ => return (format!("{} {words}", http::explain(response.status)), matches!(status, 502..=504)),
        };
        (format!("HTTP {status}: {meaning} {words}"), matches!(codes, (2, 7) | (3, 12)))
    }

    fn words(&self, response: &Response, failure: &Failure) -> String {
        let text = if failure.reason.is_empty() {
            String::from_utf8_lossy(&response.body[..response.body.len().min(4096)])
        } else {
            failure.reason.as_str().into()
        };
        Some(self.client.quote(&text))
            .filter(|words| !words.is_empty())
            .map(|words| format!("({words})"))
            .unwrap_or_default()
    }
}

/// The parser's own error is left out, since it quotes the body.
fn parse(body: &[u8]) -> Result<Piece> {
    serde_json::from_str(&String::from_utf8_lossy(body))
        .map_err(|_| anyhow!("the answer is not the console API's JSON; is this URL z/OSMF's?"))
}
