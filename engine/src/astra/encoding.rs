//! The facts that a state digest covers, as `docs/astra-encoding.md` lays them out.

use super::board::Places;
use super::stack::What;
use super::state::Astra;
use crate::PublicEncoder;

const NONE: u8 = u8::MAX;

impl Astra {
    pub(super) fn encode(&self, out: &mut PublicEncoder) {
        out.u16(self.turn);
        out.u8(self.current_phase() as u8);
        out.u8(self.first.map_or(NONE, |_| self.active as u8));
        for side in &self.sides {
            out.u8(side.affinities);
            out.u16(side.points);
            out.extend(&[side.ready_supply, side.held_supply, side.floating]);
            side.deck.encode(out);
            out.slots(side.hand.iter());
            out.slots(side.supply.iter());
            out.slots(side.graveyard.iter().copied());
            out.slots(side.banish.iter());
        }

        let board = &self.board;
        out.u8(board.all().len() as u8);
        for place in board.all().iter() {
            let object = &board[place];
            let bit = |set: Places, bit: u8| u8::from(set.has(place)) << bit;
            let flags = bit(board.sides[1], 0)
                | bit(board.exhausted, 1)
                | bit(board.attackers, 2)
                | bit(board.held, 3);
            let zone = board.zone_of(place).unwrap_or(3);
            let flags = flags | (object.owner as u8) << 4 | zone << 5;
            out.extend(&[place, flags, object.slot.unwrap_or(NONE)]);
            out.face(object.face);
            if board.units.has(place) {
                let traits = object.traits;
                let numbers = [traits.attack(), traits.health(), traits.influence(), object.damage];
                out.extend(numbers.map(u16::to_le_bytes).as_flattened());
            } else if board.items.has(place) {
                out.u8(object.host.unwrap_or(NONE));
            }
        }

        let played = self.stack.iter().filter_map(|entry| match entry.what {
            What::Card(card, face, _) => Some((card, face)),
            _ => None,
        });
        out.u8(played.clone().count() as u8);
        for (card, face) in played {
            out.u8(card.owner as u8);
            out.u8(card.slot);
            out.face(Some(face));
        }
    }
}
