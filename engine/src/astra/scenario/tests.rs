use super::effects::NOWHERE;
use crate::astra::board::{Object, PLACES, Place};
use crate::astra::happening::Thing;
use crate::astra::referee::Coin;
use crate::astra::{Astra, Cards};
use crate::scenario::{Comparable, built_in_and, prove_random_positions};
use crate::{CardSet, Game, Seat, SlotSet};

impl Comparable for Astra {
    fn essence(&self) -> String {
        let mut game = self.clone();
        for place in 0..PLACES as Place {
            let is_new = self.board.face_down.has(place) && self.board[place].since == self.turn;
            game.board[place] = match self.board.all().has(place) {
                // `arrival` only orders the staging area on screen.
                true => Object { since: is_new.into(), arrival: 0, ..self.board[place] },
                false => Object::new(Seat::Host, None, None),
            };
        }
        for side in &mut game.sides {
            side.deck.level();
            // It only catches a cheat, when such a sleeve is opened.
            side.placed_down = SlotSet::EMPTY;
        }
        for lasting in &mut game.lasting {
            lasting.source = self.traceable(lasting.source);
        }
        for entry in &mut game.stack {
            entry.source = self.traceable(entry.source);
        }
        (game.arrivals, game.coin) = (0, Coin::Chooser);
        format!("{game:?}")
    }
}

impl Astra {
    /// A source that has died as a token, or been re-sleeved, is only a name.
    fn traceable(&self, source: Thing) -> Thing {
        match source {
            Thing::Card(card, face) if self.shown.get(card) == face => source,
            _ => Thing::Token(NOWHERE, source.face()),
        }
    }
}

#[test]
fn random_positions_are_written_exactly() {
    let words = [
        "asked: declare",
        "asked: first-player",
        "asked: mulligan",
        "asked: supply",
        "extended: yes",
        "floating:",
        "held:",
        "(public",
        "entered",
        "flanked",
        "used",
        "stolen",
        "effect: give",
        "effect: grant",
        "effect: watch",
        "effect: counters",
        "effect: allow",
        "effect: advance",
        "effect: bar-scoring",
        "effect: return",
        "draws:",
        "resleeves:",
        "expect winner",
    ];
    prove_random_positions::<Astra>(&Astra::released_sets()[0], &words);
}

#[test]
fn random_positions_of_a_custom_set_with_odd_names_are_written_exactly() {
    let odd = [
        "a; b",
        "c + d",
        "2 Fast",
        "#1 (x)",
        "e -> f",
        "g as h",
        "i in left",
        "host j",
        "k @3",
        "nothing",
        "l: \\\"m\\\"",
    ];
    let mut source =
        built_in_and::<Astra>(include_str!("../../../scenarios/astra/rules/custom.ron"));
    let cards = &Astra::released_sets()[0];
    let units = cards.faces().filter(|face| cards.info(*face).kind == "unit");
    for (face, name) in units.step_by(5).zip(odd) {
        source = source
            .replace(&format!("name: \"{}\"", cards.name(face)), &format!("name: \"{name}\""));
    }
    prove_random_positions::<Astra>(&Cards::parse(&source).unwrap(), &[]);
}
