//! Legions of Will: bases, a two-card hand, a d12 against each unit's will, and a chain of events.
//!
//! The built-in cards are this project's own and model-authored, not the publisher's.

mod action;
mod battle;
mod battlefield;
mod briefing;
mod cards;
mod chain;
mod deck;
mod describe;
mod effects;
mod encoding;
mod glossary;
mod happening;
mod invariants;
mod legal;
mod observe;
mod play;
mod referee;
mod refusals;
mod scenario;
mod select;
mod setup;
mod state;
mod strategy;
mod turn;
mod view;
mod waiting;
mod wording;
mod zones;

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use self::action::Action;
use self::cards::{Cards, Type};
use self::deck::DECK_SIZES;
use self::happening::Happening;
use self::referee::Referee;
use self::state::BASES;
pub use self::state::Legions;
use self::waiting::Waiting;
use crate::{
    Breach, Briefing, CardRef, CardSet, Chance, Choice, Deck, DeckProblem, Face, Faces, Game,
    Mention, Narration, Observer, PublicEncoder, Question, Seat, Setup, Slot, SlotSet, Wait,
};

static RELEASED_SETS: LazyLock<[Arc<Cards>; 1]> = LazyLock::new(|| {
    [include_str!("../../data/legions/cards-1.ron")]
        .map(|source| Arc::new(Cards::parse(source).expect("the built-in set loads")))
});

impl Legions {
    fn referee<'a>(&'a mut self, cards: &'a Cards, log: &'a mut dyn Observer<Self>) -> Referee<'a> {
        Referee { game: self, cards, log }
    }

    /// Refuses an opening that contradicts the layout, a declaration or the decision behind it.
    fn vet_opening(
        &self,
        cards: &Cards,
        owner: Seat,
        faces: &[(Slot, Face)],
    ) -> Result<(), Breach> {
        let shown = |card: CardRef| {
            let opened = faces.iter().find(|(slot, _)| *slot == card.slot);
            self.shown.get(card).or(opened.map(|(_, face)| *face))
        };
        for &(slot, face) in faces {
            if let Some(cause) = self.contradiction(cards, CardRef { owner, slot }, face, shown) {
                return Err(Breach(cause));
            }
            if let Waiting::Opening(Some((ask, action))) = self.waiting
                && let Err(refusal) = self.permits(cards, owner, ask, action, Some(face))
            {
                return Err(Breach(format!(
                    "{}: {}",
                    cards[face].name,
                    self.word_permit(owner, refusal)
                )));
            }
        }
        Ok(())
    }
}

impl Game for Legions {
    type Cards = Cards;
    type Action = Action;
    type Happening = Happening;
    type View = view::View;

    const ID: &'static str = "legions";
    const TITLE: &'static str = "Legions of Will";
    const RULES_VERSIONS: RangeInclusive<u16> = 1..=1;
    const LAYOUT_SIZES: RangeInclusive<usize> =
        *DECK_SIZES.start() + BASES as usize..=*DECK_SIZES.end() + BASES as usize;
    const SIDEBOARD: usize = 0;
    const ATTACKS_ALWAYS_ASK: bool = true;
    const STARTER_DECKS: &'static [(&'static str, &'static str)] = &[
        ("ember-host", include_str!("../../data/legions/ember-host.txt")),
        ("frost-bastion", include_str!("../../data/legions/frost-bastion.txt")),
        ("mire-court", include_str!("../../data/legions/mire-court.txt")),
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

    fn starts_aside(cards: &Cards, face: Face) -> bool {
        cards[face].kind() == Type::Base
    }

    fn start(cards: &Cards, setup: Setup) -> Legions {
        let mut game = Legions::laid_out(setup);
        game.referee(cards, &mut ()).run(Ok(()));
        game
    }

    #[inline]
    fn wait(&self) -> Wait {
        self.wait
    }

    fn legal(&self, cards: &Cards, known: &Faces, out: &mut Vec<Action>) {
        if let Some(asked) = self.asked() {
            self.answers(cards, known, asked, &mut |action| out.push(action));
        }
    }

    fn decide(&mut self, cards: &Cards, action: Action, log: &mut impl Observer<Self>) {
        let Some((seat, ask)) = self.asked() else { return };
        let mut referee = self.referee(cards, log);
        let flow = referee.decide(seat, ask, action);
        referee.run(flow);
    }

    fn roll(&mut self, cards: &Cards, chance: &mut impl Chance, log: &mut impl Observer<Self>) {
        let Waiting::Coin(coin) = self.waiting else { return };
        let mut referee = self.referee(cards, log);
        referee.roll(coin, chance);
        referee.run(Ok(()));
    }

    fn open(
        &mut self,
        cards: &Cards,
        faces: &[(Slot, Face)],
        log: &mut impl Observer<Self>,
    ) -> Result<(), Breach> {
        let (Wait::Open(owner, _), Waiting::Opening(decision)) = (self.wait, self.waiting) else {
            return Err(Breach("no opening is due".into()));
        };
        self.vet_opening(cards, owner, faces)?;
        faces.iter().for_each(|&(slot, face)| self.shown.set(CardRef { owner, slot }, Some(face)));
        let mut referee = self.referee(cards, log);
        let flow = decision.map_or(Ok(()), |(ask, action)| referee.decide(owner, ask, action));
        referee.run(flow);
        Ok(())
    }

    fn resleeve(&mut self, cards: &Cards, log: &mut impl Observer<Self>) {
        let (Wait::Resleeve(owner, slots), Waiting::Resleeving(pick)) = (self.wait, self.waiting)
        else {
            return;
        };
        self.shown.forget(owner, slots);
        let mut referee = self.referee(cards, log);
        let flow = pick.map_or(Ok(()), |ask| referee.ask(owner, ask));
        referee.run(flow);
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
        Seat::BOTH.map(|seat| self.side(seat.other()).bases_lost)
    }

    fn hand(&self, seat: Seat) -> SlotSet {
        self.side(seat).hand
    }

    fn view(&self, cards: &Cards, known: &Faces) -> view::View {
        self.observe(cards, known)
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

    fn subject_card(&self, _: &Cards, _: &Faces, action: Action) -> Option<CardRef> {
        let (subject, _) = self.parts(action);
        subject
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

    fn check_invariants(&self, cards: &Cards) -> Result<(), String> {
        self.check(cards)
    }
}
