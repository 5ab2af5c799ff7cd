//! Stands in for a game that the engine does not have yet.
#![allow(unused_variables)]
use facedown_engine::*;
use std::{ops::RangeInclusive, sync::Arc};
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Absent;
impl Action for Absent {
    const PASS: Self = Absent;
    fn pick(_: CardRef) -> Self {
        Absent
    }
    fn code(self) -> u32 {
        0
    }
    fn from_code(_: u32) -> Option<Self> {
        None
    }
}
impl CardSet for Absent {
    type Stats = ();
    fn parse(source: &str) -> Result<Self, CardSetError> {
        unimplemented!()
    }
    fn source(&self) -> &str {
        unimplemented!()
    }
    fn size(&self) -> u16 {
        unimplemented!()
    }
    fn id(&self, face: Face) -> &str {
        unimplemented!()
    }
    fn name(&self, face: Face) -> &str {
        unimplemented!()
    }
    fn info(&self, face: Face) -> CardInfo<Self::Stats> {
        unimplemented!()
    }
}
impl Game for Absent {
    type Cards = Absent;
    type Action = Absent;
    type Happening = ();
    type View = ();
    const ID: &'static str = "astra";
    const TITLE: &'static str = "Absent";
    const RULES_VERSIONS: RangeInclusive<u16> = 1..=1;
    const LAYOUT_SIZES: RangeInclusive<usize> = 1..=1;
    const SIDEBOARD: usize = 0;
    const STARTER_DECKS: &'static [(&'static str, &'static str)] = &[];
    const GLOSSARY: &'static [(&'static str, &'static str)] = &[];
    fn released_sets() -> &'static [Arc<Self::Cards>] {
        unimplemented!()
    }
    fn deck_problems(cards: &Self::Cards, deck: &Deck) -> Vec<DeckProblem> {
        unimplemented!()
    }
    fn random_deck(cards: &Self::Cards, chance: &mut impl Chance) -> Option<Deck> {
        unimplemented!()
    }
    fn start(cards: &Self::Cards, setup: Setup) -> Self {
        unimplemented!()
    }
    fn wait(&self) -> Wait {
        unimplemented!()
    }
    fn legal(&self, cards: &Self::Cards, known: &Faces, out: &mut Vec<Self::Action>) {
        unimplemented!()
    }
    fn decide(&mut self, cards: &Self::Cards, action: Self::Action, log: &mut impl Observer<Self>) {
        unimplemented!()
    }
    fn roll(
        &mut self,
        cards: &Self::Cards,
        chance: &mut impl Chance,
        log: &mut impl Observer<Self>,
    ) {
        unimplemented!()
    }
    fn open(
        &mut self,
        cards: &Self::Cards,
        faces: &[(Slot, Face)],
        log: &mut impl Observer<Self>,
    ) -> Result<(), Breach> {
        unimplemented!()
    }
    fn resleeve(&mut self, cards: &Self::Cards, log: &mut impl Observer<Self>) {
        unimplemented!()
    }
    fn shown(&self) -> &Faces {
        unimplemented!()
    }
    fn encode_public(&self, cards: &Self::Cards, out: &mut PublicEncoder) {
        unimplemented!()
    }
    fn turn(&self) -> u16 {
        unimplemented!()
    }
    fn first_player(&self) -> Option<Seat> {
        unimplemented!()
    }
    fn scores(&self) -> [u16; 2] {
        unimplemented!()
    }
    fn hand(&self, seat: Seat) -> SlotSet {
        unimplemented!()
    }
    fn view(&self, cards: &Self::Cards, known: &Faces) -> Self::View {
        unimplemented!()
    }
    fn question(&self, cards: &Self::Cards) -> Option<Question> {
        unimplemented!()
    }
    fn describe(&self, cards: &Self::Cards, known: &Faces, action: Self::Action) -> Choice {
        unimplemented!()
    }
    fn why_not(&self, cards: &Self::Cards, known: &Faces, card: CardRef) -> Option<String> {
        unimplemented!()
    }
    fn check_invariants(&self, cards: &Self::Cards) -> Result<(), String> {
        unimplemented!()
    }
    fn tell(_: &Absent, _: (), _: [&str; 2]) -> Told {
        unimplemented!()
    }
}
impl bot::Strategy for Absent {
    const CLEAR_LEAD: i32 = 1;
    const ITERATIONS: u32 = 1;
    const LOOKAHEAD: u16 = 1;
    fn guess(&self, _: &Absent, _: Seat, _: &mut Faces, _: &mut impl Chance) {}
    fn evaluate(&self, _: &Absent, _: &Faces, _: Seat) -> i32 {
        0
    }
    fn urge(&self, _: &Absent, _: &Faces, _: Absent) -> i32 {
        0
    }
    fn merit(_: &Absent, _: Face) -> i32 {
        0
    }
}
