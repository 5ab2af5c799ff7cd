//! What happens in public, and the commentary on it.

use super::board::{Place, ZONE_NAMES, Zone};
use super::cards::{Affinity, Cards, Destination, Trait};
use super::lasting::Change;
use super::wording;
use crate::english::{counted, listed};
use crate::{CardRef, CardSet, Face, Mention, Named, Narration, Seat};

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
    pub(super) cause: Option<Cause>,
}

/// The card whose effect, cost or blow is being carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cause {
    pub source: Thing,
    pub keyword: Option<Trait>,
}

/// Why an object leaves the battlefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// An effect or its damage sends it.
    Sent,
    Sacrificed,
    /// A new territory or a Renowned twin takes its place.
    Replaced,
    /// It is equipment, and has no host any more.
    Unhosted,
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
    Negate,
    Enter(Option<Zone>),
    Equip(Thing),
    Attack(Zone),
    Control(Zone),
    Retreat,
    Move(Option<Zone>),
    Damage(u16),
    Prevent(u16),
    Heal,
    Leave(Exit, Destination),
    Put(Destination),
    Discard,
    Mill,
    Search,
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
    Searches,
    Steps,
    Turns,
}

impl Limit {
    fn text(self) -> &'static str {
        match self {
            Limit::Battlefield => "that side of the battlefield is full, so nothing enters",
            Limit::Stack => "the stack is full, so an effect is lost",
            Limit::Effects => "there are too many lasting effects, so a new one is lost",
            Limit::Searches => "this turn has had all its searches, so nothing is found",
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
    pub(super) fn tell(self, cards: &Cards, players: [Mention; 2]) -> Narration {
        let subject = self.subject.map(|thing| thing.named(cards));
        let target = self.deed.target().map(|thing| thing.named(cards));

        let there = target.as_ref().map_or("", |target| &target.name);
        let (kind, mut text) = self.words(cards, players[self.seat.index()], there);
        text.extend(self.told_cause().map(|cause| self.cause_words(cards, cause)));
        let seat = (!matches!(self.deed, Deed::Limit(_))).then_some(self.seat);
        Narration { kind, text, seat, subject, target, amount: self.deed.amount() }
    }

    /// Its cause, unless that goes without saying.
    pub(super) fn told_cause(self) -> Option<Cause> {
        self.cause.filter(|cause| match self.deed {
            Deed::Attack(_) => true,
            Deed::Leave(Exit::Replaced | Exit::Unhosted, _)
            | Deed::Control(_)
            | Deed::Reveal
            | Deed::Limit(_) => false,
            _ => cause.keyword.is_some() || self.subject != Some(cause.source),
        })
    }

    fn cause_words(self, cards: &Cards, Cause { source, keyword }: Cause) -> String {
        let name = source.named(cards).name;
        match (self.deed, keyword) {
            (_, Some(keyword)) if self.subject == Some(source) => {
                format!(" (its {})", wording::keyword(keyword))
            }
            (_, Some(keyword)) => format!(" ({name}'s {})", wording::keyword(keyword)),
            (Deed::Attack(_), _) if self.subject == Some(source) => {
                ", forced by its own ability".to_owned()
            }
            (Deed::Attack(_), _) => format!(", forced by {name}"),
            (Deed::Damage(_), _) => format!(" from {name}"),
            (Deed::Leave(Exit::Sent, Destination::Graveyard | Destination::Banish), _) => {
                format!(" by {name}")
            }
            (Deed::Leave(Exit::Sacrificed, Destination::Graveyard), _) => format!(" for {name}"),
            _ => format!(" ({name})"),
        }
    }

    fn words(self, cards: &Cards, who: Mention, there: &str) -> (&'static str, String) {
        let name = self.subject.and_then(Thing::face).map(|face| cards.name(face));
        let it = name.unwrap_or("a card");
        let (whose, their) = (who.whose(), who.their());
        let own = format!("{whose} {}", name.unwrap_or("face-down card"));
        match self.deed {
            Deed::Declare(0) => ("declare", format!("{} Neutral cards only", who.does("play"))),
            Deed::Declare(set) => ("declare", format!("{} {}", who.does("play"), affinities(set))),
            Deed::GoFirst => ("first-player", format!("{} first", who.does("go"))),
            Deed::Keep => ("keep", format!("{} {their} hand", who.does("keep"))),
            Deed::Mulligan => ("mulligan", format!("{} a mulligan", who.does("take"))),
            Deed::Turn => ("turn", format!("{} {their} turn", who.does("begin"))),
            Deed::Draw(count) => {
                ("draw", format!("{} {}", who.does("draw"), counted(count, "card")))
            }
            Deed::DeckOut => ("deck-out", format!("{} no card left to draw", who.does("have"))),
            Deed::Play => ("play", format!("{} {it}", who.does("play"))),
            Deed::Counter => ("counter", format!("{} with {it}", who.does("counter"))),
            Deed::Set(_) => (
                "set-territory",
                format!("{} a territory face down in the {there}", who.does("place")),
            ),
            Deed::Flip => ("flip", format!("{own} turns face up")),
            Deed::Activate => ("activate", format!("{} {it}", who.does("activate"))),
            Deed::Trigger => ("trigger", format!("{own} triggers")),
            Deed::Target(_) => ("target", format!("{it} targets {there}")),
            Deed::Fizzle => ("fizzle", format!("{it} has lost its target")),
            Deed::Negate => ("negate", format!("{own} is negated")),
            Deed::Enter(None) => ("enter", format!("{it} enters {whose} staging area")),
            Deed::Enter(_) => ("enter", format!("{own} enters the {there}")),
            Deed::Equip(_) => ("enter", format!("{} {there} with {it}", who.does("equip"))),
            Deed::Attack(_) => ("attack", format!("{} the {there} with {it}", who.does("attack"))),
            Deed::Control(_) => ("control", format!("{} the {there} with {it}", who.does("take"))),
            Deed::Retreat => ("retreat", format!("{own} retreats")),
            Deed::Move(None) => ("move", format!("{own} returns to staging")),
            Deed::Move(_) => ("move", format!("{own} moves to the {there}")),
            Deed::Damage(damage) => ("damage", format!("{own} takes {damage} damage")),
            Deed::Prevent(damage) => ("prevent", format!("{own} is spared {damage} damage")),
            Deed::Heal => ("heal", format!("{own} sheds its damage")),
            Deed::Leave(Exit::Sent, Destination::Graveyard) => {
                ("destroy", format!("{own} is destroyed"))
            }
            Deed::Leave(Exit::Sent, to) => {
                Happening { deed: Deed::Put(to), ..self }.words(cards, who, there)
            }
            Deed::Leave(exit, to) => {
                let (kind, done) = match to {
                    Destination::Banish => ("banish", "banished"),
                    _ => ("destroy", "destroyed"),
                };
                let how = match exit {
                    Exit::Sacrificed if to == Destination::Banish => {
                        "banished, as a sacrifice".into()
                    }
                    Exit::Sacrificed => "sacrificed".into(),
                    Exit::Replaced => format!("{done}, as another takes its place"),
                    _ => format!("{done}, as it has no unit"),
                };
                (kind, format!("{own} is {how}"))
            }
            Deed::Put(Destination::Graveyard) => {
                ("destroy", format!("{it} goes to {whose} graveyard"))
            }
            Deed::Put(Destination::Banish) => ("banish", format!("{own} is banished")),
            Deed::Put(Destination::Hand) => ("to-hand", format!("{it} goes to {whose} hand")),
            Deed::Put(Destination::Supply) => {
                ("supply", format!("{} {it} to {their} supply", who.does("add")))
            }
            Deed::Put(Destination::DeckTop) => {
                ("to-deck", format!("{it} goes on top of {whose} deck"))
            }
            Deed::Put(Destination::DeckBottom) => {
                ("to-deck", format!("{it} goes under {whose} deck"))
            }
            Deed::Discard => ("discard", format!("{} {it}", who.does("discard"))),
            Deed::Mill => ("mill", format!("{} {it}", who.does("mill"))),
            Deed::Search => {
                ("shuffle", format!("{} {their} deck for a search", who.does("shuffle")))
            }
            Deed::Reveal => ("reveal", format!("{} {it}", who.does("reveal"))),
            Deed::Look(count) => (
                "look",
                format!("{} at {} from {their} deck", who.does("look"), counted(count, "card")),
            ),
            Deed::Ready => ("ready", format!("{own} readies")),
            Deed::Exhaust => ("exhaust", format!("{own} is exhausted")),
            Deed::Hold => ("modify", format!("{own} will skip its next Ready Phase")),
            Deed::HoldSupply => {
                ("exhaust", format!("one of {whose} supply cards will skip its next Ready Phase"))
            }
            Deed::Change(change) => ("modify", format!("{own} {}", wording::change(change))),
            Deed::Counters(name, count) => {
                let counter = format!("{} counter", cards.counter_name(name));
                ("counters", format!("{own} now has {}", counted(count, &counter)))
            }
            Deed::Steal => ("steal", format!("{} control of {it}", who.does("take"))),
            Deed::Float(supply) => {
                ("floating", format!("{} {supply} supply this turn", who.does("gain")))
            }
            Deed::Score(influence) => ("score", format!("{own} scores {influence}")),
            Deed::Points(change, total) => {
                let verb = who.does(if change < 0 { "lose" } else { "gain" });
                let (change, has) = (change.unsigned_abs(), who.verb("have"));
                ("points", format!("{verb} {change} VP and {has} {total}"))
            }
            Deed::Limit(limit) => ("limit", limit.text().to_owned()),
            Deed::Win => ("end", format!("{} the game", who.does("win"))),
        }
    }
}

/// "Nox and Solara".
pub(super) fn affinities(set: u8) -> String {
    listed(&Affinity::names(set), "and")
}
