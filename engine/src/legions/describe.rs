//! Questions and choices in words. `view.rs` lists their kinds and verbs.

use super::Legions;
use super::action::Action;
use super::cards::Cards;
use super::happening::Thing;
use super::waiting::{Ask, Excess, Waiting};
use crate::english::{counted, listed};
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
    pub(super) fn dividing(&self, clash: u8, side: u8) -> [CardRef; 2] {
        let (units, side) = (self.battle.clashes[usize::from(clash)].units, usize::from(side));
        [units[side], units[1 - side]]
    }

    /// The card whose event raises the question.
    pub(super) fn asker(&self, ask: Ask) -> Option<Thing> {
        let by_rule = matches!(ask, Ask::GiveUp(Excess::Capacity(_) | Excess::Legend(_)));
        let (card, face) = self.links().last().filter(|_| !by_rule)?.source()?;
        Some(Thing { card, face: Some(face) })
    }

    pub(super) fn word_question(&self, cards: &Cards) -> Option<Question> {
        let (seat, ask) = self.asked()?;
        let name = |card| self.title(cards, &self.shown, card);
        let own = |slot| name(CardRef { owner: seat, slot });
        let newest = self.links().last();
        let source = self.asker(ask).map(|source| source.named(cards));
        let for_source = source.as_ref().map_or(String::new(), |it| format!(" for {}", it.name));
        let (kind, text) = match ask {
            Ask::Declare(slot) => ("declare", format!("What does {} cost to activate?", own(slot))),
            Ask::FirstPlayer => ("first-player", "Will you go first or second?".into()),
            Ask::StartingBase => ("starting-base", "Choose the base that you start with.".into()),
            Ask::Mulligan => {
                ("mulligan", "Keep your hand, or put cards back and draw again?".into())
            }
            Ask::PutBack(_) => ("put-back", "Choose a card to shuffle into your deck.".into()),
            Ask::Main if self.turn == 1 => {
                let phase = self.stage.phase().words();
                ("main", format!("It is your {phase}. The first turn has no battle."))
            }
            Ask::Main => ("main", format!("It is your {}.", self.stage.phase().words())),
            Ask::SetTrap(slot) => ("set-trap", format!("Choose the trap to set at {}.", own(slot))),
            Ask::Respond => (
                "respond",
                format!("Respond or pass: {}", self.link_text(cards, &self.shown, newest?)),
            ),
            Ask::Attack => ("attack", "Choose each attacker and its target, then roll.".into()),
            Ask::Block => {
                let attackers: Vec<_> = self.battle.attackers().map(|it| name(it.unit)).collect();
                let attackers = listed(&attackers, "and");
                ("block", format!("You are attacked by {attackers}. Choose each blocker."))
            }
            Ask::Divide { clash, side, left } => {
                let [unit, foe] = self.dividing(clash, side).map(name);
                ("divide", format!("{unit} has {left} damage to deal. How much goes to {foe}?"))
            }
            Ask::Target => {
                let (face, index) = newest?.ability(cards)?;
                let wanted = cards[face].target_text(index, newest?.aimed);
                let effect = cards[face].ability_text(index);
                ("target", format!("Choose {wanted}{for_source}. {effect}"))
            }
            Ask::Destination(card, _) => {
                ("destination", format!("Choose a base for {}.", name(card)))
            }
            Ask::GiveUp(excess) => {
                let goes = "Choose what goes to the graveyard.";
                let text = match excess {
                    Excess::Capacity(base) => {
                        format!("{} is over its capacity. {goes}", name(base))
                    }
                    Excess::Legend(face) => {
                        format!("You control a third {}. {goes}", cards[face].name)
                    }
                    Excess::Sacrifice => format!("Choose what to sacrifice{for_source}."),
                };
                ("give-up", text)
            }
            Ask::Discard if source.is_none() => {
                let size = counted(self.side(seat).hand_size.unsigned_abs(), "card");
                ("discard", format!("Your turn is ending. Discard down to {size}."))
            }
            Ask::Discard => ("discard", format!("Choose a card to discard{for_source}.")),
            Ask::Search => ("search", "Choose a card from your deck to put in your hand.".into()),
            Ask::May(0) => ("may", format!("{}?", self.branch_text(cards, 0)?)),
            Ask::May(cost) => ("may", format!("Pay {cost}? {}.", self.branch_text(cards, 0)?)),
            Ask::Mode(_) => ("mode", "Choose one.".into()),
        };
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
        let [it, other] = [subject, target]
            .map(|card| card.map_or(String::new(), |card| self.title(cards, known, card)));
        let [subject, target] =
            [subject, target].map(|card| card.map(|card| self.seen(known, card).named(cards)));
        let (verb, label) = match action {
            Action::Pass | Action::Yes => self.word_answer(cards, ask, action == Action::Yes),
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

    /// The verb and the label of [`Action::Yes`] or [`Action::Pass`].
    fn word_answer(&self, cards: &Cards, ask: Ask, is_yes: bool) -> (&'static str, String) {
        let (verb, label) = match (ask, is_yes) {
            (Ask::FirstPlayer, true) => ("go-first", "Go first"),
            (Ask::FirstPlayer, false) => ("go-second", "Go second"),
            (Ask::Main, true) => ("battle", "Go to battle"),
            (Ask::Main, false) => ("end-turn", "End the turn"),
            (Ask::May(cost @ 1..), true) => return ("yes", format!("Pay {cost} resource")),
            (_, true) => return ("yes", self.branch_text(cards, 0).unwrap_or("Yes".into())),
            (Ask::May(_), false) => ("no", "Decline"),
            (Ask::Mulligan, false) => ("keep", "Keep this hand"),
            (Ask::Attack, false) => match self.battle.attacks.len() {
                0 => ("done", "Do not attack"),
                1 => ("done", "Attack with 1 unit"),
                count => return ("done", format!("Attack with {count} units")),
            },
            (Ask::Block, false) => match self.battle.clashes.len() {
                0 => ("done", "Do not block"),
                1 => ("done", "Confirm 1 block"),
                count => return ("done", format!("Confirm {count} blocks")),
            },
            (Ask::Search, false) => ("done", "Take nothing"),
            (_, false) => ("pass", "Pass"),
        };
        (verb, label.into())
    }
}
