//! Sets up the positions that scenarios describe, and lists them back.

mod arrange;
mod effects;
mod list;
#[cfg(test)]
mod tests;

use super::cards::Cards;
use super::happening::Thing;
use super::referee::{Coin, Topic};
use super::state::{Astra, Phase};
use crate::scenario::{self, Arrangement, Board, Effect, Fault, Luck, Staged};
use crate::{CardRef, Face, Faces, Observer, Seat, Wait};

const ZONES: [&str; 3] = ["left", "centre", "right"];

impl Staged for Astra {
    const PLACES: &'static [scenario::Place] = &[
        scenario::Place::unordered("hand"),
        scenario::Place::ordered("deck"),
        scenario::Place::unordered("supply"),
        scenario::Place::unordered("graveyard"),
        scenario::Place::unordered("banish"),
        scenario::Place::unordered("staging"),
        scenario::Place::unordered(ZONES[0]),
        scenario::Place::unordered(ZONES[1]).or(&["center", "middle"]),
        scenario::Place::unordered(ZONES[2]),
        scenario::Place::shared("stack"),
    ];
    const FACTS: &'static [&'static str] = &["phase", "plays", "searches"];
    const SEAT_FACTS: &'static [&'static str] =
        &["vp", "floating", "drawn", "extended", "held", "affinities"];
    const MARKS: &'static [&'static str] = &["exhausted", "damage", "face-down", "counters"];
    const DETAILS: &'static [&'static str] = &["entered", "held", "flanked", "used", "spot"];
    const ORDER: &'static str = "spot";
    const TOTALS: &'static [&'static str] = &["counters"];
    const STATS: &'static [&'static str] =
        &["ready", "attack", "health", "influence", "attacker", "defender"];
    const AMOUNTS: &'static [&'static str] =
        &["damage", "counters", "spot", "attack", "health", "influence"];
    const VERBS: &'static [&'static str] = &[
        "declare",
        "go-first",
        "go-second",
        "keep",
        "mulligan",
        "play",
        "extend-supply",
        "set-territory",
        "flip",
        "attack",
        "retreat",
        "activate",
        "end-turn",
        "pass",
        "pick",
        "pick-supply",
        "trigger",
        "option",
        "yes",
        "no",
        "done",
    ];
    const QUESTIONS: &'static [&'static str] = &[
        "declare",
        "first-player",
        "mulligan",
        "supply",
        "main",
        "respond",
        "set-territory",
        "zone",
        "host",
        "target",
        "choose",
        "choose-card",
        "discard",
        "bottom",
        "may",
        "option",
        "order-triggers",
        "search",
    ];
    const ANSWERS: &'static [(&'static str, &'static [&'static str])] = &[
        ("declare", &["declare"]),
        ("first-player", &["go-first", "go-second"]),
        ("mulligan", &["keep", "mulligan"]),
        (
            "main",
            &[
                "play",
                "extend-supply",
                "set-territory",
                "flip",
                "attack",
                "retreat",
                "activate",
                "end-turn",
            ],
        ),
        ("respond", &["play", "flip", "activate", "pass"]),
        ("may", &["yes", "no"]),
        ("option", &["option"]),
        ("order-triggers", &["trigger"]),
    ];
    const DEFAULTS: &'static str = "host deck: 10 cards\nguest deck: 10 cards";

    fn arrange(cards: &Cards, position: &Arrangement) -> Result<Astra, Fault> {
        arrange::arrange(cards, position)
    }

    fn impose(&mut self, cards: &Cards, effect: &Effect) -> Result<(), String> {
        self.add_stated_effect(cards, effect)
    }

    fn begin(
        &mut self,
        cards: &Cards,
        position: &Arrangement,
        log: &mut impl Observer<Astra>,
    ) -> Result<(), Fault> {
        arrange::begin(self, cards, position, log)
    }

    fn key_of(place: &str) -> Option<String> {
        let zone = ZONES.iter().position(|name| *name == place)?;
        Some(Thing::Zone(zone as u8).key())
    }

    fn is_between_plays(&self) -> bool {
        matches!(self.wait, Wait::Decision(_))
            && (self.asking.topic == Topic::Main || self.phase == Phase::Setup)
    }

    fn board(&self, cards: &Cards, known: &Faces) -> Board {
        self.list(cards, known)
    }

    fn sleeves(&self, seat: Seat) -> u8 {
        self.side(seat).size
    }

    fn luck(&self) -> Luck {
        let Coin::Tops(counts) = self.coin else { return Luck::Toss };
        Luck::Draws([0, 1].map(|seat| self.sides[seat].deck.unsettled(counts[seat].into())))
    }

    fn could_be(&self, cards: &Cards, _: &Faces, card: CardRef, face: Face) -> bool {
        let is_undeclared = !self.has_declared(card.owner) && !cards.facts(face).kind.is_token();
        is_undeclared || self.contradiction(cards, card.owner, card.slot, face).is_none()
    }
}

impl Astra {
    fn has_declared(&self, seat: Seat) -> bool {
        let is_declaring =
            matches!(self.wait, Wait::Decision(_)) && self.asking.topic == Topic::Declare;
        !(is_declaring && self.asking.seat <= seat)
    }
}
