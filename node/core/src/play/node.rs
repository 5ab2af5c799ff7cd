//! Hosts and resumes matches.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use facedown_engine::bot::Strategy;
use facedown_engine::{Game, Seat};
use facedown_protocol::{Identity, Log, Offer, PlayerKey, Secrets, Session, card_set};

use super::seat::TakenSeat;
use super::seed::{self, Seed};
use super::{Controller, DeckChoice, Hosting, MatchHandle, pump};
use crate::driver::PlayerDriver;
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::home::{About, Home, MatchFiles, new_match_name};
use crate::link::{Event, Hex, Invite, LanTable, Link, NetOptions, Network, Route};
use crate::model::Jottings;
use crate::platform::Platform;
use crate::with_game;

/// A player's node. Keep one for each home and clone it.
#[derive(Clone)]
pub struct Node {
    home: Home,
    pub(crate) identity: Identity,
    pub(crate) platform: Arc<dyn Platform>,
    pub(crate) network: Arc<dyn Network>,
    seed: Option<Seed>,
}

// All that it shares is behind locks, which its trait objects hide from the compiler.
impl UnwindSafe for Node {}
impl RefUnwindSafe for Node {}

/// A signed offer or acceptance that is not stored yet, and so has been shown to nobody.
pub(super) struct Signed<G: Game> {
    pub(super) session: Box<Session<G>>,
    pub(super) secrets: Secrets,
    pub(super) warnings: Vec<String>,
}

impl Node {
    /// The node of this home. It opens no socket yet.
    pub fn open(home: Home, platform: Arc<dyn Platform>) -> Result<Node> {
        let secret = home.secret_key(&*platform)?;
        let (identity, network) = (Identity::from_secret(secret), platform.network(secret));
        Ok(Node { home, identity, platform, network, seed: None })
    }

    /// A node in the same home whose matches in `seat` repeat exactly, for tests of the bot
    /// `player`. Its key, its name and its chances come from `seed`; its invites stay random.
    pub fn seeded(&self, seed: u64, seat: Seat, player: &Controller) -> Result<Node> {
        let seed = Seed::new(seed, seat, player)?;
        let secret = seed.secret_key();
        let (identity, network) = (Identity::from_secret(secret), self.platform.network(secret));
        Ok(Node { identity, network, seed: Some(seed), ..self.clone() })
    }

    /// The node that plays a stored match: this one, unless a seed is in play.
    fn for_stored(&self, files: &MatchFiles, log: &Log, player: &Controller) -> Result<Node> {
        let stored = files.about().ok().flatten().and_then(|about| about.seed);
        let Some(seed) = self.seed.as_ref().map(|seed| seed.value).or(stored) else {
            return Ok(self.clone());
        };
        let seat = files.secrets().map(|secrets| Seed::seat_in(seed, log, &secrets))?.ok_or_else(
            || {
                Error::new(format!(
                    "{} was not played from seed {seed}; leave out --seed",
                    files.name()
                ))
            },
        )?;
        self.seeded(seed, seat, player)
    }

    /// Its home.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// Its public key.
    pub fn key(&self) -> PlayerKey {
        self.identity.key()
    }

    /// Looks for open tables on the local network for as long as `wait`.
    pub async fn nearby(&self, wait: Duration) -> Result<Vec<LanTable>> {
        self.network.nearby(wait).await
    }

    /// Offers a match. The invite appears in its snapshots.
    pub async fn host(
        &self,
        hosting: &Hosting,
        deck: &DeckChoice,
        player: Controller,
        net: &NetOptions,
    ) -> Result<MatchHandle> {
        with_game!(hosting.game, G => {
            let signed = self.offer::<G>(hosting, deck)?;
            let mut route = Route::host(hosting.spectators, self.platform.random()?);
            // A seed repeats its offers, and a guest must not take one for a match that it has had.
            if self.seed.is_none() {
                route.table = Route::table_of(signed.session.log().offer());
            }
            let guests = hosting.opponent.as_ref().map_or(&*hosting.guests, std::slice::from_ref);
            route.guests = guests.iter().map(|key| Hex(*key.as_bytes())).collect();
            let witness = hosting.witness.map(|key| self.find_witness(key, net, &[]));
            let witness = witness.transpose()?.unwrap_or_default();
            // The witness is a relay too, so the invite tells the guest where it is.
            route.relays.clone_from(&witness);
            let link = self.link(route.clone(), net, &table_label::<G>(signed.session.log())).await?;
            let files = self.new_match_files(hosting.game)?;
            let witness_link = self.link_witness(signed.session.log().offer(), &witness).await?;
            let about = About { witness, ..About::online(Seat::Host, route) };
            let mut seat = self.begin(signed, files, about, player)?;
            seat.witness_link = witness_link;
            Ok(self.run(seat, link, None))
        })
    }

    /// Goes on with a stored match, by default the one that most needs it. `fresh` is an invite
    /// that the opponent's own resume printed. A match that is over just gives its verdict.
    pub async fn resume(
        &self,
        name: Option<&str>,
        fresh: Option<&Invite>,
        player: Controller,
        net: &NetOptions,
    ) -> Result<MatchHandle> {
        let named = name.map(|name| self.home.find_match(name)).transpose()?;
        let (files, warnings) = match (named, fresh) {
            (named, Some(fresh)) => {
                (self.home.match_invited_to(fresh, named.as_ref())?, Vec::new())
            }
            (Some(files), None) => (files, Vec::new()),
            (None, None) => self.home.match_to_resume()?,
        };
        self.home.expect_not_stale(&files)?;
        let log = Log::read(&files.log()?).explain(files.log_path().display())?;
        let node = self.for_stored(&files, &log, &player)?;
        with_game!(log.terms().game.parse::<GameId>()?, G => {
            let mut seat = node.reopen::<G>(files, player).await?;
            seat.warnings.extend(warnings);
            let link = node.relink(&mut seat, name.is_some(), fresh, net).await?;
            Ok(node.run(seat, link, None))
        })
    }

    /// Locks a stored match and replays it.
    pub(super) async fn reopen<G: Strategy>(
        &self,
        files: MatchFiles,
        player: Controller,
    ) -> Result<TakenSeat<G>> {
        let (identity, platform) = (self.identity.clone(), self.platform.clone());
        let seed = self.seed.clone();
        let reopen = async move {
            let (files, disk) = files.open()?;
            let (bytes, path) = (files.log()?, files.log_path());
            let log = Log::read(&bytes).explain(path.display())?;
            let (mut control, bot) = player.start::<G>(
                &card_set::<G>(log.terms()).map_err(Error::new)?,
                seed.as_ref(),
                &*platform,
            )?;
            let keys = (identity, files.secrets()?);
            let jottings = bot.is_none().then(|| files.jottings());
            // The driver follows its orders from its first step.
            if let Some(Ok(Jottings { orders: Some(orders), .. })) = jottings {
                control.orders = orders;
            }
            let driver = PlayerDriver::resume(Duration::ZERO, keys, &bytes, disk, control);
            let mut seat = TakenSeat::new(driver.explain(path.display())?, files, bot);
            jottings.into_iter().for_each(|read| seat.restore(read.map_err(Error::from)));
            Ok(seat)
        };
        self.platform.unblock(reopen).await
    }

    /// Stores the secrets, then the first records.
    pub(super) fn begin<G: Strategy>(
        &self,
        signed: Signed<G>,
        files: MatchFiles,
        about: About,
        player: Controller,
    ) -> Result<TakenSeat<G>> {
        let (control, bot) =
            player.start::<G>(signed.session.cards(), self.seed.as_ref(), &*self.platform)?;
        let about = About { seed: self.seed.as_ref().map(|seed| seed.value), ..about };
        let (files, disk) = files.create(&signed.secrets, about)?;
        let driver = PlayerDriver::start(Duration::ZERO, *signed.session, disk, control)?;
        let mut seat = TakenSeat::new(driver, files, bot);
        seat.warnings.extend(signed.warnings);
        Ok(seat)
    }

    pub(super) fn run<G: Strategy>(
        &self,
        mut seat: TakenSeat<G>,
        link: Link,
        earlier: Option<Event>,
    ) -> MatchHandle {
        seat.warnings.extend(self.seed.as_ref().map(Seed::warning));
        let witness = seat.witness_link.take();
        pump::start(&self.platform, Box::new(seat), (link, witness), earlier)
    }

    pub(super) fn new_match_files(&self, game: GameId) -> Result<MatchFiles> {
        Ok(self.home.match_files(&new_match_name(game, &*self.platform)?))
    }

    pub(crate) fn name(&self) -> Result<String> {
        match &self.seed {
            Some(seed) => Ok(seed::NAMES[seed.seat.index()].into()),
            None => Ok(self.home.settings().name.unwrap_or_default()),
        }
    }

    /// A match's secret seed: random, or what `derive` makes of this node's seed.
    fn match_seed(&self, derive: impl FnOnce(&Seed) -> [u8; 32]) -> Result<[u8; 32]> {
        self.seed.as_ref().map_or_else(|| self.platform.random(), |seed| Ok(derive(seed)))
    }

    pub(super) fn offer<G: Game>(&self, hosting: &Hosting, deck: &DeckChoice) -> Result<Signed<G>> {
        // A seed's offers repeat exactly, so they carry no date.
        let date = if self.seed.is_some() { Duration::ZERO } else { self.platform.unix_time() };
        let (terms, cards) = hosting.terms::<G>(date)?;
        let (deck, warnings) = deck.deck::<G>(&self.home, &cards)?;
        let secrets = Secrets::new(self.match_seed(Seed::for_next_offer)?, deck);
        let session = Session::host(self.identity.clone(), &self.name()?, terms, secrets.clone());
        Ok(Signed { session: Box::new(session.map_err(Error::new)?), secrets, warnings })
    }

    /// Accepts under `name`, with a deck that `decks` may hold. The player trusts any witness.
    pub(super) fn accept<G: Game>(
        &self,
        offer: &Offer,
        name: &str,
        deck: &DeckChoice,
        decks: &Home,
    ) -> Result<Signed<G>> {
        let cards = card_set::<G>(offer.terms()).map_err(Error::new)?;
        let (deck, warnings) = deck.deck::<G>(decks, &cards)?;
        let secrets = Secrets::new(self.match_seed(|seed| seed.for_accepting(offer))?, deck);
        let session = Session::join_trusting(
            self.identity.clone(),
            name,
            offer.clone(),
            secrets.clone(),
            offer.terms().options.witness.as_slice(),
        );
        Ok(Signed { session: Box::new(session.map_err(Error::new)?), secrets, warnings })
    }

    /// Opens a link, through the saved relays if `net` names none.
    pub(super) async fn link(&self, route: Route, net: &NetOptions, label: &str) -> Result<Link> {
        let mut net = net.clone();
        if net.relay.is_empty() {
            net.relay = self.home.settings().relays;
        }
        self.network.open(route, &net, label).await
    }
}

impl About {
    pub(super) fn online(seat: Seat, route: Route) -> About {
        About { hosting: seat == Seat::Host, route: Some(route), ..About::default() }
    }
}

/// What the local network is told about a table.
pub(super) fn table_label<G: Game>(log: &Log) -> String {
    let terms = format!("{}, best of {}", G::TITLE, log.terms().best_of);
    match log.offer().host().name.as_str() {
        "" => terms,
        name => format!("{name}: {terms}"),
    }
}
