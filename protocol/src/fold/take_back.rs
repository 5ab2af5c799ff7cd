//! Returns a game to just before a play, by both players' signatures.

use facedown_engine::{Breach, Face, Game, Position, Seat};

use super::sleeves::Mark;
use super::{Match, breach};
use crate::format::event::Anchor;
use crate::keys::{Signature, Verifier};
use crate::{Log, Secrets};

/// How many of the latest plays can be taken back.
const MAX_PLAYS: usize = 64;

/// A take-back, whether it is possible, asked for or done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TakeBack {
    /// Whose play the game returns to, and so who asks.
    pub by: Seat,
    /// That play's position. It is undone, with every event after it.
    pub target: u32,
    /// The owner and face of each card that those events opened. The table hides them again, but
    /// whoever saw them knows them, and where they lie.
    pub known: Vec<(Seat, Face)>,
}

/// The plays since the last coin share that are not undone, oldest first.
#[derive(Clone)]
pub(super) struct Undoable<G: Game> {
    verifiers: [Verifier; 2],
    plays: Vec<BeforePlay<G>>,
}

#[derive(Clone)]
pub(super) struct BeforePlay<G: Game> {
    pub(super) seq: u32,
    pub(super) author: Seat,
    pub(super) position: Position<G>,
    pub(super) sleeves: Mark,
}

impl<G: Game> Undoable<G> {
    /// `None` unless the terms allow take-backs.
    pub(super) fn new(log: &Log) -> Option<Undoable<G>> {
        log.terms().options.take_backs.then_some(())?;
        let verifier = |seat| log.player(seat)?.key.verifier();
        let verifiers = [verifier(Seat::Host)?, verifier(Seat::Guest)?];
        Some(Undoable { verifiers, plays: Vec::new() })
    }

    pub(super) fn push(&mut self, play: BeforePlay<G>) {
        if self.plays.len() == MAX_PLAYS {
            self.plays.remove(0);
        }
        self.plays.push(play);
    }

    /// Forgets the plays from `seq` on, because they are undone or have become final.
    pub(super) fn drop_from(&mut self, seq: u32) {
        self.plays.retain(|play| play.seq < seq);
    }

    pub(super) fn keep_only_faces_of(&mut self, seat: Seat) {
        self.plays.iter_mut().for_each(|play| play.position = play.position.seen_by(Some(seat)));
    }

    fn find(&self, target: u32) -> Option<&BeforePlay<G>> {
        self.plays.iter().find(|play| play.seq == target)
    }
}

impl<G: Game> Match<G> {
    /// What taking back the play at `target` would do, if it is allowed.
    pub(crate) fn take_back(&self, target: u32) -> Option<TakeBack> {
        let play = self.undoable.as_ref()?.find(target)?;
        Some(TakeBack { by: play.author, target, known: self.sleeves.opened_since(&play.sleeves) })
    }

    /// The seat's latest play that can be taken back and in which it had a say. One that was
    /// forced would only be made again at once.
    pub(crate) fn latest_choice(&self, seat: Seat, secrets: &Secrets) -> Option<u32> {
        let plays = self.undoable.as_ref()?.plays.iter().rev();
        let had_a_say = |play: &&BeforePlay<G>| {
            let mut then = self.clone();
            then.rewind(play.position.clone(), &play.sleeves);
            then.draft(seat, secrets, &[]).is_ok_and(|draft| draft.is_asking())
        };
        plays.filter(|play| play.author == seat).find(had_a_say).map(|play| play.seq)
    }

    /// It drops sleeves, which no mark brings back: the caller keeps a copy until the event stands.
    pub(super) fn apply_take_back(
        &mut self,
        anchor: &Anchor,
        target: u32,
        [request, consent]: [&Signature; 2],
    ) -> Result<(), Breach> {
        let Some(undoable) = &self.undoable else {
            return breach("a play was taken back, which the terms do not allow");
        };
        let Some(play) = undoable.find(target) else {
            return breach("a take-back names no play that can still be undone");
        };
        let (asker, granter) = (play.author, play.author.other());
        let verifier = |seat: Seat| &undoable.verifiers[seat.index()];
        if !verifier(asker).signed(&anchor.request_hash(asker, target), request)
            || !verifier(granter).signed(&anchor.consent_hash(granter, target), consent)
        {
            return breach("a play was taken back without both players' signatures");
        }
        let (position, sleeves) = (play.position.clone(), play.sleeves);
        self.rewind(position, &sleeves);
        Ok(())
    }

    fn rewind(&mut self, position: Position<G>, sleeves: &Mark) {
        self.progress.position = Some(position);
        self.progress.draw_offer = None;
        self.sleeves.restore(sleeves);
    }
}
