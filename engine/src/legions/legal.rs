//! What a player may do. Where a face is unknown, whatever some card of the set could do is allowed.

use super::Legions;
use super::action::Action;
use super::cards::{Ability, Card, Cards, Keyword, Step, Type, Window};
use super::chain::{Context, Event};
use super::select::Source;
use super::state::{BASES, MAX_RESERVE, Permanent, bases_of, cards_of, is_base};
use super::turn::Stage;
use super::waiting::Ask;
use crate::{CardRef, Face, Faces, Seat, Slot};

/// What it costs to set any trap.
pub(super) const TRAP_COST: u8 = 2;
/// The most cards and abilities that one player may play and use in one turn.
pub(super) const MAX_PLAYS: u8 = 200;

/// Why a card cannot be played or used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    WrongType,
    Timing,
    Cost(u8),
    NoRoom,
    NoTarget,
    Limit,
    Fatigued,
    NoWindow,
    Rested,
    Iced,
    Used,
    JustEntered,
    Attacked,
    Moved,
    LegendaryStart,
}

pub(super) type Permit = Result<(), Refusal>;

fn require(condition: bool, otherwise: Refusal) -> Permit {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Legions {
    /// Calls `offer` with every answer to `ask`.
    pub(super) fn answers(
        &self,
        cards: &Cards,
        known: &Faces,
        (seat, ask): (Seat, Ask),
        offer: &mut impl FnMut(Action),
    ) {
        let mut picks = |among: &mut dyn Iterator<Item = CardRef>| {
            let fitting = among.filter(|card| {
                self.permits(cards, seat, ask, Action::Pick(*card), known.get(*card)).is_ok()
            });
            fitting.map(Action::Pick).for_each(&mut *offer);
        };
        match ask {
            Ask::StartingBase => picks(&mut bases_of(seat)),
            Ask::SetTrap(_) => picks(&mut self.hand_cards(seat)),
            Ask::Search => picks(&mut cards_of(seat, self.side(seat).deck.slots())),
            Ask::Declare(slot) => {
                let face = known.get(CardRef { owner: seat, slot });
                let possible = cards.bases().filter(|(base, _)| face.is_none_or(|it| it == *base));
                let costs = possible.fold(0u32, |costs, (_, base)| costs | 1 << base.cost());
                (0..=MAX_RESERVE)
                    .filter(|it| costs & 1 << it != 0)
                    .map(Action::Number)
                    .for_each(offer);
                return;
            }
            Ask::FirstPlayer | Ask::May(_) => offer(Action::Yes),
            Ask::Mulligan => {
                (1..=self.side(seat).hand.len() as u8).for_each(|n| offer(Action::Number(n)))
            }
            Ask::Main => self.main_phase_actions(cards, known, seat, offer),
            Ask::Respond => self.responses(cards, known, seat, offer),
            Ask::Attack => {
                for unit in self.able_attackers() {
                    let bases = self.face_up_bases(seat.other());
                    bases.for_each(|base| offer(Action::Attack(unit.card, base.slot)));
                }
            }
            Ask::Block => {
                self.possible_blocks().for_each(|(unit, foe)| offer(Action::Block(unit, foe)))
            }
            Ask::Divide { left, .. } => (0..=left).for_each(|share| offer(Action::Number(share))),
            Ask::Mode(modes) => (0..modes).for_each(|mode| offer(Action::Number(mode))),
            Ask::PutBack(_)
            | Ask::Target
            | Ask::Destination(..)
            | Ask::GiveUp(_)
            | Ask::Discard => {
                self.candidates(cards, seat, ask).iter().for_each(|card| offer(Action::Pick(card)));
            }
        }
        if matches!(
            ask,
            Ask::FirstPlayer
                | Ask::Mulligan
                | Ask::Main
                | Ask::Respond
                | Ask::Attack
                | Ask::Block
                | Ask::Search
                | Ask::May(_)
        ) {
            offer(Action::Pass);
        }
    }

    /// Whether a step that names a hidden card is allowed if that card has `face`.
    pub(super) fn permits(
        &self,
        cards: &Cards,
        seat: Seat,
        ask: Ask,
        action: Action,
        face: Option<Face>,
    ) -> Permit {
        let printed = face.map(|face| &cards[face]);
        match (ask, action) {
            (_, Action::Play(_, base)) => self.may_play(cards, seat, printed, base),
            (_, Action::Redeem(_)) => self.may_redeem(cards, seat, printed),
            (_, Action::Spring(card)) => {
                let trap = self.permanent(card).ok_or(Refusal::WrongType)?;
                self.may_spring(cards, trap, printed)
            }
            (Ask::StartingBase, _) => {
                require(!printed.is_some_and(Card::is_legendary), Refusal::LegendaryStart)
            }
            (Ask::SetTrap(_), _) => {
                require(could_be(cards, printed, Type::Trap), Refusal::WrongType)
            }
            (Ask::Search, Action::Pick(card)) => match self.current_step(cards) {
                Some((Step::Search(filter), context)) if face.is_some() => {
                    require(self.fits_as(cards, filter, card, face, context), Refusal::WrongType)
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// Whether public facts leave `seat` any way to respond.
    pub(super) fn could_respond(&self, cards: &Cards, seat: Seat) -> bool {
        let mut could = false;
        self.responses(cards, &self.shown, seat, &mut |_| could = true);
        could
    }

    fn responses(&self, cards: &Cards, known: &Faces, seat: Seat, offer: &mut impl FnMut(Action)) {
        let printed = |card| known.get(card).map(|face| &cards[face]);
        for card in self.hand_cards(seat) {
            if self.may_play(cards, seat, printed(card), None).is_ok() {
                offer(Action::Play(card, None));
            }
            if self.may_redeem(cards, seat, printed(card)).is_ok() {
                offer(Action::Redeem(card));
            }
        }
        for trap in self.controlled(seat).filter(|permanent| permanent.kind == Type::Trap) {
            if self.may_spring(cards, trap, printed(trap.card)).is_ok() {
                offer(Action::Spring(trap.card));
            }
        }
    }

    fn main_phase_actions(
        &self,
        cards: &Cards,
        known: &Faces,
        seat: Seat,
        offer: &mut impl FnMut(Action),
    ) {
        self.responses(cards, known, seat, offer);
        let printed = |card| known.get(card).map(|face| &cards[face]);
        let has_trap = self.hand_cards(seat).any(|card| could_be(cards, printed(card), Type::Trap));
        for base in bases_of(seat) {
            if self.may_activate(base).is_ok() {
                offer(Action::Activate(base.slot));
            }
            if self.room(base) == 0 {
                continue;
            }
            for card in self.hand_cards(seat) {
                if self.may_play(cards, seat, printed(card), Some(base.slot)).is_ok() {
                    offer(Action::Play(card, Some(base.slot)));
                }
            }
            if has_trap && self.may_set_trap(base).is_ok() {
                offer(Action::SetTrap(base.slot));
            }
            for unit in self.controlled(seat).filter(|unit| unit.base != base) {
                if self.may_move(unit).is_ok() {
                    offer(Action::Move(unit.card, base.slot));
                }
            }
        }
        let sources = self.source_places().filter_map(|place| self.source(place));
        for source in sources.filter(|source| source.base.owner == seat) {
            for index in 0..cards[source.face].abilities.len() as u8 {
                if self.may_use(cards, source, index).is_ok() {
                    offer(Action::Use(source.card, index));
                }
            }
        }
        if self.may_battle() {
            offer(Action::Yes);
        }
    }

    pub(super) fn may_battle(&self) -> bool {
        self.stage == Stage::FirstMain && self.turn > 1 && self.able_attackers().next().is_some()
    }

    /// What `seat` pays for a card of this type and printed cost.
    pub(super) fn price(&self, seat: Seat, kind: Type, cost: u8) -> u8 {
        cost.saturating_sub(self.side(seat).discounts.get(kind as usize).copied().unwrap_or(0))
    }

    fn may_pay(&self, seat: Seat, cost: u8) -> Permit {
        let side = self.side(seat);
        require(side.reserve >= cost, Refusal::Cost(cost))?;
        require(side.plays < MAX_PLAYS && !self.chain.is_full(), Refusal::Limit)
    }

    /// Only a main-phase prompt finds the chain empty.
    fn in_main_phase(&self) -> Permit {
        require(self.chain.is_empty(), Refusal::Timing)
    }

    pub(super) fn may_play(
        &self,
        cards: &Cards,
        seat: Seat,
        printed: Option<&Card>,
        base: Option<Slot>,
    ) -> Permit {
        let kinds: &[Type] =
            if base.is_some() { &[Type::Unit, Type::Upgrade] } else { &[Type::Action] };
        let prices = kinds.iter().filter_map(|&kind| {
            let cost = match printed {
                Some(card) => (card.kind() == kind).then(|| card.cost()),
                None => cards.cheapest(kind),
            };
            Some(self.price(seat, kind, cost?))
        });
        let price = prices.min().ok_or(Refusal::WrongType)?;
        let Some(slot) = base else {
            self.may_pay(seat, price)?;
            let targets = printed.map_or(&[][..], |card| card.script(0).0);
            return require(
                self.has_targets(cards, targets, &Context::of(seat)),
                Refusal::NoTarget,
            );
        };
        self.in_main_phase()?;
        self.may_pay(seat, price)?;
        require(self.room(CardRef { owner: seat, slot }) > 0, Refusal::NoRoom)
    }

    pub(super) fn may_redeem(&self, cards: &Cards, seat: Seat, printed: Option<&Card>) -> Permit {
        let cost = printed.map_or(cards.cheapest_redeem(), |it| it.redeems().then(|| it.cost()));
        self.may_pay(seat, self.price(seat, Type::Action, cost.ok_or(Refusal::WrongType)?))
    }

    pub(super) fn may_set_trap(&self, base: CardRef) -> Permit {
        self.in_main_phase()?;
        self.may_pay(base.owner, TRAP_COST)?;
        require(self.room(base) > 0, Refusal::NoRoom)
    }

    pub(super) fn may_spring(
        &self,
        cards: &Cards,
        trap: &Permanent,
        printed: Option<&Card>,
    ) -> Permit {
        let (windows, targets, cost) = match printed.map(|card| (card, card.abilities.first())) {
            Some((card, Some(Ability::Trap { when, targets, .. }))) => {
                (&when[..], &targets[..], Some(card.cost()))
            }
            Some(_) => return Err(Refusal::WrongType),
            None => {
                let any = &[Window::Attacked, Window::Targeted, Window::Destroyed];
                (&any[..], &[][..], cards.cheapest(Type::Trap))
            }
        };
        require(!trap.spent, Refusal::Fatigued)?;
        require(windows.iter().any(|window| self.is_open(*window, trap.base)), Refusal::NoWindow)?;
        self.may_pay(trap.controller(), cost.ok_or(Refusal::WrongType)?)?;
        let context = Context::at(trap.card, trap.base);
        require(self.has_targets(cards, targets, &context), Refusal::NoTarget)
    }

    fn is_open(&self, window: Window, base: CardRef) -> bool {
        match window {
            Window::Attacked => {
                self.chain.iter().any(|link| link.event == Event::Attack)
                    && self.battle.attackers().any(|attack| attack.base == base)
            }
            Window::Targeted => self.chain.iter().any(|link| {
                link.context.seat != base.owner && link.context.targets.contains(&Some(base))
            }),
            Window::Destroyed => self.is_falling(base),
        }
    }

    pub(super) fn may_activate(&self, card: CardRef) -> Permit {
        let base = self.base(card);
        require(!base.is_up(), Refusal::WrongType)?;
        self.in_main_phase()?;
        self.may_pay(card.owner, base.cost.unwrap_or(u8::MAX))
    }

    /// Whether a unit may move at all, given another base with room.
    pub(super) fn may_move(&self, unit: &Permanent) -> Permit {
        require(unit.is_unit(), Refusal::WrongType)?;
        self.in_main_phase()?;
        require(!unit.is_iced(), Refusal::Iced)?;
        require(!unit.attacked, Refusal::Attacked)?;
        require(!unit.spent, Refusal::Rested)?;
        require(!unit.entered || unit.has(Keyword::Nimble), Refusal::JustEntered)?;
        require(unit.moves <= u8::from(unit.has(Keyword::Roaming)), Refusal::Moved)?;
        self.may_pay(unit.controller(), 0)
    }

    pub(super) fn may_use(&self, cards: &Cards, source: Source, index: u8) -> Permit {
        let Some(Ability::Activated { cost, rest, targets, .. }) =
            cards[source.face].abilities.get(usize::from(index))
        else {
            return Err(Refusal::WrongType);
        };
        self.in_main_phase()?;
        let body = match self.permanent(source.card) {
            Some(permanent) => {
                require(!(*rest && permanent.spent), Refusal::Rested)?;
                require(!(*rest && permanent.is_iced()), Refusal::Iced)?;
                permanent.body
            }
            None => self.base(source.base).body,
        };
        require(body.used & 1 << index == 0, Refusal::Used)?;
        self.may_pay(source.base.owner, *cost)?;
        let context = Context::at(source.card, source.base);
        require(self.has_targets(cards, targets, &context), Refusal::NoTarget)
    }

    /// Why `face` cannot be what is in this sleeve, given the faces in `shown`.
    pub(super) fn contradiction(
        &self,
        cards: &Cards,
        card: CardRef,
        face: Face,
        shown: impl Fn(CardRef) -> Option<Face>,
    ) -> Option<String> {
        let (printed, name) = (&cards[face], &cards[face].name);
        if !is_base(card) {
            let set_as_trap = self.permanent(card).is_some_and(|it| it.kind == Type::Trap)
                || self.chain.iter().any(|link| link.event == Event::SetTrap(card));
            return match printed.kind() {
                Type::Trap => None,
                _ if set_as_trap => Some(format!("{name} was set face down, but is not a trap")),
                Type::Base => Some(format!("{name} is a base, but was in the deck")),
                _ => None,
            };
        }
        let mut others = bases_of(card.owner).filter(|base| *base != card).filter_map(&shown);
        let declared = self.base(card).cost;
        if printed.kind() != Type::Base {
            Some(format!("{name} was laid out as one of the {BASES} bases, but is not a base"))
        } else if others.clone().any(|other| other == face) {
            Some(format!("{name} was laid out twice, but a player's bases must differ"))
        } else if printed.is_legendary() && others.any(|other| cards[other].is_legendary()) {
            Some(format!("{name} is a second legendary base, but a player may have only one"))
        } else {
            let (cost, declared) = (printed.cost(), declared.filter(|it| *it != printed.cost())?);
            Some(format!("{name} costs {cost} to activate, but was declared to cost {declared}"))
        }
    }
}

fn could_be(cards: &Cards, printed: Option<&Card>, kind: Type) -> bool {
    printed.map_or(cards.cheapest(kind).is_some(), |card| card.kind() == kind)
}
