//! Lists a game's cards and facts as scenarios read them.

use super::ZONES;
use crate::astra::board::{Place, Places};
use crate::astra::cards::{Affinity, Cards};
use crate::astra::happening::Thing;
use crate::astra::lasting::Effect;
use crate::astra::stack::What;
use crate::astra::state::Astra;
use crate::scenario::{Board, Fact, Marks, Piece};
use crate::{CardRef, Faces, Seat, Slot};

fn readiness(is_ready: bool) -> Marks {
    vec![(if is_ready { "ready" } else { "exhausted" }, 1)]
}

fn plain(seat: Seat, place: &'static str, thing: Thing) -> Option<Piece> {
    Some(Piece::plain(seat, place, thing.key(), thing.face()?))
}

impl Astra {
    pub(super) fn list(&self, cards: &Cards, known: &Faces) -> Board {
        let mut facts = vec![
            Fact::new(None, "phase", self.current_phase().name()),
            Fact::new(None, "plays", self.plays_this_turn).usually("0"),
            Fact::new(None, "searches", self.searches_this_turn).usually("0"),
        ];
        let mut pieces = Vec::new();
        for seat in Seat::BOTH {
            facts.extend(self.seat_facts(seat));
            pieces.extend(self.piles(known, seat));
        }
        let holders = self.board.all().keep(|place| self.board[place].host.is_none());
        let mut holders: Vec<Place> = holders.iter().collect();
        holders.sort_by_key(|place| self.board[*place].arrival);
        pieces.extend(holders.into_iter().filter_map(|place| self.piece(cards, known, place)));
        for entry in self.stack.iter().rev().filter(|entry| entry.what != What::Share) {
            pieces.extend(plain(entry.context.you, "stack", entry.source));
        }
        Board { turn: self.active, facts, pieces, effects: self.stated_effects(cards) }
    }

    fn seat_facts(&self, seat: Seat) -> [Fact; 6] {
        let (whose, side) = (Some(seat), self.side(seat));
        let affinities = match side.affinities {
            0 => "none".into(),
            set => Affinity::names(set).join(" "),
        };
        let affinities = Fact::new(whose, "affinities", affinities);
        [
            Fact::new(whose, "vp", side.points),
            Fact::new(whose, "floating", side.floating),
            Fact::new(whose, "drawn", side.drawn_this_turn),
            Fact::new(whose, "extended", if side.extended { "yes" } else { "no" }).usually("no"),
            Fact::new(whose, "held", side.held_supply).usually("0"),
            if self.has_declared(seat) { affinities } else { affinities.usually("none") },
        ]
    }

    /// A player's cards outside the battlefield.
    fn piles(&self, known: &Faces, owner: Seat) -> Vec<Piece> {
        let side = self.side(owner);
        let piece = |place, slot: Slot| {
            let card = CardRef { owner, slot };
            let mut piece = plain(owner, place, Thing::Card(card, known.get(card)))?;
            piece
                .publicity(self.shown.get(card).is_some(), matches!(place, "graveyard" | "banish"));
            Some(piece)
        };
        let mut pieces: Vec<Piece> =
            side.hand.iter().filter_map(|slot| piece("hand", slot)).collect();
        pieces.extend(side.deck.listed().filter_map(|(slot, is_shuffled)| {
            let mut piece = piece("deck", slot)?;
            piece.detail("shuffled", is_shuffled);
            Some(piece)
        }));
        pieces.extend((0..).zip(side.supply.iter()).filter_map(|(index, slot): (u8, _)| {
            Some(Piece { marks: readiness(index < side.ready_supply), ..piece("supply", slot)? })
        }));
        pieces.extend(side.graveyard.iter().filter_map(|slot| piece("graveyard", *slot)));
        pieces.extend(side.banish.iter().filter_map(|slot| piece("banish", slot)));
        pieces
    }

    fn piece(&self, cards: &Cards, known: &Faces, place: Place) -> Option<Piece> {
        let (board, object) = (&self.board, self.board[place]);
        let zone = board.zone_of(place);
        let counters = self.lasting.iter().map(|lasting| match lasting.effect {
            Effect::Counters(on, _, count) if on == place => i32::from(count),
            _ => 0,
        });
        let is_fought_over = zone.is_some_and(|zone| self.zones_in_combat() & (1 << zone) != 0);
        let mut marks = vec![
            ("damage", object.damage.into()),
            ("face-down", board.face_down.has(place).into()),
            ("counters", counters.sum()),
            ("attacker", board.attackers.has(place).into()),
            ("defender", (is_fought_over && board.occupants().has(place)).into()),
        ];
        if board.units.has(place) {
            let traits = object.traits;
            let stats = [traits.attack(), traits.health(), traits.influence()].map(i32::from);
            marks.extend(["attack", "health", "influence"].into_iter().zip(stats));
        }
        if board.units.has(place) || board.exhausted.has(place) {
            marks.extend(readiness(!board.exhausted.has(place)));
        }
        let items = board.equipment(Places::only(place)).iter();
        let (seat, face) = (board.controller(place), self.name_object(cards, known, place)?.face?);
        let whereabouts = zone.map_or("staging", |zone| ZONES[usize::from(zone)]);
        let mut piece = Piece {
            marks,
            attached: items.filter_map(|item| self.piece(cards, known, item)).collect(),
            ..Piece::plain(seat, whereabouts, board.thing(place).key(), face)
        };
        match object.card() {
            Some(card) => piece.publicity(self.shown.get(card).is_some(), object.face.is_some()),
            None => piece.detail("stolen", object.owner != seat),
        }
        // The turn in which a card entered matters only until it is flipped.
        piece.detail("entered", board.face_down.has(place) && object.since == self.turn);
        piece.detail("held", board.held.has(place));
        piece.detail("flanked", board.flanked.has(place));
        piece.detail("used", board.spent.has(place));
        piece.detail("spot", place + 1);
        Some(piece)
    }
}
