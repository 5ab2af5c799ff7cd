//! Routes for what the lobby shows: the player, their stored matches and tables nearby.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use facedown_engine::MAX_CARD_SET_BYTES;
use facedown_engine::bot::BotKind;
use facedown_engine::decklist::MAX_LIST_BYTES;
use facedown_protocol::MAX_LOG_BYTES;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Shared, Table, blocking, log_file};
use crate::error::Explain;
use crate::net::Address;
use crate::play::{DEFAULT_CLOCK_SECONDS, StoredMatch};
use crate::{Error, Home, Result, files, net};

const PREFERENCES_VERSION: u32 = 1;
const NEARBY_WAIT: Duration = Duration::from_secs(2);

pub(super) fn routes() -> Router<Arc<Table>> {
    Router::new()
        .route("/about", get(about))
        .route("/settings", put(save_settings))
        .route("/preferences", put(save_preferences))
        .route("/matches", get(matches))
        .route("/matches/{name}/log", get(log))
        .route("/nearby", post(nearby))
}

/// The lobby's last choices. A browser would forget them, since the port changes with each run.
type Preferences = Map<String, Value>;

fn preferences_path(home: &Home) -> PathBuf {
    home.path().join("table.json")
}

async fn about(State(table): Shared) -> Result<Json<Value>> {
    blocking(move || {
        let home = table.node.home();
        let saved = files::read_json::<Preferences>(&preferences_path(home), PREFERENCES_VERSION);
        let mut preferences = saved?.unwrap_or_default();
        preferences.remove("version");
        let sets = table.sets.playable();
        Ok(Json(json!({
            "key": table.node.key(),
            "settings": home.settings()?,
            "preferences": preferences,
            "sets": sets.iter().map(Arc::as_ref).collect::<Vec<_>>(),
            "bots": BotKind::LEVELS.iter().map(BotKind::to_string).collect::<Vec<_>>(),
            "clock_seconds": DEFAULT_CLOCK_SECONDS,
            "reach": {"internet": table.net.internet, "lan": table.net.lan},
            "limits": {"log": MAX_LOG_BYTES, "list": MAX_LIST_BYTES, "set": MAX_CARD_SET_BYTES},
        })))
    })
    .await
}

#[derive(Deserialize)]
struct TypedSettings {
    name: Option<String>,
    relays: Vec<String>,
}

async fn save_settings(State(table): Shared, Json(typed): Json<TypedSettings>) -> Result<()> {
    blocking(move || {
        let mut settings = table.node.home().settings()?;
        let read = |relay: &String| Address::parse_relay(relay).explain(format!("{relay:?}"));
        settings.relays = typed.relays.iter().map(read).collect::<Result<_>>()?;
        settings.name = typed.name;
        table.node.home().save_settings(&settings)
    })
    .await
}

async fn save_preferences(State(table): Shared, Json(mut chosen): Json<Preferences>) -> Result<()> {
    chosen.remove("version");
    let path = preferences_path(table.node.home());
    blocking(move || files::write_json(&path, PREFERENCES_VERSION, &chosen)).await
}

async fn matches(State(table): Shared) -> Result<Json<Vec<StoredMatch>>> {
    blocking(move || table.node.home().matches().map(Json)).await
}

async fn log(State(table): Shared, Path(name): Path<String>) -> Result<Response> {
    blocking(move || Ok(log_file(Some(&name), table.node.home().match_log(&name)?))).await
}

async fn nearby(State(table): Shared) -> Result<Json<Value>> {
    if table.net.stays_on_this_machine() {
        return Err(Error::new("--listen keeps this node off the local network"));
    }
    let tables = net::lan_tables(NEARBY_WAIT).await.explain("cannot search the local network")?;
    let shown =
        |table: &net::LanTable| json!({"label": table.label, "invite": table.invite.to_string()});
    Ok(Json(tables.iter().map(shown).collect()))
}
