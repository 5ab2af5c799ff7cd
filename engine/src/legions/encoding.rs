//! The public facts that a state digest covers, laid out as `docs/legions-encoding.md` specifies.

use super::Legions;
use super::chain::Event;
use super::state::{BASES, bases_of};
use crate::{CardRef, PublicEncoder, Seat};

const NONE: u8 = u8::MAX;

fn card(out: &mut PublicEncoder, card: CardRef) {
    out.u8(card.owner.index() as u8);
    out.u8(card.slot);
}

fn base_number(base: CardRef) -> u8 {
    base.owner.index() as u8 * BASES + base.slot
}

impl Legions {
    pub(super) fn encode(&self, out: &mut PublicEncoder) {
        out.u16(self.turn);
        out.u8(self.first.map_or(NONE, |seat| seat.index() as u8));
        out.u8(self.stage.phase() as u8);
        for seat in Seat::BOTH {
            let side = self.side(seat);
            out.u8(side.reserve);
            out.slots(side.hand.iter());
            side.deck.encode(out);
            out.slots(side.graveyard.iter().copied());
            for (card, base) in bases_of(seat).zip(&side.bases) {
                out.face(self.shown.get(card));
                out.u8(base.cost.unwrap_or(NONE));
                out.u8(base.is_up().into());
                out.u8(base.body.damage);
            }
        }
        out.u8(self.field.len() as u8);
        for permanent in &self.field {
            card(out, permanent.card);
            out.face(permanent.face);
            out.u8(base_number(permanent.base));
            out.u8(permanent.spent.into());
            out.u8(permanent.body.damage);
            permanent.counters.into_iter().for_each(|count| out.u8(count));
        }
        out.u8(self.battle.attacks.len() as u8);
        for attack in &self.battle.attacks {
            card(out, attack.unit);
            out.u8(base_number(attack.base));
            out.u8(attack.die.unwrap_or(0));
            out.u8(attack.blocked.into());
        }
        out.u8(self.chain.len() as u8);
        for link in &self.chain {
            out.u8(link.context.seat.index() as u8);
            out.u8(match link.event {
                Event::Phase(_) => 0,
                Event::Income => 1,
                Event::EndTurn => 2,
                Event::Attack => 3,
                Event::Block => 4,
                Event::Falling => 5,
                Event::Move => 6,
                Event::SetTrap(_) => 7,
                Event::Play(..) => 8,
                Event::Trap(..) => 9,
                Event::Ability(..) => 10,
            });
        }
    }
}
