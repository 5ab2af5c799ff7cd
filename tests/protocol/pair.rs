//! Two honest sessions in memory, and the decks and verdicts that every test here needs.

use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::{CardSet, Deck, Face, Game, Seat, decklist};
use facedown_protocol::{Identity, Log, Secrets, Session, Signatures, Terms, Verdict, verify};

pub fn cards<G: Game>() -> &'static G::Cards {
    G::released_sets().last().unwrap()
}

pub fn face<G: Game>(name: &str) -> Face {
    let cards = cards::<G>();
    cards.faces().find(|face| cards.name(*face) == name).unwrap_or_else(|| panic!("no card {name}"))
}

pub fn starter<G: Game>(nth: u64) -> Deck {
    let (name, _) = G::STARTER_DECKS[nth as usize % G::STARTER_DECKS.len()];
    decklist::starter::<G>(cards::<G>(), name).unwrap()
}

/// `deck` with one copy of `out` replaced by `by`.
pub fn replacing(deck: &Deck, out: Face, by: Face) -> Deck {
    let mut main = deck.main().to_vec();
    *main.iter_mut().find(|face| **face == out).unwrap() = by;
    Deck::new(main, deck.side().to_vec())
}

pub fn key_secret(seat: Seat) -> [u8; 32] {
    [seat.index() as u8 + 1; 32]
}

pub fn identity(seat: Seat) -> Identity {
    Identity::from_secret(key_secret(seat))
}

pub fn seed_for(seat: Seat, seed: u64) -> [u8; 32] {
    let mut bytes = [seat.index() as u8 + 10; 32];
    bytes[..8].copy_from_slice(&seed.to_le_bytes());
    bytes
}

pub fn terms<G: Game>(best_of: u8) -> Terms {
    let mut terms = Terms::new::<G>(cards::<G>());
    terms.best_of = best_of;
    terms
}

/// The verdicts of these files when they are checked together.
pub fn verdicts<G: Game>(files: &[&[u8]]) -> Vec<Verdict> {
    let logs: Vec<Log> = files.iter().map(|file| Log::read(file).unwrap()).collect();
    verify::<G>(&logs.iter().collect::<Vec<_>>(), Signatures::Newest)
}

pub fn verdict<G: Game>(file: &[u8]) -> Verdict {
    match Log::read(file) {
        Ok(log) if log.terms().game != G::ID => Verdict::unknown_game(&log),
        Ok(log) => verify::<G>(&[&log], Signatures::Newest).remove(0),
        Err(error) => Verdict::unreadable(&error),
    }
}

/// Answers whatever `session` is asked, once. Says whether it was asked anything.
pub fn answer<G: Strategy>(session: &mut Session<G>, bot: &mut Bot) -> bool {
    if let Some(deck) = session.sideboarding() {
        let next = bot.sideboard::<G>(session.cards(), deck);
        session.sideboard(next.side()).unwrap();
    } else if let Some(turn) = session.turn() {
        let action = bot.choose(&**session.cards(), &turn.position, &turn.legal).unwrap();
        session.choose(turn.id, action).unwrap();
    } else {
        return false;
    }
    assert_eq!(session.stuck(), None);
    true
}

pub struct Pair<G: Game> {
    pub host: Session<G>,
    pub guest: Session<G>,
    pub bot: Bot,
}

impl<G: Strategy> Pair<G> {
    pub fn new(seed: u64, best_of: u8) -> Pair<G> {
        Pair::with(terms::<G>(best_of), [seed, seed], [starter::<G>(seed), starter::<G>(seed / 3)])
    }

    pub fn with(terms: Terms, seeds: [u64; 2], decks: [Deck; 2]) -> Pair<G> {
        let secrets = |seat: Seat| {
            Secrets::new(seed_for(seat, seeds[seat.index()]), decks[seat.index()].clone())
        };
        let host = Session::host(identity(Seat::Host), "host", terms, secrets(Seat::Host)).unwrap();
        let offer = host.log().offer().clone();
        let guest =
            Session::join(identity(Seat::Guest), "guest", offer, secrets(Seat::Guest)).unwrap();
        Pair::of(host, guest, seeds[0])
    }

    pub fn of(host: Session<G>, guest: Session<G>, bot_seed: u64) -> Pair<G> {
        let mut pair = Pair { host, guest, bot: Bot::new(BotKind::Random, bot_seed) };
        pair.exchange();
        pair
    }

    pub fn seat(&mut self, seat: Seat) -> &mut Session<G> {
        if seat == Seat::Host { &mut self.host } else { &mut self.guest }
    }

    pub fn exchange(&mut self) {
        self.host.exchange(&mut self.guest).unwrap();
    }

    /// Plays until `stop` holds or the match ends. Says whether `stop` held.
    pub fn play_until(&mut self, mut stop: impl FnMut(&Pair<G>) -> bool) -> bool {
        loop {
            self.exchange();
            if stop(self) {
                return true;
            }
            if !answer(&mut self.host, &mut self.bot) && !answer(&mut self.guest, &mut self.bot) {
                assert!(self.host.is_settled() && self.guest.is_settled(), "the match stalled");
                return false;
            }
        }
    }

    pub fn after_events(mut self, events: u32) -> Pair<G> {
        assert!(self.play_until(|pair| pair.host.log().events() >= events));
        self
    }

    pub fn finished(mut self) -> Pair<G> {
        self.play_until(|_| false);
        self
    }
}
