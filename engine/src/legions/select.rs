//! Reading the table for an ability: which cards fit a filter, and what amounts come to.

use std::ops::Range;

use super::Legions;
use super::cards::{
    Amount, Cards, Condition, Filter, Keyword, Party, Place, Step, Trait, Type, Who,
};
use super::chain::{Context, Link};
use super::state::{BASES, Group, Permanent, all_bases, bases_of, is_base};
use super::waiting::{Ask, Excess};
use crate::{CardRef, Face, Faces, Seat};

/// A face-up base, unit or upgrade: a card whose abilities work.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub card: CardRef,
    pub face: Face,
    pub base: CardRef,
}

impl Context {
    pub fn player(&self, player: Party) -> Seat {
        if player == Party::You { self.seat } else { self.seat.other() }
    }
}

impl Legions {
    /// The arguments of [`Legions::source`]: the six bases, then the permanents.
    pub(super) fn source_places(&self) -> Range<usize> {
        0..usize::from(2 * BASES) + self.field.len()
    }

    #[inline]
    pub(super) fn source(&self, place: usize) -> Option<Source> {
        let bases = usize::from(BASES);
        if let Some(index) = place.checked_sub(2 * bases) {
            let Permanent { card, face, base, .. } = *self.field.get(index)?;
            return Some(Source { card, face: face?, base });
        }
        let card = CardRef { owner: Seat::BOTH[place / bases], slot: (place % bases) as u8 };
        let face = self.shown.get(card).filter(|_| self.base(card).is_up())?;
        Some(Source { card, face, base: card })
    }

    /// The face that a card has for someone who knows `known`; a copy's is what it copies.
    pub(super) fn face_of(&self, known: &Faces, card: CardRef) -> Option<Face> {
        self.permanent(card).and_then(|permanent| permanent.face).or(known.get(card))
    }

    /// Whether a card fits, wherever it is.
    pub(super) fn fits(
        &self,
        cards: &Cards,
        filter: &Filter,
        card: CardRef,
        context: &Context,
    ) -> bool {
        let permanent = self.permanent(card);
        let face = permanent.map_or(self.shown.get(card), |permanent| permanent.face);
        self.fits_found(cards, filter, (card, permanent), face, context)
    }

    /// Whether a card fits if it has `face`. No trait that reads a face fits a face-down card.
    pub(super) fn fits_as(
        &self,
        cards: &Cards,
        filter: &Filter,
        card: CardRef,
        face: Option<Face>,
        context: &Context,
    ) -> bool {
        self.fits_found(cards, filter, (card, self.permanent(card)), face, context)
    }

    #[inline]
    fn fits_found(
        &self,
        cards: &Cards,
        filter: &Filter,
        (card, permanent): (CardRef, Option<&Permanent>),
        face: Option<Face>,
        context: &Context,
    ) -> bool {
        let printed = face.map(|face| &cards[face]);
        let kind = match permanent {
            Some(permanent) => Some(permanent.kind),
            None if is_base(card) => Some(Type::Base),
            None => printed.map(|printed| printed.kind()),
        };
        if filter.noun.map_or(is_base(card), |noun| kind != Some(noun)) {
            return false;
        }
        let controller = permanent.map_or(card.owner, Permanent::controller);
        let base = permanent.map_or(card, |permanent| permanent.base);
        let attack = || self.battle.attackers().find(|attack| attack.unit == card);
        let power = || {
            let power = printed.map(|printed| printed.numbers().power.unsigned_abs());
            permanent.map(Permanent::power).or(power).filter(|_| kind == Some(Type::Unit))
        };
        filter.traits.iter().all(|demand| match demand {
            Trait::Yours => controller == context.seat,
            Trait::Enemy => controller != context.seat,
            Trait::Other => context.this != Some(card),
            Trait::Here => context.here == Some(base),
            Trait::AtTarget => context.targets[0] == Some(base),
            Trait::Attacking => attack().is_some(),
            Trait::AttackingHere => attack().is_some_and(|it| context.here == Some(it.base)),
            Trait::Blocking => self.battle.is_blocking(card),
            Trait::Rested => permanent.is_some_and(|it| it.spent && it.kind != Type::Trap),
            Trait::Has(counter) => permanent.is_some_and(|it| it.count(*counter) > 0),
            Trait::Legendary => printed.is_some_and(|it| it.is_legendary()),
            Trait::Subtype(subtype) => printed.is_some_and(|it| it.subtypes.contains(subtype)),
            Trait::PowerAtMost(most) => power().is_some_and(|power| power <= *most),
            Trait::PowerAtLeast(least) => power().is_some_and(|power| power >= *least),
            Trait::CostAtMost(most) => printed.is_some_and(|it| it.cost() <= *most),
            Trait::FaceDown | Trait::InGraveyard | Trait::OnChain => true,
        })
    }

    /// Every card that fits, in the place that the filter names.
    pub(super) fn select(&self, cards: &Cards, filter: &Filter, context: &Context) -> Group {
        let fits = |card: &CardRef| self.fits(cards, filter, *card, context);
        match filter.place {
            Place::Battlefield if filter.noun != Some(Type::Base) => {
                let fits = |it: &&Permanent| {
                    self.fits_found(cards, filter, (it.card, Some(it)), it.face, context)
                };
                self.field.iter().filter(fits).map(|permanent| permanent.card).collect()
            }
            Place::Battlefield | Place::FaceDown => {
                let up = filter.place == Place::Battlefield;
                // A base that a scenario leaves out has no cost.
                let bases = all_bases().filter(|base| self.base(*base).cost.is_some());
                bases.filter(|base| self.base(*base).is_up() == up).filter(fits).collect()
            }
            Place::Graveyard => {
                let buried = |owner: Seat| {
                    self.side(owner).graveyard.iter().map(move |&slot| CardRef { owner, slot })
                };
                Seat::BOTH.into_iter().flat_map(buried).filter(fits).collect()
            }
            Place::Chain => {
                let face_up = self.chain.iter().filter(|link| link.source().is_some());
                face_up.filter_map(Link::held).filter(fits).collect()
            }
        }
    }

    pub(super) fn targets(&self, cards: &Cards, filter: &Filter, context: &Context) -> Group {
        let warded = |it: &Permanent| it.has(Keyword::Warded) && it.controller() != context.seat;
        let itself = |card: CardRef| filter.place == Place::Chain && context.this == Some(card);
        let fitting = self.select(cards, filter, context).iter();
        fitting
            .filter(|card| !itself(*card) && !self.permanent(*card).is_some_and(warded))
            .collect()
    }

    pub(super) fn can_target(
        &self,
        cards: &Cards,
        filter: &Filter,
        card: CardRef,
        context: &Context,
    ) -> bool {
        self.targets(cards, filter, context).0[card.owner.index()].contains(card.slot)
    }

    pub(super) fn has_targets(&self, cards: &Cards, filters: &[Filter], context: &Context) -> bool {
        filters.iter().all(|filter| !self.targets(cards, filter, context).is_empty())
    }

    /// The one card that `who` names; `None` if it is gone, or if `who` names several.
    pub(super) fn single(&self, who: &Who, context: &Context) -> Option<CardRef> {
        match who {
            Who::This => context.this,
            Who::ThisBase => context.here,
            Who::That => context.that,
            Who::Target(number) => context.targets[usize::from(number - 1)],
            Who::Each(_) => None,
        }
    }

    pub(super) fn group(&self, cards: &Cards, who: &Who, context: &Context) -> Group {
        match who {
            Who::Each(filter) => self.select(cards, filter, context),
            _ => self.single(who, context).into_iter().collect(),
        }
    }

    pub(super) fn amount(&self, cards: &Cards, amount: &Amount, context: &Context) -> u8 {
        match amount {
            Amount::N(number) => *number,
            Amount::Count(filter) => {
                self.select(cards, filter, context).len().try_into().unwrap_or(u8::MAX)
            }
            Amount::PowerOf(who) => {
                let unit = self.single(who, context).and_then(|card| self.permanent(card));
                unit.map_or(0, Permanent::power)
            }
        }
    }

    pub(super) fn holds(&self, cards: &Cards, condition: &Condition, context: &Context) -> bool {
        match condition {
            Condition::AtLeast(least, filter) => {
                self.select(cards, filter, context).len() >= usize::from(*least)
            }
            Condition::Reserve(player, least) => {
                self.side(context.player(*player)).reserve >= *least
            }
            Condition::YourTurn => self.active == context.seat,
        }
    }

    /// The step that the resolving effect has reached.
    pub(super) fn current_step<'c>(&self, cards: &'c Cards) -> Option<(&'c Step, &Context)> {
        let frame = self.frame.as_ref()?;
        Some((frame.cursor.clone().current(frame.link.script(cards).1)?, &frame.link.context))
    }

    /// What `seat` may pick, for the questions whose answers rest on public facts alone.
    pub(super) fn candidates(&self, cards: &Cards, seat: Seat, ask: Ask) -> Group {
        let own = |wanted: &dyn Fn(&Permanent) -> bool| {
            self.controlled(seat).filter(|it| wanted(it)).map(|it| it.card).collect()
        };
        match ask {
            Ask::Discard | Ask::PutBack(_) => Group::of(seat, self.side(seat).hand),
            Ask::Target => self.next_target(cards).map_or(Group::default(), |(link, filter)| {
                let open = self.targets(cards, filter, &link.context).iter();
                open.filter(|card| !link.context.targets.contains(&Some(*card))).collect()
            }),
            Ask::Destination(card, side) => {
                let now = self.permanent(card).map(|permanent| permanent.base);
                bases_of(side).filter(|base| Some(*base) != now && self.room(*base) > 0).collect()
            }
            Ask::GiveUp(Excess::Capacity(base)) => own(&|it| it.base == base),
            Ask::GiveUp(Excess::Legend(face)) => own(&|it| it.face == Some(face)),
            Ask::GiveUp(Excess::Sacrifice) => match self.current_step(cards) {
                Some((Step::Sacrifice(_, filter), context)) => {
                    own(&|it| self.fits(cards, filter, it.card, context))
                }
                _ => Group::default(),
            },
            _ => Group::default(),
        }
    }
}
