//! What the deciding player may do, and why not (404, 405, 408.2).

use super::action::Action;
use super::board::{Place, zones_in};
use super::cards::{Cards, Cost, Facts, Kind, Script, Step, Waive};
use super::deck::MAX_AFFINITIES;
use super::referee::{CardTest, Options, Topic};
use super::select::Context;
use super::stack::What;
use super::state::Astra;
use super::turn::MAX_PLAYS_IN_TURN;
use crate::{CardRef, Face, Faces, Seat, SlotSet};

/// Why a card cannot be played, flipped or activated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    /// The cost, and the supply there is.
    Supply(u8, u8),
    NotACounter,
    NotACard,
    NotATerritory,
    Renowned,
    NoTarget,
    NoHost,
    NoRoom,
    NoSacrifice,
    NoDiscard,
    NoPoints,
    Exhausted,
    Condition,
    PlacedThisTurn,
    BeingFlipped,
}

fn refuse_if(refused: bool, refusal: Refusal) -> Result<(), Refusal> {
    if refused { Err(refusal) } else { Ok(()) }
}

impl Astra {
    pub(super) fn list_legal(&self, cards: &Cards, known: &Faces, out: &mut Vec<Action>) {
        let asking = &self.asking;
        let mut optional = asking.optional;
        match asking.options {
            Options::Affinities => self.list_declarations(cards, known, out),
            Options::Either(one, other) => out.extend([one, other]),
            Options::Plays if asking.topic == Topic::Main => {
                out.push(Action::EndTurn);
                self.list_main_plays(cards, known, asking.seat, out);
            }
            Options::Plays => {
                out.push(Action::Pass);
                self.each_use(cards, known, asking.seat, &mut |action| out.push(action));
            }
            Options::Objects(places) => out.extend(places.iter().map(Action::PickObject)),
            Options::Zones(zones) => out.extend(zones_in(zones).map(Action::PickZone)),
            Options::Numbers(bits) => {
                out.extend((0..64).filter(|index| bits >> index & 1 != 0).map(Action::Option));
            }
            Options::Supply => {
                for (seat, side) in Seat::BOTH.into_iter().zip(&self.sides) {
                    out.extend((side.ready_supply > 0).then_some(Action::PickSupply(seat, true)));
                    let has_exhausted = side.exhausted_supply() > 0;
                    out.extend(has_exhausted.then_some(Action::PickSupply(seat, false)));
                }
            }
            Options::Cards(slots, test) => {
                let mut is_any_known_to_fit = false;
                for slot in slots.iter() {
                    let face = known.get(CardRef { owner: asking.seat, slot });
                    if face.is_none_or(|face| self.passes(cards, face, test)) {
                        is_any_known_to_fit |= face.is_some();
                        out.push(Action::PickCard(slot));
                    }
                }
                optional |= test == CardTest::Step && !is_any_known_to_fit;
            }
        }
        if optional {
            out.push(Action::Done);
        }
    }

    /// Every set of affinities that the known cards leave possible.
    fn list_declarations(&self, cards: &Cards, known: &Faces, out: &mut Vec<Action>) {
        let owner = self.asking.seat;
        let (mut seen, mut unknown) = (0, 0);
        for slot in 0..self.side(owner).size {
            match known.get(CardRef { owner, slot }) {
                Some(face) => seen |= cards.facts(face).affinity.bit(),
                None => unknown += 1,
            }
        }
        let is_possible = |set: &u8| {
            set & seen == seen
                && set.count_ones() <= MAX_AFFINITIES
                && (set & !seen).count_ones() <= unknown
        };
        out.extend((0..32).filter(is_possible).map(Action::Declare));
    }

    /// Whether a card with this face answers the waiting pick.
    #[inline]
    pub(super) fn passes(&self, cards: &Cards, face: Face, test: CardTest) -> bool {
        match test {
            CardTest::Any => true,
            CardTest::Territory => cards.facts(face).kind == Kind::Territory,
            CardTest::Affinity(affinity) => cards.facts(face).affinity == affinity,
            CardTest::Step => match self.asking.entry.and_then(|at| self.current_step(cards, at)) {
                Some(
                    Step::ChooseCard(_, filter)
                    | Step::MayChooseCard(_, filter)
                    | Step::Search(filter),
                ) => cards.matches(face, filter),
                Some(Step::MayPlay(filter, waive)) => {
                    cards.matches(face, filter)
                        && self
                            .check_demands(cards, self.asking.seat, face, true, Some(*waive))
                            .is_ok()
                }
                _ => false,
            },
        }
    }

    fn list_main_plays(&self, cards: &Cards, known: &Faces, seat: Seat, out: &mut Vec<Action>) {
        if self.plays_this_turn >= MAX_PLAYS_IN_TURN {
            return;
        }
        let (board, side) = (&self.board, self.side(seat));
        if !side.extended && !side.hand.is_empty() {
            out.push(Action::Extend);
        }
        self.each_use(cards, known, seat, &mut |action| out.push(action));

        let may_set = |slot| {
            let face = known.get(CardRef { owner: seat, slot });
            face.is_none_or(|face| cards.facts(face).kind == Kind::Territory)
        };
        if !side.hand.keep(may_set).is_empty() && board.has_room(seat) {
            out.extend([0, 1, 2].map(Action::Set));
        }
        for (CardRef { slot, .. }, permit) in self.permits(seat) {
            if permit.or_supply && !side.extended {
                out.push(Action::ExtendWith(slot));
            }
            if may_set(slot) && board.has_room(seat) {
                out.extend([0, 1, 2].map(|zone| Action::SetRevealed(slot, zone)));
            }
        }

        let ready = (board.units & board.side(seat)) - board.exhausted;
        if !ready.is_empty() {
            let openings = self.openings(seat);
            for unit in ready.iter() {
                let zones = zones_in(self.attackable(unit, &openings));
                zones.for_each(|zone| out.push(Action::Attack(unit, zone)));
            }
            self.able_to_retreat(ready).iter().for_each(|unit| out.push(Action::Retreat(unit)));
        }
    }

    /// The cards that `seat` could play from where they are.
    #[inline]
    pub(super) fn within_reach(&self, seat: Seat) -> SlotSet {
        let mut slots = self.side(seat).hand.union(self.side(seat).revenants);
        self.permits(seat).for_each(|(card, _)| slots.insert(card.slot));
        slots
    }

    /// Every card that can be played or flipped and every ability that can be used now.
    #[inline]
    fn each_use(&self, cards: &Cards, known: &Faces, seat: Seat, found: &mut impl FnMut(Action)) {
        let (board, side) = (&self.board, self.side(seat));
        let cheapest = cards.cheapest(side.affinities);
        let budget = side.spendable().saturating_add(self.rules.discounts[seat.index()]);
        let may_be_playable =
            self.combats.is_empty() || cheapest.counter.is_some_and(|cost| cost <= budget);
        let is_within_means =
            |facts: &Facts| (facts.cost <= budget) & (facts.is_counter | self.combats.is_empty());
        let likely = self.within_reach(seat).keep(|slot| {
            let face = known.get(CardRef { owner: seat, slot });
            face.map_or(may_be_playable, |face| is_within_means(cards.facts(face)))
        });
        for slot in likely.iter() {
            let card = CardRef { owner: seat, slot };
            if known.get(card).is_none_or(|face| self.check_play(cards, card, face).is_ok()) {
                found(Action::Play(slot));
            }
        }
        for territory in (board.face_down & board.side(seat)).iter() {
            let face = board[territory].card().and_then(|card| known.get(card));
            if self.check_flip(cards, territory, face).is_ok() {
                found(Action::Flip(territory));
            }
        }
        for place in (board.with_activated & board.side(seat)).iter() {
            for index in 0..self.abilities(cards, place).len() as u8 {
                if self.check_activation(cards, place, index) == Some(Ok(())) {
                    found(Action::Activate(place, index));
                }
            }
        }
    }

    /// Whether, for all that the public knows, `seat` might have a counter.
    pub(super) fn may_respond(&self, cards: &Cards, seat: Seat) -> bool {
        let mut any = false;
        if self.plays_this_turn < MAX_PLAYS_IN_TURN && !self.is_stack_full() {
            self.each_use(cards, &self.shown, seat, &mut |_| any = true);
        }
        any
    }

    #[inline]
    fn check_supply(&self, seat: Seat, cost: u8) -> Result<(), Refusal> {
        let supply = self.side(seat).spendable();
        refuse_if(cost > supply, Refusal::Supply(cost, supply))
    }

    #[inline]
    pub(super) fn check_play(
        &self,
        cards: &Cards,
        card: CardRef,
        face: Face,
    ) -> Result<(), Refusal> {
        let seat = card.owner;
        refuse_if(!self.combats.is_empty() && !cards.facts(face).is_counter, Refusal::NotACounter)?;
        self.check_supply(seat, self.cost_to_play(cards, seat, face))?;
        self.check_demands(cards, seat, face, self.side(seat).hand.contains(card.slot), None)
    }

    /// Everything that playing a card needs besides supply and timing.
    fn check_demands(
        &self,
        cards: &Cards,
        seat: Seat,
        face: Face,
        is_in_hand: bool,
        waive: Option<Waive>,
    ) -> Result<(), Refusal> {
        let facts = cards.facts(face);
        refuse_if(facts.kind.is_token(), Refusal::NotACard)?;
        refuse_if(facts.renowned && !self.copies(seat, face).is_empty(), Refusal::Renowned)?;
        refuse_if(!self.board.has_room(seat) && facts.kind != Kind::Tactic, Refusal::NoRoom)?;
        refuse_if(facts.kind.is_item() & self.hosts(seat).is_empty(), Refusal::NoHost)?;
        if !facts.has_demands {
            return Ok(());
        }
        let (script, context) = (cards.script(facts.play), Context::of_player(seat));
        self.check_script(cards, script, &context, true)?;
        if waive == Some(Waive::AllCosts) {
            return Ok(());
        }
        self.check_costs(cards, script, &context, usize::from(is_in_hand))
    }

    fn check_script(
        &self,
        cards: &Cards,
        script: &Script,
        context: &Context,
        is_card: bool,
    ) -> Result<(), Refusal> {
        refuse_if(!self.holds(cards, &script.only_if, context), Refusal::Condition)?;
        let mut needed = script.targets.iter().filter(|target| !target.optional);
        let lacks_one =
            needed.any(|target| self.targets(cards, &target.filter, context, is_card).is_empty());
        refuse_if(lacks_one, Refusal::NoTarget)
    }

    /// `reserved` is how many cards in hand cannot be discarded: the one being played.
    fn check_costs(
        &self,
        cards: &Cards,
        script: &Script,
        context: &Context,
        reserved: usize,
    ) -> Result<(), Refusal> {
        let (board, side) = (&self.board, self.side(context.you));
        script.costs.iter().try_for_each(|cost| match cost {
            Cost::Supply(supply) => self.check_supply(context.you, *supply),
            Cost::Exhaust => refuse_if(
                context.this.is_none_or(|this| board.exhausted.has(this)),
                Refusal::Exhausted,
            ),
            Cost::Sacrifice(filter) => {
                let own = self.select_among(board.side(context.you), cards, filter, context);
                refuse_if(own.is_empty(), Refusal::NoSacrifice)
            }
            Cost::Discard(count) => {
                refuse_if(side.hand.len() < reserved + usize::from(*count), Refusal::NoDiscard)
            }
            Cost::Points(points) => refuse_if(side.points < u16::from(*points), Refusal::NoPoints),
        })
    }

    /// With no face, whether some territory that the player could own might be flipped.
    pub(super) fn check_flip(
        &self,
        cards: &Cards,
        territory: Place,
        face: Option<Face>,
    ) -> Result<(), Refusal> {
        let seat = self.board.controller(territory);
        refuse_if(self.board[territory].since == self.turn, Refusal::PlacedThisTurn)?;
        let mut flips = self.stack.iter().filter(|entry| entry.what == What::Flip);
        refuse_if(flips.any(|entry| entry.context.this == Some(territory)), Refusal::BeingFlipped)?;
        let Some(face) = face else {
            let cheapest = cards.cheapest(self.side(seat).affinities).territory;
            return self.check_supply(seat, cheapest.ok_or(Refusal::NotATerritory)?);
        };
        let facts = cards.facts(face);
        refuse_if(facts.kind != Kind::Territory, Refusal::NotATerritory)?;
        refuse_if(facts.renowned && !self.copies(seat, face).is_empty(), Refusal::Renowned)?;
        self.check_supply(seat, facts.cost)
    }

    /// `None` if that ability is not an activated one.
    pub(super) fn check_activation(
        &self,
        cards: &Cards,
        place: Place,
        index: u8,
    ) -> Option<Result<(), Refusal>> {
        let (script, context) =
            (cards.script(self.activated(cards, place, index)?), self.context_of(place));
        let is_untimely = !self.combats.is_empty() && !self.board.units.has(place);
        Some(
            refuse_if(is_untimely, Refusal::NotACounter)
                .and_then(|()| self.check_costs(cards, script, &context, 0))
                .and_then(|()| self.check_script(cards, script, &context, false)),
        )
    }
}
