//! Sends queries over HTTP.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Certificate, StatusCode, Url, blocking, redirect};

use super::Options;
use super::answer::{Answer, Series};
use super::credentials::Credentials;
use super::windows::Windows;
use crate::input::read::read_text_up_to;

/// A month by the hour takes about 25 KiB for each structure.
const MAX_ANSWER_BYTES: u64 = 128 << 20;
const MAX_CERTIFICATE_BYTES: u64 = 1 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Prometheus gives up on a query after two minutes, and its own message says more than ours.
const TIMEOUT: Duration = Duration::from_secs(150);

pub(super) struct Client {
    http: blocking::Client,
    /// Without a final slash.
    pub(super) base: String,
    credentials: Credentials,
}

impl Client {
    pub(super) fn new(url: &str, options: &Options) -> Result<Self> {
        let url = parse_url(url)?;
        let credentials = Credentials::read(options)?;
        // This fails only if a provider is installed already, and that is all that is wanted.
        let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
        let mut builder = blocking::Client::builder()
            .user_agent(concat!("sysplex-lint/", env!("CARGO_PKG_VERSION")))
            .default_headers(parse_headers(&options.prometheus_header)?)
            // A redirect would take the extra headers to another host.
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(TIMEOUT);
        if matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            builder = builder.no_proxy();
        }
        if let Some(path) = &options.prometheus_ca_file {
            let cannot_read = || format!("cannot read {}", path.display());
            let text = read_text_up_to(path, MAX_CERTIFICATE_BYTES).with_context(cannot_read)?;
            let certificates = Certificate::from_pem_bundle(text.as_str().as_bytes()).with_context(cannot_read)?;
            ensure!(!certificates.is_empty(), "{} holds no certificate in PEM", path.display());
            builder = builder.tls_certs_only(certificates);
        } else if url.scheme() == "http" {
            // Plain HTTP must work on a machine that has no certificates at all.
            builder = builder.tls_certs_only([]);
        }
        let http = builder.build().context("cannot set up the HTTP client")?;
        Ok(Self { http, base: url.as_str().trim_end_matches('/').to_owned(), credentials })
    }

    /// The value at the end of the last window.
    pub(super) fn query_once(&self, query: &str, windows: &Windows) -> Result<Vec<Series>> {
        self.ask("query", &[("query", query), ("time", &windows.end.to_string())])
    }

    /// The value at the end of each window.
    pub(super) fn query_each(&self, query: &str, windows: &Windows) -> Result<Vec<Series>> {
        let [start, end, step] =
            [windows.end_of_first(), windows.end, windows.length].map(|seconds| seconds.to_string());
        self.ask("query_range", &[("query", query), ("start", &start), ("end", &end), ("step", &step)])
    }

    fn ask(&self, endpoint: &str, parameters: &[(&str, &str)]) -> Result<Vec<Series>> {
        self.send(endpoint, parameters).map_err(|error| {
            anyhow!("Prometheus at {}: {}", self.base, self.credentials.hide_in(&format!("{error:#}")))
        })
    }

    fn send(&self, endpoint: &str, parameters: &[(&str, &str)]) -> Result<Vec<Series>> {
        // Without the last one, Thanos leaves out a store that is down. The others ignore it.
        let form = [parameters, &[("partial_response", "false")]].concat();
        let request = self.http.post(format!("{}/api/v1/{endpoint}", self.base)).form(&form).timeout(TIMEOUT);
        let request = match &self.credentials {
            Credentials::None => request,
            Credentials::Token(token) => request.bearer_auth(token),
            Credentials::Basic { user, password } => request.basic_auth(user, Some(password)),
        };
        let response = request.send().map_err(describe_failure)?;
        let status = response.status();
        if let Some(cause) = cause_of(status) {
            bail!("it answered {status}; {cause}");
        }
        let mut body = Vec::new();
        response.take(MAX_ANSWER_BYTES + 1).read_to_end(&mut body).context("its answer broke off")?;
        ensure!(
            body.len() as u64 <= MAX_ANSWER_BYTES,
            "an answer is larger than the limit of {} MiB",
            MAX_ANSWER_BYTES >> 20
        );
        match serde_json::from_slice::<Answer>(&body) {
            Ok(answer) => {
                let series = answer.into_series()?;
                ensure!(status.is_success(), "it answered {status}");
                Ok(series)
            }
            Err(error) if error.is_eof() && status.is_success() => bail!("its answer broke off"),
            Err(_) => bail!("it answered {status}, but not as the query API does; check the URL and its path"),
        }
    }
}

/// For an answer that comes from in front of the query API. Its body may repeat our headers, and is not shown.
fn cause_of(status: StatusCode) -> Option<&'static str> {
    match status.as_u16() {
        300..=399 => Some("redirects are not followed, so give the URL that it leads to"),
        401 | 403 => Some("check the token or the user and password, and for Mimir the header X-Scope-OrgID"),
        404 | 405 => Some("give the URL up to /api/v1, without that part; Mimir's ends in /prometheus"),
        _ => None,
    }
}

fn describe_failure(error: reqwest::Error) -> anyhow::Error {
    if error.is_timeout() {
        return anyhow!("it did not answer in time");
    }
    let cause = anyhow!(error.without_url()).root_cause().to_string();
    let advice =
        if cause.contains("certificate") { "; for a private authority, give --prometheus-ca-file" } else { "" };
    anyhow!("cannot reach it: {cause}{advice}")
}

/// Its errors never repeat the URL, which may hold a secret.
fn parse_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.context("--prometheus must be a URL that starts with http:// or https://")?;
    ensure!(
        url.username().is_empty() && url.password().is_none(),
        "--prometheus must not hold a user or a password; give --prometheus-user and --prometheus-password-file"
    );
    ensure!(url.query().is_none() && url.fragment().is_none(), "--prometheus must not have a `?` or a `#`");
    Ok(url)
}

/// Its error never repeats the header, likewise.
fn parse_headers(lines: &[String]) -> Result<HeaderMap> {
    const EXPECTED: &str = "--prometheus-header must be a name, a colon and a value, such as 'X-Scope-OrgID: bank'";
    let mut headers = HeaderMap::new();
    for line in lines {
        let (name, value) = line.split_once(':').context(EXPECTED)?;
        let name = HeaderName::try_from(name.trim()).context(EXPECTED)?;
        headers.try_append(name, HeaderValue::try_from(value.trim()).context(EXPECTED)?)?;
    }
    Ok(headers)
}
