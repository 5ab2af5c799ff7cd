//! Routes for card sets and the deck builder.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use facedown_engine::decklist::MAX_LIST_BYTES;
use facedown_engine::{Game, MAX_CARD_SET_BYTES, decode_text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::sets::{Checked, Faces, Reading, Set};
use super::{Shared, Table, blocking};
use crate::error::Explain;
use crate::games::with_game;
use crate::{GameId, Home, Result};

pub(super) fn routes() -> Router<Arc<Table>> {
    Router::new()
        .route("/sets", post(load_set).layer(DefaultBodyLimit::max(MAX_CARD_SET_BYTES)))
        .route("/sets/{set}/cards", get(catalog))
        .route("/sets/{set}/decks", get(list).put(save).delete(delete))
        .route("/sets/{set}/read", post(read).layer(DefaultBodyLimit::max(MAX_LIST_BYTES)))
        .route("/sets/{set}/check", post(check))
}

#[derive(Deserialize)]
struct ForGame {
    game: GameId,
}

/// A deck's name goes in the query, since a browser would resolve a path segment such as `..`.
#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    built_in: bool,
    #[serde(flatten)]
    reading: Reading,
}

async fn load_set(
    State(table): Shared,
    Query(ForGame { game }): Query<ForGame>,
    file: Bytes,
) -> Result<Json<String>> {
    let source = decode_text(&file).explain("that is no card set")?;
    blocking(move || Ok(Json(table.sets.load(game, &source)?.id.clone()))).await
}

async fn catalog(State(table): Shared, Path(set): Path<String>) -> Result<Json<Value>> {
    let set = table.sets.get(&set)?;
    let mut catalog = set.cards.catalog();
    catalog["id"] = json!(set.id);
    Ok(Json(catalog))
}

async fn list(State(table): Shared, Path(set): Path<String>) -> Result<Json<Vec<Listed>>> {
    let set = table.sets.get(&set)?;
    blocking(move || with_game!(set.game, G => decks::<G>(table.node.home(), &set).map(Json))).await
}

/// The built-in decks, then the saved ones. One that cannot be read is listed with the cause.
fn decks<G: Game>(home: &Home, set: &Set) -> Result<Vec<Listed>> {
    let built_in = G::STARTER_DECKS.iter().map(|(name, _)| (name.to_string(), true));
    let saved = home.deck_names::<G>()?.into_iter().map(|name| (name, false));
    let listed = built_in.chain(saved).map(|(name, built_in)| {
        let reading = match home.named_deck_list::<G>(&name) {
            Ok(list) => set.cards.read(&list),
            Err(error) => Reading::failed(&error),
        };
        Listed { name, built_in, reading }
    });
    Ok(listed.collect())
}

async fn save(
    State(table): Shared,
    Path(set): Path<String>,
    Query(Named { name }): Query<Named>,
    Json(deck): Json<Faces>,
) -> Result<()> {
    let set = table.sets.get(&set)?;
    let list = set.cards.check(&deck)?.text;
    blocking(move || with_game!(set.game, G => table.node.home().save_deck::<G>(&name, &list)))
        .await
}

async fn delete(
    State(table): Shared,
    Path(set): Path<String>,
    Query(Named { name }): Query<Named>,
) -> Result<()> {
    let game = table.sets.get(&set)?.game;
    blocking(move || with_game!(game, G => table.node.home().delete_deck::<G>(&name))).await
}

async fn read(State(table): Shared, Path(set): Path<String>, list: Bytes) -> Result<Json<Reading>> {
    let set = table.sets.get(&set)?;
    blocking(move || Ok(Json(set.cards.read(&list)))).await
}

async fn check(
    State(table): Shared,
    Path(set): Path<String>,
    Json(deck): Json<Faces>,
) -> Result<Json<Checked>> {
    table.sets.get(&set)?.cards.check(&deck).map(Json)
}
