//! `tls_server_config` of the web config file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rustls::server::WebPkiClientVerifier;
use rustls::server::danger::ClientCertVerifier;
use rustls::{ServerConfig, SupportedProtocolVersion};
use serde::Deserialize;
use tokio_rustls::TlsAcceptor;

use crate::files::Watched;
use crate::secret::Secret;
use crate::tls;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct TlsFile {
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

/// Relative paths start at `folder`. The files that it reads are added to `watched`.
pub(super) fn acceptor(file: TlsFile, folder: &Path, watched: &mut Watched) -> Result<TlsAcceptor> {
    let chain = read_pem(file.cert_file, file.cert, folder, watched)?.context("cert_file is missing")?;
    let chain = tls::certificates(&chain).context("cert_file")?;
    let key = read_pem(file.key_file, file.key, folder, watched)?.context("key_file is missing")?;
    let key = tls::private_key(&Secret::new(key)).context("key_file")?;
    let client_authority = read_pem(file.client_ca_file, file.client_ca, folder, watched)?;
    let verifier = client_verifier(client_authority, file.client_auth_type)?;

    let mut config = ServerConfig::builder_with_provider(tls::provider()?)
        .with_protocol_versions(&versions(file.min_version, file.max_version))?
        .with_client_cert_verifier(verifier)
        .with_single_cert(chain, key)?;
    config.ignore_client_order = file.prefer_server_cipher_suites.unwrap_or(true);
    Ok(Arc::new(config).into())
}

/// Each PEM text may be in a file or inline. If it is in both, the file counts.
fn read_pem(
    path: Option<PathBuf>,
    inline: Option<String>,
    folder: &Path,
    watched: &mut Watched,
) -> Result<Option<String>> {
    match path {
        Some(path) => Ok(Some(watched.read(&folder.join(path))?)),
        None => Ok(inline),
    }
}

fn versions(min: Option<Version>, max: Option<Version>) -> Vec<&'static SupportedProtocolVersion> {
    let allowed = min.unwrap_or(Version::Tls12)..=max.unwrap_or(Version::Tls13);
    let known = [(Version::Tls12, &rustls::version::TLS12), (Version::Tls13, &rustls::version::TLS13)];
    known.into_iter().filter(|(name, _)| allowed.contains(name)).map(|(_, version)| version).collect()
}

fn client_verifier(authority: Option<String>, mode: ClientAuth) -> Result<Arc<dyn ClientCertVerifier>> {
    let verifies = mode != ClientAuth::NoClientCert;
    if verifies != authority.is_some() {
        bail!("client_ca_file and a client_auth_type that verifies go together");
    }
    let Some(authority) = authority else { return Ok(WebPkiClientVerifier::no_client_auth()) };
    let roots = tls::roots(&authority).context("client_ca_file")?;
    let mut builder = WebPkiClientVerifier::builder_with_provider(roots.into(), tls::provider()?);
    if mode == ClientAuth::VerifyClientCertIfGiven {
        builder = builder.allow_unauthenticated();
    }
    Ok(builder.build()?)
}
