//! Asking for a take-back and answering one. Only an agreed one reaches the log.

use facedown_engine::Game;

use super::sync::Via;
use super::{PeerFault, Refused, Session};
use crate::format::event::{Anchor, Body};
use crate::format::message::{Proposal, Word};
use crate::keys::Signature;
use crate::{TakeBack, Update};

/// What has been said about take-backs since the last event.
#[derive(Clone, Debug, Default)]
pub(super) struct Proposals {
    position: u32,
    /// Each seat's open request: its target and signature.
    ours: Option<(u32, Signature)>,
    theirs: Option<(u32, Signature)>,
    /// Our answer for each target, latest last, so that nobody is asked the same thing twice.
    answers: Vec<(u32, Word)>,
    /// The event that both have signed for, if it is ours to sign.
    pub(super) agreed: Option<Body>,
    /// What each link has still to carry.
    unsent: [Vec<(u32, Word)>; 2],
}

impl<G: Game> Session<G> {
    /// The take-back that we could ask for: that of our latest play in which we had a say. It
    /// replays that play, so ask once for each event.
    pub fn possible_take_back(&self) -> Option<TakeBack> {
        let state = self.live()?;
        state.take_back(state.latest_choice(self.seat, &self.secrets)?)
    }

    /// Asks to return to just before our play at `target`. The request lapses with the next event.
    pub fn ask_take_back(&mut self, target: u32) -> Result<(), Refused> {
        let is_ours = self.take_back(target).is_some_and(|asked| asked.by == self.seat);
        let Some(tip) = self.log().tip().filter(|_| is_ours) else {
            return Err(Refused::NotAllowed("that play cannot be taken back".into()));
        };
        let request = self.identity.sign(&tip.request_hash(self.seat, target));
        self.proposals.ours = Some((target, request));
        self.send_proposals();
        Ok(())
    }

    /// Our request, until it is granted, is refused or lapses.
    pub fn take_back_asked(&self) -> Option<TakeBack> {
        self.take_back(self.proposals.ours?.0)
    }

    /// The opponent's request, until we answer or it lapses.
    pub fn take_back_to_answer(&self) -> Option<TakeBack> {
        self.take_back(self.proposals.theirs?.0)
    }

    /// Grants or refuses the opponent's request for `target`.
    pub fn answer_take_back(&mut self, target: u32, is_granted: bool) -> Result<(), Refused> {
        let open = self.proposals.theirs.filter(|(asked, _)| *asked == target);
        let ((_, request), tip) = open.zip(self.live_tip()).ok_or(Refused::Stale)?;
        self.proposals.theirs = None;
        let consent = is_granted.then(|| self.identity.sign(&tip.consent_hash(self.seat, target)));
        self.proposals.answers.push((target, consent.map_or(Word::Refusal, Word::Consent)));
        match consent {
            Some(consent) if self.owes_next_event() => {
                self.proposals.agreed = Some(event_body(target, request, consent));
                self.advance();
            }
            _ => self.send_proposals(),
        }
        Ok(())
    }

    pub(super) fn handle_proposal(&mut self, proposal: Proposal) -> Result<(), PeerFault> {
        let Proposal { position, target, word } = proposal;
        let Some(tip) = self.live_tip().filter(|tip| tip.position == position) else {
            return Ok(());
        };
        let (opponent, ours) = (self.seat.other(), self.proposals.ours);
        let is_signed = |hash, signature| self.ledger.is_signed_by(opponent, &hash, &signature);
        match (word, ours.filter(|(asked, _)| *asked == target)) {
            (Word::Request(request), _) => {
                let is_theirs = self.take_back(target).is_some_and(|asked| asked.by == opponent);
                if !is_theirs || !is_signed(tip.request_hash(opponent, target), request) {
                    return Err(PeerFault::junk("a take-back is not allowed, or is not signed"));
                }
                self.take_request(target, request);
            }
            (Word::Consent(consent), Some((_, request))) if self.owes_next_event() => {
                if !is_signed(tip.consent_hash(opponent, target), consent) {
                    return Err(PeerFault::junk("the consent to a take-back is not signed"));
                }
                self.proposals.agreed = Some(event_body(target, request, consent));
            }
            (Word::Refusal, Some(_)) => {
                self.proposals.ours = None;
                self.ledger.updates.push_back(Update::TakeBackRefused);
            }
            _ => {}
        }
        Ok(())
    }

    fn take_request(&mut self, target: u32, request: Signature) {
        let answers = &mut self.proposals.answers;
        if let Some(nth) = answers.iter().position(|(answered, _)| *answered == target) {
            answers[nth..].rotate_left(1);
            let answer = answers.last().copied();
            self.proposals.unsent.iter_mut().for_each(|unsent| *unsent = Vec::from_iter(answer));
        } else if self.proposals.theirs.replace((target, request)).is_none() {
            self.ledger.updates.push_back(Update::TakeBackAsked);
        }
    }

    /// Forgets what was said before the latest event.
    pub(super) fn lapse_proposals(&mut self) {
        let position = self.log().events();
        if self.proposals.position != position {
            self.proposals = Proposals { position, ..Proposals::default() };
        }
    }

    /// Says our request and latest answer again on one link, which may have lost them.
    pub(super) fn repeat_proposals(&mut self, via: Via) {
        let Proposals { ours, answers, unsent, .. } = &mut self.proposals;
        let request = ours.map(|(target, request)| (target, Word::Request(request)));
        unsent[via as usize] = request.into_iter().chain(answers.last().copied()).collect();
    }

    pub(super) fn next_proposal(&mut self, via: Via) -> Option<Proposal> {
        let (target, word) = self.proposals.unsent[via as usize].pop()?;
        Some(Proposal { position: self.proposals.position, target, word })
    }

    fn send_proposals(&mut self) {
        self.repeat_proposals(Via::Opponent);
        self.repeat_proposals(Via::Witness);
    }

    fn take_back(&self, target: u32) -> Option<TakeBack> {
        self.live()?.take_back(target)
    }

    fn live_tip(&self) -> Option<Anchor> {
        self.live().and(self.log().tip())
    }

    fn owes_next_event(&self) -> bool {
        self.live().and_then(|state| state.owes()).is_some_and(|(seat, _)| seat == self.seat)
    }
}

fn event_body(target: u32, request: Signature, consent: Signature) -> Body {
    Body::TakeBack { target, request: Box::new(request), consent: Box::new(consent) }
}
