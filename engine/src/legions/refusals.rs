//! Why a card cannot be used, in words.

use super::Legions;
use super::action::Action;
use super::cards::{Cards, Keyword, Type};
use super::legal::{MAX_PLAYS, Permit, Refusal};
use super::state::{MAX_CHAIN, bases_of, is_base};
use super::waiting::Ask;
use crate::{CardRef, Faces, Seat};

impl Legions {
    pub(super) fn word_refusal(
        &self,
        cards: &Cards,
        known: &Faces,
        card: CardRef,
    ) -> Option<String> {
        let Some((seat, ask)) = self.asked() else { return Some("no decision is waiting".into()) };
        let mut usable = false;
        self.answers(cards, known, (seat, ask), &mut |action| {
            usable |= match action {
                Action::Pick(named)
                | Action::Play(named, _)
                | Action::Spring(named)
                | Action::Use(named, _)
                | Action::Move(named, _)
                | Action::Attack(named, _)
                | Action::Block(named, _) => named == card,
                Action::Activate(slot) => card == CardRef { owner: seat, slot },
                // A card that can only be redeemed still says why it cannot be played.
                _ => false,
            }
        });
        if usable {
            return None;
        }
        let face = known.get(card);
        let permit = match ask {
            Ask::Main | Ask::Respond => self.permit_to_use(cards, known, seat, card),
            Ask::Attack | Ask::Block => return Some(self.why_idle(cards, seat, ask, card)),
            Ask::Target => return Some(self.why_no_target(cards, card).into()),
            _ => self
                .permits(cards, seat, ask, Action::Pick(card), face)
                .and(Err(Refusal::WrongType)),
        };
        permit.err().map(|refusal| self.word_permit(seat, refusal))
    }

    /// The rule that stands between a card and its most natural use.
    fn permit_to_use(&self, cards: &Cards, known: &Faces, seat: Seat, card: CardRef) -> Permit {
        let printed = known.get(card).map(|face| &cards[face]);
        let roomiest = bases_of(seat).max_by_key(|base| self.room(*base)).unwrap_or(card);
        let sources = self.source_places().filter_map(|place| self.source(place));
        let abilities =
            sources.filter(|it| it.card == card && it.base.owner == seat).flat_map(|it| {
                (0..cards[it.face].abilities.len() as u8)
                    .map(move |index| self.may_use(cards, it, index))
            });
        if let Some(refusal) =
            abilities.filter_map(Result::err).find(|it| *it != Refusal::WrongType)
        {
            return Err(refusal);
        }
        match self.permanent(card) {
            Some(permanent) if permanent.controller() != seat => Err(Refusal::WrongType),
            Some(trap) if trap.kind == Type::Trap => self.may_spring(cards, trap, printed),
            Some(unit) => self.may_move(unit).and(Err(Refusal::NoRoom)),
            None if card.owner != seat => Err(Refusal::WrongType),
            None if is_base(card) => self.may_activate(card),
            None if !self.side(seat).hand.contains(card.slot) => Err(Refusal::WrongType),
            None => match printed.map(|printed| printed.kind()) {
                Some(Type::Trap) => self.may_set_trap(roomiest),
                Some(Type::Action) => self.may_play(cards, seat, printed, None),
                _ => self.may_play(cards, seat, printed, Some(roomiest.slot)),
            },
        }
    }

    /// Why a card cannot be the newest event's next target.
    fn why_no_target(&self, cards: &Cards, card: CardRef) -> &'static str {
        match self.next_target(cards) {
            Some((link, _)) if link.context.targets.contains(&Some(card)) => {
                "it is a target already"
            }
            Some((link, filter))
                if self.permanent(card).is_some_and(|it| it.has(Keyword::Warded))
                    && self.select(cards, filter, &link.context).iter().any(|it| it == card) =>
            {
                "it is Warded, so you cannot target it"
            }
            _ => "it is not a legal target",
        }
    }

    /// Why a card cannot be declared as an attacker or a blocker.
    fn why_idle(&self, cards: &Cards, seat: Seat, ask: Ask, card: CardRef) -> String {
        let Some(unit) = self.permanent(card).filter(|it| it.is_unit() && it.controller() == seat)
        else {
            return "only your own units attack and block".into();
        };
        let text = match ask {
            _ if unit.is_iced() => "it has an ice counter",
            _ if unit.spent => "it is rested",
            Ask::Attack if unit.has(Keyword::Garrison) => "a unit with Garrison cannot attack",
            Ask::Attack if unit.moves > 0 && !unit.has(Keyword::Nimble) => "it has moved this turn",
            Ask::Attack => "it has already been declared",
            _ if unit.has(Keyword::Reckless) => "a unit with Reckless cannot block",
            _ if self.battle.is_blocking(card) => "it is already blocking",
            _ => {
                let mut bars: Vec<_> = self.why_no_blocks(cards, unit).map(|bar| bar.1).collect();
                bars.sort();
                bars.dedup();
                // Scenarios expect these words, so the details follow them.
                bars.insert(0, "no attacker that it may block is attacking its base".into());
                return bars.join("; ");
            }
        };
        text.into()
    }

    pub(super) fn word_permit(&self, seat: Seat, refusal: Refusal) -> String {
        match refusal {
            Refusal::Cost(cost) => {
                format!(
                    "it takes {cost} resource, and the reserve holds {}",
                    self.side(seat).reserve
                )
            }
            Refusal::Limit => format!(
                "the limit is {MAX_PLAYS} plays in a turn and {MAX_CHAIN} events on the chain"
            ),
            Refusal::WrongType => "that card cannot be used for this".into(),
            Refusal::Timing => "that needs your own main phase and an empty chain".into(),
            Refusal::NoRoom => "no base has free capacity for it".into(),
            Refusal::NoTarget => "it has no legal target".into(),
            Refusal::Fatigued => "it is fatigued".into(),
            Refusal::NoWindow => "its base is not in the danger that it answers".into(),
            Refusal::Rested => "it is rested".into(),
            Refusal::Iced => "it has an ice counter".into(),
            Refusal::Used => "its ability has been used this turn".into(),
            Refusal::JustEntered => "it entered the battlefield this turn".into(),
            Refusal::Attacked => "it has attacked this turn".into(),
            Refusal::Moved => "it has moved this turn".into(),
            Refusal::LegendaryStart => "a legendary base cannot start face up".into(),
        }
    }
}
