//! Routes for the matches that are open.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::sitting::{Phase, Shown, Sitting};
use super::{Shared, Table, blocking, log_file};
use crate::play::{Command, DeckChoice, MatchHandle, Stage};
use crate::{Error, Result};

/// The most matches that are open at once. The oldest that has ended makes room.
pub(super) const MAX_SITTINGS: usize = 16;

pub(super) fn routes() -> Router<Arc<Table>> {
    Router::new()
        .route("/sittings", get(list))
        .route("/sittings/{id}", get(follow).delete(close))
        .route("/sittings/{id}/accept", post(accept))
        .route("/sittings/{id}/commands", post(command))
        .route("/sittings/{id}/log", get(log))
}

impl Table {
    /// Opens a sitting for a running match, and gives its number.
    pub(super) fn seat(&self, handle: MatchHandle) -> Result<u32> {
        let sitting = Sitting::new();
        sitting.seat(self, handle)?;
        self.keep(sitting)
    }

    pub(super) fn keep(&self, sitting: Arc<Sitting>) -> Result<u32> {
        self.sittings.add(sitting, Sitting::has_ended).ok_or_else(|| {
            Error::new(format!("at most {MAX_SITTINGS} matches can be open; close one first"))
        })
    }

    pub(super) fn sitting(&self, id: u32) -> Result<Arc<Sitting>> {
        let closed = || Error::new("this match is no longer open here; the lobby lists it");
        self.sittings.get(id).ok_or_else(closed)
    }
}

/// Those that have not ended, newest first.
async fn list(State(table): Shared) -> Json<Value> {
    let sittings = table.sittings.all().into_iter().rev();
    let open = sittings.filter(|(_, sitting)| !sitting.has_ended());
    Json(open.map(|(id, sitting)| summary(id, sitting.now().phase)).collect())
}

fn summary(id: u32, phase: Phase) -> Value {
    let (name, game, title, state) = match phase {
        Phase::Connecting { .. } | Phase::Failed { .. } => {
            (None, None, "An invite".to_owned(), "connecting")
        }
        Phase::Offered { offer, .. } => {
            (None, Some(offer.terms.game), format!("{} invites you", offer.name), "your answer")
        }
        Phase::Seated { snapshot, .. } => {
            let (title, state) = match snapshot.you {
                None => (snapshot.names.join(" against "), "watching"),
                Some(_) if snapshot.stage == Stage::Inviting => ("Your table".into(), "seat free"),
                Some(you) => {
                    let is_due = snapshot.prompt.is_some() || snapshot.sideboarding.is_some();
                    let opponent = &snapshot.names[you.other().index()];
                    (format!("Against {opponent}"), if is_due { "your move" } else { "their move" })
                }
            };
            (snapshot.name.clone(), Some(snapshot.game), title, state)
        }
    };
    json!({"id": id, "name": name, "game": game, "title": title, "state": state})
}

#[derive(Deserialize)]
struct Seen {
    #[serde(default)]
    after: u64,
}

async fn follow(
    State(table): Shared,
    Path(id): Path<u32>,
    Query(seen): Query<Seen>,
) -> Result<Json<Shown>> {
    Ok(Json(table.sitting(id)?.after(seen.after).await))
}

async fn close(State(table): Shared, Path(id): Path<u32>) {
    if let Some(sitting) = table.sittings.remove(id) {
        sitting.close().await;
    }
}

#[derive(Deserialize)]
struct Acceptance {
    deck: String,
}

async fn accept(
    State(table): Shared,
    Path(id): Path<u32>,
    Json(Acceptance { deck }): Json<Acceptance>,
) -> Result<()> {
    let sitting = table.sitting(id)?;
    // A reload drops its request, but must not drop an acceptance half made.
    let accepting = async move { sitting.accept(&table, &DeckChoice::Named(deck)).await };
    tokio::spawn(accepting).await.map_err(Error::new)?
}

async fn command(
    State(table): Shared,
    Path(id): Path<u32>,
    Json(command): Json<Command>,
) -> Result<Json<u64>> {
    table.sitting(id)?.send(command).await.map(Json)
}

async fn log(State(table): Shared, Path(id): Path<u32>) -> Result<Response> {
    let sitting = table.sitting(id)?;
    let name = sitting.snapshot().and_then(|snapshot| snapshot.name.clone());
    blocking(move || Ok(log_file(name.as_deref(), sitting.handle()?.log()))).await
}
