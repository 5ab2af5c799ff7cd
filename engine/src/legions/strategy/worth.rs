//! What things are worth to a bot, in points.

use crate::legions::Legions;
use crate::legions::cards::{Card, Cards, Counter, Keyword, Type};
use crate::legions::state::{DIE, Permanent};
use crate::{CardRef, Faces, Seat};

/// One resource in reserve: less than it buys, so that it gets spent.
pub(super) const RESOURCE: i32 = 6;
/// Reserve beyond this has nothing more to buy.
const USEFUL_RESERVE: u8 = 8;
const ABILITY: i32 = 6;
const TRAP: i32 = 22;

/// In twelfths, how often a unit passes its will roll.
pub(super) fn twelfths(unit: &Permanent) -> i32 {
    let will = if unit.has(Keyword::Fearless) { 1 } else { unit.will().max(1) };
    (DIE + 1).saturating_sub(will).into()
}

/// A card that is not in play.
pub(super) fn printed(card: &Card) -> i32 {
    let cost = i32::from(card.cost());
    match card.kind() {
        Type::Unit => {
            10 + 9 * i32::from(card.numbers().power) + ABILITY * card.abilities.len() as i32
        }
        Type::Trap => TRAP,
        _ => 8 * cost,
    }
}

impl Legions {
    /// A permanent as it will stand once this turn's boosts and damage have gone.
    pub(super) fn worth(&self, cards: &Cards, permanent: &Permanent) -> i32 {
        let Some(card) = permanent.face.map(|face| &cards[face]) else { return TRAP };
        let abilities = card.abilities.len() as i32;
        if !permanent.is_unit() {
            return 10 + 3 * ABILITY * abilities;
        }
        let power = (i32::from(permanent.power()) - i32::from(permanent.body.boost.power)).max(1);
        let keywords = card.numbers().keywords.count() as i32;
        let whole = 8 + power * (12 + twelfths(permanent)) / 2 + 2 * keywords + ABILITY * abilities;
        let thawed =
            whole - whole * (i32::from(permanent.count(Counter::Ice)).min(4) - 1).max(0) / 4;
        match i32::from(permanent.count(Counter::Poison)) {
            0 => thawed,
            poison => thawed * (power - poison - 1).clamp(0, 5) / 7,
        }
    }

    /// A face-up base with all that it holds.
    pub(super) fn holding(&self, cards: &Cards, card: CardRef) -> i32 {
        let base = self.base(card);
        let defense = i32::from(base.defense()) - i32::from(base.body.boost.defense);
        let held: i32 = self.attached(card).map(|permanent| self.worth(cards, permanent)).sum();
        25 + 4 * defense + 5 * i32::from(base.capacity()) + 16 * i32::from(base.production()) + held
    }

    /// What a player has. Threats are left out: playouts find those.
    pub(super) fn strength(&self, cards: &Cards, known: &Faces, seat: Seat) -> i32 {
        let reserve = self.side(seat).reserve;
        let saved = RESOURCE * i32::from(reserve.min(USEFUL_RESERVE)) + i32::from(reserve) / 4;
        let bases: i32 = self.face_up_bases(seat).map(|base| self.holding(cards, base)).sum();
        // A held action blocks one of only two places in the hand.
        let faces = self.hand_cards(seat).filter_map(|card| known.get(card));
        let hand: i32 =
            faces.map(|face| if cards[face].kind() == Type::Action { -4 } else { 2 }).sum();
        saved + bases + hand
    }
}
