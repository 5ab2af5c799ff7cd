//! A web server on loopback for the page in `web/`, and a relay's for its metrics and its site.

mod api;
mod assets;
mod certificate;
mod guard;
mod metrics;
pub(crate) mod running;
mod site;

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::{any, get, post};
use facedown_core::error::{Error, Explain, Result};
use facedown_core::page::Page;
use futures::FutureExt;
use tokio::net::TcpListener;

use self::guard::Guard;
pub(crate) use self::{certificate::read_certificate, metrics::MetricsServer, site::SiteServer};

/// The time that the reply to a request to quit has to get out.
const LAST_REPLY: Duration = Duration::from_millis(200);

/// A port that is open, and not yet served.
pub(crate) struct Server {
    listener: TcpListener,
    guard: Arc<Guard>,
}

impl Server {
    /// Opens `port`, or any free one.
    pub(crate) async fn bind(port: Option<u16>) -> Result<Server> {
        const FAILED: &str = "cannot open the table's port";
        let address = (Ipv4Addr::LOCALHOST, port.unwrap_or(0));
        let listener = TcpListener::bind(address).await.explain(FAILED)?;
        let guard = Arc::new(Guard::new(listener.local_addr().explain(FAILED)?.port())?);
        Ok(Server { listener, guard })
    }

    /// The page's address, which holds its secret token.
    pub(crate) fn url(&self) -> String {
        self.guard.url()
    }

    /// An address that leads there once, and so may be put on a command line.
    pub(crate) fn new_ticket_url(&self) -> Result<String> {
        self.guard.new_ticket_url()
    }

    /// Serves the page until the future is dropped. `quit` is called if the page asks for that.
    pub(crate) async fn serve(
        self,
        page: Arc<Page>,
        quit: impl FnOnce() + Clone + Send + Sync + 'static,
    ) -> Result<()> {
        let guard = self.guard.clone();
        let give_ticket = || async move {
            let failure = |error: Error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string());
            guard.new_ticket_url().map_err(failure)
        };
        let quit_soon = || async move {
            tokio::spawn(tokio::time::sleep(LAST_REPLY).map(|()| quit()));
        };
        let routes = Router::new()
            .route("/api/ticket", post(give_ticket))
            .route("/api/quit", post(quit_soon))
            .nest_service("/api", any(api::answer).with_state(page))
            .fallback(get(assets::serve));
        axum::serve(self.listener, self.guard.protect(routes)).await.explain("the table stopped")
    }
}
