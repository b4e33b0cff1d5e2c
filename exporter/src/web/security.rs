//! `--web.config.file`, in the exporter-toolkit's format. A key that we do not implement is refused by name.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::header::{HeaderMap, HeaderName, HeaderValue};
use rustls::ServerConfig;
use rustls::server::WebPkiClientVerifier;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tokio_rustls::TlsAcceptor;

use crate::files::Watched;
use crate::secret::Secret;
use crate::{config, tls};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct WebFile {
    tls_server_config: Option<TlsFile>,
    http_server_config: HttpFile,
    basic_auth_users: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct TlsFile {
    cert_file: Option<PathBuf>,
    cert: Option<String>,
    key_file: Option<PathBuf>,
    key: Option<String>,
    client_ca_file: Option<PathBuf>,
    client_ca: Option<String>,
    client_auth_type: ClientAuth,
    min_version: Option<Version>,
    max_version: Option<Version>,
    prefer_server_cipher_suites: Option<bool>,
}

#[derive(Default, Deserialize, PartialEq)]
enum ClientAuth {
    #[default]
    NoClientCert,
    VerifyClientCertIfGiven,
    RequireAndVerifyClientCert,
}

#[derive(Clone, Copy, Deserialize, PartialEq, PartialOrd)]
#[serde(rename_all = "UPPERCASE")]
enum Version {
    Tls12,
    Tls13,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct HttpFile {
    /// Only an offer, which clients do without.
    #[serde(rename = "http2")]
    _http2: bool,
    headers: BTreeMap<String, String>,
}

#[derive(Default)]
pub(crate) struct Security {
    pub(super) tls: Option<TlsAcceptor>,
    pub(super) headers: HeaderMap,
    /// Names and bcrypt hashes.
    users: BTreeMap<String, String>,
    /// Digests of the Authorization headers that were found good, since bcrypt is slow on purpose.
    admitted: Mutex<HashSet<[u8; 32]>>,
}

impl Security {
    pub(crate) fn load(path: &Path, watched: &mut Watched) -> Result<Self> {
        let text = watched.read(path)?;
        let mut load = || {
            // An empty file is more likely half-written than a wish to switch protection off.
            ensure!(!text.trim().is_empty(), "it is empty; write {{}} for no protection");
            let file = config::from_yaml::<Option<WebFile>>(&text)?.unwrap_or_default();
            for (user, hash) in &file.basic_auth_users {
                ensure!(hash.parse::<bcrypt::HashParts>().is_ok(), "the password of {user} is not a bcrypt hash");
            }
            let tls = file
                .tls_server_config
                .map(|tls| acceptor(tls, config::folder_of(path), watched))
                .transpose()
                .context("tls_server_config")?;
            Ok(Self {
                tls,
                headers: headers(&file.http_server_config.headers)?,
                users: file.basic_auth_users,
                admitted: Mutex::default(),
            })
        };
        load().with_context(|| path.display().to_string())
    }

    pub(super) async fn admits(&self, authorization: Option<&HeaderValue>) -> bool {
        /// One hash at a time, so that guessing cannot take every core.
        static HASHING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
        let Some(any_hash) = self.users.values().next() else { return true };
        let Some(pair) = authorization.and_then(basic_credentials) else { return false };
        let digest = Sha256::digest(&pair).into();
        let admitted = || self.admitted.lock().unwrap_or_else(PoisonError::into_inner);
        if admitted().contains(&digest) {
            return true;
        }
        let (user, password) = pair.split_once(':').unwrap_or_default();
        // An unknown user costs a hash too, so that the time taken does not tell who exists.
        let (hash, password) = (self.users.get(user).unwrap_or(any_hash).clone(), password.to_owned());
        let turn = HASHING.lock().await;
        let verdict = tokio::task::spawn_blocking(move || (bcrypt::verify(password, &hash), turn).0).await;
        let is_good = matches!(verdict, Ok(Ok(true))) && self.users.contains_key(user);
        if is_good && admitted().len() < 1000 {
            admitted().insert(digest);
        }
        is_good
    }
}

fn basic_credentials(authorization: &HeaderValue) -> Option<String> {
    let (_, token) =
        authorization.to_str().ok()?.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Basic"))?;
    String::from_utf8(BASE64_STANDARD.decode(token.trim()).ok()?).ok()
}

fn headers(written: &BTreeMap<String, String>) -> Result<HeaderMap> {
    const ALLOWED: [&str; 5] = [
        "strict-transport-security",
        "x-content-type-options",
        "x-frame-options",
        "x-xss-protection",
        "content-security-policy",
    ];
    let header = |(name, value): (&String, &String)| {
        ensure!(ALLOWED.contains(&name.to_ascii_lowercase().as_str()), "the header {name} cannot be set");
        Ok((HeaderName::try_from(name)?, HeaderValue::try_from(value)?))
    };
    written.iter().map(header).collect()
}

fn acceptor(file: TlsFile, folder: &Path, watched: &mut Watched) -> Result<TlsAcceptor> {
    let mut pem = |inline: Option<String>, path: Option<PathBuf>| {
        path.map(|path| watched.read(&folder.join(path))).transpose().map(|read| read.or(inline))
    };
    let chain =
        tls::certificates(&pem(file.cert, file.cert_file)?.context("cert_file is missing")?).context("cert_file")?;
    let key = tls::private_key(&Secret::new(pem(file.key, file.key_file)?.context("key_file is missing")?))
        .context("key_file")?;
    let allowed = file.min_version.unwrap_or(Version::Tls12)..=file.max_version.unwrap_or(Version::Tls13);
    let versions = [(Version::Tls12, &rustls::version::TLS12), (Version::Tls13, &rustls::version::TLS13)];
    let versions: Vec<_> =
        versions.into_iter().filter(|(name, _)| allowed.contains(name)).map(|(_, version)| version).collect();
    let verifier = match (pem(file.client_ca, file.client_ca_file)?, file.client_auth_type) {
        (None, ClientAuth::NoClientCert) => WebPkiClientVerifier::no_client_auth(),
        (None, _) | (_, ClientAuth::NoClientCert) => {
            bail!("client_ca_file and a client_auth_type that verifies go together")
        }
        (Some(authority), mode) => {
            let builder = WebPkiClientVerifier::builder_with_provider(
                tls::roots(&authority).context("client_ca_file")?.into(),
                tls::provider(),
            );
            if mode == ClientAuth::VerifyClientCertIfGiven { builder.allow_unauthenticated() } else { builder }
                .build()?
        }
    };
    let mut config = ServerConfig::builder_with_provider(tls::provider())
        .with_protocol_versions(&versions)?
        .with_client_cert_verifier(verifier)
        .with_single_cert(chain, key)?;
    config.ignore_client_order = file.prefer_server_cipher_suites.unwrap_or(true);
    Ok(Arc::new(config).into())
}
