//! What happens in public, and the commentary on it.

use super::board::{Place, ZONE_NAMES, Zone};
use super::cards::{Affinity, Cards, Destination};
use super::lasting::Change;
use super::wording;
use crate::english::{counted, listed};
use crate::{CardRef, CardSet, Face, Named, Narration, Seat};

/// Something that words can name. A face is given only where it is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thing {
    Card(CardRef, Option<Face>),
    Token(Place, Option<Face>),
    Zone(Zone),
    Player(Seat),
}

impl Thing {
    pub fn face(self) -> Option<Face> {
        match self {
            Thing::Card(_, face) | Thing::Token(_, face) => face,
            Thing::Zone(_) | Thing::Player(_) => None,
        }
    }

    pub fn card(self) -> Option<CardRef> {
        if let Thing::Card(card, _) = self { Some(card) } else { None }
    }

    pub fn key(self) -> String {
        match self {
            Thing::Card(card, _) => card.key(),
            Thing::Token(place, _) => format!("t{place}"),
            Thing::Zone(zone) => format!("z{zone}"),
            Thing::Player(seat) => format!("p{}", seat.index()),
        }
    }

    pub fn named(self, cards: &Cards) -> Named {
        let name = match self {
            Thing::Zone(zone) => ZONE_NAMES.get(usize::from(zone)).unwrap_or(&"zone"),
            Thing::Player(seat) => ["host", "guest"][seat.index()],
            _ => self.face().map_or("a face-down card", |face| cards.name(face)),
        };
        Named { key: self.key(), name: name.to_owned(), face: self.face() }
    }
}

/// Something that happened in public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Happening {
    pub(super) seat: Seat,
    pub(super) deed: Deed,
    pub(super) subject: Option<Thing>,
}

/// What the seat, or its subject, did or underwent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Declare(u8),
    GoFirst,
    Keep,
    Mulligan,
    Turn,
    Draw(u8),
    DeckOut,
    Play,
    Counter,
    Set(Zone),
    Flip,
    Activate,
    Trigger,
    Target(Thing),
    Fizzle,
    Enter(Option<Zone>),
    Equip(Thing),
    Attack(Zone),
    Control(Zone),
    Retreat,
    Move(Option<Zone>),
    Damage(u16),
    Prevent(u16),
    Heal,
    Put(Destination),
    Discard,
    Reveal,
    Look(u8),
    Ready,
    Exhaust,
    Hold,
    HoldSupply,
    Change(Change),
    Counters(u16, u8),
    Steal,
    Float(u8),
    Score(u16),
    Points(i16, u16),
    Limit(Limit),
    Win,
}

/// A capacity or a bound on loops that the game has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Battlefield,
    Stack,
    Effects,
    Steps,
    Turns,
}

impl Limit {
    fn text(self) -> &'static str {
        match self {
            Limit::Battlefield => "that side of the battlefield is full, so nothing enters",
            Limit::Stack => "the stack is full, so an effect is lost",
            Limit::Effects => "there are too many lasting effects, so a new one is lost",
            Limit::Steps => "the game is drawn: an effect would never end",
            Limit::Turns => "the game is drawn: it has reached its last turn",
        }
    }
}

impl Deed {
    fn target(self) -> Option<Thing> {
        match self {
            Deed::Target(thing) | Deed::Equip(thing) => Some(thing),
            Deed::Set(zone) | Deed::Attack(zone) | Deed::Control(zone) => Some(Thing::Zone(zone)),
            Deed::Enter(zone) | Deed::Move(zone) => zone.map(Thing::Zone),
            _ => None,
        }
    }

    fn amount(self) -> Option<i32> {
        match self {
            Deed::Draw(count) | Deed::Look(count) | Deed::Float(count) => Some(count.into()),
            Deed::Counters(_, count) => Some(count.into()),
            Deed::Damage(count) | Deed::Prevent(count) | Deed::Score(count) => Some(count.into()),
            Deed::Points(change, _) => Some(change.into()),
            _ => None,
        }
    }
}

impl Happening {
    pub(super) fn tell(self, cards: &Cards, names: [&str; 2]) -> Narration {
        let subject = self.subject.map(|thing| thing.named(cards));
        let target = self.deed.target().map(|thing| thing.named(cards));

        let there = target.as_ref().map_or("", |target| &target.name);
        let (kind, text) = self.words(cards, names[self.seat.index()], there);
        let seat = (!matches!(self.deed, Deed::Limit(_))).then_some(self.seat);
        Narration { kind, text, seat, subject, target, amount: self.deed.amount() }
    }

    fn words(self, cards: &Cards, who: &str, there: &str) -> (&'static str, String) {
        let name = self.subject.and_then(Thing::face).map(|face| cards.name(face));
        let it = name.unwrap_or("a card");
        let own = format!("{who}'s {}", name.unwrap_or("face-down card"));
        match self.deed {
            Deed::Declare(0) => ("declare", format!("{who} plays Neutral cards only")),
            Deed::Declare(set) => ("declare", format!("{who} plays {}", affinities(set))),
            Deed::GoFirst => ("first-player", format!("{who} goes first")),
            Deed::Keep => ("keep", format!("{who} keeps their hand")),
            Deed::Mulligan => ("mulligan", format!("{who} takes a mulligan")),
            Deed::Turn => ("turn", format!("{who} begins their turn")),
            Deed::Draw(count) => ("draw", format!("{who} draws {}", counted(count, "card"))),
            Deed::DeckOut => ("deck-out", format!("{who} has no card left to draw")),
            Deed::Play => ("play", format!("{who} plays {it}")),
            Deed::Counter => ("counter", format!("{who} counters with {it}")),
            Deed::Set(_) => {
                ("set-territory", format!("{who} places a territory face down in the {there}"))
            }
            Deed::Flip => ("flip", format!("{own} turns face up")),
            Deed::Activate => ("activate", format!("{who} activates {it}")),
            Deed::Trigger => ("trigger", format!("{own} triggers")),
            Deed::Target(_) => ("target", format!("{it} targets {there}")),
            Deed::Fizzle => ("fizzle", format!("{it} has lost its target")),
            Deed::Enter(None) => ("enter", format!("{it} enters {who}'s staging area")),
            Deed::Enter(_) => ("enter", format!("{own} enters the {there}")),
            Deed::Equip(_) => ("enter", format!("{who} equips {there} with {it}")),
            Deed::Attack(_) => ("attack", format!("{who} attacks the {there} with {it}")),
            Deed::Control(_) => ("control", format!("{who} takes the {there} with {it}")),
            Deed::Retreat => ("retreat", format!("{own} retreats")),
            Deed::Move(None) => ("move", format!("{own} returns to staging")),
            Deed::Move(_) => ("move", format!("{own} moves to the {there}")),
            Deed::Damage(damage) => ("damage", format!("{own} takes {damage} damage")),
            Deed::Prevent(damage) => ("prevent", format!("{own} is spared {damage} damage")),
            Deed::Heal => ("heal", format!("{own} sheds its damage")),
            Deed::Put(Destination::Graveyard) => ("destroy", format!("{own} is destroyed")),
            Deed::Put(Destination::Banish) => ("banish", format!("{own} is banished")),
            Deed::Put(Destination::Hand) => ("to-hand", format!("{it} goes to {who}'s hand")),
            Deed::Put(Destination::Supply) => {
                ("supply", format!("{who} adds {it} to their supply"))
            }
            Deed::Put(Destination::DeckTop) => {
                ("to-deck", format!("{it} goes on top of {who}'s deck"))
            }
            Deed::Put(Destination::DeckBottom) => {
                ("to-deck", format!("{it} goes under {who}'s deck"))
            }
            Deed::Discard => ("discard", format!("{who} discards {it}")),
            Deed::Reveal => ("reveal", format!("{who} reveals {it}")),
            Deed::Look(count) => {
                ("look", format!("{who} looks at {} from their deck", counted(count, "card")))
            }
            Deed::Ready => ("ready", format!("{own} readies")),
            Deed::Exhaust => ("exhaust", format!("{own} is exhausted")),
            Deed::Hold => ("modify", format!("{own} will skip its next Ready Phase")),
            Deed::HoldSupply => {
                ("exhaust", format!("one of {who}'s supply cards will skip its next Ready Phase"))
            }
            Deed::Change(change) => ("modify", format!("{own} {}", wording::change(change))),
            Deed::Counters(name, count) => {
                let counter = format!("{} counter", cards.counter_name(name));
                ("counters", format!("{own} now has {}", counted(count, &counter)))
            }
            Deed::Steal => ("steal", format!("{who} takes control of {it}")),
            Deed::Float(supply) => ("floating", format!("{who} gains {supply} supply this turn")),
            Deed::Score(influence) => ("score", format!("{own} scores {influence}")),
            Deed::Points(change, total) => {
                let verb = if change < 0 { "loses" } else { "gains" };
                ("points", format!("{who} {verb} {} VP and has {total}", change.unsigned_abs()))
            }
            Deed::Limit(limit) => ("limit", limit.text().to_owned()),
            Deed::Win => ("end", format!("{who} wins the game")),
        }
    }
}

/// "Nox and Solara".
pub(super) fn affinities(set: u8) -> String {
    listed(&Affinity::names(set), "and")
}
