//! Checks a play, step by step.

use facedown_engine::scenario::Input;
use facedown_engine::{Action, Breach, CardRef, CardSet, Face, Game, Observer, Seat, Slot, Wait};

use super::sleeves::Sealed;
use super::{Match, breach};
use crate::Hash;
use crate::format::event::{Opening, Step};

impl<G: Game> Match<G> {
    /// Whether a play that has begun must end here.
    pub(super) fn play_is_complete(&self, author: Seat) -> bool {
        match self.position().map(|position| position.game().wait()) {
            Some(Wait::Decision(prompt)) => prompt.seat != author || prompt.starts_play,
            Some(Wait::Open(owner, _) | Wait::Resleeve(owner, _)) => owner != author,
            _ => true,
        }
    }

    pub(super) fn apply_play(
        &mut self,
        author: Seat,
        steps: &[Step],
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        let mut peeled_ahead = None;
        for (index, step) in steps.iter().enumerate() {
            if index > 0 && self.play_is_complete(author) {
                return breach("the event goes on past the end of the play");
            }
            match step {
                Step::Decide(code) => {
                    // A decision is judged with the faces that it opens: can that card be paid for?
                    if let Some(Step::Open(openings)) = steps.get(index + 1) {
                        peeled_ahead = Some(self.peel(author, index + 1, openings)?);
                    }
                    self.decide(author, *code, log)?;
                }
                Step::Open(openings) => {
                    let faces = match peeled_ahead.take() {
                        Some(faces) => faces,
                        None => self.peel(author, index, openings)?,
                    };
                    self.progress.playing()?.open(&self.cards, &faces, log)?;
                    self.keep_input(|| Input::Opening(faces));
                }
                Step::Resleeve(sleeves) => self.resleeve(author, index, sleeves, log)?,
            }
        }
        if steps.is_empty() || !self.play_is_complete(author) {
            return breach("the event stops before the play is complete");
        }
        Ok(())
    }

    fn decide(
        &mut self,
        author: Seat,
        code: u32,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        let position = self.progress.playing()?;
        match (position.game().wait(), G::Action::from_code(code)) {
            (Wait::Decision(_), Some(action)) => {
                // Nobody is held to a face that only the opponent or the audit knew.
                let as_author = |_| position.seen_by(Some(author)).check(&self.cards, action);
                position.check(&self.cards, action).or_else(as_author)?;
                position.apply_listed(&self.cards, action, log);
                self.keep_input(|| Input::Decision(action));
                Ok(())
            }
            (Wait::Decision(_), None) => breach(format!("{code} is not the code of any move")),
            _ => breach("a decision was signed where sleeves were to be opened or replaced"),
        }
    }

    pub(super) fn peel(
        &mut self,
        owner: Seat,
        step: usize,
        openings: &[Opening],
    ) -> Result<Vec<(Slot, Face)>, Breach> {
        let place = self.place(step);
        let peel_one = |opening: &Opening| {
            let Some(face) = self.cards.face(opening.face) else {
                return breach("a sleeve was opened as a card that is not in the set");
            };
            self.sleeves.peel(owner, opening, place)?;
            self.progress.playing()?.learn(CardRef { owner, slot: opening.slot }, face);
            Ok((opening.slot, face))
        };
        openings.iter().map(peel_one).collect()
    }

    pub(super) fn resleeve(
        &mut self,
        owner: Seat,
        step: usize,
        sleeves: &[(Slot, Hash)],
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        let place = self.place(step);
        let position = self.progress.playing()?;
        let slots = match position.game().wait() {
            Wait::Resleeve(_, slots) if slots.iter().eq(sleeves.iter().map(|(slot, _)| *slot)) => {
                slots
            }
            _ => return breach("other sleeves were replaced than the rules call for"),
        };
        let hashes: Vec<Hash> = sleeves.iter().map(|(_, hash)| *hash).collect();
        let Some(secrets) = &self.secrets[owner.index()] else {
            self.sleeves.resleeve(owner, slots, &Sealed { hashes, insides: Vec::new() });
            position.resleeve(&self.cards, None, log)?;
            self.keep_input(|| Input::Resleeving(None));
            return Ok(());
        };
        let sealed = self.sleeves.seal_again(owner, slots, secrets, place);
        if sealed.hashes != hashes {
            return breach("a re-sleeving is not the permutation that the audited seed gives");
        }
        self.sleeves.resleeve(owner, slots, &sealed);
        let sources: Vec<Slot> =
            sealed.insides.iter().map(|inside| sleeves[usize::from(inside.index)].0).collect();
        position.resleeve(&self.cards, Some(&sources), log)?;
        self.keep_input(|| Input::Resleeving(Some(sources)));
        Ok(())
    }
}
