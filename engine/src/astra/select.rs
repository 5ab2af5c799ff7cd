//! Selection and targeting (407): which objects a filter means, and whether a condition holds.

use super::board::{Place, Places, Zone};
use super::cards::{Amount, Area, Cards, Condition, Filter, Party, Term, has_term};
use super::state::Astra;
use super::traits::Flag;
use crate::{CardRef, Seat, Slot, SlotSet};

/// What "you", "this", "here" and "that card" stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Context {
    pub you: Seat,
    pub this: Option<Place>,
    pub here: Option<Zone>,
    pub card: Option<CardRef>,
}

impl Context {
    /// For a card that is not on the battlefield.
    pub fn of_player(you: Seat) -> Context {
        Context { you, this: None, here: None, card: None }
    }
}

impl Astra {
    #[inline]
    pub(super) fn context_of(&self, place: Place) -> Context {
        let (you, here) = (self.board.controller(place), self.board.zone_of(place));
        Context { you, this: Some(place), here, card: None }
    }

    pub(super) fn host_of(&self, context: &Context) -> Places {
        Places::maybe(context.this.and_then(|item| self.board[item].host))
    }

    pub(super) fn select(&self, cards: &Cards, filter: &Filter, context: &Context) -> Places {
        self.select_among(self.board.all(), cards, filter, context)
    }

    pub(super) fn select_among(
        &self,
        mut set: Places,
        cards: &Cards,
        filter: &Filter,
        context: &Context,
    ) -> Places {
        let board = &self.board;
        let (mut types, mut wants_highest) = (None::<Places>, false);
        let mut allow = |more: Places| types = Some(types.unwrap_or_default() | more);
        for term in &filter.0 {
            match term {
                Term::Unit => allow(board.units),
                Term::Item => allow(board.items),
                Term::Territory => allow(board.territories),
                Term::Tactic => allow(Places::NONE),
                Term::This => set &= Places::maybe(context.this),
                Term::Other => set -= Places::maybe(context.this),
                Term::Host => set &= self.host_of(context),
                Term::Friendly => set &= board.side(context.you),
                Term::Enemy => set -= board.side(context.you),
                Term::Here => set &= context.here.map_or(Places::NONE, |zone| board.zone(zone)),
                Term::InZone => set &= board.in_zones(),
                Term::InStaging => set -= board.in_zones(),
                Term::Attacker => set &= board.attackers,
                Term::Defender => {
                    let defenders = self.combats.iter().map(|combat| board.occupant(combat.zone));
                    set &= defenders.fold(Places::NONE, |all, unit| all | Places::maybe(unit));
                }
                Term::Controlling => set &= board.occupants(),
                Term::Ready => set -= board.exhausted,
                Term::Exhausted => set &= board.exhausted,
                Term::FaceDown => set &= board.face_down,
                Term::HighestCost => wants_highest = true,
                Term::NonRenowned | Term::CostAtMost(_) | Term::Affinity(_) | Term::Subtype(_) => {
                    let fits = |face| cards.is_printed(face, term);
                    set = set.keep(|place| board[place].face.is_some_and(fits));
                }
            }
        }
        set &= types.unwrap_or(set);
        if wants_highest {
            let cost = |place| board[place].face.map(|face| cards.facts(face).cost);
            let highest = set.iter().map(cost).max();
            set = set.keep(|place| Some(cost(place)) == highest);
        }
        set
    }

    /// What the filter may target: nothing face down unless it says so, and for a tactic nothing
    /// that an enemy shelters.
    pub(super) fn targets(
        &self,
        cards: &Cards,
        filter: &Filter,
        context: &Context,
        by_tactic: bool,
    ) -> Places {
        let board = &self.board;
        let mut set = self.select(cards, filter, context);
        if !(set & board.face_down).is_empty() && !has_term!(filter, Term::FaceDown) {
            set -= board.face_down;
        }
        if by_tactic {
            let enemies = set - board.side(context.you);
            set -= enemies.keep(|place| board[place].traits.has(Flag::Untargetable));
        }
        set
    }

    #[inline]
    pub(super) fn holds(&self, cards: &Cards, conditions: &[Condition], context: &Context) -> bool {
        conditions.iter().all(|condition| match condition {
            Condition::Exists(filter) => !self.select(cards, filter, context).is_empty(),
            Condition::AtLeast(count, filter) => {
                self.select(cards, filter, context).len() >= usize::from(*count)
            }
            Condition::Counters(name, count) => {
                context.this.is_some_and(|this| self.counters(this, name.number) >= *count)
            }
            Condition::ThatCardIs(filter) => {
                let face = context.card.and_then(|card| self.shown.get(card));
                face.is_some_and(|face| cards.matches(face, filter))
            }
            Condition::YourTurn => self.active == context.you,
            Condition::InCombat => !self.combats.is_empty(),
            Condition::OutOfCombat => self.combats.is_empty(),
            Condition::Compare(left, relation, right) => {
                let tally = |amount| self.tally(cards, amount, context, context.you);
                relation.holds(tally(left), tally(right))
            }
            Condition::Answering(filter) => {
                let counter = self.answered_counter(context.you);
                let face = counter.and_then(|at| self.entry(at).source.face());
                face.is_some_and(|face| cards.matches(face, filter))
            }
        })
    }

    /// An amount that needs no variable, with `its_controller` for that player.
    pub(super) fn tally(
        &self,
        cards: &Cards,
        amount: &Amount,
        context: &Context,
        its_controller: Seat,
    ) -> u16 {
        let seat = |party: &Party| match party {
            Party::You => context.you,
            Party::Opponent => context.you.other(),
            Party::ItsController => its_controller,
        };
        let count = match amount {
            Amount::N(count) => (*count).into(),
            Amount::DrawnUpTo(most) => self.side(context.you).drawn_this_turn.min(*most).into(),
            Amount::Count(filter) => self.select(cards, filter, context).len(),
            Amount::CardsIn(party, Area::Hand) => self.side(seat(party)).hand.len(),
            Amount::CardsIn(party, Area::Deck) => self.side(seat(party)).deck.len(),
            Amount::CardsIn(party, Area::Supply) => self.side(seat(party)).supply.len(),
            Amount::InGraveyard(party, filter) => self.buried(cards, seat(party), filter).len(),
            Amount::CountersOnThis(name) => {
                context.this.map_or(0, |this| self.counters(this, name.number)).into()
            }
            Amount::PointsOf(party) => self.side(seat(party)).points.into(),
            Amount::CountOf(_) | Amount::AttackOf(_) => 0,
        };
        count as u16
    }

    /// The cards in a graveyard that match.
    pub(super) fn buried(&self, cards: &Cards, owner: Seat, filter: &Filter) -> SlotSet {
        let fits = |slot: &Slot| {
            let face = self.shown.get(CardRef { owner, slot: *slot });
            face.is_some_and(|face| cards.matches(face, filter))
        };
        self.side(owner).graveyard.iter().copied().filter(fits).collect()
    }
}
