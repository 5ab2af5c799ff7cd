//! Triggers that the rules ask a player to order, though nothing tells their sources apart.

use super::board::{Object, Place, Places};
use super::cards::Cards;
use super::referee::Topic;
use super::stack::{Entry, Subject};
use super::state::Astra;

impl Entry {
    /// What triggered it, unless that is its own source.
    fn other_subject(&self) -> Option<Subject> {
        self.it.filter(|it| (it.place, it.card) != (self.context.this, self.source.card()))
    }

    /// The objects that it refers to, besides its source as such.
    fn mentions(&self) -> Places {
        self.vars[0] | self.vars[1] | Places::maybe(self.other_subject().and_then(|it| it.place))
    }
}

impl Astra {
    /// Whether the waiting decision is an order of triggers that cannot matter (409.1.b).
    #[inline]
    pub(super) fn is_ordering_in_vain(&self, cards: &Cards) -> bool {
        let (Topic::Order(from, to), true) = (self.asking.topic, self.is_deciding()) else {
            return false;
        };
        let group = &self.stack[usize::from(from)..usize::from(to)];
        group.iter().enumerate().all(|(index, entry)| {
            let is_no_rival =
                |other| entry.commutes_with(other, cards) || self.are_alike(entry, other);
            group[..index].iter().all(is_no_rival)
        })
    }

    fn are_alike(&self, one: &Entry, other: &Entry) -> bool {
        let gist = |entry: &Entry| {
            let source = (entry.source.face(), entry.source.card().map(|card| card.owner));
            (
                entry.what,
                entry.script,
                entry.vars,
                entry.other_subject(),
                entry.context.here,
                source,
            )
        };
        gist(one) == gist(other)
            && match (one.context.this, other.context.this) {
                (Some(one), Some(other)) => self.are_interchangeable(one, other),
                (one, other) => one == other,
            }
    }

    /// Whether two objects are in the same state, with one trigger each and no other tie.
    fn are_interchangeable(&self, one: Place, other: Place) -> bool {
        let (board, both) = (&self.board, Places::only(one) | Places::only(other));
        let state = |place: Place| {
            let marks = [board.exhausted, board.held, board.flanked, board.spent, board.attackers];
            let object = Object { slot: None, since: 0, arrival: 0, ..board[place] };
            (object, board.zone_of(place), marks.map(|set| set.has(place)))
        };
        let is_either = |place: Option<Place>| place.is_some_and(|place| both.has(place));
        state(one) == state(other)
            && board.equipment(both).is_empty()
            && !self.lasting.iter().any(|lasting| is_either(lasting.effect.object()))
            && self.stack.iter().filter(|entry| is_either(entry.context.this)).count() == 2
            && self.stack.iter().all(|entry| (entry.mentions() & both).is_empty())
    }
}
