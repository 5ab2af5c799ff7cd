//! A TLS certificate and its key, from PEM files.

use std::path::Path;
use std::sync::Arc;

use facedown_core::error::{Error, Explain, Result};
use facedown_net::relay::Certificate;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ServerConfig, crypto};

use crate::files::read_text;

const MAX_PEM_BYTES: usize = 1 << 20;

/// The same certificate for a relay's WebSockets and for its site.
pub(crate) fn read_certificate(chain: &Path, key: &Path) -> Result<(Certificate, TlsAcceptor)> {
    let lacks =
        |file: &Path, what| Error::new(format!("{} holds no {what} in PEM form", file.display()));
    let text = read_text(chain, MAX_PEM_BYTES).cannot("read", chain)?;
    let links: Option<Vec<_>> =
        CertificateDer::pem_slice_iter(text.as_bytes()).map(Result::ok).collect();
    let links = links.filter(|all| !all.is_empty()).ok_or_else(|| lacks(chain, "certificate"))?;
    let text = read_text(key, MAX_PEM_BYTES).cannot("read", key)?;
    let secret = PrivateKeyDer::from_pem_slice(text.as_bytes())
        .map_err(|_| lacks(key, "unencrypted private key"))?;

    let certificate = Certificate {
        chain: links.iter().map(|link| link.to_vec()).collect(),
        key: secret.secret_der().to_vec(),
    };
    #[expect(deprecated, reason = "libp2p's WebSockets take the same key with this provider")]
    let provider = crypto::ring::default_provider();
    let config = ServerConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .and_then(|config| config.with_no_client_auth().with_single_cert(links, secret))
        .explain(format!("{} is not the key of {}", key.display(), chain.display()))?;
    Ok((certificate, TlsAcceptor::from(Arc::new(config))))
}
