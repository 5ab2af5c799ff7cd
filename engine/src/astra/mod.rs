//! Echoes of Astra, Parhelion Studio's game of three combat zones, for two players.
//!
//! Numbers in comments are the rulebook's. `docs/astra-rules.md` gives our readings, and
//! `docs/astra-cards.md` the language that cards are written in.

mod action;
mod alike;
mod board;
mod briefing;
mod cards;
mod combat;
mod deck;
mod describe;
mod effects;
mod encoding;
mod glossary;
mod happening;
mod invariants;
mod lasting;
mod legal;
mod loops;
mod objects;
mod observe;
mod piles;
mod play;
mod referee;
mod refusals;
mod scenario;
mod select;
mod setup;
mod stack;
mod state;
mod statics;
mod strategy;
mod traits;
mod triggers;
mod turn;
mod view;
mod wording;

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

pub use self::action::Action;
pub use self::cards::Cards;
use self::cards::Kind;
pub use self::happening::Happening;
use self::referee::{Coin, Referee, Task};
use self::setup::SetupStep;
pub use self::state::Astra;
pub use self::view::{Stats, View};
use crate::{
    Breach, Briefing, CardRef, CardSet, Chance, Choice, Deck, DeckProblem, Face, Faces, Game,
    Mention, Named, Narration, Observer, PublicEncoder, Question, Seat, Setup, Slot, SlotSet, Wait,
};

static RELEASED_SETS: LazyLock<[Arc<Cards>; 1]> = LazyLock::new(|| {
    [include_str!("../../data/astra/cards-1.ron")]
        .map(|source| Arc::new(Cards::parse(source).expect("the built-in cards load")))
});

impl Astra {
    /// Why a sleeve of `owner`'s cannot hold this face, given what they have declared.
    fn contradiction(&self, cards: &Cards, owner: Seat, slot: Slot, face: Face) -> Option<&str> {
        let (side, facts) = (self.side(owner), cards.facts(face));
        if facts.kind.is_token() {
            Some("is a token, which no deck holds (rule 102.8.a)")
        } else if facts.affinity.bit() & !side.affinities != 0 {
            Some("is outside the affinities declared for its deck (rule 100.1a)")
        } else if side.placed_down.contains(slot) && facts.kind != Kind::Territory {
            Some("was placed face down but is not a territory (rule 102.5.b)")
        } else {
            None
        }
    }

    fn take_opening(&mut self, cards: &Cards, faces: &[(Slot, Face)]) -> Result<(), Breach> {
        let Wait::Open(owner, _) = self.wait else {
            return Err(Breach("no opening is due".into()));
        };
        for &(slot, face) in faces {
            if let Some(cause) = self.contradiction(cards, owner, slot, face) {
                return Err(Breach(format!("{} {cause}", cards.name(face))));
            }
        }
        faces.iter().for_each(|&(slot, face)| self.shown.set(CardRef { owner, slot }, Some(face)));
        Ok(())
    }

    fn take_resleeving(&mut self, cards: &Cards, owner: Seat, slots: SlotSet) {
        self.shown.forget(owner, slots);
        for slot in slots.iter() {
            self.side_mut(owner).placed_down.remove(slot);
        }
        self.end_effects(|lasting| {
            lasting
                .effect
                .card()
                .is_some_and(|card| card.owner == owner && slots.contains(card.slot))
        });
        self.refresh(cards);
        self.resleeved = true;
    }
}

impl Game for Astra {
    type Cards = Cards;
    type Action = Action;
    type Happening = Happening;
    type View = View;

    const ID: &'static str = "astra";
    const TITLE: &'static str = "Echoes of Astra";
    const RULES_VERSIONS: RangeInclusive<u16> = 1..=1;
    const LAYOUT_SIZES: RangeInclusive<usize> = deck::MIN_DECK..=deck::MAX_DECK;
    const SIDEBOARD: usize = deck::MAX_SIDEBOARD;
    const STARTER_DECKS: &'static [(&'static str, &'static str)] = &[
        ("blood-pact", include_str!("../../data/astra/blood-pact.txt")),
        ("unity", include_str!("../../data/astra/unity.txt")),
        ("righteous-order", include_str!("../../data/astra/righteous-order.txt")),
    ];
    const GLOSSARY: &'static [(&'static str, &'static str)] = glossary::GLOSSARY;

    fn released_sets() -> &'static [Arc<Cards>] {
        &*RELEASED_SETS
    }

    fn deck_problems(cards: &Cards, deck: &Deck) -> Vec<DeckProblem> {
        deck::problems(cards, deck)
    }

    fn random_deck(cards: &Cards, chance: &mut impl Chance) -> Option<Deck> {
        deck::random(cards, chance)
    }

    fn start(cards: &Cards, setup: Setup) -> Astra {
        let mut game = Astra::blank(setup.sizes);
        game.tasks.push(Task::Setup(SetupStep::Declare, Seat::Host));
        Referee::new(&mut game, cards, &mut ()).run();
        game
    }

    #[inline]
    fn wait(&self) -> Wait {
        self.wait
    }

    fn legal(&self, cards: &Cards, known: &Faces, out: &mut Vec<Action>) {
        self.list_legal(cards, known, out);
    }

    #[inline]
    fn indifferent_answer(&self, cards: &Cards) -> Option<Action> {
        self.is_ordering_in_vain(cards).then_some(Action::Option(0))
    }

    fn decide(&mut self, cards: &Cards, action: Action, log: &mut impl Observer<Astra>) {
        self.answer = Some(action);
        Referee::new(self, cards, log).run();
    }

    fn roll(&mut self, cards: &Cards, chance: &mut impl Chance, log: &mut impl Observer<Astra>) {
        match self.coin {
            Coin::Chooser => self.answer = Some(Action::Option(chance.below(2) as u8)),
            Coin::Tops(counts) => {
                for (side, count) in self.sides.iter_mut().zip(counts) {
                    side.deck.settle(count.into(), chance);
                }
            }
        }
        Referee::new(self, cards, log).run();
    }

    fn open(
        &mut self,
        cards: &Cards,
        faces: &[(Slot, Face)],
        log: &mut impl Observer<Astra>,
    ) -> Result<(), Breach> {
        self.take_opening(cards, faces)?;
        Referee::new(self, cards, log).run();
        Ok(())
    }

    fn resleeve(&mut self, cards: &Cards, log: &mut impl Observer<Astra>) {
        let Wait::Resleeve(owner, slots) = self.wait else { return };
        self.take_resleeving(cards, owner, slots);
        Referee::new(self, cards, log).run();
    }

    fn shown(&self) -> &Faces {
        &self.shown
    }

    fn encode_public(&self, _: &Cards, out: &mut PublicEncoder) {
        self.encode(out);
    }

    fn turn(&self) -> u16 {
        self.turn
    }

    fn first_player(&self) -> Option<Seat> {
        self.first
    }

    fn scores(&self) -> [u16; 2] {
        [self.sides[0].points, self.sides[1].points]
    }

    fn hand(&self, seat: Seat) -> SlotSet {
        self.side(seat).hand
    }

    fn view(&self, cards: &Cards, known: &Faces) -> View {
        observe::Viewer { game: self, cards, known }.view()
    }

    fn question(&self, cards: &Cards) -> Option<Question> {
        self.word_question(cards)
    }

    fn briefing(&self, cards: &Cards, known: &Faces) -> Briefing {
        self.brief(cards, known)
    }

    fn describe(&self, cards: &Cards, known: &Faces, action: Action) -> Choice {
        self.word_choice(cards, known, action)
    }

    fn subject_card(&self, _: &Cards, known: &Faces, action: Action) -> Option<CardRef> {
        let (_, subject, _) = self.parts(known, action);
        subject?.card()
    }

    fn why_not(&self, cards: &Cards, known: &Faces, card: CardRef) -> Option<String> {
        self.word_refusal(cards, known, card)
    }

    fn tell(cards: &Cards, happening: Happening, names: [&str; 2]) -> Narration {
        happening.tell(cards, names.map(Mention::Name))
    }

    fn tell_of(cards: &Cards, happening: Happening, players: [Mention; 2]) -> Narration {
        happening.tell(cards, players)
    }

    fn cause(cards: &Cards, happening: Happening) -> Option<Named> {
        happening.told_cause().map(|cause| cause.source.named(cards))
    }

    fn check_invariants(&self, cards: &Cards) -> Result<(), String> {
        self.check(cards)
    }
}
