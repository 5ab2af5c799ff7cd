//! Routes that open a match. Each answers with the number of its sitting.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use facedown_engine::bot::BotKind;
use serde::Deserialize;

use super::sitting::Sitting;
use super::{Shared, Table};
use crate::net::{Invite, NetArgs};
use crate::play::{DeckChoice, Hosting, Player};
use crate::{Error, Result};

pub(super) fn routes() -> Router<Arc<Table>> {
    Router::new()
        .route("/practise", post(practise))
        .route("/host", post(host))
        .route("/join", post(join))
        .route("/resume", post(resume))
        .route("/rematch", post(rematch))
}

/// A request, with the lobby's switches that stand for `--internet` and `--lan`.
#[derive(Deserialize)]
struct Start<T> {
    reach: Reach,
    #[serde(flatten)]
    details: T,
}

#[derive(Deserialize)]
struct Reach {
    internet: bool,
    lan: bool,
}

#[derive(Deserialize)]
struct NewMatch {
    set: String,
    deck: String,
    best_of: u8,
    clock_seconds: Option<u32>,
    #[serde(default)]
    spectators: bool,
}

#[derive(Deserialize)]
struct Practice {
    #[serde(flatten)]
    terms: NewMatch,
    bot: String,
    bot_deck: String,
    pace_ms: u16,
}

#[derive(Deserialize)]
struct Invited {
    invite: String,
}

#[derive(Deserialize)]
struct Stored {
    name: String,
    invite: Option<String>,
}

impl Table {
    fn net(&self, Reach { internet, lan }: Reach) -> NetArgs {
        NetArgs { internet, lan, ..self.net.clone() }
    }

    fn hosting(&self, terms: NewMatch) -> Result<(Hosting, DeckChoice)> {
        let NewMatch { set, deck, best_of, clock_seconds, spectators } = terms;
        let set = self.sets.get(&set)?;
        let cards = set.custom.then(|| set.cards.source().to_owned());
        let hosting = Hosting { game: set.game, cards, best_of, clock_seconds, spectators };
        Ok((hosting, DeckChoice::Named(deck)))
    }
}

async fn practise(State(table): Shared, Json(practice): Json<Practice>) -> Result<Json<u32>> {
    let (hosting, deck) = table.hosting(practice.terms)?;
    let bot: BotKind = practice.bot.parse().map_err(Error::new)?;
    let bot_deck = DeckChoice::Named(practice.bot_deck);
    let pace = Duration::from_millis(practice.pace_ms.into());
    let handle = table.node.practise(&hosting, &deck, bot, &bot_deck, pace).await?;
    table.seat(handle).map(Json)
}

async fn host(State(table): Shared, Json(start): Json<Start<NewMatch>>) -> Result<Json<u32>> {
    let (hosting, deck) = table.hosting(start.details)?;
    let handle = table.node.host(&hosting, &deck, Player::Person, &table.net(start.reach)).await?;
    table.seat(handle).map(Json)
}

async fn join(State(table): Shared, Json(start): Json<Start<Invited>>) -> Result<Json<u32>> {
    let invite = read_invite(&start.details.invite)?;
    let sitting = Sitting::new();
    let id = table.keep(sitting.clone())?;
    sitting.approach(table.clone(), invite, table.net(start.reach));
    Ok(Json(id))
}

async fn resume(State(table): Shared, Json(start): Json<Start<Stored>>) -> Result<Json<u32>> {
    let Stored { name, invite } = start.details;
    let fresh = invite.as_deref().map(read_invite).transpose()?;
    let net = table.net(start.reach);
    let handle = table.node.resume(Some(&name), fresh.as_ref(), Player::Person, &net).await?;
    table.seat(handle).map(Json)
}

/// The same terms and deck: against the same bot, or at a new table with a new invite.
async fn rematch(State(table): Shared, Json(start): Json<Start<Stored>>) -> Result<Json<u32>> {
    let handle = table.node.rematch(&start.details.name, &table.net(start.reach)).await?;
    table.seat(handle).map(Json)
}

fn read_invite(text: &str) -> Result<Invite> {
    text.parse().map_err(Error::new)
}
