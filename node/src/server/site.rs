//! Serves the site's folder beside a relay, and tells its page where that relay is.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use facedown_core::error::{Error, Explain, Result};
use facedown_core::link::Address;
use facedown_core::link::address::subscriber_of;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tower_http::services::ServeDir;

/// Files that every build of the site has. A folder without them might be someone's home.
const LANDMARKS: [&str; 2] = ["index.html", "SHA256SUMS"];
/// Its port is open to strangers, and must not use up the relay's file descriptors.
const MAX_CONNECTIONS: usize = 128;
/// A browser opens up to six, and a household or a mobile network shares an address.
const MAX_PER_ADDRESS: usize = 32;
const MAX_REQUEST_BYTES: usize = 16 << 10;
/// How long a handshake, or the wait for a request, may take.
const SILENCE: Duration = Duration::from_secs(5);
/// Time enough for the largest file at 100 kbit/s.
const CONNECTION_TIME: Duration = Duration::from_secs(180);
/// How long to wait when the system can take no connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(200);

/// The page carries its own, narrower policy. This one binds its workers, and forbids frames.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-cache"),
    ("cross-origin-opener-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
];

/// A port that is open, and not yet served.
pub(crate) struct SiteServer {
    listener: TcpListener,
    files: ServeDir,
    tls: Option<TlsAcceptor>,
    pub(crate) url: String,
}

impl SiteServer {
    pub(crate) async fn bind(
        folder: &Path,
        address: SocketAddr,
        tls: Option<TlsAcceptor>,
    ) -> Result<SiteServer> {
        if let Some(missing) = LANDMARKS.iter().find(|name| !folder.join(name).is_file()) {
            let folder = folder.display();
            return Err(Error::new(format!("{folder} is not the built site: it has no {missing}")));
        }
        let failed = format!("cannot serve the site on {address}");
        let listener = TcpListener::bind(address).await.explain(&failed)?;
        let scheme = if tls.is_some() { "https" } else { "http" };
        let url = format!("{scheme}://{}/", listener.local_addr().explain(&failed)?);
        let files = ServeDir::new(folder).precompressed_br().precompressed_gzip();
        Ok(SiteServer { listener, files, tls, url })
    }

    /// Serves for ever. `relays` are the addresses at which a browser can dial the relay.
    pub(crate) async fn serve(self, relays: watch::Receiver<Vec<Address>>) {
        let routes = Router::new()
            .route("/site.json", get(describe).with_state(relays))
            .fallback_service(self.files)
            .layer(map_response(add_headers));
        let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        let mut visitors = Visitors::default();
        while let Ok(place) = room.clone().acquire_owned().await {
            let Ok((socket, from)) = self.listener.accept().await else {
                sleep(ACCEPT_PAUSE).await;
                continue;
            };
            let Some(counted) = visitors.admit(from.ip()) else { continue };
            let visit = timeout(CONNECTION_TIME, receive(socket, self.tls.clone(), routes.clone()));
            // A client's failure is its own affair.
            tokio::spawn(async move { drop((visit.await, place, counted)) });
        }
    }
}

/// The address of each open connection.
#[derive(Default)]
struct Visitors(Vec<Weak<IpAddr>>);

impl Visitors {
    /// The connection counts for as long as the result is held. A proxy speaks for everyone.
    fn admit(&mut self, from: IpAddr) -> Option<Arc<IpAddr>> {
        let is_proxy = from.to_canonical().is_loopback();
        let from = subscriber_of(from.to_canonical());
        self.0.retain(|visitor| visitor.strong_count() > 0);
        let open = self.0.iter().filter_map(Weak::upgrade).filter(|ip| **ip == from).count();
        (open < MAX_PER_ADDRESS || is_proxy).then(|| {
            let counted = Arc::new(from);
            self.0.push(Arc::downgrade(&counted));
            counted
        })
    }
}

async fn receive(socket: TcpStream, tls: Option<TlsAcceptor>, routes: Router) -> io::Result<()> {
    socket.set_nodelay(true)?;
    match tls {
        Some(tls) => answer(timeout(SILENCE, tls.accept(socket)).await??, routes).await,
        None => answer(socket, routes).await,
    }
}

async fn answer(socket: impl AsyncRead + AsyncWrite + Unpin, routes: Router) -> io::Result<()> {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(SILENCE).max_buf_size(MAX_REQUEST_BYTES);
    let exchange = http.serve_connection(TokioIo::new(socket), TowerToHyperService::new(routes));
    exchange.await.map_err(io::Error::other)
}

async fn describe(State(relays): State<watch::Receiver<Vec<Address>>>) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], json!({"relays": *relays.borrow()}).to_string())
}

async fn add_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_subscriber_cannot_take_every_place() {
        let mut visitors = Visitors::default();
        let mut admit = |from: &str| visitors.admit(from.parse().unwrap());
        let mut held: Vec<_> =
            (0..MAX_PER_ADDRESS).map(|n| admit(&format!("2001:db8::{n}")).unwrap()).collect();
        assert!(admit("2001:db8::ffff").is_none());
        assert!(admit("2001:db8:0:1::1").is_some());
        held.pop();
        assert!(admit("2001:db8::ffff").is_some());
        let proxied: Option<Vec<_>> = (0..MAX_CONNECTIONS).map(|_| admit("127.0.0.1")).collect();
        assert!(proxied.is_some());
    }
}
