//! One player's computer: a disk that lasts, and a process that comes and goes.

use std::sync::Arc;
use std::time::Duration;

use facedown_core::driver::{BotMessage, Decision, Pacing, PlayerDriver, SeatControl};
use facedown_core::model::Orders;
use facedown_engine::bot::{Bot, Strategy};
use facedown_engine::{Chance, Deck, Faces, Seat, SeededChance, decklist};
use facedown_protocol::{Identity, Log, LogError, Offer, Owed, PromptId, Secrets, Session, Terms};

use super::disk::FakeDisk;

/// What a player had in front of them: the log's length, their prompt and the faces they knew.
type Sight = (usize, PromptId, Faces);

pub struct Machine<G: Strategy> {
    pub seat: Seat,
    pub secret_key: [u8; 32],
    pub identity: Identity,
    pub disk: FakeDisk,
    pub driver: Option<PlayerDriver<G>>,
    /// Whether a process runs. A guest's has no driver until it has the offer.
    pub running: bool,
    /// The log as it was when anything last left. All of that must last for good.
    pub promised: Vec<u8>,
    deck: Deck,
    cards: Arc<G::Cards>,
    bot: Bot,
    /// `None` if a person has the seat.
    pub pacing: Option<Pacing>,
    /// What only its audit may show.
    pub seed: [u8; 32],
    secrets: Option<Secrets>,
    last_sight: Option<Sight>,
}

pub fn random_bytes(chance: &mut SeededChance) -> [u8; 32] {
    std::array::from_fn(|_| chance.next_u64() as u8)
}

pub fn any_deck<G: Strategy>(cards: &G::Cards, chance: &mut SeededChance) -> Deck {
    let deck = match G::STARTER_DECKS.get(chance.below(6) as usize) {
        Some((name, _)) => decklist::starter::<G>(cards, name),
        None => G::random_deck(cards, chance),
    };
    deck.unwrap()
}

impl<G: Strategy> Machine<G> {
    pub fn new(
        seat: Seat,
        (cards, deck): (Arc<G::Cards>, Deck),
        (bot, pacing): (Bot, Pacing),
        disk: FakeDisk,
        chance: &mut SeededChance,
    ) -> Machine<G> {
        let secret_key = random_bytes(chance);
        Machine {
            seat,
            secret_key,
            identity: Identity::from_secret(secret_key),
            disk,
            driver: None,
            running: false,
            promised: Vec::new(),
            deck,
            cards,
            bot,
            pacing: Some(pacing),
            seed: [0; 32],
            secrets: None,
            last_sight: None,
        }
    }

    fn control(&self) -> SeatControl {
        SeatControl { orders: Orders::default(), bot: self.pacing }
    }

    /// Does what `facedown resume` would, or starts afresh if the match never began here.
    pub fn boot(&mut self, now: Duration, terms: &Terms, chance: &mut SeededChance) {
        self.running = true;
        let file = self.disk.platter().bytes.clone();
        assert!(file.starts_with(&self.promised), "a record was lost after it had been sent");
        let began = match Log::read(&file) {
            Err(LogError::Empty) => false,
            log => self.seat == Seat::Host || log.unwrap().match_id().is_some(),
        };
        if began {
            let keys = (self.identity.clone(), self.secrets.clone().unwrap());
            let disk = Box::new(self.disk.clone());
            self.launch(PlayerDriver::resume(now, keys, &file, disk, self.control()));
            if let (Some(before), Some(after)) = (self.last_sight.take(), self.sight()) {
                assert!(before.0 != after.0 || before == after, "another hand or prompt came back");
            }
        } else if self.seat == Seat::Host {
            let secrets = self.fresh_secrets(chance);
            self.begin(
                now,
                Session::host(self.identity.clone(), "", terms.clone(), secrets).unwrap(),
            );
        }
    }

    pub fn join(&mut self, now: Duration, offer: Offer, chance: &mut SeededChance) {
        let secrets = self.fresh_secrets(chance);
        let trusted = Vec::from_iter(offer.terms().options.witness);
        let session = Session::join_trusting(self.identity.clone(), "", offer, secrets, &trusted);
        self.begin(now, session.unwrap());
    }

    /// A second copy of its session, from this log.
    pub fn restore(&self, file: &[u8]) -> Session<G> {
        Session::resume(self.identity.clone(), self.secrets.clone().unwrap(), file).unwrap()
    }

    pub fn session(&self) -> Option<&Session<G>> {
        self.driver.as_ref().map(PlayerDriver::session)
    }

    /// Something leaves, which may rest on anything that is stored.
    pub fn promise(&mut self) {
        let session = self.driver.as_ref().unwrap().session();
        let stored = &session.log_bytes()[..session.stored_len()];
        self.promised.extend_from_slice(stored.get(self.promised.len()..).unwrap_or_default());
    }

    /// Its log after a last power cut.
    pub fn lasting_file(&self) -> Vec<u8> {
        let mut platter = self.disk.platter();
        platter.reboot(true);
        let is_kept = platter.bytes.starts_with(&self.promised);
        assert!(is_kept, "a record was lost after it had been sent");
        platter.bytes.clone()
    }

    fn fresh_secrets(&mut self, chance: &mut SeededChance) -> Secrets {
        self.seed = random_bytes(chance);
        self.secrets.insert(Secrets::new(self.seed, self.deck.clone())).clone()
    }

    fn begin(&mut self, now: Duration, session: Session<G>) {
        self.disk.platter().erase();
        self.launch(PlayerDriver::start(now, session, Box::new(self.disk.clone()), self.control()));
    }

    fn launch(&mut self, driver: facedown::Result<PlayerDriver<G>>) {
        self.driver = driver.inspect_err(assert_injected).ok();
        self.running = self.driver.is_some();
    }

    pub fn stop(&mut self) {
        self.last_sight = self.sight();
        (self.driver, self.running) = (None, false);
    }

    /// `None` while a draft is open, since a draft is not meant to last.
    fn sight(&self) -> Option<Sight> {
        let session = self.driver.as_ref()?.session();
        let turn = session.turn().filter(|turn| !turn.can_cancel)?;
        Some((session.log_bytes().len(), turn.id, turn.position.known().clone()))
    }

    /// The part of the match that it is in.
    pub fn phase(&self) -> &'static str {
        let Some((session, state)) = self.session().and_then(|s| Some((s, s.state()?))) else {
            return "set-up";
        };
        match state.owes() {
            _ if session.outcome().is_some() => "audit",
            Some((_, Owed::Layout)) if state.games().is_empty() => "set-up",
            Some((_, Owed::Layout)) => "sideboarding",
            Some((_, Owed::Share)) => "coin",
            _ if session.turn().is_some_and(|turn| turn.can_cancel) => "draft",
            _ => "play",
        }
    }

    pub fn think(&mut self, message: BotMessage<G>) -> Option<Decision<G>> {
        match message {
            BotMessage::Choose(turn) => {
                let action = self.bot.choose::<G>(&self.cards, &turn.position, &turn.legal);
                Some(Decision::Action(turn.id, action.unwrap()))
            }
            BotMessage::Sideboard(deck) => {
                Some(Decision::Deck(self.bot.sideboard::<G>(&self.cards, &deck)))
            }
            _ => None,
        }
    }
}

pub fn assert_injected(error: &facedown::Error) {
    assert!(error.to_string().contains("injected"), "a node failed by itself: {error}");
}
