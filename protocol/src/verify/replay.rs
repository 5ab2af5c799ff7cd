//! Steps through a stored match.

use facedown_engine::scenario::Input;
use facedown_engine::{Deck, Game, Seat};

use super::examination::Examination;
use crate::fold::Statements;
use crate::format::note::Note;
use crate::{Applied, Log, Match, NoteKind, Verdict};

/// A log's events, one at a time, through the very fold that gives its verdict. It knows the faces
/// of each seat that has audited; [`facedown_engine::Position::seen_by`] hides them again. A clone
/// is a bookmark.
#[derive(Clone)]
pub struct Replay<'a, G: Game>(Examination<'a, G>);

impl<'a, G: Game> Replay<'a, G> {
    /// The match before its first event, or the verdict that says why there is none to replay.
    pub fn new(log: &'a Log) -> Result<Replay<'a, G>, Box<Verdict>> {
        let mut examination = Examination::begin(log)?;
        examination.state.inputs = Some(Vec::new());
        Ok(Replay(examination))
    }

    /// The match after the events taken so far.
    pub fn state(&self) -> &Match<G> {
        &self.0.state
    }

    /// What the event that was just taken gave the game, in order.
    pub fn inputs(&self) -> &[Input<G::Action>] {
        self.0.state.inputs.as_deref().unwrap_or_default()
    }

    /// The deck list that a seat committed to and then published, sound or not.
    pub fn audited_deck(&self, seat: Seat) -> Option<&Deck> {
        self.0.statements.audit(seat).map(|secrets| secrets.deck())
    }

    /// The notes that a live node would announce, in the file's order: how many events come before
    /// each, its author and its kind.
    pub fn notes(&self) -> Vec<(u32, Seat, NoteKind)> {
        let (log, mut hashes) = (self.0.log, Vec::new());
        let mut kind = |note: &Note| {
            let (hash, player) =
                (note.hash(&log.anchor(note.position)?), log.player(note.author())?);
            if hashes.contains(&hash) || !player.key.verifier()?.signed(&hash, &note.signature) {
                return None;
            }
            hashes.push(hash);
            Statements::default().add(note, log, &**self.state().cards()).ok()
        };
        let notes = log.events_before_note.iter().zip(&log.notes);
        notes.filter_map(|(events, note)| Some((*events, note.author(), kind(note)?))).collect()
    }
}

impl<G: Game> Iterator for Replay<'_, G> {
    type Item = Applied<G>;

    /// Applies the next event. It ends with the chain, or at an event that cannot be applied.
    fn next(&mut self) -> Option<Applied<G>> {
        self.0.step()
    }
}
