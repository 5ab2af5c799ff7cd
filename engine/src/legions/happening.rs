//! What happens in public, and the commentary on it.

use super::cards::{Cards, Counter, Numbers};
use super::state::is_base;
use super::turn::Phase;
use crate::english::counted;
use crate::{CardRef, Face, Mention, Named, Narration, Outcome, Seat};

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
    Resolves(Seat, CardRef, Face),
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
    Sacrificed,
    Milled,
    /// Its base has no room for it.
    Crowded,
    /// It is one copy too many of a legendary card.
    Surplus,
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
    fn words(self, who: Mention, it: &str) -> (&'static str, String) {
        let (whose, their) = (who.whose(), who.their());
        match self {
            Fate::Redeemed => ("redeem", format!("{} {it}", who.does("redeem"))),
            Fate::Sprung => ("spring", format!("{} the trap {it}", who.does("activate"))),
            Fate::Discarded => ("discard", format!("{} {it}", who.does("discard"))),
            Fate::Revealed => ("reveal", format!("{} {it}", who.does("reveal"))),
            Fate::Found => ("reveal", format!("{} {it} in {their} deck", who.does("find"))),
            Fate::Negated => ("negate", format!("{whose} {it} is negated")),
            Fate::ToHand => ("return", format!("{it} returns to {whose} hand")),
            Fate::ToDeck => ("return", format!("{it} returns to {whose} deck")),
            Fate::Destroyed => ("destroy", format!("{whose} {it} is destroyed")),
            Fate::Sacrificed => {
                ("graveyard", format!("{whose} {it} goes to the graveyard, sacrificed"))
            }
            Fate::Milled => {
                ("graveyard", format!("{whose} {it} goes to the graveyard from the deck"))
            }
            Fate::Crowded => {
                ("graveyard", format!("{whose} {it} goes to the graveyard: its base has no room"))
            }
            Fate::Surplus => {
                ("graveyard", format!("{whose} {it} goes to the graveyard as a third copy"))
            }
            Fate::Rested => ("rest", format!("{whose} {it} is rested")),
            Fate::Reset => ("reset", format!("{it} is reset for {who}")),
            Fate::Fatigued => {
                let yours = if who == Mention::Reader { "s" } else { "" };
                ("fatigue", format!("a trap of {whose}{yours} is fatigued"))
            }
            Fate::Repaired => ("repair", format!("{whose} {it} loses its damage")),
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
            Ability(seat, card, face, _) | Resolves(seat, card, face) => {
                (Some(seat), Some(face_up(card, face)), None, None)
            }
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

    pub(super) fn tell(self, cards: &Cards, players: [Mention; 2]) -> Narration {
        use Happening::*;
        let (seat, subject, target, amount) = self.parts();
        let who = seat.map_or(Mention::Name(""), |seat| players[seat.index()]);
        let (whose, their) = (who.whose(), who.their());
        let [it, other] = [subject, target].map(|it| it.map_or(String::new(), |it| it.name(cards)));
        let (kind, text) = match self {
            First(_) => ("first-player", format!("{} first", who.does("go"))),
            Mulligan(_, 0) => ("mulligan", format!("{} {their} hand", who.does("keep"))),
            Mulligan(_, count) => {
                ("mulligan", format!("{} back {}", who.does("put"), counted(count, "card")))
            }
            Shuffled(_) => ("shuffle", format!("{} {their} deck", who.does("shuffle"))),
            Drew(_, count) => ("draw", format!("{} {}", who.does("draw"), counted(count, "card"))),
            Turn(..) => ("turn", format!("{} {their} turn", who.does("begin"))),
            Phase(_, phase) => ("phase", format!("{} the {}", who.does("enter"), phase.words())),
            Resource(_, change) => {
                let verb = who.does(if change > 0 { "gain" } else { "lose" });
                ("resource", format!("{verb} {} resource", change.abs()))
            }
            Activated(_) => ("activate", format!("{} {it} face up", who.does("turn"))),
            Falling(_) => ("base-falling", format!("{whose} {it} is falling")),
            Fell(_) => ("base-destroyed", format!("{whose} {it} is destroyed")),
            Played(_, None) => ("play", format!("{} {it}", who.does("play"))),
            Played(..) => ("play", format!("{} {it} at {other}", who.does("play"))),
            TrapSet(_) => ("set-trap", format!("{} a trap at {other}", who.does("set"))),
            Entered(..) => ("enter", format!("{it} enters {other}")),
            Moved(..) => ("move", format!("{it} moves to {other}")),
            Taken(..) => {
                ("take-control", format!("{} control of {it} at {other}", who.does("take")))
            }
            Ability(_, _, face, index) => {
                ("ability", format!("{whose} {it}: {}", cards[face].ability_text(index)))
            }
            Resolves(..) => ("resolve", format!("{whose} {it} resolves")),
            Targeted(..) => ("target", format!("{it} targets {other}")),
            Copied(..) => ("copy", format!("{it} becomes a copy of {other}")),
            Rolled { will, die: Some(die), .. } if die < will => {
                ("falter", format!("{whose} {it} falters, rolling {die} against will {will}"))
            }
            Rolled { will, die, .. } => {
                let roll =
                    die.map_or(String::new(), |die| format!(", rolling {die} against will {will}"));
                ("attack", format!("{} {other} with {it}{roll}", who.does("attack")))
            }
            Blocked(..) => ("block", format!("{} {other} with {it}", who.does("block"))),
            Damaged(_, amount) => ("damage", format!("{it} takes {amount} damage")),
            Counters(_, counter, change) => {
                let counters =
                    counted(change.unsigned_abs(), &format!("{} counter", counter.word()));
                let verb = if change > 0 { "gets" } else { "loses" };
                (counter.word(), format!("{it} {verb} {counters}"))
            }
            Boosted(_, bonus) => ("boost", format!("{it} has {} this turn", bonus.words())),
            Die(.., die) => ("roll", format!("{} {die} for {it}", who.does("roll"))),
            Befell(_, _, fate) => fate.words(who, &it),
            Over(Outcome::Won(_)) => ("over", format!("{} the game", who.does("win"))),
            Over(Outcome::Drawn) => ("over", "the game is drawn".into()),
        };
        let [subject, target] = [subject, target].map(|it| it.map(|it| it.named(cards)));
        Narration { kind, text, seat, subject, target, amount }
    }
}
