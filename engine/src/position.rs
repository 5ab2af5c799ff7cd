//! A game together with what one observer knows, behind inputs that are all checked.

use arrayvec::ArrayVec;

use crate::{
    Breach, CardRef, CardSet, Chance, Deck, Face, Faces, Game, Observer, Seat, Setup, Slot,
    SlotSet, Wait,
};

/// A game as one observer has it: a spectator knows no hidden face, a player their own, and an
/// audit or a simulation all of them. A refused input leaves the game as it was.
#[derive(Clone, Debug)]
pub struct Position<G: Game> {
    game: G,
    known: Faces,
}

impl<G: Game> Position<G> {
    /// `known` must include every face that `game` shows.
    pub fn new(game: G, known: Faces) -> Position<G> {
        Position { game, known }
    }

    /// A new game between two legal decks under the newest rules, with every face known.
    pub fn deal(cards: &G::Cards, decks: [&Deck; 2], chance: &mut impl Chance) -> Position<G> {
        let mut known = Faces::default();
        for seat in Seat::BOTH {
            known.lay_out(seat, &Self::layout(cards, decks[seat.index()], chance));
        }
        let setup = Setup {
            rules_version: *G::RULES_VERSIONS.end(),
            sizes: decks.map(|deck| deck.main().len() as u8),
            previous: None,
        };
        Position::new(G::start(cards, setup), known)
    }

    /// The face for each slot: the cards that start aside, shuffled, then the rest, shuffled.
    pub fn layout(cards: &G::Cards, deck: &Deck, chance: &mut impl Chance) -> Vec<Face> {
        let (mut aside, mut rest): (Vec<Face>, Vec<Face>) =
            deck.main().iter().partition(|face| G::starts_aside(cards, **face));
        chance.shuffle(&mut aside);
        chance.shuffle(&mut rest);
        aside.append(&mut rest);
        aside
    }

    /// The public state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The faces that this observer knows.
    pub fn known(&self) -> &Faces {
        &self.known
    }

    /// The same game with only what `seat` may know; `None` is a spectator.
    pub fn seen_by(&self, seat: Option<Seat>) -> Position<G> {
        let mut known = self.game.shown().clone();
        if let Some(seat) = seat {
            known.copy_side(seat, &self.known);
        }
        Position::new(self.game.clone(), known)
    }

    /// The table as this observer sees it.
    pub fn view(&self, cards: &G::Cards) -> G::View {
        self.game.view(cards, &self.known)
    }

    /// Replaces `out` by the legal actions; there are none unless a decision is waiting.
    #[inline]
    pub fn legal(&self, cards: &G::Cards, out: &mut Vec<G::Action>) {
        out.clear();
        if matches!(self.game.wait(), Wait::Decision(_)) {
            self.game.legal(cards, &self.known, out);
        }
    }

    /// Refuses `action`, with the reason, unless it is listed as legal.
    pub fn check(&self, cards: &G::Cards, action: G::Action) -> Result<(), Breach> {
        let mut legal = Vec::with_capacity(32);
        self.legal(cards, &mut legal);
        if legal.contains(&action) {
            return Ok(());
        }
        let choice = self.game.describe(cards, &self.known, action);
        let why = (self.game.subject_card(cards, &self.known, action))
            .and_then(|card| self.game.why_not(cards, &self.known, card))
            .map_or(String::new(), |why| format!(": {why}"));
        Err(Breach(format!("\"{}\" is not a legal move{why}", choice.label)))
    }

    /// Takes `action` if it is legal.
    pub fn apply(
        &mut self,
        cards: &G::Cards,
        action: G::Action,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        self.check(cards, action)?;
        self.game.decide(cards, action, log);
        Ok(())
    }

    /// Takes an action that came from [`Position::legal`], without checking it again.
    #[inline]
    pub fn apply_listed(
        &mut self,
        cards: &G::Cards,
        action: G::Action,
        log: &mut impl Observer<G>,
    ) {
        self.game.decide(cards, action, log);
    }

    /// Answers a waiting coin.
    pub fn roll(
        &mut self,
        cards: &G::Cards,
        chance: &mut impl Chance,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        if !matches!(self.game.wait(), Wait::Coin) {
            return Err(Breach("no coin is due".into()));
        }
        self.game.roll(cards, chance, log);
        Ok(())
    }

    /// Tells this observer a face. A decision is checked again with it before the card is opened.
    pub fn learn(&mut self, card: CardRef, face: Face) {
        self.known.set(card, Some(face));
    }

    /// Answers a waiting opening, with one face for each of its slots in ascending order.
    pub fn open(
        &mut self,
        cards: &G::Cards,
        faces: &[(Slot, Face)],
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        let Wait::Open(owner, slots) = self.game.wait() else {
            return Err(Breach("no opening is due".into()));
        };
        vet_opening(&self.known, cards.size(), (owner, slots), faces)?;
        self.game.open(cards, faces, log)?;
        faces.iter().for_each(|&(slot, face)| self.learn(CardRef { owner, slot }, face));
        Ok(())
    }

    /// Answers a waiting re-sleeving. An observer who knows the secret order passes it: the nth
    /// slot of the request now holds what `sources[n]` held. Anyone else forgets those faces.
    pub fn resleeve(
        &mut self,
        cards: &G::Cards,
        sources: Option<&[Slot]>,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        let Wait::Resleeve(owner, slots) = self.game.wait() else {
            return Err(Breach("no re-sleeving is due".into()));
        };
        match sources {
            None => self.known.forget(owner, slots),
            Some(sources) if slots.is_ordered_by(sources) => {
                self.known.permute(owner, slots, sources);
            }
            Some(_) => return Err(Breach("a re-sleeving is no permutation".into())),
        }
        self.game.resleeve(cards, log);
        Ok(())
    }

    /// Plays the dealer for an observer who knows every face: answers coins, openings and
    /// re-sleevings until a decision waits or the game is over, and returns which.
    ///
    /// Re-sleevings keep their order, since nothing here is hidden from the dealer.
    #[inline]
    pub fn run_to_decision(
        &mut self,
        cards: &G::Cards,
        chance: &mut impl Chance,
        log: &mut impl Observer<G>,
    ) -> Result<Wait, Breach> {
        loop {
            match self.game.wait() {
                Wait::Coin => self.game.roll(cards, chance, log),
                Wait::Resleeve(..) => self.game.resleeve(cards, log),
                Wait::Open(owner, slots) => {
                    let mut faces: ArrayVec<(Slot, Face), 256> = ArrayVec::new();
                    for slot in slots.iter() {
                        let face = self.known.get(CardRef { owner, slot });
                        faces.push((slot, face.ok_or_else(|| Breach("a face is unknown".into()))?));
                    }
                    self.game.open(cards, &faces, log)?;
                }
                wait => return Ok(wait),
            }
        }
    }
}

fn vet_opening(
    known: &Faces,
    set_size: u16,
    (owner, due): (Seat, SlotSet),
    faces: &[(Slot, Face)],
) -> Result<(), Breach> {
    if !due.iter().eq(faces.iter().map(|(slot, _)| *slot)) {
        return Err(Breach("other sleeves were opened than the rules call for".into()));
    }
    for &(slot, face) in faces {
        let contradicts = known.get(CardRef { owner, slot }).is_some_and(|was| was != face);
        if contradicts || face.index() >= set_size {
            return Err(Breach("a sleeve was opened as a card that was not in it".into()));
        }
    }
    Ok(())
}
