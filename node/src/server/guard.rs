//! Keeps other sites, and the machine's other users, away from the table.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use facedown_core::error::Result;
use facedown_core::platform::Platform;
use subtle::ConstantTimeEq;

use crate::platform::Native;

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// Beyond so many unused tickets, the oldest lapses.
const MAX_TICKETS: usize = 16;

/// The token is the first part of every path. A cookie would also go to this host's other ports.
pub(super) struct Guard {
    port: u16,
    token: String,
    /// Each leads to the token once. A browser is started with one, since anyone can read a
    /// command line.
    tickets: Mutex<Vec<String>>,
}

fn new_secret() -> Result<String> {
    let mut secret = [0; 16];
    Native.fill_random(&mut secret)?;
    Ok(hex::encode(secret))
}

impl Guard {
    pub(super) fn new(port: u16) -> Result<Guard> {
        Ok(Guard { port, token: new_secret()?, tickets: Mutex::default() })
    }

    pub(super) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    pub(super) fn new_ticket_url(&self) -> Result<String> {
        let (ticket, mut tickets) = (new_secret()?, self.tickets());
        tickets.truncate(MAX_TICKETS - 1);
        tickets.insert(0, ticket.clone());
        Ok(format!("http://127.0.0.1:{}/{ticket}/", self.port))
    }

    fn tickets(&self) -> MutexGuard<'_, Vec<String>> {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Serves `routes` under the token.
    pub(super) fn protect(self: Arc<Self>, routes: Router) -> Router {
        let layer = middleware::from_fn_with_state(self, screen);
        Router::new().fallback_service(routes).layer(layer)
    }

    /// A site that points its own name at 127.0.0.1 fails on the host; any other, on the origin.
    fn is_from_the_page(&self, method: &Method, headers: &HeaderMap) -> bool {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_own_origin = match headers.get(ORIGIN) {
            Some(origin) => *origin == format!("http://{host}"),
            None => method.is_safe(),
        };
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port) && is_own_origin
    }

    async fn answer(&self, mut request: Request, routes: Next) -> Response {
        if !self.is_from_the_page(request.method(), request.headers()) {
            return refusal("the table answers only its own page, on 127.0.0.1");
        }
        let target = request.uri().path_and_query().map_or("", |target| target.as_str());
        let target = target.trim_start_matches('/');
        let (first, rest) = target.split_at(target.find('/').unwrap_or(target.len()));
        let is = |secret: &str| bool::from(first.as_bytes().ct_eq(secret.as_bytes()));
        let to_the_page = || Redirect::to(&format!("/{}/", self.token)).into_response();
        if is(&self.token) {
            let Ok(rest) = rest.parse::<Uri>() else { return to_the_page() };
            *request.uri_mut() = rest;
            routes.run(request).await
        } else if self.tickets().extract_if(.., |ticket| is(ticket)).next().is_some() {
            to_the_page()
        } else {
            refusal("this address lacks the table's token; use the one that facedown printed")
        }
    }
}

async fn screen(State(guard): State<Arc<Guard>>, request: Request, routes: Next) -> Response {
    let mut response = guard.answer(request, routes).await;
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(why: &'static str) -> Response {
    (StatusCode::FORBIDDEN, why).into_response()
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::{TcpListener, TcpStream};

    use super::*;

    #[tokio::test]
    async fn the_ticket_leads_to_the_token_once() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let guard = Arc::new(Guard::new(address.port()).unwrap());
        guard.new_ticket_url().unwrap();
        let (token, ticket) = (guard.token.clone(), guard.tickets()[0].clone());
        tokio::spawn(axum::serve(listener, guard.protect(Router::new())).into_future());
        for (status, tells_token) in [("303", true), ("403", false)] {
            let mut stream = TcpStream::connect(address).await.unwrap();
            let request = format!("GET /{ticket}/ HTTP/1.0\r\nHost: {address}\r\n\r\n");
            stream.write_all(request.as_bytes()).await.unwrap();
            let mut reply = String::new();
            stream.read_to_string(&mut reply).await.unwrap();
            assert_eq!(reply.split(' ').nth(1), Some(status));
            assert_eq!(reply.contains(&token), tells_token);
        }
    }
}
