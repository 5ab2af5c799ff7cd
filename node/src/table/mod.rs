//! The browser table: a web server on loopback for the page in `web/`.
//!
//! Its routes are internal. The page that uses them is in the same binary, and they change together.

mod decks;
mod guard;
mod kept;
mod lobby;
mod page;
mod recording;
mod replays;
mod sets;
mod sitting;
mod sittings;
mod starting;

use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use tokio::net::TcpListener;

use self::guard::Guard;
use self::kept::Kept;
use self::recording::Recording;
use self::sets::Sets;
use self::sitting::Sitting;
use crate::cli::Output;
use crate::error::Explain;
use crate::net::NetArgs;
use crate::play::{MatchHandle, Node};
use crate::{Error, GameId, Result};

/// The longest request body, unless its route takes a file.
const MAX_BODY_BYTES: usize = 64 << 10;

/// How the table is reached.
#[derive(clap::Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Table")]
pub(crate) struct TableArgs {
    /// Print the table's address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Serve the table on this port of 127.0.0.1 [default: any free one]
    #[arg(long)]
    port: Option<u16>,
}

/// What the page shows first.
pub(crate) enum Opening {
    /// The lobby, which also offers the custom card set with this text.
    Lobby(Option<(GameId, String)>),
    /// A running match.
    Match(MatchHandle),
    /// The replay of the log with these bytes.
    Replay(Vec<u8>),
}

/// What every route shares.
struct Table {
    node: Node,
    net: NetArgs,
    sets: Sets,
    sittings: Kept<Sitting>,
    replays: Kept<Recording>,
}

type Shared = State<Arc<Table>>;

/// Prints the table's address and serves it until the future is dropped. Matches that the page
/// starts use `net`.
pub(crate) async fn open(
    out: &Output,
    node: Node,
    net: &NetArgs,
    args: &TableArgs,
    opening: Opening,
) -> Result<()> {
    let table = Arc::new(Table {
        node,
        net: net.clone(),
        sets: Sets::released(),
        sittings: Kept::new(sittings::MAX_SITTINGS),
        replays: Kept::new(replays::MAX_REPLAYS),
    });
    let screen = match opening {
        Opening::Lobby(None) => String::new(),
        Opening::Lobby(Some((game, source))) => {
            format!("#/set/{}", table.sets.load(game, &source)?.id)
        }
        Opening::Match(handle) => format!("#/match/{}", table.seat(handle)?),
        Opening::Replay(log) => format!("#/replay/{}", table.record(&log)?),
    };
    let address = (Ipv4Addr::LOCALHOST, args.port.unwrap_or(0));
    let listener = TcpListener::bind(address).await.explain("cannot open the table's port")?;
    let port = listener.local_addr().explain("cannot open the table's port")?.port();
    let guard = Guard::new(port)?;

    let url = guard.url() + &screen;
    out.json(&json!({"type": "table", "url": url}));
    out.text(format_args!("The table is at {url}\nKeep that address to yourself. Ctrl-C quits."));
    if !args.no_open && open::that_detached(guard.ticket_url() + &screen).is_err() {
        out.warn("no browser could be started; open the table's address in one");
    }
    axum::serve(listener, guard.protect(routes(table))).await.explain("the table stopped")
}

fn routes(table: Arc<Table>) -> Router {
    let api = Router::new()
        .merge(lobby::routes())
        .merge(decks::routes())
        .merge(starting::routes())
        .merge(sittings::routes())
        .merge(replays::routes());
    Router::new()
        .nest("/api", api)
        .fallback(axum::routing::get(page::serve))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(table)
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, self.to_string()).into_response()
    }
}

/// Does work that may wait for the disk or take long, off the threads that carry the matches.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.explain("the table failed")?
}

/// A match's log as a file to save.
fn log_file(name: Option<&str>, log: Vec<u8>) -> Response {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '-';
    let stem: String = name.unwrap_or("match").matches(is_plain).collect();
    let disposition = format!("attachment; filename=\"{stem}.fdlog\"");
    ([(header::CONTENT_DISPOSITION, disposition)], log).into_response()
}
