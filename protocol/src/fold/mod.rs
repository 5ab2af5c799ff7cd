//! The fold over a match's events. Players, spectators, replays and audits all run this one.

mod coins;
mod draft;
mod layout;
mod play;
mod rehearsal;
mod sleeves;
mod statements;
mod take_back;
mod testimonies;

use std::collections::BTreeSet;
use std::sync::Arc;

use facedown_engine::scenario::Input;
use facedown_engine::{Breach, Deck, Game, Observer, Outcome, Position, PublicEncoder, Seat, Wait};
use serde::Serialize;

use self::coins::Coins;
pub(crate) use self::draft::Draft;
pub(crate) use self::layout::check_deck;
pub use self::rehearsal::{Entrant, Rehearsal};
use self::sleeves::Sleeves;
pub(crate) use self::statements::Statements;
pub use self::take_back::TakeBack;
use self::take_back::{BeforePlay, Undoable};
pub(crate) use self::testimonies::{Forfeit, Testimonies};
use crate::format::codec;
use crate::format::event::{Anchor, Body, Event, StateDigest};
use crate::hash::Hasher;
use crate::secrets::Place;
use crate::{Hash, Log, Secrets};

/// A match after some number of events, as one observer knows it.
pub struct Match<G: Game> {
    id: Hash,
    cards: Arc<G::Cards>,
    rules_version: u16,
    best_of: u8,
    /// Where a seat's secrets are known, its events must be the ones that they produce.
    secrets: [Option<Arc<Secrets>>; 2],
    events: u32,
    progress: Progress<G>,
    sleeves: Sleeves,
    spent_shares: BTreeSet<(Seat, Hash)>,
    undoable: Option<Undoable<G>>,
    encoder: PublicEncoder,
    /// What the latest event gave the game. Only a replay keeps it.
    pub(crate) inputs: Option<Vec<Input<G::Action>>>,
}

// Derived, it would ask for the shared card set to be `Clone` too.
impl<G: Game> Clone for Match<G> {
    fn clone(&self) -> Match<G> {
        Match {
            cards: self.cards.clone(),
            secrets: self.secrets.clone(),
            progress: self.progress.clone(),
            sleeves: self.sleeves.clone(),
            spent_shares: self.spent_shares.clone(),
            undoable: self.undoable.clone(),
            encoder: PublicEncoder::default(),
            inputs: self.inputs.clone(),
            ..*self
        }
    }
}

/// The part of a match that is cheap to copy, and so to put back after a refused event.
#[derive(Clone, Debug)]
struct Progress<G: Game> {
    stage: Stage,
    games: Vec<Outcome>,
    /// The latest game to have started.
    position: Option<Position<G>>,
    /// Each known seat's deck and slots for its latest layout.
    layouts: [Option<Arc<layout::KnownLayout>>; 2],
    coins: Coins,
    last_author: Seat,
    /// Who offered a draw, and in which turn.
    draw_offer: Option<(Seat, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    HostLayout,
    GuestLayout { host_size: u8 },
    Playing,
    Over(Outcome),
}

/// What kind of event is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Owed {
    /// The sleeves for a new game, after any sideboarding.
    Layout,
    /// A coin share.
    Share,
    /// Decisions, openings and re-sleevings.
    Play,
}

/// What kind of event one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EventKind {
    /// The sleeves for a new game.
    Layout,
    /// A coin share.
    Share,
    /// Decisions, openings and re-sleevings.
    Play,
    /// Gives up the current game.
    Concede,
    /// Offers to draw the match.
    OfferDraw,
    /// Draws the match.
    AcceptDraw,
    /// Returns the game to just before a play.
    TakeBack,
}

/// An event that has joined the chain.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Applied<G: Game> {
    /// Its position, from 0.
    pub seq: u32,
    /// Who signed it.
    pub author: Seat,
    /// What it is.
    pub kind: EventKind,
    /// The game that it belongs to, from 1.
    pub game: u8,
    /// That game's turn once it has applied.
    pub turn: u16,
    /// What it made happen.
    pub happenings: Vec<G::Happening>,
    /// How the game ended, if this ended it.
    pub ended: Option<Outcome>,
    /// What it undid, if it is a take-back.
    pub take_back: Option<TakeBack>,
}

/// Why a validly signed event cannot join the chain.
#[derive(Clone, Debug)]
pub(crate) enum Rejection {
    Illegal(Breach),
    /// Legal, but its author's engine reached another state.
    Digest,
}

fn breach<T>(rule: impl Into<String>) -> Result<T, Breach> {
    Err(Breach(rule.into()))
}

impl<G: Game> Match<G> {
    /// The match before its first event; `None` until the log holds an acceptance.
    pub(crate) fn new(
        log: &Log,
        cards: Arc<G::Cards>,
        secrets: [Option<Arc<Secrets>>; 2],
    ) -> Option<Match<G>> {
        let first_shares =
            [log.player(Seat::Host)?.first_share, log.player(Seat::Guest)?.first_share];
        Some(Match {
            id: log.match_id()?,
            cards,
            rules_version: log.terms().rules_version,
            best_of: log.terms().best_of,
            secrets,
            events: 0,
            progress: Progress {
                stage: Stage::HostLayout,
                games: Vec::new(),
                position: None,
                layouts: [None, None],
                coins: Coins::new(first_shares),
                last_author: Seat::Host,
                draw_offer: None,
            },
            sleeves: Sleeves::default(),
            spent_shares: BTreeSet::new(),
            undoable: Undoable::new(log),
            encoder: PublicEncoder::default(),
            inputs: None,
        })
    }

    /// The match's id.
    pub fn id(&self) -> Hash {
        self.id
    }

    /// The card set in use.
    pub fn cards(&self) -> &Arc<G::Cards> {
        &self.cards
    }

    /// How many events have applied.
    pub fn events(&self) -> u32 {
        self.events
    }

    /// How each finished game ended.
    pub fn games(&self) -> &[Outcome] {
        &self.progress.games
    }

    /// The latest game to have started. It stays after it ends, until the next one starts.
    pub fn position(&self) -> Option<&Position<G>> {
        self.progress.position.as_ref()
    }

    /// The deck of a seat's latest layout, if this observer knows it.
    pub fn deck(&self, seat: Seat) -> Option<&Deck> {
        self.progress.layouts[seat.index()].as_ref().map(|layout| &layout.deck)
    }

    /// Whose offer of a draw stands. One lasts to the end of the turn after it was made.
    pub fn draw_offer(&self) -> Option<Seat> {
        self.progress.draw_offer.map(|(seat, _)| seat)
    }

    /// How the events ended the match. A resignation is a note, and does not show here.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.progress.stage {
            Stage::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The one rightful author of the next event, unless the events have ended the match.
    pub fn owes(&self) -> Option<(Seat, Owed)> {
        match self.progress.stage {
            Stage::HostLayout => Some((Seat::Host, Owed::Layout)),
            Stage::GuestLayout { .. } => Some((Seat::Guest, Owed::Layout)),
            Stage::Over(_) => None,
            Stage::Playing => match self.position()?.game().wait() {
                Wait::Decision(prompt) => Some((prompt.seat, Owed::Play)),
                Wait::Open(owner, _) | Wait::Resleeve(owner, _) => Some((owner, Owed::Play)),
                Wait::Coin => {
                    Some((self.progress.coins.next(self.progress.last_author), Owed::Share))
                }
                Wait::Over(_) => None,
            },
        }
    }

    pub(crate) fn coins(&self) -> u32 {
        self.progress.coins.number()
    }

    pub(crate) fn openings(&self) -> usize {
        self.sleeves.openings()
    }

    /// Holds each seat's events to its audited secrets. It must come before the first event.
    pub(crate) fn hold_to(&mut self, secrets: [Option<Arc<Secrets>>; 2]) {
        self.secrets = secrets;
    }

    /// Stops holding a seat to its secrets, once its audit has failed. Says whether it had been.
    pub(crate) fn forget_secrets(&mut self, seat: Seat) -> bool {
        self.progress.layouts[seat.index()] = None;
        self.progress.position =
            self.position().map(|position| position.seen_by(Some(seat.other())));
        self.undoable.iter_mut().for_each(|plays| plays.keep_only_faces_of(seat.other()));
        self.secrets[seat.index()].take().is_some()
    }

    /// Applies an event at `anchor` and returns the digest after it, which must equal `claimed` if
    /// there is one. A rejected event changes nothing.
    pub(crate) fn apply(
        &mut self,
        anchor: &Anchor,
        author: Seat,
        body: &[u8],
        claimed: Option<&StateDigest>,
    ) -> Result<(Applied<G>, StateDigest), Rejection> {
        let body: Body = codec::decode(body)
            .map_err(|why| Rejection::Illegal(Breach(format!("the event {why}"))))?;
        let (before, mark) = (self.progress.clone(), self.sleeves.mark());
        let take_back = match body {
            Body::TakeBack { target, .. } => self.take_back(target),
            _ => None,
        };
        let all_sleeves = take_back.is_some().then(|| self.sleeves.clone());
        let mut happenings = Vec::new();
        self.inputs.iter_mut().for_each(Vec::clear);
        let result =
            self.apply_body(anchor, author, &body, &mut happenings).map_err(Rejection::Illegal);
        let digest = result.and_then(|()| match self.digest() {
            digest if claimed.is_some_and(|claimed| *claimed != digest) => Err(Rejection::Digest),
            digest => Ok(digest),
        });
        let digest = match digest {
            Ok(digest) => digest,
            Err(rejection) => {
                self.progress = before;
                match all_sleeves {
                    Some(sleeves) => self.sleeves = sleeves,
                    None => self.sleeves.restore(&mark),
                }
                return Err(rejection);
            }
        };
        let kind = body.kind();
        let applied = Applied {
            seq: self.events,
            author,
            kind,
            game: before.games.len() as u8 + 1,
            turn: if kind == EventKind::Layout { 0 } else { self.turn() },
            happenings,
            ended: self.games().get(before.games.len()).copied(),
            take_back,
        };
        if let Some(undoable) = &mut self.undoable {
            match (&body, before.position) {
                // One share already tells the other player how the coin falls.
                _ if applied.ended.is_some() || kind == EventKind::Share => undoable.drop_from(0),
                (Body::TakeBack { target, .. }, _) => undoable.drop_from(*target),
                (Body::Play(_), Some(position)) => {
                    undoable.push(BeforePlay { seq: self.events, author, position, sleeves: mark });
                }
                _ => {}
            }
        }
        self.count_in(author, &body);
        Ok((applied, digest))
    }

    /// The match after an event, if [`Match::apply`] would take it. A rejection uses the match up,
    /// which saves copying the game before every event.
    pub(crate) fn after(mut self: Box<Self>, anchor: &Anchor, event: &Event) -> Option<Box<Self>> {
        let author = event.author();
        if self.undoable.is_some() || self.inputs.is_some() {
            self.apply(anchor, author, &event.body, Some(&event.digest)).ok()?;
            return Some(self);
        }
        let body: Body = codec::decode(&event.body).ok()?;
        self.apply_body(anchor, author, &body, &mut Vec::new()).ok()?;
        self.count_in(author, &body);
        (self.digest() == event.digest).then_some(self)
    }

    fn count_in(&mut self, author: Seat, body: &Body) {
        if let Body::Share { share, .. } = body {
            self.spent_shares.insert((author, *share));
        }
        self.events += 1;
    }

    fn apply_body(
        &mut self,
        anchor: &Anchor,
        author: Seat,
        body: &Body,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        let Some((rightful, owed)) = self.owes() else {
            return breach("an event was signed after the match had ended");
        };
        if author != rightful {
            return breach("an event was signed out of turn");
        }
        match (owed, body) {
            (Owed::Layout, Body::Layout(layout)) => self.apply_layout(author, layout)?,
            (Owed::Share, Body::Share { share, next }) => {
                self.apply_share(author, share, next, log)?
            }
            (Owed::Play, Body::Play(steps)) => self.apply_play(author, steps, log)?,
            (Owed::Play, Body::Concede) => self.end_game(Outcome::Won(author.other())),
            (Owed::Play, Body::OfferDraw) if self.draw_offer().is_none() => {
                self.progress.draw_offer = Some((author, self.turn()));
            }
            (Owed::Play, Body::AcceptDraw) if self.draw_offer() == Some(author.other()) => {
                self.end_game(Outcome::Drawn);
                self.progress.stage = Stage::Over(Outcome::Drawn);
            }
            (_, Body::TakeBack { target, request, consent }) => {
                self.apply_take_back(anchor, *target, [&**request, &**consent])?
            }
            (_, Body::OfferDraw) => return breach("a draw was offered when none could be"),
            (_, Body::AcceptDraw) => return breach("a draw was accepted when none could be"),
            (Owed::Layout, _) => return breach("a layout was due, and something else was signed"),
            (Owed::Share, _) => {
                return breach("a coin share was due, and something else was signed");
            }
            (Owed::Play, _) => return breach("a play was due, and something else was signed"),
        }
        self.progress.last_author = author;
        let turn = self.turn();
        self.progress.draw_offer.take_if(|(_, offered)| turn > offered.saturating_add(1));
        if self.progress.stage == Stage::Playing
            && let Some(Wait::Over(outcome)) =
                self.position().map(|position| position.game().wait())
        {
            self.end_game(outcome);
        }
        Ok(())
    }

    fn turn(&self) -> u16 {
        self.position().map_or(0, |position| position.game().turn())
    }

    /// The match ends when its games are used up or the trailing player can no longer catch up.
    fn end_game(&mut self, outcome: Outcome) {
        let progress = &mut self.progress;
        progress.games.push(outcome);
        progress.draw_offer = None;
        let wins = |seat| progress.games.iter().filter(|game| **game == Outcome::Won(seat)).count();
        let (host, guest) = (wins(Seat::Host), wins(Seat::Guest));
        let left = usize::from(self.best_of) - progress.games.len();
        progress.stage = match () {
            _ if host > guest + left => Stage::Over(Outcome::Won(Seat::Host)),
            _ if guest > host + left => Stage::Over(Outcome::Won(Seat::Guest)),
            _ if left == 0 => Stage::Over(Outcome::Drawn),
            _ => Stage::HostLayout,
        };
    }

    fn digest(&mut self) -> StateDigest {
        let seat_or_none = |seat: Option<Seat>| seat.map_or(2, |seat| seat.index() as u8);
        let owes = seat_or_none(self.owes().map(|(seat, _)| seat));
        let draw_offer = seat_or_none(self.draw_offer());
        let out = &mut self.encoder;
        out.clear();
        out.u8(self.progress.games.len() as u8);
        self.progress.games.iter().for_each(|game| out.u8(seat_or_none(game.winner())));
        out.u8(owes);
        out.u8(draw_offer);
        if let Some(position) = &self.progress.position {
            position.game().encode_public(&self.cards, out);
        }
        let hash = Hasher::new("state").bytes(out.bytes()).finish();
        std::array::from_fn(|byte| hash.0[byte])
    }

    fn keep_input(&mut self, input: impl FnOnce() -> Input<G::Action>) {
        if let Some(inputs) = &mut self.inputs {
            inputs.push(input());
        }
    }

    fn place(&self, step: usize) -> Place {
        Place { match_id: self.id, position: self.events, step: step as u32 }
    }
}

impl<G: Game> Progress<G> {
    fn playing(&mut self) -> Result<&mut Position<G>, Breach> {
        self.position.as_mut().ok_or_else(|| Breach("no game has started".into()))
    }
}
