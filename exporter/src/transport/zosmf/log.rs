//! z/OSMF's log API, which serves OPERLOG, or failing that one system's SYSLOG.

use anyhow::{Context, Result, anyhow};
use jiff::{SignedDuration, Timestamp};
use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;

use super::{HEADERS, Zosmf, failure};
use crate::memory::PARSER;
use crate::transport::http::Request;
use crate::transport::with_timeout;

/// A reply has at most this many messages, and nothing else says that it was cut.
const MAX_ITEMS: usize = 10_000;

pub(crate) struct LogPage {
    /// The oldest first.
    pub(crate) items: Vec<LogItem>,
    /// Where to go on from.
    pub(crate) next: Timestamp,
    pub(crate) is_of_one_system: bool,
}

/// One message, with all its lines.
pub(crate) struct LogItem {
    pub(crate) time: Timestamp,
    pub(crate) system: String,
    pub(crate) serial: String,
    pub(crate) text: String,
}

impl LogPage {
    pub(crate) fn may_be_cut(&self) -> bool {
        self.items.len() >= MAX_ITEMS
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    next_timestamp: u64,
    source: Option<String>,
    #[serde(default)]
    items: Vec<Item>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    timestamp: u64,
    system: Option<String>,
    /// A serial number, and not the id that starts the text.
    #[serde(default)]
    message_id: Value,
    message: Option<String>,
}

impl Zosmf {
    /// Reads the messages from `start` on, for at most the length of `window`, at the first URL that works.
    pub(crate) async fn read_log(&mut self, start: Timestamp, window: SignedDuration) -> Result<LogPage> {
        let query = format!("timestamp={}&timeRange={}s&direction=forward", start.as_millisecond(), window.as_secs());
        let mut attempts = self.client.url_attempts();
        loop {
            self.client.connect().await?;
            match with_timeout(self.timeout, self.read_log_at_current_url(&query)).await {
                Ok(page) => return Ok(page),
                Err(error) => {
                    self.may_offer_tokens = true;
                    self.client.try_next_url(&mut attempts, error)?;
                }
            }
        }
    }

    async fn read_log_at_current_url(&mut self, query: &str) -> Result<LogPage> {
        let path = &["zosmf", "restconsoles", "v1", "log"];
        let request = Request { method: Method::GET, path, query: Some(query), headers: HEADERS, json: None };
        let response = self.send(&request).await?;
        if !response.status.is_success() {
            return Err(failure::explain_for_log(&response, &self.client));
        }
        let page = PARSER.run_in_background(move || parse(&response.body)).await;
        self.client.release_room();
        page
    }
}

fn parse(body: &[u8]) -> Result<LogPage> {
    // The parser's own error is left out, since it quotes the body.
    let reply: Reply = serde_json::from_str(&String::from_utf8_lossy(body))
        .map_err(|_| anyhow!("the answer is not the log API's JSON; is this URL z/OSMF's?"))?;
    let mut items = Vec::new();
    for item in reply.items {
        items.push(LogItem {
            time: time_of(item.timestamp)?,
            system: item.system.unwrap_or_default(),
            serial: item.message_id.to_string(),
            text: item.message.unwrap_or_default(),
        });
    }
    items.sort_by_key(|item| item.time);
    let is_of_one_system = reply.source.is_some_and(|source| source.eq_ignore_ascii_case("SYSLOG"));
    Ok(LogPage { items, next: time_of(reply.next_timestamp)?, is_of_one_system })
}

/// Refuses a time so late that adding to it could overflow.
fn time_of(milliseconds: u64) -> Result<Timestamp> {
    const YEAR_3000: i64 = 32_503_680_000_000;
    let milliseconds = i64::try_from(milliseconds).ok().filter(|milliseconds| *milliseconds < YEAR_3000);
    Ok(Timestamp::from_millisecond(milliseconds.context("the answer has a time that cannot be right")?)?)
}
