//! A peer that follows `docs/protocol.md` when left alone, checks nothing, and signs whatever a
//! test tells it to.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use ed25519_dalek::SigningKey;
use facedown_engine::bot::{Bot, Strategy};
use facedown_engine::{
    Action, CardRef, Chance, Choice, Deck, Face, Faces, Game, Outcome, Position, PublicEncoder,
    Seat, Setup, Wait,
};

use crate::pair::cards;
use crate::spec::{self, Body, Chain, Event, Hash, Note, Opening, Salt, Step, Stream};

#[derive(Clone, Copy)]
enum Inside {
    Card(Salt, Face),
    Sleeve(Salt, u8, Hash),
    Shown(Face),
}

#[derive(Clone)]
pub struct Rogue<G: Game> {
    pub key: SigningKey,
    pub seat: Seat,
    pub seed: Hash,
    pub deck: Deck,
    pub chain: Chain,
    pub games: Vec<Outcome>,
    pub coin: u32,
    /// Every re-sleeving puts the first old sleeve into all the new ones.
    pub clones_cards: bool,
    best_of: usize,
    game: Option<G>,
    /// The size of each layout signed for the game that is next or under way.
    sizes: Vec<u8>,
    held: Vec<Hash>,
    sealed: Rc<RefCell<HashMap<Hash, Inside>>>,
    first_share: Option<Hash>,
    last_author: Seat,
    /// The steps of the play being built.
    steps: Vec<Step>,
}

impl<G: Strategy> Rogue<G> {
    pub fn new(key: SigningKey, seat: Seat, seed: Hash, deck: Deck, best_of: u8, id: Hash) -> Self {
        Rogue {
            key,
            seat,
            seed,
            deck,
            chain: Chain(vec![id], 1),
            games: Vec::new(),
            coin: 0,
            clones_cards: false,
            best_of: best_of.into(),
            game: None,
            sizes: Vec::new(),
            held: Vec::new(),
            sealed: Rc::default(),
            first_share: None,
            last_author: Seat::Host,
            steps: Vec::new(),
        }
    }

    pub fn author(&self) -> u8 {
        self.seat.index() as u8
    }

    pub fn game(&self) -> &G {
        self.game.as_ref().unwrap()
    }

    /// What the current game waits for; `None` between games.
    pub fn wait(&self) -> Option<Wait> {
        (self.sizes.len() == 2).then(|| self.game().wait())
    }

    pub fn is_over(&self) -> bool {
        let wins = |seat| self.games.iter().filter(|game| **game == Outcome::Won(seat)).count();
        let left = self.best_of - self.games.len();
        left == 0 || wins(Seat::Host).abs_diff(wins(Seat::Guest)) > left
    }

    pub fn owes(&self) -> Option<Seat> {
        match self.wait() {
            _ if self.is_over() => None,
            None => Seat::from_index(self.sizes.len()),
            Some(Wait::Decision(prompt)) => Some(prompt.seat),
            Some(Wait::Open(owner, _) | Wait::Resleeve(owner, _)) => Some(owner),
            Some(_) if self.first_share.is_some() => Some(self.last_author.other()),
            Some(_) => Some(self.last_author),
        }
    }

    pub fn face(&self, slot: u8) -> Face {
        self.opening(slot).face
    }

    pub fn slots(&self) -> std::ops::Range<u8> {
        0..self.held.len() as u8
    }

    fn known(&self) -> Faces {
        let mut known = self.game().shown().clone();
        known.lay_out(self.seat, &self.slots().map(|slot| self.face(slot)).collect::<Vec<_>>());
        known
    }

    fn choices(&self, known: &Faces) -> Vec<(G::Action, Choice)> {
        let mut legal = Vec::new();
        if matches!(self.wait(), Some(Wait::Decision(prompt)) if prompt.seat == self.seat) {
            self.game().legal(cards::<G>(), known, &mut legal);
        }
        legal.into_iter().map(|action| (action, self.describe(action))).collect()
    }

    pub fn describe(&self, action: G::Action) -> Choice {
        self.game().describe(cards::<G>(), &self.known(), action)
    }

    /// The legal actions with this verb.
    pub fn legal(&self, verb: &str) -> Vec<G::Action> {
        let choices = self.wait().map(|_| self.choices(&self.known())).unwrap_or_default();
        choices
            .into_iter()
            .filter(|(_, choice)| choice.verb == verb)
            .map(|(action, _)| action)
            .collect()
    }

    /// The actions with this verb that look legal to the opponent, but that our faces rule out.
    pub fn bluffs(&self, verb: &str) -> Vec<G::Action> {
        let public = self.wait().map(|_| self.choices(self.game().shown())).unwrap_or_default();
        let legal = self.legal(verb);
        let bluffs = public
            .into_iter()
            .filter(|(action, choice)| choice.verb == verb && !legal.contains(action));
        bluffs.map(|(action, _)| action).collect()
    }

    pub fn subject(&self, action: G::Action) -> Option<CardRef> {
        CardRef::from_key(&self.describe(action).subject?.key)
    }

    pub fn why_not(&self, card: CardRef) -> Option<String> {
        self.game().why_not(cards::<G>(), &self.known(), card)
    }

    fn secret(&self, purpose: &str) -> Stream {
        Stream::secret(
            purpose,
            &self.seed,
            &self.chain.0[0],
            self.chain.len(),
            self.steps.len() as u32,
        )
    }

    fn seal(&self, hash: Hash, inside: Inside) -> Hash {
        self.sealed.borrow_mut().insert(hash, inside);
        hash
    }

    /// Lays out `deck`'s main cards, and says that its sideboard was left out.
    pub fn layout(&self, deck: &Deck) -> Body {
        let (mut aside, mut rest): (Vec<Face>, Vec<Face>) =
            deck.main().iter().partition(|face| G::starts_aside(cards::<G>(), **face));
        let (mut order, mut salts) = (self.secret("order"), self.secret("salts"));
        order.shuffle(&mut aside);
        order.shuffle(&mut rest);
        let sleeves = aside.into_iter().chain(rest).map(|face| {
            let salt = salts.bytes();
            self.seal(spec::card_sleeve(&salt, face), Inside::Card(salt, face))
        });
        let left_out =
            (0..G::SIDEBOARD).map(|nth| deck.side().get(nth).map_or(0xFFFF, |face| face.index()));
        let plain = left_out.flat_map(u16::to_le_bytes);
        let sideboard =
            plain.zip(self.secret("sideboard").bytes::<64>()).map(|(a, b)| a ^ b).collect();
        Body::Layout { sleeves: sleeves.collect(), sideboard }
    }

    pub fn share(&self) -> Body {
        let next =
            spec::commit(self.author(), self.coin + 1, &spec::share(&self.seed, self.coin + 1));
        Body::Share { share: spec::share(&self.seed, self.coin), next }
    }

    pub fn opening(&self, slot: u8) -> Opening {
        let (mut layers, mut hash) = (Vec::new(), self.held[usize::from(slot)]);
        loop {
            match self.sealed.borrow()[&hash] {
                Inside::Card(salt, face) => {
                    return Opening { slot, layers, salt: Some(salt), face };
                }
                Inside::Shown(face) => return Opening { slot, layers, salt: None, face },
                Inside::Sleeve(salt, index, inner) => {
                    layers.push((index, salt));
                    hash = inner;
                }
            }
        }
    }

    /// The opening or re-sleeving that the rules now ask of us, if they ask for one.
    pub fn due_step(&self) -> Option<Step> {
        match self.wait()? {
            Wait::Open(owner, slots) if owner == self.seat => {
                Some(Step::Open(slots.iter().map(|slot| self.opening(slot)).collect()))
            }
            Wait::Resleeve(owner, slots) if owner == self.seat => {
                let old: Vec<Hash> =
                    slots.iter().map(|slot| self.held[usize::from(slot)]).collect();
                let mut order: Vec<u8> = (0..old.len() as u8).collect();
                self.secret("order").shuffle(&mut order);
                if self.clones_cards {
                    order.fill(0);
                }
                let mut salts = self.secret("salts");
                let new = order.into_iter().map(|index| {
                    let (salt, inner) = (salts.bytes(), old[usize::from(index)]);
                    self.seal(spec::outer_sleeve(&salt, &inner), Inside::Sleeve(salt, index, inner))
                });
                Some(Step::Resleeve(slots.iter().zip(new).collect()))
            }
            _ => None,
        }
    }

    /// A copy with one more step of a play taken.
    pub fn then(&self, step: Step) -> Rogue<G> {
        let mut draft = self.clone();
        draft.take_step(self.seat, step);
        draft
    }

    pub fn deciding(&self, action: G::Action) -> Rogue<G> {
        self.then(Step::Decide(action.code()))
    }

    /// The play so far and one last step, which is not run, so it may be anything.
    pub fn ending_with(&self, step: Step) -> Body {
        Body::Play([self.steps.clone(), vec![step]].concat())
    }

    /// The play so far, completed by `bot`. Where our faces leave no legal move, it bluffs.
    pub fn finish(&self, bot: &mut Bot) -> Body {
        let mut draft = self.clone();
        loop {
            let step = match draft.wait() {
                Some(Wait::Decision(prompt))
                    if prompt.seat == self.seat
                        && (draft.steps.is_empty() || !prompt.starts_play) =>
                {
                    let position = Position::new(draft.game().clone(), draft.known());
                    let mut legal = Vec::new();
                    position.legal(cards::<G>(), &mut legal);
                    let action = bot.choose(cards::<G>(), &position, &legal);
                    Step::Decide(
                        action.unwrap_or_else(|| draft.choices(draft.game().shown())[0].0).code(),
                    )
                }
                _ => match draft.due_step() {
                    Some(step) => step,
                    None => return Body::Play(draft.steps),
                },
            };
            draft.take_step(self.seat, step);
        }
    }

    /// What an honest player would sign next.
    pub fn honest_body(&self, bot: &mut Bot) -> Body {
        match self.wait() {
            None => self.layout(&self.deck),
            Some(Wait::Coin) => self.share(),
            Some(_) => self.finish(bot),
        }
    }

    fn take_step(&mut self, author: Seat, step: Step) {
        let (id, position, index) = (self.chain.0[0], self.chain.len(), self.steps.len() as u32);
        let game = self.game.as_mut().unwrap();
        let mut changed = Vec::new();
        match &step {
            Step::Decide(code) => {
                game.decide(cards::<G>(), G::Action::from_code(*code).unwrap(), &mut ())
            }
            Step::Resleeve(sleeves) => {
                game.resleeve(cards::<G>(), &mut ());
                changed = sleeves.clone();
            }
            Step::Open(openings) => {
                let faces: Vec<_> =
                    openings.iter().map(|opening| (opening.slot, opening.face)).collect();
                if game.open(cards::<G>(), &faces, &mut ()).is_err() {
                    // The rules stop here, and so does the play; the opponent will say why.
                    self.sizes.clear();
                }
                for (slot, face) in faces {
                    let shown = spec::shown_sleeve(&id, position, index, slot, face);
                    changed.push((slot, self.seal(shown, Inside::Shown(face))));
                }
            }
        }
        for (slot, hash) in changed.into_iter().filter(|_| author == self.seat) {
            self.held[usize::from(slot)] = hash;
        }
        self.steps.push(step);
    }

    fn fold(&mut self, author: Seat, body: Body) {
        match body {
            Body::Layout { sleeves, .. } => {
                self.sizes.push(sleeves.len() as u8);
                if author == self.seat {
                    self.held = sleeves;
                }
                if let [host, guest] = self.sizes[..] {
                    let previous = self.games.last().copied();
                    let setup = Setup { rules_version: 1, sizes: [host, guest], previous };
                    self.game = Some(G::start(cards::<G>(), setup));
                }
            }
            Body::Share { share, .. } => match self.first_share.take() {
                None => self.first_share = Some(share),
                Some(first) => {
                    let shares =
                        if author == Seat::Host { [&share, &first] } else { [&first, &share] };
                    let mut coin = Stream::coin(&self.chain.0[0], self.coin, shares);
                    self.game.as_mut().unwrap().roll(cards::<G>(), &mut coin, &mut ());
                    self.coin += 1;
                }
            },
            Body::Play(steps) => steps.into_iter().for_each(|step| self.take_step(author, step)),
            Body::Concede => self.end_game(Outcome::Won(author.other())),
            Body::OfferDraw | Body::AcceptDraw => panic!("this peer does not follow draw offers"),
        }
        self.steps.clear();
        self.last_author = author;
        if let Some(Wait::Over(outcome)) = self.wait() {
            self.end_game(outcome);
        }
    }

    fn end_game(&mut self, outcome: Outcome) {
        self.games.push(outcome);
        self.sizes.clear();
    }

    fn digest(&self) -> [u8; 16] {
        let seat = |seat: Option<Seat>| seat.map_or(2, |seat| seat.index() as u8);
        let mut out = PublicEncoder::default();
        out.u8(self.games.len() as u8);
        self.games.iter().for_each(|game| out.u8(seat(game.winner())));
        out.u8(seat(self.owes()));
        out.u8(2);
        self.game.iter().for_each(|game| game.encode_public(cards::<G>(), &mut out));
        spec::hash("state", &[out.bytes()])[..16].try_into().unwrap()
    }

    /// Follows the opponent's event, and checks its digest against the documented one.
    pub fn follow(&mut self, event: &Event) {
        self.fold(self.seat.other(), Body::read(&event.body));
        assert_eq!(self.digest(), event.digest, "the digest of event {}", self.chain.len());
        self.chain.push(event);
    }

    /// Signs `body` with the right digest, and goes on from it.
    pub fn sign(&mut self, body: Body) -> Event {
        self.fold(self.seat, body.clone());
        let event = self.chain.sign_event(&self.key, self.author(), body.encode(), self.digest());
        self.chain.push(&event);
        event
    }

    /// Signs any bytes for the next position, without going on from them.
    pub fn forge(&self, body: Vec<u8>) -> Event {
        self.chain.sign_event(&self.key, self.author(), body, [0; 16])
    }

    pub fn note(&self, body: Vec<u8>) -> Note {
        self.chain.sign_note(&self.key, self.author(), body)
    }

    pub fn audit(&self) -> Note {
        self.note([vec![spec::AUDIT], spec::disclosure(&self.seed, &self.deck)].concat())
    }

    pub fn result(&self, winner: Seat) -> Note {
        self.note(vec![spec::RESULT, 1, winner.index() as u8])
    }
}
