//! Two sessions and a witness in memory, with links that a test can cut and a clock that it moves.

use std::time::Duration;

use ed25519_dalek::SigningKey;
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::{Game, Seat};
use facedown_protocol::{
    Ending, HEARTBEAT, Identity, Offer, PeerFault, Secrets, Session, Terms, Verdict, VerdictKind,
    Witness,
};

use crate::options::signing_key;
use crate::pair::{answer, identity, seed_for, starter, terms, verdict, verdicts};
use crate::spec::{self, Chain, Event, Note, Record, Signed, two};

pub const CLOCK_SECONDS: u64 = 20;
const WITNESS_SECRET: [u8; 32] = [3; 32];

pub fn witness_identity() -> Identity {
    Identity::from_secret(WITNESS_SECRET)
}

pub fn witness_key() -> SigningKey {
    SigningKey::from_bytes(&WITNESS_SECRET)
}

pub fn witnessed_terms<G: Game>() -> Terms {
    let mut terms = terms::<G>(1);
    terms.clock_seconds = Some(CLOCK_SECONDS as u32);
    terms.options.witness = Some(witness_identity().key());
    terms
}

pub fn private_terms<G: Game>() -> Terms {
    let mut terms = witnessed_terms::<G>();
    terms.options.private_audit = true;
    terms
}

pub fn secrets<G: Game>(seat: Seat, seed: u64) -> Secrets {
    Secrets::new(seed_for(seat, seed), starter::<G>(seed + seat.index() as u64))
}

pub fn joined<G: Game>(guest: Identity, offer: &Offer, secrets: Secrets) -> Session<G> {
    let trusted = [witness_identity().key()];
    Session::join_trusting(guest, "guest", offer.clone(), secrets, &trusted).unwrap()
}

/// One direction of one of the three links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    ToOpponentOf(Seat),
    ToWitnessFrom(Seat),
    FromWitness,
}

pub const WAYS: [Way; 5] = [
    Way::ToOpponentOf(Seat::Host),
    Way::ToOpponentOf(Seat::Guest),
    Way::ToWitnessFrom(Seat::Host),
    Way::ToWitnessFrom(Seat::Guest),
    Way::FromWitness,
];

/// A message on its way: its sender and its receiver, where `None` is the witness.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Letter {
    pub from: Option<Seat>,
    pub to: Option<Seat>,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub struct Trio<G: Game> {
    pub players: [Session<G>; 2],
    pub witness: Witness<G>,
    pub journal: Vec<u8>,
    pub now: Duration,
    pub bot: Bot,
    pub seed: u64,
    /// Whether the players are linked to each other, and each to the witness.
    pub is_direct: bool,
    pub is_linked: [bool; 2],
    /// Every message so far, if a test has asked for them.
    pub overheard: Option<Vec<Letter>>,
}

impl<G: Strategy> Trio<G> {
    pub fn new(seed: u64) -> Trio<G> {
        Trio::with(witnessed_terms::<G>(), seed)
    }

    pub fn with(terms: Terms, seed: u64) -> Trio<G> {
        let mut trio = Trio::unlinked(terms, seed);
        Seat::BOTH.into_iter().for_each(|seat| trio.link(seat, true));
        trio.link_directly(true);
        trio.exchange();
        trio
    }

    pub fn unlinked(terms: Terms, seed: u64) -> Trio<G> {
        let host =
            Session::host(identity(Seat::Host), "host", terms, secrets::<G>(Seat::Host, seed))
                .unwrap();
        let (sender, offer) = (identity(Seat::Host).key(), host.log().offer().clone());
        let witness = Witness::open(witness_identity(), sender, offer).unwrap();
        let offer = Offer::from_message(&witness.offer_message()).unwrap();
        let guest = joined(identity(Seat::Guest), &offer, secrets::<G>(Seat::Guest, seed));
        Trio {
            players: [host, guest],
            witness,
            journal: Vec::new(),
            now: Duration::ZERO,
            bot: Bot::new(BotKind::Random, seed),
            seed,
            is_direct: false,
            is_linked: [false; 2],
            overheard: None,
        }
    }

    pub fn seat(&mut self, seat: Seat) -> &mut Session<G> {
        &mut self.players[seat.index()]
    }

    pub fn host(&mut self) -> &mut Session<G> {
        self.seat(Seat::Host)
    }

    pub fn guest(&mut self) -> &mut Session<G> {
        self.seat(Seat::Guest)
    }

    pub fn link(&mut self, seat: Seat, is_up: bool) {
        self.is_linked[seat.index()] = is_up;
        self.witness.link_down(identity(seat).key());
        if is_up { self.seat(seat).witness_link_up() } else { self.seat(seat).witness_link_down() }
    }

    pub fn link_directly(&mut self, is_up: bool) {
        self.is_direct = is_up;
        for player in &mut self.players {
            if is_up { player.link_up() } else { player.link_down() }
        }
    }

    pub fn cut_off(&mut self, seat: Seat) {
        self.link(seat, false);
        self.link_directly(false);
    }

    /// Kills a player's node, which loses whatever it has not stored, and starts it again.
    pub fn restart(&mut self, seat: Seat) {
        let (secrets, old) = (secrets::<G>(seat, self.seed), &self.players[seat.index()]);
        let file = &old.log_bytes()[..old.stored_len()];
        self.players[seat.index()] = Session::resume(identity(seat), secrets, file).unwrap();
        self.link(seat, self.is_linked[seat.index()]);
        self.link_directly(self.is_direct);
    }

    pub fn restart_witness(&mut self) {
        self.witness = Witness::resume(witness_identity(), &self.journal).unwrap();
        self.journal.truncate(self.witness.stored_len());
        Seat::BOTH.into_iter().for_each(|seat| self.link(seat, self.is_linked[seat.index()]));
    }

    /// Has the sender store its records, and takes its next message.
    pub fn poll(&mut self, way: Way) -> Option<Letter> {
        let (from, to, bytes) = match way {
            Way::ToOpponentOf(seat) => {
                self.seat(seat).mark_stored();
                (Some(seat), Some(seat.other()), self.seat(seat).poll_message()?)
            }
            Way::ToWitnessFrom(seat) => {
                self.seat(seat).mark_stored();
                (Some(seat), None, self.seat(seat).poll_witness_message()?)
            }
            Way::FromWitness => {
                self.journal.extend(self.witness.unstored());
                self.witness.mark_stored();
                let (key, bytes) = self.witness.poll_message()?;
                (None, self.witness.seat_of(key), bytes)
            }
        };
        Some(Letter { from, to, bytes })
    }

    pub fn deliver(&mut self, letter: &Letter) -> Result<(), PeerFault> {
        self.overheard.iter_mut().for_each(|all| all.push(letter.clone()));
        let sender = letter.from.map_or_else(witness_identity, identity).key();
        match (letter.from, letter.to) {
            (_, None) => self.witness.handle_message(self.now, sender, &letter.bytes),
            (None, Some(to)) => self.seat(to).handle_witness_message(sender, &letter.bytes),
            (Some(_), Some(to)) => self.seat(to).handle_message(sender, &letter.bytes),
        }
    }

    /// Carries what waits on one way. Says whether anything did.
    pub fn carry(&mut self, way: Way) -> bool {
        let mut has_carried = false;
        while let Some(letter) = self.poll(way) {
            if letter.from.is_some() || letter.to.is_some_and(|to| self.is_linked[to.index()]) {
                self.deliver(&letter).unwrap();
            }
            has_carried = true;
        }
        has_carried
    }

    pub fn exchange(&mut self) {
        let is_quiet = |trio: &mut Self| WAYS.map(|way| trio.carry(way)) == [false; 5];
        assert!((0..200).any(|_| is_quiet(self)), "the nodes never stop talking");
    }

    /// Sends what a test has made up in a player's name.
    pub fn tell_witness(&mut self, from: Seat, bytes: &[u8]) {
        self.deliver(&Letter { from: Some(from), to: None, bytes: bytes.into() }).unwrap();
        self.exchange();
    }

    pub fn tell_opponent(&mut self, from: Seat, bytes: &[u8]) {
        self.deliver(&Letter { from: Some(from), to: Some(from.other()), bytes: bytes.into() })
            .unwrap();
        self.exchange();
    }

    pub fn tell_as_witness(&mut self, to: Seat, bytes: &[u8]) {
        self.deliver(&Letter { from: None, to: Some(to), bytes: bytes.into() }).unwrap();
        self.exchange();
    }

    /// Lets time pass, in which each linked node keeps up its heartbeat.
    pub fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end {
            self.now = end.min(self.now + HEARTBEAT);
            self.players.iter_mut().for_each(Session::resync_witness);
            self.exchange();
        }
    }

    /// Answers one question of one player's, and sends nothing.
    pub fn answer(&mut self, seat: Seat) -> bool {
        answer(&mut self.players[seat.index()], &mut self.bot)
    }

    /// Answers until the seat has signed an event, and sends nothing.
    pub fn make_play(&mut self, seat: Seat) {
        let events = self.seat(seat).log().events();
        while self.seat(seat).log().events() == events {
            assert!(self.answer(seat));
        }
    }

    /// Plays until `stop` holds or nobody is asked anything. Says whether `stop` held.
    pub fn play_until(&mut self, mut stop: impl FnMut(&mut Trio<G>) -> bool) -> bool {
        while !stop(self) {
            if !self.answer(Seat::Host) && !self.answer(Seat::Guest) {
                return false;
            }
            self.exchange();
        }
        true
    }

    /// Plays a little way in, to where the seat is about to start a play.
    pub fn at_turn_of(mut self, seat: Seat) -> Trio<G> {
        let is_asked = |session: &Session<G>| session.turn().is_some_and(|turn| !turn.can_cancel);
        assert!(
            self.play_until(|trio| trio.witness.log().events() > 15 && is_asked(trio.seat(seat)))
        );
        self
    }

    pub fn wait_until_late(&mut self, waiting: Seat) {
        let is_late = |trio: &mut Self| {
            trio.wait(HEARTBEAT.as_secs());
            trio.seat(waiting).can_claim_forfeit()
        };
        assert!((0..20).any(|_| is_late(self)), "their time never runs out");
    }

    pub fn win_on_time(&mut self, winner: Seat) {
        self.wait_until_late(winner);
        self.seat(winner).claim_timeout().unwrap();
        self.exchange();
    }

    pub fn file(&self, seat: Seat) -> Vec<u8> {
        self.players[seat.index()].log_bytes().to_vec()
    }

    pub fn records(&self, seat: Seat) -> Vec<Record> {
        spec::read_log(&self.file(seat))
    }

    pub fn events(&self, seat: Seat) -> Vec<Event> {
        spec::events(&self.records(seat)).cloned().collect()
    }

    pub fn chain(&self, seat: Seat) -> Chain {
        two::chain(&self.records(seat), u32::MAX)
    }

    /// A note at the seat's tip, which its session does not know of.
    pub fn note(&self, seat: Seat, body: Vec<u8>) -> Note {
        self.chain(seat).sign_note(&signing_key(seat), seat.index() as u8, body)
    }

    pub fn audit_body(&self, seat: Seat) -> Vec<u8> {
        let deck = self.players[seat.index()].deck();
        [vec![spec::AUDIT], spec::disclosure(&seed_for(seat, self.seed), deck)].concat()
    }

    /// A closing at the tip of `at`, which the real witness has not signed.
    pub fn false_closing(&self, at: Seat, winner: Seat, ground: u8) -> Signed {
        two::closing(&witness_key(), &self.chain(at), Some(winner.index() as u8), ground)
    }

    /// The match's verdict from the logs of all three.
    pub fn verdict_of_all(&self) -> Verdict {
        let players = self.players.iter().map(Session::log_bytes);
        let files: Vec<&[u8]> =
            players.chain(Seat::BOTH.map(|s| self.witness.log_bytes(s))).collect();
        strongest::<G>(&files)
    }

    /// The winner's log proves it alone, and so does the witness's copy.
    #[track_caller]
    pub fn assert_won(&self, winner: Seat, ending: Ending) -> Verdict {
        let session = &self.players[winner.index()];
        let kind =
            if ending == Ending::Offence { VerdictKind::Cheated } else { VerdictKind::Verified };
        let [own, copy] = [session.log_bytes(), self.witness.log_bytes(winner)].map(verdict::<G>);
        for verdict in [&own, &copy] {
            let found = (verdict.kind, verdict.winner, verdict.ending);
            assert_eq!(found, (kind, Some(winner), Some(ending)), "{}", verdict.reason);
            assert_eq!(verdict.witness, Some(witness_identity().key()));
            assert_eq!(verdict.rests_on_witness, verdict.reason.contains("word of the witness"));
        }
        assert_eq!(
            [session.is_decided(), session.is_delivered(), self.witness.is_decided()],
            [true; 3]
        );
        own
    }
}

pub fn strongest<G: Game>(files: &[&[u8]]) -> Verdict {
    let mut all = verdicts::<G>(files);
    all.remove(Verdict::strongest(&all).unwrap())
}
