//! Running matches of any game: starting them, showing them and taking a person's commands.

use std::sync::Arc;
use std::time::Duration;

pub use facedown_core::driver::Pacing;
use facedown_core::error::Result;
pub use facedown_core::home::{DeadInvite, MatchResult, Opponent, PlayedDeck, StoredMatch};
pub use facedown_core::model::{
    Asked, Banks, Chat, Command, Connection, Duty, Knock, KnownCard, Line, LinkState, MatchTerms,
    News, Orders, Pass, Peer, Queued, Rematch, Sideboarding, Snapshot, Stage, TakeBacks, Talk,
    Undo, UndoFailure, Waiting, WitnessLink, Witnessing,
};
/// The first release's name for [`Controller`].
pub use facedown_core::play::Controller as Player;
pub use facedown_core::play::{
    Controller, DeckChoice, Hosting, Invitation, MatchHandle, Offered, OfferedWitness,
};
use facedown_core::tournament::TournamentHandle;
use facedown_engine::bot::BotKind;

use crate::home::Home;
use crate::net::{Invite, NetArgs};
use crate::platform::Native;

/// A player's node, which needs a tokio runtime. Keep one for each home and clone it.
#[derive(Clone)]
pub struct Node {
    home: Home,
    core: facedown_core::play::Node,
}

impl Node {
    /// The node of this home. It opens no socket yet.
    pub fn open(home: Home) -> Result<Node> {
        let core = facedown_core::play::Node::open(home.core(), Arc::new(Native))?;
        Ok(Node { home, core })
    }

    /// Its home.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// Its public key in hex.
    pub fn key(&self) -> String {
        self.core.key().to_string()
    }

    /// Offers a match. The invite appears in its snapshots.
    pub async fn host(
        &self,
        hosting: &Hosting,
        deck: &DeckChoice,
        player: Controller,
        net: &NetArgs,
    ) -> Result<MatchHandle> {
        self.core.host(hosting, deck, player, &net.options()).await
    }

    /// Reaches a host and fetches the offer, telling `progress` each step. Drop it to give up.
    pub async fn approach(
        &self,
        invite: &Invite,
        net: &NetArgs,
        progress: impl FnMut(&str) + Send,
    ) -> Result<Invitation> {
        self.core.approach(invite, &net.options(), progress).await
    }

    /// Follows a match as a spectator. It returns once the terms have arrived.
    pub async fn watch(
        &self,
        invite: &Invite,
        net: &NetArgs,
        progress: impl FnMut(&str) + Send,
    ) -> Result<MatchHandle> {
        self.core.watch(invite, &net.options(), progress).await
    }

    /// Goes on with a stored match, by default the one that most needs it. `fresh` is an invite
    /// that the opponent's own resume printed. A match that is over just gives its verdict.
    pub async fn resume(
        &self,
        name: Option<&str>,
        fresh: Option<&Invite>,
        player: Controller,
        net: &NetArgs,
    ) -> Result<MatchHandle> {
        self.core.resume(name, fresh, player, &net.options()).await
    }

    /// For the benchmark, which runs many players in one process.
    #[doc(hidden)]
    pub async fn attend(
        &self,
        invite: &Invite,
        player: Controller,
        net: &NetArgs,
    ) -> Result<TournamentHandle> {
        self.core.attend(invite, (player, false), &net.options()).await
    }

    /// A stored match's terms and deck again: against the same bot, or with a new invite.
    pub async fn rematch(&self, name: &str, net: &NetArgs) -> Result<MatchHandle> {
        self.core.rematch(name, &net.options()).await
    }

    /// A person's match against a bot in this process, through the whole protocol.
    pub async fn practise(
        &self,
        hosting: &Hosting,
        deck: &DeckChoice,
        bot: BotKind,
        bot_deck: &DeckChoice,
        pace: Duration,
    ) -> Result<MatchHandle> {
        self.core.practise(hosting, deck, bot, bot_deck, pace).await
    }
}
