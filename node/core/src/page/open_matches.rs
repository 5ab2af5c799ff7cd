//! The matches that the page has open.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Page;
use super::open_match::{OpenMatch, Phase};
use crate::error::{Error, Result};
use crate::model::Stage;
use crate::play::{DeckChoice, MatchHandle};

/// The most matches that are open at once. The oldest that has ended makes room.
pub(super) const MAX_OPEN_MATCHES: usize = 16;

impl Page {
    /// Opens a running match, and gives its number.
    pub(super) fn show(&self, handle: MatchHandle) -> Result<u32> {
        let open = OpenMatch::new();
        open.seat(self, handle)?;
        self.keep(open)
    }

    pub(super) fn keep(&self, open: Arc<OpenMatch>) -> Result<u32> {
        self.open_matches.add(open, OpenMatch::has_ended).ok_or_else(|| {
            Error::new(format!("at most {MAX_OPEN_MATCHES} matches can be open; close one first"))
        })
    }

    pub(super) fn open_match(&self, id: u32) -> Result<Arc<OpenMatch>> {
        let closed = || Error::new("this match is no longer open here; the lobby lists it");
        self.open_matches.get(id).ok_or_else(closed)
    }

    /// Those that have not ended, apart from guided games, newest first.
    pub(super) fn list_open_matches(&self) -> Vec<Value> {
        let all = self.open_matches.all().into_iter().rev();
        let running = all.filter(|(_, open)| !open.has_ended() && !open.is_lesson());
        running.map(|(id, open)| summary(id, open.now().phase)).collect()
    }

    pub(super) async fn accept(self: &Arc<Self>, id: u32, deck: String) -> Result<()> {
        let (page, open) = (self.clone(), self.open_match(id)?);
        // A reload drops its request, but must not drop an acceptance half made.
        let accepting = async move { open.accept(&page, &DeckChoice::Named(deck)).await };
        self.node.platform.unblock(accepting).await
    }

    /// Leaves every open match, which withdraws each invite that nobody has accepted.
    pub async fn close(&self) {
        let all = self.open_matches.all();
        futures::future::join_all(all.iter().map(|(_, open)| open.close())).await;
    }

    pub(super) async fn close_match(&self, id: u32) {
        if let Some(open) = self.open_matches.remove(id) {
            open.close().await;
        }
    }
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
