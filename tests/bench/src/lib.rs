//! What the benchmarks share: repeatable Astra matches in memory, and one way to print a result.

use std::time::Duration;

use facedown_engine::astra::Astra;
use facedown_engine::bot::{Bot, BotKind};
use facedown_engine::{Deck, Game, Seat, decklist};
use facedown_protocol::{
    Identity, Log, Secrets, Session, Signatures, Terms, Turn, VerdictKind, Witness,
};

/// One step of an Astra play.
pub type Action = <Astra as Game>::Action;

/// How many games the median is taken over.
const SAMPLE_GAMES: u8 = 101;

/// The newest Astra cards.
pub fn cards() -> &'static <Astra as Game>::Cards {
    Astra::released_sets().last().expect("Astra has cards")
}

/// Everything that decides how a match begins.
#[derive(Clone)]
pub struct Fixture {
    /// Two starter decks.
    pub decks: [Deck; 2],
    identities: [Identity; 2],
    terms: Terms,
    seed: u8,
}

impl Fixture {
    /// The seed picks the decks, and seeds the players' secrets.
    pub fn new(seed: u8, best_of: u8) -> Fixture {
        let starter = |number: u8| {
            let (name, _) = Astra::STARTER_DECKS[usize::from(number) % Astra::STARTER_DECKS.len()];
            decklist::starter::<Astra>(cards(), name).expect("starter decks are legal")
        };
        let mut terms = Terms::new::<Astra>(cards());
        terms.best_of = best_of;
        let identities = [1, 2].map(|byte| Identity::from_secret([byte; 32]));
        Fixture { decks: [starter(seed), starter(seed / 3)], identities, terms, seed }
    }

    /// The same under a witness that starts the match and is never heard from again, so that
    /// anything which waited for it would wait for ever.
    pub fn with_silent_witness(mut self) -> Fixture {
        self.terms.options.witness = Some(witness_identity().key());
        self.terms.clock_seconds = Some(300);
        self
    }

    fn player(&self, seat: Seat) -> (Identity, Secrets) {
        let (side, mut seed) = (seat.index(), [self.seed; 32]);
        seed[0] = side as u8;
        (self.identities[side].clone(), Secrets::new(seed, self.decks[side].clone()))
    }

    /// Two sessions that have run as far as the first choice.
    pub fn open(&self) -> Pair {
        let (identity, secrets) = self.player(Seat::Host);
        let host = Session::host(identity, "host", self.terms.clone(), secrets).expect("an offer");
        let (identity, secrets) = self.player(Seat::Guest);
        let (offer, witness) = (host.log().offer().clone(), self.terms.options.witness);
        let guest = Session::join_trusting(identity, "guest", offer, secrets, witness.as_slice());
        let mut pair = Pair([host, guest.expect("an acceptance")]);
        if witness.is_some() {
            pair.start_at_witness();
        }
        pair.settle();
        pair
    }

    /// Plays the whole match between two bots of one kind.
    pub fn record(self, kind: BotKind) -> Recording {
        let (mut pair, mut bot) = (self.open(), Bot::new(kind, self.seed.into()));
        let mut actions = Vec::new();
        while let Some(turn) = pair.turn() {
            let action = bot.choose(cards(), &turn.position, &turn.legal).expect("a legal action");
            actions.push(action);
            pair.choose(action);
            pair.settle();
        }
        let log = pair.0[0].log_bytes().to_vec();
        Recording { fixture: self, actions, events: pair.0[0].log().events(), log }
    }
}

/// The host and the guest.
pub struct Pair(pub [Session<Astra>; 2]);

fn witness_identity() -> Identity {
    Identity::from_secret([3; 32])
}

impl Pair {
    fn start_at_witness(&mut self) {
        let (offer, ours) = (self.0[0].log().offer().clone(), witness_identity().key());
        let keys = [0, 1].map(|seat| self.0[1].log().players()[seat].key);
        let mut witness = Witness::<Astra>::open(witness_identity(), keys[0], offer).expect("ours");
        self.0.iter_mut().for_each(Session::witness_link_up);
        while self.0.iter().any(Session::awaits_start) {
            for (session, key) in self.0.iter_mut().zip(keys) {
                session.mark_stored();
                while let Some(message) = session.poll_witness_message() {
                    witness.handle_message(Duration::ZERO, key, &message).expect("honest");
                }
            }
            witness.mark_stored();
            while let Some((to, message)) = witness.poll_message() {
                let session = &mut self.0[usize::from(to == keys[1])];
                session.handle_witness_message(ours, &message).expect("honest");
            }
        }
    }

    /// The decision that waits, whoever owes it.
    pub fn turn(&self) -> Option<&Turn<Astra>> {
        self.0.iter().find_map(Session::turn)
    }

    /// Answers that decision. No message is carried.
    pub fn choose(&mut self, action: Action) {
        let turn = self.turn().expect("a decision waits");
        let (seat, id) = (turn.prompt.seat, turn.id);
        self.0[seat.index()].choose(id, action).expect("the action is legal");
    }

    /// Carries messages until a decision waits or the match is over. Nobody swaps any cards.
    pub fn settle(&mut self) {
        loop {
            let [host, guest] = &mut self.0;
            host.exchange(guest).expect("both are honest");
            self.0.iter_mut().for_each(|session| while session.poll_update().is_some() {});
            let Some(session) = self.0.iter_mut().find(|each| each.sideboarding().is_some()) else {
                return;
            };
            session.sideboard(&[]).expect("the registered deck is legal");
        }
    }
}

/// A finished match.
pub struct Recording {
    /// How it began.
    pub fixture: Fixture,
    /// Both players' choices, so that it can be played again with no thinking.
    pub actions: Vec<Action>,
    /// How many events it has.
    pub events: u32,
    /// Its log file.
    pub log: Vec<u8>,
}

impl Recording {
    /// The game with the median log, among those between `greedy` bots with starter decks.
    pub fn median() -> Recording {
        let record = |seed| Fixture::new(seed, 1).record(BotKind::Greedy);
        let mut games: Vec<Recording> = (0..SAMPLE_GAMES).map(record).collect();
        games.sort_by_key(|game| game.log.len());
        games.swap_remove(games.len() / 2)
    }

    /// A best of nine with at least ten times the bytes and events of this match.
    pub fn ten_times_longer(&self) -> Recording {
        (0..=u8::MAX)
            .map(|seed| Fixture::new(seed, 9).record(BotKind::Random))
            .find(|long| long.log.len() >= 10 * self.log.len() && long.events >= 10 * self.events)
            .expect("some match is that long")
    }

    /// Reads and verifies the log, audits included.
    pub fn verify(&self) {
        let log = Log::read(&self.log).expect("the log is whole");
        let verdicts = facedown_protocol::verify::<Astra>(&[&log], Signatures::Newest);
        assert_eq!(verdicts[0].kind, VerdictKind::Verified);
    }

    /// Reopens the match as its host.
    pub fn resume(&self) {
        let (identity, secrets) = self.fixture.player(Seat::Host);
        let session = Session::<Astra>::resume(identity, secrets, &self.log);
        assert!(session.expect("the log is the host's").is_settled());
    }
}

/// Prints one line of the summary.
pub fn report(work: &str, figures: &str, target: &str, met: bool) {
    println!("{:6} {work}: {figures} (target: {target})", if met { "ok" } else { "MISSED" });
}
