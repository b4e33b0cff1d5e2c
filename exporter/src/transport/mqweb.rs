//! IBM MQ's administrative REST API. Commands go as text, since the JSON form cannot display the log or usage.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use hyper::Method;
use serde_json::{Value, json};

use super::http::{self, Client, Request};
use super::within;
use crate::config::HttpEndpoint;

pub(crate) struct Mqweb {
    client: Client,
    path: String,
    timeout: Duration,
}

impl Mqweb {
    pub(crate) fn new(endpoint: &HttpEndpoint, queue_manager: &str, timeout: Duration) -> Self {
        let path = format!("/ibmmq/rest/v2/admin/action/qmgr/{}/mqsc", queue_manager.replace('#', "%23"));
        Self { client: Client::new(endpoint, timeout), path, timeout }
    }

    pub(crate) fn disconnect(&mut self) {
        self.client.disconnect();
    }

    /// The lines of every set of the reply. A command that MQ refused is still an answer.
    pub(crate) async fn issue(&mut self, command: &str) -> Result<String> {
        let mut round = self.client.round();
        loop {
            self.client.connect().await?;
            let outcome = within(self.timeout, self.run(command)).await;
            if outcome.is_ok() || !self.client.goes_on(&mut round) {
                return outcome;
            }
        }
    }

    async fn run(&mut self, command: &str) -> Result<String> {
        let json = Some(json!({"type": "runCommand", "parameters": {"command": command}}));
        let response = self
            .client
            .send(&Request {
                method: Method::POST,
                path: &self.path,
                headers: &[("ibm-mq-rest-csrf-token", "true")],
                json,
            })
            .await?;
        let body = String::from_utf8_lossy(&response.body);
        if response.status.is_success() {
            return sysplex_model::mq::rest_reply_text(&body)
                .context("the answer is not mqweb's JSON; is this URL mqweb's?");
        }
        let error: Value = serde_json::from_str(&body).unwrap_or_default();
        let words = self.client.quote(error["error"][0]["message"].as_str().unwrap_or_default());
        match response.status.as_u16() {
            403 => bail!(
                "HTTP 403: the user needs the role MQWebAdminRO or MQWebUser, and authority for DISPLAY commands {words}"
            ),
            404 | 503 => bail!(
                "HTTP {}: mqweb cannot reach this queue manager; check qmgr, and that it is running {words}",
                response.status.as_u16()
            ),
            _ => bail!("{} {words}", http::explain(response.status)),
        }
    }
}
