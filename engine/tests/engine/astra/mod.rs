//! Echoes of Astra, where scenarios do not reach.

mod card_sets;
mod decks;
mod formats;
mod hidden_cards;
mod language;
mod odd_cards;
mod rules_page;
mod weight;

use facedown_engine::astra::{Action, Astra, Cards};
use facedown_engine::{
    CardRef, CardSet, Face, Faces, Game, Position, Seat, SeededChance, Setup, Slot, Wait,
};

use crate::dealt::newest_cards;

fn named(cards: &Cards, name: &str) -> Face {
    cards.faces().find(|face| cards.name(*face) == name).expect(name)
}

/// A game between two decks that are each fifty copies of one card, with every face known.
struct Mirror<'a> {
    cards: &'a Cards,
    position: Position<Astra>,
    chance: SeededChance,
}

impl<'a> Mirror<'a> {
    /// At the host's first Main Phase.
    fn of(cards: &'a Cards, name: &str) -> Mirror<'a> {
        let mut known = Faces::default();
        for seat in Seat::BOTH {
            known.lay_out(seat, &[named(cards, name); 50]);
        }
        let game = Astra::start(cards, Setup { rules_version: 1, sizes: [50; 2], previous: None });
        let chance = SeededChance::new(1);
        let mut mirror = Mirror { cards, position: Position::new(game, known), chance };
        while mirror.position.game().turn() == 0 {
            let host_decides = matches!(mirror.deal(), Wait::Decision(it) if it.seat == Seat::Host);
            let unwanted = if host_decides { Action::GoSecond } else { Action::GoFirst };
            mirror.take(|action| action != unwanted);
            mirror.deal();
        }
        mirror
    }

    fn real(name: &str) -> Mirror<'static> {
        Mirror::of(newest_cards::<Astra>(), name)
    }

    /// Answers every wait but a decision.
    fn deal(&mut self) -> Wait {
        self.position.run_to_decision(self.cards, &mut self.chance, &mut ()).unwrap()
    }

    fn legal(&mut self) -> Vec<Action> {
        self.deal();
        let mut legal = Vec::new();
        self.position.legal(self.cards, &mut legal);
        legal
    }

    /// Takes the first action that is wanted, and gives the wait that follows it at once.
    fn take(&mut self, wanted: impl Fn(Action) -> bool) -> Wait {
        let action = self.legal().into_iter().find(|action| wanted(*action)).unwrap();
        self.position.apply(self.cards, action, &mut ()).unwrap();
        self.position.game().wait()
    }

    /// The true answer to the waiting opening.
    fn due_opening(&self) -> Vec<(Slot, Face)> {
        let Wait::Open(owner, slots) = self.position.game().wait() else { panic!("none is due") };
        let face = |slot| self.position.known().get(CardRef { owner, slot }).unwrap();
        slots.iter().map(|slot| (slot, face(slot))).collect()
    }

    fn end_turn(&mut self) {
        self.take(|action| action == Action::EndTurn);
    }
}

fn hosts(slot: Slot) -> CardRef {
    CardRef { owner: Seat::Host, slot }
}
