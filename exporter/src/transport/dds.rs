//! RMF's Distributed Data Server.

use std::time::Duration;

use anyhow::{Result, bail};
use hyper::{Method, StatusCode};

use super::http::{self, Client, Request, Round};
use super::within;
use crate::config::HttpEndpoint;

pub(crate) struct Dds {
    client: Client,
    timeout: Duration,
    /// Servers before z/OS 3.1 have no JSON.
    has_json: bool,
}

impl Dds {
    pub(crate) fn new(endpoint: &HttpEndpoint, timeout: Duration) -> Self {
        Self { client: Client::new(endpoint, timeout), timeout, has_json: true }
    }

    pub(crate) fn disconnect(&mut self) {
        self.client.disconnect();
    }

    pub(crate) fn round(&self) -> Round {
        self.client.round()
    }

    /// For a report that is an error inside a normal answer. Says whether to ask another server at once.
    pub(crate) fn goes_on(&mut self, round: &mut Round) -> bool {
        self.client.goes_on(round)
    }

    /// A Monitor III report for the whole sysplex, as XML or JSON.
    pub(crate) async fn report(&mut self, name: &str) -> Result<String> {
        let mut round = self.client.round();
        loop {
            self.client.connect().await?;
            let outcome = within(self.timeout, self.fetch(name)).await;
            if outcome.is_ok() || !self.client.goes_on(&mut round) {
                return outcome;
            }
        }
    }

    async fn fetch(&mut self, name: &str) -> Result<String> {
        if self.has_json {
            let (status, text) = self.get("", name, &[("Accept", "application/json")]).await?;
            if status.is_success() && (text.trim_start().starts_with('{') || text.contains("<ddsml")) {
                return Ok(text);
            }
        }
        match self.get(".xml", name, &[("Accept", "application/xml")]).await? {
            (status, text) if status.is_success() => {
                self.has_json &= !text.contains("<ddsml");
                Ok(text)
            }
            (StatusCode::FORBIDDEN, _) => {
                bail!("HTTP 403: the user needs READ on APPL GPMSERVE and FACILITY ERBSDS.MON3DATA")
            }
            (status, _) => {
                self.has_json = true;
                bail!(http::explain(status))
            }
        }
    }

    async fn get(
        &mut self,
        suffix: &str,
        name: &str,
        headers: &[(&'static str, &'static str)],
    ) -> Result<(StatusCode, String)> {
        let path = format!("/gpm/rmfm3{suffix}?report={name}&resource=,,SYSPLEX");
        let response = self.client.send(&Request { method: Method::GET, path: &path, headers, json: None }).await?;
        Ok((response.status, String::from_utf8_lossy(&response.body).trim_start_matches('\u{FEFF}').to_owned()))
    }
}
