//! Hosts and resumes matches.

use std::time::Duration;

use facedown_engine::bot::Strategy;
use facedown_engine::decklist::{self, Format};
use facedown_engine::{Game, Seat};
use facedown_protocol::{Identity, Log, Offer, Secrets, Session, card_set};

use super::pump::Rig;
use super::{DeckChoice, Hosting, MatchHandle, Player};
use crate::driver::Driver;
use crate::error::Explain;
use crate::games::with_game;
use crate::home::{About, Ending, MatchFiles, entropy, new_match_name};
use crate::net::{Invite, Link, NetArgs, Network, Route};
use crate::{Error, GameId, Home, Result};

/// A player's node. Keep one for each home and clone it.
#[derive(Clone)]
pub struct Node {
    home: Home,
    identity: Identity,
    network: Network,
}

/// A signed offer or acceptance that is not stored yet, and so has been shown to nobody.
pub(super) struct Seated<G: Game> {
    pub(super) session: Session<G>,
    secrets: Secrets,
    warnings: Vec<String>,
}

impl Node {
    /// The node of this home. It opens no socket yet.
    pub fn open(home: Home) -> Result<Node> {
        let secret = home.secret_key()?;
        Ok(Node { home, identity: Identity::from_secret(secret), network: Network::new(secret) })
    }

    /// Its home.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// Its public key in hex.
    pub fn key(&self) -> String {
        self.identity.key().to_string()
    }

    /// Offers a match. The invite appears in its snapshots.
    pub async fn host(
        &self,
        hosting: &Hosting,
        deck: &DeckChoice,
        player: Player,
        net: &NetArgs,
    ) -> Result<MatchHandle> {
        with_game!(hosting.game, G => {
            let seated = self.offer::<G>(hosting, deck)?;
            let route = Route::host(hosting.spectators);
            let link = self.link(route.clone(), net, &table_label::<G>(seated.session.log())).await?;
            let files = self.home.match_files(&new_match_name(hosting.game)?);
            Ok(seated.begin(files, About::online(Seat::Host, route), player)?.run(link, Vec::new()))
        })
    }

    /// Goes on with a stored match, by default the newest unfinished one. `fresh` is an invite
    /// that the opponent's own resume printed. A match that is over just gives its verdict.
    pub async fn resume(
        &self,
        name: Option<&str>,
        fresh: Option<&Invite>,
        player: Player,
        net: &NetArgs,
    ) -> Result<MatchHandle> {
        let files =
            name.map_or_else(|| self.home.newest_match(), |name| self.home.find_match(name))?;
        let log = Log::read(&files.log()?).explain(files.log_path().display())?;
        with_game!(log.terms().game.parse::<GameId>()?, G => {
            let rig = self.reopen::<G>(files, player).await?;
            let link = self.relink(&rig, name.is_some(), fresh, net).await?;
            Ok(rig.run(link, Vec::new()))
        })
    }

    /// A stored match's terms and deck again: against the same bot, or with a new invite.
    pub async fn rematch(&self, name: &str, net: &NetArgs) -> Result<MatchHandle> {
        let files = self.home.find_match(name)?;
        let log = Log::read(&files.log()?).explain(files.log_path().display())?;
        let (terms, secrets) = (log.terms(), files.secrets()?);
        let hosting = Hosting {
            game: terms.game.parse()?,
            cards: terms.custom_cards.clone(),
            best_of: terms.best_of,
            clock_seconds: terms.clock_seconds,
            spectators: terms.spectators,
        };
        let deck = DeckChoice::List(with_game!(hosting.game, G => {
            let cards = card_set::<G>(terms).map_err(Error::new)?;
            decklist::export::<G>(&cards, secrets.deck(), Format::Text)
        }));
        let Some(practice) = files.about()?.and_then(|about| about.practice) else {
            return self.host(&hosting, &deck, Player::Person, net).await;
        };
        let (bot, pacing) = practice.bot()?;
        self.practise(&hosting, &deck, bot, &DeckChoice::List(practice.deck), pacing.pace).await
    }

    async fn relink<G: Strategy>(
        &self,
        rig: &Rig<G>,
        named: bool,
        fresh: Option<&Invite>,
        net: &NetArgs,
    ) -> Result<Link> {
        let about = rig.files.remembered().clone();
        // Naming a match whose end the opponent never confirmed offers them the last notes again.
        if about.ending.is_some_and(|ending| ending == Ending::Delivered || !named) {
            return Ok(Link::pair().0);
        }
        if let Some(practice) = &about.practice {
            return self.resume_practice(rig, practice).await;
        }
        let mut route = about.route.ok_or_else(|| {
            Error::new(format!(
                "the file that says how to reach the opponent of {} is missing",
                rig.files.name()
            ))
        })?;
        if let Some(invite) = fresh {
            route.take_invite(invite).map_err(Error::new)?;
        }
        let session = rig.driver.session();
        let label = match session.seat() {
            Seat::Host => table_label::<G>(session.log()),
            Seat::Guest => self.name()?,
        };
        self.link(route, net, &label).await
    }

    /// Locks a stored match and replays it.
    pub(super) async fn reopen<G: Strategy>(
        &self,
        files: MatchFiles,
        player: Player,
    ) -> Result<Rig<G>> {
        let identity = self.identity.clone();
        let reopen = move || {
            let (files, disk) = files.open()?;
            let (bytes, path) = (files.log()?, files.log_path());
            let log = Log::read(&bytes).explain(path.display())?;
            let (conduct, thinker) =
                player.start::<G>(&card_set::<G>(log.terms()).map_err(Error::new)?)?;
            let keys = (identity, files.secrets()?);
            let driver = Driver::resume(Duration::ZERO, keys, &bytes, Box::new(disk), conduct);
            Ok(Rig {
                driver: driver.explain(path.display())?,
                files,
                thinker,
                warnings: Vec::new(),
            })
        };
        tokio::task::spawn_blocking(reopen).await.explain("cannot resume the match")?
    }

    pub(super) fn name(&self) -> Result<String> {
        Ok(self.home.settings()?.name.unwrap_or_default())
    }

    pub(super) fn offer<G: Game>(&self, hosting: &Hosting, deck: &DeckChoice) -> Result<Seated<G>> {
        let (terms, cards) = hosting.terms::<G>()?;
        let (deck, warnings) = deck.deck::<G>(&self.home, &cards)?;
        let secrets = Secrets::new(entropy()?, deck);
        let session = Session::host(self.identity.clone(), &self.name()?, terms, secrets.clone());
        Ok(Seated { session: session.map_err(Error::new)?, secrets, warnings })
    }

    /// Accepts under `name`, with a deck that `decks` may hold.
    pub(super) fn accept<G: Game>(
        &self,
        offer: &Offer,
        name: &str,
        deck: &DeckChoice,
        decks: &Home,
    ) -> Result<Seated<G>> {
        let cards = card_set::<G>(offer.terms()).map_err(Error::new)?;
        let (deck, warnings) = deck.deck::<G>(decks, &cards)?;
        let secrets = Secrets::new(entropy()?, deck);
        let session = Session::join(self.identity.clone(), name, offer.clone(), secrets.clone());
        Ok(Seated { session: session.map_err(Error::new)?, secrets, warnings })
    }

    /// Opens a link, through the saved relays if `net` names none.
    pub(super) async fn link(&self, route: Route, net: &NetArgs, label: &str) -> Result<Link> {
        let mut net = net.clone();
        if net.relay.is_empty() {
            net.relay = self.home.settings()?.relays;
        }
        self.network.open(route, &net, label).await.map_err(Error::new)
    }
}

impl<G: Strategy> Seated<G> {
    /// Stores the secrets, then the first records.
    pub(super) fn begin(self, files: MatchFiles, about: About, player: Player) -> Result<Rig<G>> {
        let (conduct, thinker) = player.start::<G>(self.session.cards())?;
        let (files, disk) = files.create(&self.secrets, about)?;
        let driver = Driver::start(Duration::ZERO, self.session, Box::new(disk), conduct)?;
        Ok(Rig { driver, files, thinker, warnings: self.warnings })
    }
}

impl About {
    pub(super) fn online(seat: Seat, route: Route) -> About {
        About { hosting: seat == Seat::Host, route: Some(route), ..About::default() }
    }
}

/// What the local network is told about a table.
fn table_label<G: Game>(log: &Log) -> String {
    let terms = format!("{}, best of {}", G::TITLE, log.terms().best_of);
    match log.offer().host().name.as_str() {
        "" => terms,
        name => format!("{name}: {terms}"),
    }
}
