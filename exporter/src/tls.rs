//! Certificates and TLS client settings.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};

use crate::secret::Secret;

/// The contents of the files, so that comparing two of these notices a renewed certificate.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct ClientTls {
    /// Replaces the system's certificate authorities.
    pub(crate) authority: Option<String>,
    pub(crate) identity: Option<ClientIdentity>,
    pub(crate) skip_verify: bool,
}

/// A client certificate, in PEM.
#[derive(Clone, PartialEq)]
pub(crate) struct ClientIdentity {
    pub(crate) chain: String,
    pub(crate) key: Secret,
}

impl ClientTls {
    pub(crate) fn build(&self) -> Result<ClientConfig> {
        let builder = ClientConfig::builder_with_provider(provider()?).with_safe_default_protocol_versions()?;
        let builder = if self.skip_verify {
            builder.dangerous().with_custom_certificate_verifier(Arc::new(AnyCertificate(provider()?)))
        } else if let Some(authority) = &self.authority {
            builder.with_root_certificates(roots(authority).context("ca_file")?)
        } else {
            builder.with_root_certificates(system_roots())
        };
        let Some(identity) = &self.identity else { return Ok(builder.with_no_client_auth()) };
        let chain = certificates(&identity.chain).context("cert_file")?;
        let key = private_key(&identity.key).context("key_file")?;
        Ok(builder.with_client_auth_cert(chain, key)?)
    }
}

/// Client settings that accept no server, and so need no certificates to be read.
pub(crate) fn trusting_nobody() -> Result<ClientConfig> {
    let builder = ClientConfig::builder_with_provider(provider()?).with_safe_default_protocol_versions()?;
    Ok(builder.with_root_certificates(RootCertStore::empty()).with_no_client_auth())
}

/// `ring` would compile faster, but it cannot check the P-521 certificates that RACF can issue.
#[cfg(feature = "tls")]
pub(crate) fn provider() -> Result<Arc<CryptoProvider>> {
    Ok(Arc::new(rustls::crypto::aws_lc_rs::default_provider()))
}

#[cfg(not(feature = "tls"))]
pub(crate) fn provider() -> Result<Arc<CryptoProvider>> {
    anyhow::bail!("this is the demo's build, which has no TLS; install the exporter with `cargo install`")
}

pub(crate) fn certificates(pem: &str) -> Result<Vec<CertificateDer<'static>>> {
    let certificates = CertificateDer::pem_slice_iter(pem.as_bytes())
        .collect::<Result<Vec<_>, _>>()
        .map_err(|_| anyhow!("it is not valid PEM"))?;
    ensure!(!certificates.is_empty(), "it holds no PEM certificate");
    Ok(certificates)
}

/// The parser's own error is left out, since it may quote a line of the key.
pub(crate) fn private_key(pem: &Secret) -> Result<PrivateKeyDer<'static>> {
    PrivateKeyDer::from_pem_slice(pem.expose().as_bytes())
        .map_err(|_| anyhow!("it holds no unencrypted PEM private key"))
}

pub(crate) fn roots(pem: &str) -> Result<RootCertStore> {
    let mut roots = RootCertStore::empty();
    for certificate in certificates(pem)? {
        roots.add(certificate)?;
    }
    Ok(roots)
}

fn system_roots() -> RootCertStore {
    let found = rustls_native_certs::load_native_certs();
    for error in found.errors {
        tracing::warn!(%error, "cannot read one of the system's certificate authorities");
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(found.certs);
    roots
}

/// For `insecure_skip_verify`: it takes any certificate, and checks only that the server has that certificate's key.
#[derive(Debug)]
struct AnyCertificate(Arc<CryptoProvider>);

type Checked = Result<HandshakeSignatureValid, rustls::Error>;

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        signer: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked {
        verify_tls12_signature(message, signer, signature, &self.0.signature_verification_algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        signer: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked {
        verify_tls13_signature(message, signer, signature, &self.0.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.signature_verification_algorithms.supported_schemes()
    }
}
