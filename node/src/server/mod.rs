//! A web server on loopback for the page in `web/`, and a relay's for its metrics and its site.

mod api;
mod assets;
mod certificate;
mod guard;
mod metrics;
mod site;

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::routing::{any, get};
use facedown_core::error::{Explain, Result};
use facedown_core::page::Page;
use tokio::net::TcpListener;

use self::guard::Guard;
pub(crate) use self::{certificate::read_certificate, metrics::MetricsServer, site::SiteServer};

/// A port that is open, and not yet served.
pub(crate) struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Opens `port`, or any free one.
    pub(crate) async fn bind(port: Option<u16>) -> Result<Server> {
        const FAILED: &str = "cannot open the table's port";
        let address = (Ipv4Addr::LOCALHOST, port.unwrap_or(0));
        let listener = TcpListener::bind(address).await.explain(FAILED)?;
        let guard = Guard::new(listener.local_addr().explain(FAILED)?.port())?;
        Ok(Server { listener, guard })
    }

    /// The page's address, which holds its secret token.
    pub(crate) fn url(&self) -> String {
        self.guard.url()
    }

    /// An address that leads there once, and so may be put on a command line.
    pub(crate) fn ticket_url(&self) -> String {
        self.guard.ticket_url()
    }

    /// Serves the page until the future is dropped.
    pub(crate) async fn serve(self, page: Arc<Page>) -> Result<()> {
        let api = any(api::answer).with_state(page);
        let routes = Router::new().nest_service("/api", api).fallback(get(assets::serve));
        axum::serve(self.listener, self.guard.protect(routes)).await.explain("the table stopped")
    }
}
