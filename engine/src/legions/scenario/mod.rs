//! Sets a game up from a scenario's position, and reads it back.

mod arrange;
mod effects;
mod list;
#[cfg(test)]
mod tests;

use super::Legions;
use super::cards::Cards;
use super::state::BASES;
use super::turn::Stage;
use super::waiting::{Ask, Coin, Waiting};
use crate::scenario::{Arrangement, Board, Effect, Fault, Luck, Place, Staged};
use crate::{CardRef, Face, Faces, Observer, Seat};

impl Staged for Legions {
    const PLACES: &'static [Place] = &[
        Place::unordered("hand"),
        Place::ordered("deck"),
        Place::unordered("graveyard"),
        Place::unordered("bases").or(&["battlefield"]),
        Place::shared("chain"),
    ];
    const FACTS: &'static [&'static str] = &["phase", "event", "chooser"];
    const SEAT_FACTS: &'static [&'static str] =
        &["reserve", "plays", "bases-lost", "mulligans-taken"];
    const MARKS: &'static [&'static str] = &[
        "face-down",
        "rested",
        "fatigued",
        "entered",
        "moved",
        "damage",
        "poison",
        "ice",
        "will-counters",
    ];
    const DETAILS: &'static [&'static str] = &["attacked", "moves", "arrival"];
    const ORDER: &'static str = "arrival";
    const TOTALS: &'static [&'static str] = &["moved"];
    const STATS: &'static [&'static str] =
        &["power", "will", "defense", "capacity", "production", "free", "attacking", "blocking"];
    const AMOUNTS: &'static [&'static str] = &[
        "damage",
        "poison",
        "ice",
        "will-counters",
        "moves",
        "arrival",
        "power",
        "will",
        "defense",
        "capacity",
        "production",
        "free",
    ];
    const VERBS: &'static [&'static str] = &[
        "declare",
        "go-first",
        "go-second",
        "keep",
        "mulligan",
        "pick",
        "play",
        "redeem",
        "set-trap",
        "activate",
        "use",
        "move",
        "battle",
        "end-turn",
        "spring",
        "pass",
        "attack",
        "block",
        "done",
        "assign",
        "yes",
        "no",
        "mode",
    ];
    const QUESTIONS: &'static [&'static str] = &[
        "declare",
        "first-player",
        "starting-base",
        "mulligan",
        "put-back",
        "main",
        "set-trap",
        "respond",
        "attack",
        "block",
        "divide",
        "target",
        "destination",
        "give-up",
        "discard",
        "search",
        "may",
        "mode",
    ];
    const ANSWERS: &'static [(&'static str, &'static [&'static str])] = &[
        ("declare", &["declare"]),
        ("first-player", &["go-first", "go-second"]),
        ("mulligan", &["keep", "mulligan"]),
        (
            "main",
            &[
                "play", "redeem", "set-trap", "spring", "activate", "use", "move", "battle",
                "end-turn",
            ],
        ),
        ("respond", &["play", "redeem", "spring", "pass"]),
        ("attack", &["attack", "done"]),
        ("block", &["block", "done"]),
        ("divide", &["assign"]),
        ("may", &["yes", "no"]),
        ("mode", &["mode"]),
    ];
    const DEFAULTS: &'static str = "host deck: 10 cards\nguest deck: 10 cards";
    const ASIDE: u8 = BASES;

    fn arrange(cards: &Cards, position: &Arrangement) -> Result<Legions, Fault> {
        arrange::arrange(cards, position)
    }

    fn impose(&mut self, cards: &Cards, effect: &Effect) -> Result<(), String> {
        self.add_stated_effect(cards, effect)
    }

    fn begin(
        &mut self,
        cards: &Cards,
        _: &Arrangement,
        log: &mut impl Observer<Self>,
    ) -> Result<(), Fault> {
        self.unchecked = true;
        self.refill_due = !matches!(self.stage, Stage::Preparing | Stage::Mulligans);
        self.referee(cards, log).run(Ok(()));
        Ok(())
    }

    fn is_between_plays(&self) -> bool {
        matches!(
            self.asked(),
            Some((
                _,
                Ask::Main | Ask::Declare(0) | Ask::FirstPlayer | Ask::StartingBase | Ask::Mulligan
            ))
        )
    }

    fn board(&self, _: &Cards, known: &Faces) -> Board {
        self.list(known)
    }

    fn sleeves(&self, seat: Seat) -> u8 {
        self.side(seat).sleeves
    }

    fn luck(&self) -> Luck {
        match self.waiting {
            Waiting::Coin(Coin::AttackDice | Coin::EffectDie) => Luck::Dice,
            Waiting::Coin(Coin::Tops(counts)) => {
                Luck::Draws([0, 1].map(|seat| self.sides[seat].deck.unsettled(counts[seat].into())))
            }
            _ => Luck::Toss,
        }
    }

    fn could_be(&self, cards: &Cards, known: &Faces, card: CardRef, face: Face) -> bool {
        self.contradiction(cards, card, face, |card| known.get(card)).is_none()
    }
}
