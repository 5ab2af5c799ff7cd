//! Weighs a witness's word across all of a match's logs.

use facedown_engine::{Game, Seat};

use super::examination::Examination;
use crate::fold::{Forfeit, Testimonies};
use crate::format::testimony::TestimonyBody;

impl<G: Game> Examination<'_, G> {
    /// Takes in the log's testimony.
    pub(super) fn check_testimony(&mut self) {
        let log = self.log;
        let witness = log.terms().options.witness.and_then(|key| key.verifier());
        for testimony in &log.testimony {
            self.signatures += 1;
            let is_signed = witness.as_ref().zip(log.match_id()).is_some_and(|(witness, id)| {
                witness.signed(&testimony.body.hash(&id), &testimony.signature)
            });
            if is_signed {
                self.testimony.push(testimony.body);
            } else {
                self.damaged("testimony is not signed by this match's witness".into());
            }
        }
    }

    /// The forfeit that this log shows and no log undoes.
    pub(super) fn forfeit(&self) -> Option<Forfeit> {
        let forfeit = self.testimonies.forfeit(self.log, &self.state, &self.statements);
        forfeit.filter(|_| !self.is_claim_undone)
    }

    fn undoes_claim(&mut self, claimant: Seat, position: u32) -> bool {
        let log = self.log;
        self.statements.has_withdrawn_claims(claimant)
            || log.events_since(claimant, position).any(|(at, event)| self.is_owned(at, event))
    }
}

/// Gives each log all the testimony, and tells it whether any log shows the claimant of a forfeit
/// going on. Unlike a note, neither needs the log to have a certain head.
pub(super) fn pool<G: Game>(examinations: &mut [&mut Examination<G>]) {
    let mut pooled = Testimonies::default();
    let all: Vec<TestimonyBody> =
        examinations.iter().flat_map(|each| each.testimony.clone()).collect();
    all.into_iter().for_each(|body| _ = pooled.add(body));
    let claim = pooled.closing().and_then(|closing| Some((closing.claimant()?, closing.position)));
    let is_undone = claim.is_some_and(|(claimant, position)| {
        examinations.iter_mut().any(|each| each.undoes_claim(claimant, position))
    });
    for examination in examinations {
        (examination.testimonies, examination.is_claim_undone) = (pooled.clone(), is_undone);
    }
}
