//! Questions, choices and refusals in words. `view.rs` lists their kinds and verbs.

use super::Legions;
use super::action::Action;
use super::cards::{Cards, Keyword, Type};
use super::happening::Thing;
use super::legal::{MAX_PLAYS, Permit, Refusal};
use super::state::{MAX_CHAIN, bases_of, is_base};
use super::waiting::{Ask, Excess, Waiting};
use crate::english::counted;
use crate::frame::Nested;
use crate::{CardRef, Choice, Faces, Question, Seat, Wait};

impl Legions {
    /// The waiting decision, if there is one.
    pub(super) fn asked(&self) -> Option<(Seat, Ask)> {
        match (self.wait, self.waiting) {
            (Wait::Decision(prompt), Waiting::Decision(ask)) => Some((prompt.seat, ask)),
            _ => None,
        }
    }

    pub(super) fn seen(&self, known: &Faces, card: CardRef) -> Thing {
        Thing { card, face: self.face_of(known, card) }
    }

    /// Branch `index` of the resolving step, in words.
    fn branch_text(&self, cards: &Cards, index: u8) -> Option<String> {
        let (face, ability) = self.frame.as_ref()?.link.ability(cards)?;
        Some(cards[face].steps_text(ability, self.current_step(cards)?.0.branch(index)?))
    }

    /// The unit that deals and the unit that takes the share of damage that is asked about.
    fn dividing(&self, clash: u8, side: u8) -> [CardRef; 2] {
        let (units, side) = (self.battle.clashes[usize::from(clash)].units, usize::from(side));
        [units[side], units[1 - side]]
    }

    pub(super) fn word_question(&self, cards: &Cards) -> Option<Question> {
        let (seat, ask) = self.asked()?;
        let name = |card| self.seen(&self.shown, card).name(cards);
        let own = |slot| name(CardRef { owner: seat, slot });
        let newest = self.links().last();
        let (kind, text) = match ask {
            Ask::Declare(slot) => ("declare", format!("What does {} cost to activate?", own(slot))),
            Ask::FirstPlayer => ("first-player", "Will you go first or second?".into()),
            Ask::StartingBase => ("starting-base", "Choose the base that you start with.".into()),
            Ask::Mulligan => {
                ("mulligan", "Keep your hand, or put cards back and draw again?".into())
            }
            Ask::PutBack(_) => ("put-back", "Choose a card to shuffle into your deck.".into()),
            Ask::Main => ("main", format!("It is your {}.", self.stage.phase().words())),
            Ask::SetTrap(slot) => ("set-trap", format!("Choose the trap to set at {}.", own(slot))),
            Ask::Respond => (
                "respond",
                format!("Respond or pass: {}", self.link_text(cards, &self.shown, newest?)),
            ),
            Ask::Attack => ("attack", "Choose each attacker and its target, then roll.".into()),
            Ask::Block => ("block", "Choose each blocker and the attacker that it blocks.".into()),
            Ask::Divide { clash, side, left } => {
                let [unit, foe] = self.dividing(clash, side).map(name);
                ("divide", format!("{unit} has {left} damage to deal. How much goes to {foe}?"))
            }
            Ask::Target => {
                let (face, index) = newest?.ability(cards)?;
                let wanted = cards[face].target_text(index, newest?.aimed);
                ("target", format!("Choose {wanted} for {}.", cards[face].name))
            }
            Ask::Destination(card, _) => {
                ("destination", format!("Choose a base for {}.", name(card)))
            }
            Ask::GiveUp(excess) => {
                let why = match excess {
                    Excess::Capacity(base) => format!("{} is over its capacity. ", name(base)),
                    Excess::Legend(face) => format!("You control a third {}. ", cards[face].name),
                    Excess::Sacrifice => String::new(),
                };
                ("give-up", format!("{why}Choose what goes to the graveyard."))
            }
            Ask::Discard => ("discard", "Choose a card to discard.".into()),
            Ask::Search => ("search", "Choose a card from your deck.".into()),
            Ask::May(0) => ("may", format!("{}?", self.branch_text(cards, 0)?)),
            Ask::May(cost) => ("may", format!("Pay {cost}? {}.", self.branch_text(cards, 0)?)),
            Ask::Mode(_) => ("mode", "Choose one.".into()),
        };
        let by_rule = matches!(ask, Ask::GiveUp(Excess::Capacity(_) | Excess::Legend(_)));
        let source = newest.filter(|_| !by_rule).and_then(|link| link.source());
        let source = source.map(|(card, face)| Thing { card, face: Some(face) }.named(cards));
        Some(Question { kind, text, source })
    }

    /// An action is described even when no decision waits, as if it were a response.
    fn asked_or_idle(&self) -> (Seat, Ask) {
        self.asked().unwrap_or((self.active, Ask::Respond))
    }

    /// An action's subject and target.
    pub(super) fn parts(&self, action: Action) -> (Option<CardRef>, Option<CardRef>) {
        let (seat, ask) = self.asked_or_idle();
        let base = |owner, slot| Some(CardRef { owner, slot });
        match (action, ask) {
            (Action::Number(_), Ask::Declare(slot)) => (base(seat, slot), None),
            (Action::Number(_), Ask::Divide { clash, side, .. }) => {
                (Some(self.dividing(clash, side)[1]), None)
            }
            (Action::Pass | Action::Yes | Action::Number(_), _) => (None, None),
            (Action::SetTrap(slot) | Action::Activate(slot), _) => (base(seat, slot), None),
            (Action::Play(card, Some(slot)) | Action::Move(card, slot), _) => {
                (Some(card), base(seat, slot))
            }
            (Action::Attack(unit, slot), _) => (Some(unit), base(seat.other(), slot)),
            (Action::Block(unit, attacker), _) => (Some(unit), Some(attacker)),
            (
                Action::Pick(card)
                | Action::Play(card, None)
                | Action::Redeem(card)
                | Action::Spring(card)
                | Action::Use(card, _),
                _,
            ) => (Some(card), None),
        }
    }

    pub(super) fn word_choice(&self, cards: &Cards, known: &Faces, action: Action) -> Choice {
        let (_, ask) = self.asked_or_idle();
        let (subject, target) = self.parts(action);
        let [subject, target] =
            [subject, target].map(|card| card.map(|card| self.seen(known, card).named(cards)));
        let [it, other] = [&subject, &target].map(|it| it.as_ref().map_or("", |it| &it.name));
        let (verb, label) = match action {
            Action::Pass | Action::Yes => {
                let (verb, label) = word_answer(ask, action == Action::Yes);
                (verb, label.into())
            }
            Action::Number(number) => match ask {
                Ask::Mulligan => ("mulligan", format!("Put back {}", counted(number, "card"))),
                Ask::Divide { .. } => ("assign", format!("Deal {number} to {it}")),
                Ask::Declare(_) => ("declare", format!("Declare that {it} costs {number}")),
                _ => {
                    let text = self.branch_text(cards, number);
                    ("mode", text.unwrap_or_else(|| format!("Choose the number {number}")))
                }
            },
            Action::Pick(_) => ("pick", format!("Choose {it}")),
            Action::Play(_, None) => ("play", format!("Play {it}")),
            Action::Play(..) => ("play", format!("Play {it} at {other}")),
            Action::Redeem(_) => ("redeem", format!("Redeem {it}")),
            Action::SetTrap(_) => ("set-trap", format!("Set a trap at {it}")),
            Action::Spring(_) => ("spring", format!("Activate {it}")),
            Action::Activate(_) => ("activate", format!("Activate {it}")),
            Action::Use(_, index) => {
                let face = subject.as_ref().and_then(|subject| subject.face);
                let text = face.map_or(String::new(), |face| cards[face].ability_text(index));
                ("use", format!("Use {it}. {text}"))
            }
            Action::Move(..) => ("move", format!("Move {it} to {other}")),
            Action::Attack(..) => ("attack", format!("Attack {other} with {it}")),
            Action::Block(..) => ("block", format!("Block {other} with {it}")),
        };
        let number = match (action, ask) {
            (Action::Use(_, index), _) | (Action::Number(index), Ask::Mode(_)) => {
                Some(u16::from(index) + 1)
            }
            (Action::Number(number), _) => Some(number.into()),
            _ => None,
        };
        Choice { verb, subject, target, number, label }
    }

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
            Ask::Attack | Ask::Block => return Some(self.why_idle(seat, ask, card).into()),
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

    /// Why a card cannot be declared as an attacker or a blocker.
    fn why_idle(&self, seat: Seat, ask: Ask, card: CardRef) -> &'static str {
        let Some(unit) = self.permanent(card).filter(|it| it.is_unit() && it.controller() == seat)
        else {
            return "only your own units attack and block";
        };
        match ask {
            _ if unit.is_iced() => "it has an ice counter",
            _ if unit.spent => "it is rested",
            Ask::Attack if unit.has(Keyword::Garrison) => "a unit with Garrison cannot attack",
            Ask::Attack if unit.moves > 0 && !unit.has(Keyword::Nimble) => "it has moved this turn",
            Ask::Attack => "it has already been declared",
            _ if unit.has(Keyword::Reckless) => "a unit with Reckless cannot block",
            _ if self.battle.is_blocking(card) => "it is already blocking",
            _ => "no attacker that it may block is attacking its base",
        }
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

/// The verb and the label of [`Action::Yes`] or [`Action::Pass`].
fn word_answer(ask: Ask, is_yes: bool) -> (&'static str, &'static str) {
    match (ask, is_yes) {
        (Ask::FirstPlayer, true) => ("go-first", "Go first"),
        (Ask::FirstPlayer, false) => ("go-second", "Go second"),
        (Ask::Main, true) => ("battle", "Go to battle"),
        (Ask::Main, false) => ("end-turn", "End the turn"),
        (_, true) => ("yes", "Yes"),
        (Ask::May(_), false) => ("no", "No"),
        (Ask::Mulligan, false) => ("keep", "Keep this hand"),
        (Ask::Attack, false) => ("done", "Finish attacking"),
        (Ask::Block, false) => ("done", "Finish blocking"),
        (Ask::Search, false) => ("done", "Take nothing"),
        (_, false) => ("pass", "Pass"),
    }
}
