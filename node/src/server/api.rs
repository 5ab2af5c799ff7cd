//! Carries the page's requests to the core, and its replies back, over HTTP.

use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use facedown_core::page::{self, Page};

pub(super) async fn answer(State(page): State<Arc<Page>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let target = head.uri.to_string().trim_start_matches('/').to_owned();
    let limit = page::body_limit(&target);
    let Ok(body) = to_bytes(body, limit).await else {
        let why = format!("the request is cut short, or over the limit of {limit} bytes");
        return (StatusCode::PAYLOAD_TOO_LARGE, why).into_response();
    };
    // axum leaves out the body of a reply to HEAD.
    let method = if head.method == Method::HEAD { Method::GET } else { head.method };
    let media_type = head.headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let is_json =
        media_type.is_some_and(|name| name.to_ascii_lowercase().starts_with("application/json"));
    let request = page::Request { method: method.to_string(), target, body: body.into(), is_json };
    match page.answer(request).await {
        page::Response::Done => ().into_response(),
        page::Response::Json(text) => ([(CONTENT_TYPE, "application/json")], text).into_response(),
        page::Response::File { name, bytes } => {
            let disposition = format!("attachment; filename=\"{name}\"");
            ([(CONTENT_DISPOSITION, disposition)], bytes).into_response()
        }
        page::Response::Refused { status, why } => {
            (StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST), why).into_response()
        }
    }
}
