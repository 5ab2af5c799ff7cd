//! The driver's side of take-backs: asking, answering, and what a person is shown of them.

use std::time::Duration;

use facedown_engine::{CardSet, Game, Seat};
use facedown_protocol::{Applied, EventKind, TakeBack};

use super::PlayerDriver;
use crate::error::{Error, Result};
use crate::model::{KnownCard, TakeBacks, Undo, UndoFailure};

/// A request that lapses this soon crossed with an event, and the opponent never saw it.
const CROSSING: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Undoing {
    /// The target of our open request, and when the player asked.
    wanted: Option<(u32, Duration)>,
    failure: Option<UndoFailure>,
    /// Finding it replays a play, so it is kept with the number of events that it is for.
    possible: Option<(u32, Option<Undo>)>,
    /// Whether the game has just returned to one of our plays.
    is_replaying: bool,
    /// Whether a bot in the guest's seat grants take-backs, as one that offered them does.
    is_obliging: bool,
}

impl Undoing {
    /// Standing orders would play on past a request, or at once repeat the pass that was undone.
    pub(super) fn suspends_orders(&self) -> bool {
        self.wanted.is_some() || self.is_replaying
    }

    pub(super) fn follow<G: Game>(&mut self, seat: Seat, event: &Applied<G>) {
        self.is_replaying = event.take_back.as_ref().is_some_and(|done| done.by == seat);
        if self.is_replaying || (event.author == seat && event.kind == EventKind::Play) {
            (self.wanted, self.failure) = (None, None);
        }
    }

    pub(super) fn fail(&mut self, failure: UndoFailure) {
        (self.wanted, self.failure) = (None, Some(failure));
    }
}

impl<G: Game> PlayerDriver<G> {
    /// Has this seat's bot grant every take-back.
    pub(crate) fn oblige(&mut self) {
        self.undoing.is_obliging = true;
    }

    pub(super) fn ask_take_back(&mut self, now: Duration, target: u32) -> Result<()> {
        self.session.ask_take_back(target).map_err(Error::new)?;
        (self.undoing.wanted, self.undoing.failure) = (Some((target, now)), None);
        Ok(())
    }

    /// Asks again if our request has only crossed with an event.
    pub(super) fn renew_take_back(&mut self, now: Duration) {
        if let Some((target, asked_at)) = self.undoing.wanted
            && self.session.take_back_asked().is_none()
            && (asked_at + CROSSING <= now || self.session.ask_take_back(target).is_err())
        {
            self.undoing.fail(UndoFailure::Lapsed);
        }
    }

    /// A bot that joined a stranger's table lets nobody try out moves against it.
    pub(super) fn answer_take_back_as_bot(&mut self) {
        if let Some(asked) = self.session.take_back_to_answer() {
            let grants = self.undoing.is_obliging || self.session.seat() == Seat::Host;
            // It has just been seen to be open.
            let _ = self.session.answer_take_back(asked.target, grants);
        }
    }

    pub(super) fn take_backs(&mut self) -> Option<TakeBacks> {
        let (session, events) = (&self.session, self.session.log().events());
        if !session.log().terms().options.take_backs || self.pacing.is_some() {
            return None;
        }
        let shown = |take_back: TakeBack| {
            let name = |face| session.cards().name(face).to_owned();
            let card = |(seat, face)| KnownCard { seat, face, name: name(face) };
            Undo {
                target: take_back.target,
                known: take_back.known.into_iter().map(card).collect(),
            }
        };
        let Undoing { possible, failure, .. } = &mut self.undoing;
        possible.take_if(|(at, _)| *at != events);
        let (_, possible) =
            possible.get_or_insert_with(|| (events, session.possible_take_back().map(shown)));
        let asked = session.take_back_asked().map(shown);
        let is_free = asked.is_none() && session.outcome().is_none() && !session.is_bound();
        Some(TakeBacks {
            possible: possible.clone().filter(|_| is_free),
            asked,
            to_answer: session.take_back_to_answer().map(shown),
            failure: *failure,
        })
    }
}
