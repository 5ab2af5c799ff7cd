//! Serves a relay's metrics. Its port may be open to strangers, and must not use up the relay's
//! file descriptors, so connections are few and short.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, Request, StatusCode};
use axum::response::{IntoResponse, Response};
use facedown_core::error::{Explain, Result};
use facedown_net::relay::MetricsReader;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

const PATH: &str = "/metrics";
const MAX_CONNECTIONS: usize = 16;
const MAX_REQUEST_BYTES: usize = 16 << 10;
const CONNECTION_TIME: Duration = Duration::from_secs(5);
/// How long to wait when the system can take no connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(200);

/// A port that is open, and not yet served.
pub(crate) struct MetricsServer {
    listener: TcpListener,
    pub(crate) url: String,
}

impl MetricsServer {
    pub(crate) async fn bind(address: SocketAddr) -> Result<MetricsServer> {
        let failed = format!("cannot serve metrics on {address}");
        let listener = TcpListener::bind(address).await.explain(&failed)?;
        let url = format!("http://{}{PATH}", listener.local_addr().explain(&failed)?);
        Ok(MetricsServer { listener, url })
    }

    /// Serves for ever.
    pub(crate) async fn serve(self, metrics: MetricsReader) {
        futures::future::join_all((0..MAX_CONNECTIONS).map(|_| self.take_turns(&metrics))).await;
    }

    async fn take_turns(&self, metrics: &MetricsReader) {
        let service = service_fn(|request| {
            std::future::ready(Ok::<_, Infallible>(answer(&request, metrics)))
        });
        let mut http = http1::Builder::new();
        http.keep_alive(false).max_buf_size(MAX_REQUEST_BYTES);
        loop {
            match self.listener.accept().await {
                Ok((socket, _)) => {
                    let exchange = http.serve_connection(TokioIo::new(socket), &service);
                    // A client's failure is its own affair.
                    let _ = timeout(CONNECTION_TIME, exchange).await;
                }
                Err(_) => sleep(ACCEPT_PAUSE).await,
            }
        }
    }
}

fn answer<B>(request: &Request<B>, metrics: &MetricsReader) -> Response {
    if request.uri().path() == PATH && [Method::GET, Method::HEAD].contains(request.method()) {
        ([(CONTENT_TYPE, MetricsReader::MEDIA_TYPE)], metrics.text()).into_response()
    } else {
        (StatusCode::NOT_FOUND, format!("only GET {PATH} is served\n")).into_response()
    }
}
