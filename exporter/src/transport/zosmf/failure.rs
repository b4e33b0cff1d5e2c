//! Turns z/OSMF's error answers into a cause and a remedy.

use std::fmt;

use anyhow::anyhow;
use serde::Deserialize;

use crate::transport::http::{self, Client, Response};

/// Marks an error that may be gone at the next try.
#[derive(Debug)]
pub(super) struct Transient(String);

impl fmt::Display for Transient {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The body of an error answer.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Failure {
    return_code: i64,
    reason_code: i64,
    reason: String,
}

/// The codes in an error answer, and the server's own words in parentheses.
fn read(response: &Response, client: &Client) -> (Failure, String) {
    // An error page that is not JSON is quoted as it is.
    let failure: Failure = serde_json::from_slice(&response.body).unwrap_or_default();
    let said = if failure.reason.is_empty() {
        client.quote(&String::from_utf8_lossy(&response.body[..response.body.len().min(4096)]))
    } else {
        client.quote(&failure.reason)
    };
    let words = if said.is_empty() { said } else { format!("({said})") };
    (failure, words)
}

pub(super) fn explain_for_log(response: &Response, client: &Client) -> anyhow::Error {
    let (failure, words) = read(response, client);
    let status = response.status.as_u16();
    let meaning = match (status, failure.return_code, failure.reason_code) {
        (_, 1, 23) => "the system's clock is far behind that of the exporter's host",
        (403, ..) => "the user may not read the log; it needs z/OSMF's permits, and READ on LOGSTRM SYSPLEX.OPERLOG",
        (404, ..) => "there is no log API at this URL; it needs z/OSMF 2.4 or later with APAR PH35930",
        _ => return anyhow!("{} {words}", http::explain(response.status)),
    };
    anyhow!("HTTP {status}: {meaning} {words}")
}

pub(super) fn explain(response: &Response, console: &str, client: &Client) -> anyhow::Error {
    let (failure, words) = read(response, client);
    let status = response.status.as_u16();
    let codes = (failure.return_code, failure.reason_code);
    let (message, is_transient) = match meaning(status, codes, console) {
        Some(meaning) => (format!("HTTP {status}: {meaning} {words}"), matches!(codes, (2, 7) | (3, 12))),
        None => (format!("{} {words}", http::explain(response.status)), matches!(status, 502..=504)),
    };
    if is_transient { anyhow!(Transient(message)) } else { anyhow!(message) }
}

/// `codes` are z/OSMF's return code and reason code.
fn meaning(status: u16, codes: (i64, i64), console: &str) -> Option<String> {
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
        _ => return None,
    };
    Some(meaning.to_owned())
}
