//! Why a card or a token cannot be used, in words.

use super::action::Action;
use super::board::Place;
use super::cards::Cards;
use super::legal::Refusal;
use super::referee::{Options, Topic};
use super::state::Astra;
use super::traits::Flag;
use super::turn::MAX_PLAYS_IN_TURN;
use crate::{CardRef, Faces};

impl Refusal {
    fn text(self) -> String {
        let text = match self {
            Refusal::Supply(cost, supply) => {
                return format!("it costs {cost} supply and you have {supply}");
            }
            Refusal::NotACounter => "it cannot be used as a counter",
            Refusal::NotACard => "a token cannot be played",
            Refusal::NotATerritory => "it is not a territory",
            Refusal::Renowned => "it is Renowned and you already control one",
            Refusal::NoTarget => "it has no valid target",
            Refusal::NoHost => "you have no unit in staging to equip",
            Refusal::NoRoom => "your side of the battlefield is full",
            Refusal::NoSacrifice => "you have nothing to sacrifice for it",
            Refusal::NoDiscard => "you have too few other cards to discard for it",
            Refusal::NoPoints => "you have too few VP to pay for it",
            Refusal::Exhausted => "it is exhausted",
            Refusal::Condition => "its condition is not met",
            Refusal::PlacedThisTurn => "it was placed this turn, and can be flipped on a later one",
            Refusal::BeingFlipped => "it is already being flipped",
        };
        text.to_owned()
    }
}

impl Astra {
    pub(super) fn word_refusal(
        &self,
        cards: &Cards,
        known: &Faces,
        card: CardRef,
    ) -> Option<String> {
        if !self.is_deciding() {
            return Some("no decision is due".to_owned());
        }
        let place = self.board.all().keep(|place| self.board[place].card() == Some(card)).first();
        if let Some(place) = place {
            return self.why_not_object(cards, known, place);
        }
        let is_own = card.owner == self.asking.seat;
        let uses = [Action::Play(card.slot), Action::PickCard(card.slot)];
        if is_own && self.offers(cards, known, |action| uses.contains(&action)) {
            return None;
        }
        let text = match self.why_no_plays() {
            Some(text) => text,
            None if !is_own => "it is not yours",
            None if !self.within_reach(card.owner).contains(card.slot) => {
                "it cannot be played from where it is"
            }
            None => {
                let refusal =
                    known.get(card).and_then(|face| self.check_play(cards, card, face).err());
                return Some(
                    refusal.map_or("no counter costs so little".to_owned(), Refusal::text),
                );
            }
        };
        Some(text.to_owned())
    }

    /// Why something on the battlefield cannot be used or picked; `None` if it can.
    pub(super) fn why_not_object(
        &self,
        cards: &Cards,
        known: &Faces,
        place: Place,
    ) -> Option<String> {
        let uses_it = |action| match action {
            Action::Flip(used)
            | Action::Attack(used, _)
            | Action::Retreat(used)
            | Action::Activate(used, _)
            | Action::PickObject(used) => used == place,
            _ => false,
        };
        if self.offers(cards, known, uses_it) {
            return None;
        }
        let text = match self.why_no_plays() {
            _ if self.evades_the_tactic(cards, place) => "your tactics cannot target it",
            Some(text) => text,
            None if !self.board.side(self.asking.seat).has(place) => "you do not control it",
            None if self.board.face_down.has(place) => {
                let face = self.board[place].card().and_then(|card| known.get(card));
                return self.check_flip(cards, place, face).err().map(Refusal::text);
            }
            None => return Some(self.why_idle(cards, place)),
        };
        Some(text.to_owned())
    }

    fn offers(&self, cards: &Cards, known: &Faces, wanted: impl Fn(Action) -> bool) -> bool {
        let mut legal = Vec::new();
        self.list_legal(cards, known, &mut legal);
        legal.into_iter().any(wanted)
    }

    fn why_no_plays(&self) -> Option<&'static str> {
        if self.asking.options != Options::Plays {
            return Some("it is not one of the choices");
        }
        (self.plays_this_turn >= MAX_PLAYS_IN_TURN).then_some("this turn has had all its plays")
    }

    /// Whether an object that is not offered as a target would be, were the source no tactic.
    fn evades_the_tactic(&self, cards: &Cards, place: Place) -> bool {
        let (Topic::Target(index), Some(at)) = (self.asking.topic, self.asking.entry) else {
            return false;
        };
        let target = &cards.script(self.entry(at).script).targets[usize::from(index)];
        self.targets(cards, &target.filter, &self.context(at), false).has(place)
    }

    /// Why a face-up object of the deciding player's can do nothing.
    fn why_idle(&self, cards: &Cards, place: Place) -> String {
        let abilities = 0..self.abilities(cards, place).len() as u8;
        let refusal =
            abilities.filter_map(|index| self.check_activation(cards, place, index)?.err()).next();
        let board = &self.board;
        let text = match refusal {
            Some(refusal) if !self.combats.is_empty() || !board.units.has(place) => {
                return refusal.text();
            }
            _ if !board.units.has(place) => "it has no ability to activate",
            _ if !self.combats.is_empty() => "it has no ability to use as a counter",
            _ if board.exhausted.has(place) => "it is exhausted",
            _ if board.in_zones().has(place) && board[place].traits.has(Flag::CannotRetreat) => {
                "it cannot retreat from there"
            }
            _ => {
                let mut bars: Vec<_> =
                    (0..3).filter_map(|zone| self.why_no_attack(cards, place, zone)).collect();
                bars.sort();
                bars.dedup();
                if bars.is_empty() {
                    bars.push("your own units hold them all".into());
                }
                let enemies = board.occupants() - board.side(self.asking.seat);
                let provokers = enemies.keep(|unit| board[unit].traits.has(Flag::Provoke));
                // Scenarios expect these words, so the details follow them.
                let summary = if !provokers.is_empty() {
                    "it must attack a unit with Provoke, and cannot"
                } else if board[place].traits.has(Flag::AttacksOnlyUnoccupied) {
                    "it can attack only unoccupied zones"
                } else {
                    "there is no zone that it can attack"
                };
                bars.retain(|bar| bar != summary);
                bars.insert(0, summary.into());
                return bars.join("; ");
            }
        };
        text.to_owned()
    }
}
