//! The requests that open a match. Each gives its number.

use std::sync::Arc;
use std::time::Duration;

use facedown_engine::bot::BotKind;
use facedown_protocol::TimeBank;
use serde::Deserialize;

use super::Page;
use super::open_match::OpenMatch;
use crate::error::{Error, Result};
use crate::link::{Invite, NetOptions};
use crate::play::{Controller, DeckChoice, Hosting};

/// A request, with the lobby's switches that stand for `--internet` and `--lan`.
#[derive(Deserialize)]
pub(super) struct Start<T> {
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
pub(super) struct NewMatch {
    deck: String,
    #[serde(flatten)]
    terms: MatchChoices,
}

#[derive(Deserialize)]
pub(super) struct MatchChoices {
    set: String,
    best_of: u8,
    clock_seconds: Option<u32>,
    #[serde(default)]
    spectators: bool,
    bank_seconds: Option<u32>,
    #[serde(default)]
    increment_seconds: u32,
    #[serde(default)]
    take_backs: bool,
    /// The key of a saved witness.
    witness: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct NewPractice {
    #[serde(flatten)]
    terms: NewMatch,
    bot: String,
    bot_deck: String,
    pace_ms: u16,
}

#[derive(Deserialize)]
pub(super) struct Invited {
    invite: String,
}

impl Invited {
    pub(super) fn read(&self) -> Result<Invite> {
        read_invite(&self.invite)
    }
}

#[derive(Deserialize)]
pub(super) struct Stored {
    name: String,
    invite: Option<String>,
}

impl Page {
    fn net(&self, Reach { internet, lan }: Reach) -> NetOptions {
        NetOptions { internet, lan, ..self.network() }
    }

    pub(super) fn split<T>(&self, start: Start<T>) -> (T, NetOptions) {
        (start.details, self.net(start.reach))
    }

    fn seating(&self, new: NewMatch) -> Result<(Hosting, DeckChoice)> {
        Ok((self.hosting(new.terms)?, DeckChoice::Named(new.deck)))
    }

    pub(super) fn hosting(&self, terms: MatchChoices) -> Result<Hosting> {
        let MatchChoices {
            best_of, clock_seconds, spectators, increment_seconds, take_backs, ..
        } = terms;
        let set = self.sets.get(&terms.set)?;
        let cards = set.custom.then(|| set.cards.source().to_owned());
        Ok(Hosting {
            cards,
            best_of,
            clock_seconds,
            spectators,
            bank: terms.bank_seconds.map(|seconds| TimeBank { seconds, increment_seconds }),
            take_backs,
            witness: terms.witness.map(|key| key.parse()).transpose().map_err(Error::new)?,
            ..Hosting::new(set.game)
        })
    }

    pub(super) async fn practise(&self, practice: NewPractice) -> Result<u32> {
        let (hosting, deck) = self.seating(practice.terms)?;
        let bot: BotKind = practice.bot.parse().map_err(Error::new)?;
        let bot_deck = DeckChoice::Named(practice.bot_deck);
        let pace = Duration::from_millis(practice.pace_ms.into());
        self.show(self.signer()?.practise(&hosting, &deck, bot, &bot_deck, pace).await?)
    }

    pub(super) async fn host(&self, start: Start<NewMatch>) -> Result<u32> {
        let ((hosting, deck), net) = (self.seating(start.details)?, self.net(start.reach));
        self.show(self.signer()?.host(&hosting, &deck, Controller::Person, &net).await?)
    }

    pub(super) fn join(self: &Arc<Self>, start: Start<Invited>) -> Result<u32> {
        self.approach(start.details.read()?, self.net(start.reach))
    }

    pub(super) fn approach(self: &Arc<Self>, invite: Invite, net: NetOptions) -> Result<u32> {
        let open = OpenMatch::new();
        let id = self.keep(open.clone())?;
        open.approach(self.clone(), invite, net);
        Ok(id)
    }

    pub(super) async fn resume(&self, start: Start<Stored>) -> Result<u32> {
        let Stored { name, invite } = start.details;
        // Another tab, or the first half of a double click, may have resumed it.
        let open = self.running_match(|snapshot| snapshot.name.as_ref() == Some(&name));
        if let Some((id, _)) = open.filter(|_| invite.is_none()) {
            return Ok(id);
        }
        let (fresh, net) = (invite.as_deref().map(read_invite).transpose()?, self.net(start.reach));
        self.show(
            self.signer()?.resume(Some(&name), fresh.as_ref(), Controller::Person, &net).await?,
        )
    }

    /// The same terms and deck: against the same bot, or at a new table with a new invite.
    pub(super) async fn rematch(&self, start: Start<Stored>) -> Result<u32> {
        self.show(self.signer()?.rematch(&start.details.name, &self.net(start.reach)).await?)
    }
}

fn read_invite(text: &str) -> Result<Invite> {
    text.parse().map_err(Error::new)
}
