//! Routes for the replay viewer. Those that open a log answer with the number of its replay.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use facedown_protocol::MAX_LOG_BYTES;
use serde_json::Value;

use super::recording::{Eyes, Recording};
use super::{Shared, Table, blocking};
use crate::{Error, Result};

/// The most replays that are open at once. The oldest makes room.
pub(super) const MAX_REPLAYS: usize = 8;

pub(super) fn routes() -> Router<Arc<Table>> {
    Router::new()
        .route("/replays", post(of_file).layer(DefaultBodyLimit::max(MAX_LOG_BYTES)))
        .route("/matches/{name}/replay", post(of_stored))
        .route("/sittings/{id}/replay", post(of_sitting))
        .route("/replays/{id}", get(timeline))
        .route("/replays/{id}/{event}/{eyes}", get(view))
}

impl Table {
    pub(super) fn record(&self, log: &[u8]) -> Result<u32> {
        let recording = Arc::new(Recording::of(log, &self.sets)?);
        self.replays.add(recording, |_| true).ok_or_else(closed)
    }
}

fn closed() -> Error {
    Error::new("this replay is no longer open; open its log again")
}

async fn of_file(State(table): Shared, log: Bytes) -> Result<Json<u32>> {
    blocking(move || table.record(&log).map(Json)).await
}

async fn of_stored(State(table): Shared, Path(name): Path<String>) -> Result<Json<u32>> {
    blocking(move || table.record(&table.node.home().match_log(&name)?).map(Json)).await
}

async fn of_sitting(State(table): Shared, Path(id): Path<u32>) -> Result<Json<u32>> {
    blocking(move || table.record(&table.sitting(id)?.handle()?.log()).map(Json)).await
}

async fn timeline(State(table): Shared, Path(id): Path<u32>) -> Result<Response> {
    let recording = table.replays.get(id).ok_or_else(closed)?;
    blocking(move || Ok(Json(&*recording).into_response())).await
}

async fn view(
    State(table): Shared,
    Path((id, event, eyes)): Path<(u32, usize, Eyes)>,
) -> Result<Json<Option<Value>>> {
    Ok(Json(table.replays.get(id).ok_or_else(closed)?.view(event, eyes)))
}
