//! What happens in public, and the commentary on it.

use super::cards::{Cards, Counter, Numbers};
use super::state::is_base;
use super::turn::Phase;
use crate::english::counted;
use crate::{CardRef, Face, Named, Narration, Outcome, Seat};

/// A card with the face that a reader knows it by.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub card: CardRef,
    pub face: Option<Face>,
}

/// A public occurrence. Where two things are named, the second is a base, a target or an attacker.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Happening {
    First(Seat),
    Mulligan(Seat, u8),
    Shuffled(Seat),
    Drew(Seat, u8),
    Turn(Seat, u16),
    Phase(Seat, Phase),
    Resource(Seat, i16),
    Activated(Thing),
    Falling(Thing),
    Fell(Thing),
    Played(Thing, Option<Thing>),
    TrapSet(Thing),
    Entered(Thing, Thing),
    Moved(Thing, Thing),
    Taken(Thing, Thing),
    Ability(Seat, CardRef, Face, u8),
    Targeted(CardRef, Face, Thing),
    Copied(Thing, Thing),
    Rolled { unit: Thing, base: Thing, will: u8, die: Option<u8> },
    Blocked(Seat, Thing, Thing),
    Damaged(Thing, u8),
    Counters(Thing, Counter, i16),
    Boosted(Thing, Numbers),
    Die(Seat, CardRef, Face, u8),
    Befell(Seat, Thing, Fate),
    Over(Outcome),
}

/// Something that is done to one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Redeemed,
    Sprung,
    Discarded,
    Revealed,
    Found,
    Negated,
    ToHand,
    ToDeck,
    Destroyed,
    Buried,
    Rested,
    Reset,
    Fatigued,
    Repaired,
}

impl Thing {
    pub fn name(self, cards: &Cards) -> String {
        match self.face {
            Some(face) => cards[face].name.clone(),
            None if is_base(self.card) => format!("base {}", self.card.slot + 1),
            None => "a face-down card".into(),
        }
    }

    pub fn named(self, cards: &Cards) -> Named {
        Named { key: self.card.key(), name: self.name(cards), face: self.face }
    }
}

fn face_up(card: CardRef, face: Face) -> Thing {
    Thing { card, face: Some(face) }
}

impl Fate {
    /// The kind and the text, given the player's and the card's names.
    fn words(self, who: &str, it: &str) -> (&'static str, String) {
        match self {
            Fate::Redeemed => ("redeem", format!("{who} redeems {it}")),
            Fate::Sprung => ("spring", format!("{who} activates the trap {it}")),
            Fate::Discarded => ("discard", format!("{who} discards {it}")),
            Fate::Revealed => ("reveal", format!("{who} reveals {it}")),
            Fate::Found => ("reveal", format!("{who} finds {it} in their deck")),
            Fate::Negated => ("negate", format!("{who}'s {it} is negated")),
            Fate::ToHand => ("return", format!("{it} returns to {who}'s hand")),
            Fate::ToDeck => ("return", format!("{it} returns to {who}'s deck")),
            Fate::Destroyed => ("destroy", format!("{who}'s {it} is destroyed")),
            Fate::Buried => ("graveyard", format!("{who}'s {it} goes to the graveyard")),
            Fate::Rested => ("rest", format!("{who}'s {it} is rested")),
            Fate::Reset => ("reset", format!("{it} is reset for {who}")),
            Fate::Fatigued => ("fatigue", format!("a trap of {who}'s is fatigued")),
            Fate::Repaired => ("repair", format!("{who}'s {it} loses its damage")),
        }
    }
}

impl Happening {
    /// Who it concerns, its subject, its target and its amount.
    fn parts(self) -> (Option<Seat>, Option<Thing>, Option<Thing>, Option<i32>) {
        use Happening::*;
        match self {
            First(seat) | Shuffled(seat) | Phase(seat, _) => (Some(seat), None, None, None),
            Mulligan(seat, count) | Drew(seat, count) => {
                (Some(seat), None, None, Some(count.into()))
            }
            Turn(seat, number) => (Some(seat), None, None, Some(number.into())),
            Resource(seat, change) => (Some(seat), None, None, Some(change.into())),
            Activated(base) | Falling(base) | Fell(base) => {
                (Some(base.card.owner), Some(base), None, None)
            }
            Played(card, base) => (Some(card.card.owner), Some(card), base, None),
            TrapSet(base) => (Some(base.card.owner), None, Some(base), None),
            Entered(card, base) | Moved(card, base) | Taken(card, base) => {
                (Some(base.card.owner), Some(card), Some(base), None)
            }
            Ability(seat, card, face, _) => (Some(seat), Some(face_up(card, face)), None, None),
            Targeted(card, face, target) => (None, Some(face_up(card, face)), Some(target), None),
            Copied(unit, model) => (None, Some(unit), Some(model), None),
            Rolled { unit, base, die, .. } => {
                (Some(base.card.owner.other()), Some(unit), Some(base), die.map(i32::from))
            }
            Blocked(seat, unit, attacker) => (Some(seat), Some(unit), Some(attacker), None),
            Damaged(card, amount) => (None, Some(card), None, Some(amount.into())),
            Counters(card, _, change) => (None, Some(card), None, Some(change.into())),
            Boosted(card, _) => (None, Some(card), None, None),
            Die(seat, card, face, die) => {
                (Some(seat), Some(face_up(card, face)), None, Some(die.into()))
            }
            Befell(seat, card, _) => (Some(seat), Some(card), None, None),
            Over(outcome) => (outcome.winner(), None, None, None),
        }
    }

    pub(super) fn tell(self, cards: &Cards, names: [&str; 2]) -> Narration {
        use Happening::*;
        let (seat, subject, target, amount) = self.parts();
        let who = seat.map_or("", |seat| names[seat.index()]);
        let [it, other] = [subject, target].map(|it| it.map_or(String::new(), |it| it.name(cards)));
        let (kind, text) = match self {
            First(_) => ("first-player", format!("{who} goes first")),
            Mulligan(_, 0) => ("mulligan", format!("{who} keeps their hand")),
            Mulligan(_, count) => {
                ("mulligan", format!("{who} puts back {}", counted(count, "card")))
            }
            Shuffled(_) => ("shuffle", format!("{who} shuffles their deck")),
            Drew(_, count) => ("draw", format!("{who} draws {}", counted(count, "card"))),
            Turn(..) => ("turn", format!("{who} begins their turn")),
            Phase(_, phase) => ("phase", format!("{who} enters the {}", phase.words())),
            Resource(_, change) => {
                let verb = if change > 0 { "gains" } else { "loses" };
                ("resource", format!("{who} {verb} {} resource", change.abs()))
            }
            Activated(_) => ("activate", format!("{who} turns {it} face up")),
            Falling(_) => ("base-falling", format!("{who}'s {it} is falling")),
            Fell(_) => ("base-destroyed", format!("{who}'s {it} is destroyed")),
            Played(_, None) => ("play", format!("{who} plays {it}")),
            Played(..) => ("play", format!("{who} plays {it} at {other}")),
            TrapSet(_) => ("set-trap", format!("{who} sets a trap at {other}")),
            Entered(..) => ("enter", format!("{it} enters {other}")),
            Moved(..) => ("move", format!("{it} moves to {other}")),
            Taken(..) => ("take-control", format!("{who} takes control of {it} at {other}")),
            Ability(_, _, face, index) => {
                ("ability", format!("{who}'s {it}: {}", cards[face].ability_text(index)))
            }
            Targeted(..) => ("target", format!("{it} targets {other}")),
            Copied(..) => ("copy", format!("{it} becomes a copy of {other}")),
            Rolled { will, die: Some(die), .. } if die < will => {
                ("falter", format!("{who}'s {it} falters, rolling {die} against will {will}"))
            }
            Rolled { will, die, .. } => {
                let roll =
                    die.map_or(String::new(), |die| format!(", rolling {die} against will {will}"));
                ("attack", format!("{who} attacks {other} with {it}{roll}"))
            }
            Blocked(..) => ("block", format!("{who} blocks {other} with {it}")),
            Damaged(_, amount) => ("damage", format!("{it} takes {amount} damage")),
            Counters(_, counter, change) => {
                let counters =
                    counted(change.unsigned_abs(), &format!("{} counter", counter.word()));
                let verb = if change > 0 { "gets" } else { "loses" };
                (counter.word(), format!("{it} {verb} {counters}"))
            }
            Boosted(_, bonus) => ("boost", format!("{it} has {} this turn", bonus.words())),
            Die(.., die) => ("roll", format!("{who} rolls {die} for {it}")),
            Befell(_, _, fate) => fate.words(who, &it),
            Over(Outcome::Won(_)) => ("over", format!("{who} wins the game")),
            Over(Outcome::Drawn) => ("over", "the game is drawn".into()),
        };
        let [subject, target] = [subject, target].map(|it| it.map(|it| it.named(cards)));
        Narration { kind, text, seat, subject, target, amount }
    }
}
