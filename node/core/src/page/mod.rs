//! What the node does for its page: the lobby, decks, open matches and replays, as plain requests
//! and replies. Whoever serves the page only carries them.

mod approach;
mod cards;
mod decks;
mod drafts;
mod exchange;
mod in_browser;
mod lessons;
mod links;
mod listing;
mod lobby;
mod numbered;
mod open_match;
mod open_matches;
mod pictures;
mod recording;
mod replays;
mod routes;
mod setback;
mod sets;
mod standing;
mod starting;
mod tournaments;

use std::sync::{Arc, Mutex};

pub use self::exchange::{Request, Response};
use self::in_browser::InBrowser;
use self::numbered::Numbered;
use self::open_match::OpenMatch;
use self::recording::Recording;
pub use self::routes::body_limit;
use self::sets::Sets;
use self::tournaments::Tournaments;
use crate::error::Result;
use crate::games::GameId;
use crate::link::NetOptions;
use crate::play::{MatchHandle, Node};
use crate::tournament::TournamentHandle;

/// What the page shows first.
pub enum FirstScreen {
    /// The lobby, at this card set if any.
    Lobby(Option<SetFile>),
    /// A running match.
    Match(MatchHandle),
    /// The replay of the log with these bytes.
    Replay(Vec<u8>),
    /// A running tournament.
    Tournament(Box<TournamentHandle>),
}

/// A card set that the player brings.
pub struct SetFile {
    /// Its game.
    pub game: GameId,
    /// Its text.
    pub source: String,
    /// What to call it, if it is custom and new to the home.
    pub name: Option<String>,
}

/// A node, and all that its page has open.
pub struct Page {
    node: Node,
    /// The node that signs, which is another once an import has switched the home's key.
    signer: Mutex<Node>,
    net: NetOptions,
    sets: Sets,
    /// Held from reading a saved deck, or the preferences, until writing that again.
    saving: Mutex<()>,
    open_matches: Numbered<OpenMatch>,
    replays: Numbered<Recording>,
    tournaments: Tournaments,
    browser: Option<InBrowser>,
}

impl Page {
    /// Matches that the page starts use `net`.
    pub fn new(node: Node, net: NetOptions) -> Page {
        Page {
            signer: Mutex::new(node.clone()),
            sets: Sets::of(node.home().clone()),
            node,
            net,
            saving: Mutex::new(()),
            open_matches: Numbered::after(0, open_matches::MAX_OPEN_MATCHES),
            replays: Numbered::after(0, replays::MAX_REPLAYS),
            tournaments: Tournaments::after(0),
            browser: None,
        }
    }

    /// The node that has the home's present key.
    fn signer(&self) -> Result<Node> {
        let (home, mut signer) = (self.node.home(), self.signer.lock().expect("no holder panics"));
        if home.key().is_some_and(|key| key != signer.key()) {
            *signer = Node::open(home.clone(), self.node.platform.clone())?;
        }
        Ok(signer.clone())
    }

    /// Opens a screen, and gives what to add to the page's address to show it.
    pub fn open(self: &Arc<Self>, screen: FirstScreen) -> Result<String> {
        Ok(match screen {
            FirstScreen::Lobby(None) => String::new(),
            FirstScreen::Lobby(Some(file)) => format!("#/set/{}", self.sets.bring(&file)?),
            FirstScreen::Match(handle) => format!("#/match/{}", self.show(handle)?),
            FirstScreen::Replay(log) => format!("#/replay/{}", self.record(&log)?),
            FirstScreen::Tournament(handle) => {
                format!("#/tournament/{}", self.show_tournament(*handle, None)?)
            }
        })
    }
}
