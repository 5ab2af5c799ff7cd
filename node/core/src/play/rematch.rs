//! Plays a stored match's terms and deck again.

use std::time::Duration;

use facedown_engine::decklist::{self, Format};
use facedown_engine::{Game, Seat};
use facedown_protocol::{Log, Replay, card_set};

use super::handle::Errand;
use super::{Controller, DeckChoice, Hosting, MatchHandle, Node};
use crate::error::{Error, Explain, Result};
use crate::home::MatchFiles;
use crate::link::{Address, Invite, InviteKind, NetOptions, Route};
use crate::model::{Jottings, Rematch, RematchTable, Snapshot};
use crate::with_game;

/// How long the opponent's node has for each step of an agreed rematch.
const PATIENCE: Duration = Duration::from_secs(60);

/// A stored match, and what it takes to play it again.
struct Played {
    files: MatchFiles,
    log: Log,
    hosting: Hosting,
    deck: DeckChoice,
}

impl Node {
    /// A stored match's terms and deck again: against the same bot, or with a new invite.
    pub async fn rematch(&self, name: &str, net: &NetOptions) -> Result<MatchHandle> {
        let Played { files, log, hosting, deck } = self.played(name)?;
        let Some(practice) = files.practice(&log) else {
            let witness = [&net.witness[..], &witness_of(&files)].concat();
            let net = NetOptions { witness, ..net.clone() };
            return self.host(&hosting, &deck, Controller::Person, &net).await;
        };
        let (bot, pacing) = practice.bot()?;
        let bot_deck = if practice.deck.is_empty() {
            let files = self.home().practice_home().match_files(files.name());
            with_game!(hosting.game, G => deck_played::<G>(&files, &log, Some(Seat::Guest)))?
        } else {
            DeckChoice::List(practice.deck)
        };
        self.practise(&hosting, &deck, bot, &bot_deck, pacing.pace).await
    }

    /// Begins the rematch that both players of `finished` have agreed on, in the same seats and on
    /// the connection that they still have.
    pub(crate) async fn agreed_rematch(
        &self,
        finished: &MatchHandle,
        net: &NetOptions,
    ) -> Result<MatchHandle> {
        let last = finished.snapshots().borrow().clone();
        let name = last.name.as_ref().filter(|_| last.talk.rematch == Rematch::Agreed);
        let played = self.played(name.ok_or_else(|| Error::new("no rematch has been agreed"))?)?;
        if !last.talk.is_open {
            return Err(Error::new("the connection ended before the rematch began"));
        }
        let route = route_of(&played.files)?;
        let net = NetOptions {
            listen: net.listen.clone(),
            site: net.site.clone(),
            announce: route.announce.clone(),
            relay: route.relays.clone(),
            lan: route.lan,
            internet: route.internet,
            bootstrap: route.bootstrap.clone(),
            witness: witness_of(&played.files),
        };
        let next = match last.you {
            Some(Seat::Host) => self.host_rematch(finished, played, &net).await?,
            _ => self.join_rematch(finished, played, &route, &net).await?,
        };
        let jottings = Jottings::left_by(&finished.snapshots().borrow());
        next.run(Errand::Inherit(Box::new(jottings))).await;
        Ok(next)
    }

    async fn host_rematch(
        &self,
        finished: &MatchHandle,
        Played { log, mut hosting, deck, .. }: Played,
        net: &NetOptions,
    ) -> Result<MatchHandle> {
        hosting.guests.extend(log.players().get(Seat::Guest.index()).map(|guest| guest.key));
        let next = self.host(&hosting, &deck, Controller::Person, net).await?;
        let name = next.snapshots().borrow().name.clone().unwrap_or_default();
        let Route { table, secret, .. } = route_of(&self.home().match_files(&name))?;
        if let Some(secret) = secret {
            finished.run(Errand::InviteToRematch(RematchTable { table, secret })).await;
        }
        tokio::select! {
            _ = self.awaited(&next, has_begun) => {}
            _ = finished.finished() => {}
        }
        if next.withdraw().await {
            return Err(Error::new("your opponent did not sit down for the rematch"));
        }
        Ok(next)
    }

    async fn join_rematch(
        &self,
        finished: &MatchHandle,
        Played { log, deck, .. }: Played,
        route: &Route,
        net: &NetOptions,
    ) -> Result<MatchHandle> {
        let offered = self.awaited(finished, |now| now.talk.rematch_table).await;
        let RematchTable { table, secret } =
            offered.ok_or_else(|| Error::new("your opponent opened no table for the rematch"))?;
        let invite = Invite {
            kind: InviteKind::Seat,
            key: log.offer().host().key,
            table,
            secret: Some(secret.0),
            addresses: route.peer_addresses.iter().map(|address| address.0.clone()).collect(),
        };
        // A host who stalls must not get a signature after the player has gone.
        let approaching = self.platform.within(PATIENCE, self.approach(&invite, net, |_| {}));
        let invitation = tokio::select! {
            biased;
            _ = finished.finished() => None,
            invitation = approaching => invitation,
        };
        let mut invitation =
            invitation.ok_or_else(|| Error::new("your opponent's new table did not answer"))??;
        // The player agreed to the same terms, and is not shown these.
        let mut agreed = log.terms().clone();
        (agreed.options.label, agreed.options.opponent) = (None, None);
        if *invitation.terms() != agreed {
            return Err(Error::new(
                "your opponent's new table has other terms, so the seat was not taken",
            ));
        }
        let next = invitation.accept(&deck, Controller::Person).await?;
        // Hanging up the old link any sooner would tell the host that we had left.
        self.awaited(&next, has_begun).await;
        Ok(next)
    }

    /// What `find` sees in a snapshot, unless the match stops or [`PATIENCE`] runs out first.
    async fn awaited<T>(
        &self,
        handle: &MatchHandle,
        find: impl Fn(&Snapshot) -> Option<T>,
    ) -> Option<T> {
        let mut snapshots = handle.snapshots();
        let found = async {
            snapshots.wait_for(|now| find(now).is_some()).await.ok().and_then(|now| find(&now))
        };
        self.platform.within(PATIENCE, found).await?
    }

    fn played(&self, name: &str) -> Result<Played> {
        let files = self.home().find_match(name)?;
        let log = Log::read(&files.log()?).explain(files.log_path().display())?;
        let hosting = Hosting::repeating(log.terms())?;
        let you = log.players().iter().position(|player| player.key == self.key());
        let you = you.and_then(Seat::from_index);
        let deck = with_game!(hosting.game, G => deck_played::<G>(&files, &log, you))?;
        Ok(Played { files, log, hosting, deck })
    }
}

fn has_begun(snapshot: &Snapshot) -> Option<()> {
    (snapshot.events > 0).then_some(())
}

fn route_of(files: &MatchFiles) -> Result<Route> {
    let route = files.about()?.and_then(|about| about.route);
    route.ok_or_else(|| Error::new("the way to your opponent is forgotten"))
}

fn witness_of(files: &MatchFiles) -> Vec<Address> {
    files.about().ok().flatten().map(|about| about.witness).unwrap_or_default()
}

/// A seat's deck: from its secrets in `files`, or else from its audit in the log.
fn deck_played<G: Game>(files: &MatchFiles, log: &Log, seat: Option<Seat>) -> Result<DeckChoice> {
    let audited = || Replay::<G>::new(log).ok()?.audited_deck(seat?).cloned();
    let deck = files.secrets().map(|secrets| secrets.deck().clone());
    let deck = deck.or_else(|error| audited().ok_or(error))?;
    let cards = card_set::<G>(log.terms()).map_err(Error::new)?;
    Ok(DeckChoice::List(decklist::export::<G>(&cards, &deck, Format::Text)))
}
