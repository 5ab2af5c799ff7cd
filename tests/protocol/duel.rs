//! An honest session against the cheating peer.

use ed25519_dalek::SigningKey;
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::{CardSet, Deck, Game, Seat};
use facedown_protocol::{Offer, PeerFault, PlayerKey, Secrets, Session, Verdict, VerdictKind};

use crate::pair::{answer, cards, identity, key_secret, seed_for, starter, terms, verdict};
use crate::rogue::Rogue;
use crate::spec::{self, Body, Event, Note, Reader, Record, Signed};

pub struct Duel<G: Game> {
    pub honest: Session<G>,
    pub rogue: Rogue<G>,
    pub bot: Bot,
}

/// Runs `attempt` with the cheat in each seat, on one deal after another until one lets it happen.
pub fn on_some_deal(mut attempt: impl FnMut(Seat, u64) -> Option<()>) {
    for seat in Seat::BOTH {
        assert!((0..300).any(|seed| attempt(seat, seed).is_some()), "no deal allowed the cheat");
    }
}

impl<G: Strategy> Duel<G> {
    pub fn new(seat: Seat, seed: u64) -> Duel<G> {
        Duel::with(seat, seed, starter::<G>(seed), 1)
    }

    /// The cheat sits in `seat` and commits to `deck`, legal or not.
    pub fn with(seat: Seat, seed: u64, deck: Deck, best_of: u8) -> Duel<G> {
        let key = SigningKey::from_bytes(&key_secret(seat));
        let rogue_seed = seed_for(seat, seed);
        let player = spec::player(
            key.verifying_key().as_bytes(),
            seat.index() as u8,
            "rogue",
            &rogue_seed,
            &deck,
        );
        let (honest_key, secrets) = (
            identity(seat.other()),
            Secrets::new(seed_for(seat.other(), seed), starter::<G>(seed + 1)),
        );
        let honest = if seat == Seat::Host {
            let terms = spec::terms(G::ID, 1, cards::<G>().source(), best_of);
            let message =
                spec::offer_message(&Signed::offer(&key, [player.clone(), terms].concat()));
            Session::join(honest_key, "honest", Offer::from_message(&message).unwrap(), secrets)
        } else {
            Session::host(honest_key, "honest", terms::<G>(best_of), secrets)
        };
        let mut honest = honest.unwrap();
        let (offer, acceptance) = match &spec::read_log(honest.log_bytes())[..] {
            [Record::Offer(offer), Record::Acceptance(acceptance)] => {
                (offer.clone(), acceptance.clone())
            }
            [Record::Offer(offer)] => (offer.clone(), offer.accept(&key, player)),
            other => panic!("a new log holds {other:?}"),
        };
        honest.link_up();
        let rogue = Rogue::new(key, seat, rogue_seed, deck, best_of, offer.match_id(&acceptance));
        let mut duel = Duel { honest, rogue, bot: Bot::new(BotKind::Random, seed) };
        duel.deliver(&spec::hello_message(&offer, &acceptance)).unwrap();
        duel
    }

    /// Gives the honest node a message, and lets the cheat follow the events that come back.
    pub fn deliver(&mut self, message: &[u8]) -> Result<(), PeerFault> {
        let sender = PlayerKey::from_bytes(self.rogue.key.verifying_key().to_bytes());
        let result = self.honest.handle_message(sender, message);
        self.listen();
        result
    }

    fn listen(&mut self) {
        self.honest.mark_stored();
        while let Some(message) = self.honest.poll_message() {
            let Some(events) = message.strip_prefix(&[1, 2]) else { continue };
            let mut from = Reader(events);
            for (position, event) in (from.int()..).zip(from.list(Event::read)) {
                if position == self.rogue.chain.len() {
                    self.rogue.follow(&event);
                }
            }
        }
    }

    /// Signs `body` properly and sends it. Returns its position.
    pub fn send(&mut self, body: Body) -> u32 {
        let position = self.rogue.chain.len();
        let event = self.rogue.sign(body);
        self.deliver(&spec::event_message(position, &event)).unwrap();
        position
    }

    /// Sends bytes that the cheat does not expect to get away with. Returns their position.
    pub fn send_forged(&mut self, body: Vec<u8>) -> u32 {
        let position = self.rogue.chain.len();
        self.deliver(&spec::event_message(position, &self.rogue.forge(body))).unwrap();
        position
    }

    pub fn send_note(&mut self, note: Note) {
        self.deliver(&spec::note_message(&note)).unwrap();
    }

    /// Plays on honestly until `chance` sees its moment; `None` if the match stops first.
    pub fn play_until<T>(&mut self, mut chance: impl FnMut(&Rogue<G>) -> Option<T>) -> Option<T> {
        while !self.honest.is_settled() && !self.rogue.is_over() {
            if let Some(found) = chance(&self.rogue) {
                return Some(found);
            }
            if self.rogue.owes() == Some(self.rogue.seat) {
                let body = self.rogue.honest_body(&mut self.bot);
                self.send(body);
            } else {
                assert!(answer(&mut self.honest, &mut self.bot), "the honest node stalled");
                self.listen();
            }
        }
        None
    }

    /// Like [`Duel::play_until`], but only when the next event is the cheat's.
    pub fn on_own_move<T>(&mut self, mut chance: impl FnMut(&Rogue<G>) -> Option<T>) -> Option<T> {
        self.play_until(|rogue| (rogue.owes() == Some(rogue.seat)).then(|| chance(rogue)).flatten())
    }

    pub fn play_out(&mut self) {
        self.play_until(|_| None::<()>);
    }

    /// The match's winner by its events.
    pub fn winner(&self) -> Option<Seat> {
        self.honest.state()?.outcome()?.winner()
    }

    /// The honest node's verdict, which a third party must reach from the file alone.
    pub fn verdict(&self) -> Verdict {
        let own = self.honest.verdict();
        assert_eq!(own, verdict::<G>(self.honest.log_bytes()));
        own
    }

    #[track_caller]
    pub fn assert_cheated(&self, event: Option<u32>, rule: &str) -> Verdict {
        let verdict = self.verdict();
        assert_eq!(verdict.kind, VerdictKind::Cheated, "{}", verdict.reason);
        assert_eq!(verdict.culprits(), [self.rogue.seat]);
        assert_eq!(verdict.accusations[0].event, event, "{}", verdict.reason);
        assert!(verdict.accusations[0].rule.contains(rule), "{}", verdict.reason);
        assert_ne!(verdict.winner, Some(self.rogue.seat));
        verdict
    }

    /// The node has stopped, and has kept the event out of its chain.
    #[track_caller]
    pub fn assert_caught_live(&self, event: u32, rule: &str) {
        self.assert_cheated(Some(event), rule);
        assert!(self.honest.is_settled() && self.honest.turn().is_none());
        assert_eq!(self.honest.log().events(), event);
    }

    /// Nothing shows until the cheat ends the match and audits. Then the honest win stands.
    #[track_caller]
    pub fn assert_caught_by_audit(&mut self, event: u32, rule: &str) {
        assert_eq!(self.verdict().kind, VerdictKind::Unfinished, "{}", self.verdict().reason);
        self.send_note(self.rogue.note(vec![spec::RESIGNATION]));
        self.send_note(self.rogue.audit());
        assert_eq!(self.assert_cheated(Some(event), rule).winner, Some(self.honest.seat()));
    }
}
