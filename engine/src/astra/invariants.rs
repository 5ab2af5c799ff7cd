//! What must be true of the state whenever the game waits.

use super::board::{MAX_CONTROLLED, Places};
use super::cards::Cards;
use super::stack::What;
use super::state::{Astra, Phase};
use crate::vetting::{Checked, require};
use crate::{CardRef, Seat, Wait};

impl Astra {
    pub(super) fn check(&self, cards: &Cards) -> Checked {
        Seat::BOTH.into_iter().try_for_each(|seat| self.check_side(seat))?;
        self.check_board()?;
        let mut fresh = self.clone();
        fresh.stale = true;
        fresh.refresh(cards);
        let is_current = |place| fresh.board[place] == self.board[place];
        require(self.board.all().iter().all(is_current), "a unit's traits are out of date")?;
        require(fresh.rules == self.rules, "the changed rules are out of date")?;
        require(self.phase == Phase::Over || !self.tasks.is_empty(), "nothing is left to do")
    }

    fn check_side(&self, seat: Seat) -> Checked {
        let side = self.side(seat);
        let played = self.stack.iter().filter_map(|entry| match entry.what {
            What::Card(card, ..) => Some(card),
            _ => None,
        });
        let fielded = self.board.all().iter().filter_map(|place| self.board[place].card());
        let piles = [side.deck.slots(), side.hand, side.supply, side.banish];
        let mut slots: Vec<_> = (played.chain(fielded).filter(|card| card.owner == seat))
            .map(|card| card.slot)
            .chain(piles.into_iter().flat_map(|pile| pile.iter()))
            .chain(side.graveyard.iter().copied())
            .collect();
        slots.sort_unstable();
        let is_whole = slots.into_iter().eq(0..side.size) && side.deck.len() == piles[0].len();
        require(is_whole, "a card is not in exactly one place")?;

        let counted = usize::from(side.ready_supply) + usize::from(side.held_supply);
        require(counted <= side.supply.len(), "more supply is counted than there is")?;
        let is_shown = |slot: &u8| self.shown.get(CardRef { owner: seat, slot: *slot }).is_some();
        let is_opening = matches!(self.wait, Wait::Open(..) | Wait::Over(_));
        require(is_opening || side.graveyard.iter().all(is_shown), "a graveyard card is hidden")?;
        let are_buried = side.revenants.iter().all(|slot| side.graveyard.contains(&slot));
        require(are_buried, "a card is playable from a graveyard that it has left")?;
        require(self.board.side(seat).len() <= MAX_CONTROLLED, "a side is over its limit")
    }

    fn check_board(&self) -> Checked {
        let board = &self.board;
        let typed = board.units.len() + board.items.len() + board.territories.len();
        let is_typed = board.all() == board.units | board.items | board.territories;
        let is_sided = board.sides[0].len() + board.sides[1].len() == typed;
        require(is_typed && is_sided, "an object lacks one type and one controller")?;
        require((board.territories - board.in_zones()).is_empty(), "a territory is in staging")?;
        for zone in 0..3 {
            let crowded = |set: Places| (set & board.zone(zone)).len() > 1;
            let is_crowded = crowded(board.occupants())
                || board
                    .sides
                    .iter()
                    .any(|side| crowded(*side & board.units) || crowded(*side & board.territories));
            require(!is_crowded, "a zone holds too much")?;
        }
        let stray = board.zones_with(board.attackers) & !self.zones_in_combat();
        require(stray == 0, "an attacker is outside every combat")?;
        for item in board.items.iter() {
            let is_with_host =
                |host| board.units.has(host) && board.zone_of(host) == board.zone_of(item);
            require(board[item].host.is_none_or(is_with_host), "an item has lost its host")?;
        }
        let is_alive = |unit| !board.is_lethally_hurt(unit);
        require(board.units.iter().all(is_alive), "a unit has outlived its health")?;
        let affected = self.lasting.iter().filter_map(|lasting| lasting.effect.object());
        let bound = self.stack.iter().flat_map(|entry| {
            (entry.vars[0] | entry.vars[1] | Places::maybe(entry.context.this)).iter()
        });
        let are_present = affected.chain(bound).all(|place| board.all().has(place));
        require(are_present, "an effect refers to an object that has left")
    }
}
