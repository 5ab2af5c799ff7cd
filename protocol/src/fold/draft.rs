//! Builds a play from a seat's choices, without changing the match.

use facedown_engine::{
    Action, Breach, CardRef, Chance, Game, Position, Prompt, Reason, Seat, SlotSet, Wait,
};

use super::Match;
use crate::Secrets;
use crate::format::event::{Body, Step};
use crate::secrets::Purpose;

pub(crate) enum Draft<G: Game> {
    Complete(Body),
    /// The seat must choose among `legal`.
    Asking {
        prompt: Prompt,
        position: Box<Position<G>>,
        legal: Vec<G::Action>,
        happenings: Vec<G::Happening>,
    },
}

impl<G: Game> Draft<G> {
    pub(super) fn is_asking(&self) -> bool {
        matches!(self, Draft::Asking { .. })
    }
}

impl<G: Game> Match<G> {
    /// Plays `chosen` in order, and by itself every step that leaves the seat no say.
    pub(crate) fn draft(
        &mut self,
        seat: Seat,
        secrets: &Secrets,
        chosen: &[G::Action],
    ) -> Result<Draft<G>, Breach> {
        let (before, mark) = (self.progress.position.clone(), self.sleeves.mark());
        let draft = self.run_draft(seat, secrets, chosen);
        self.progress.position = before;
        self.sleeves.restore(&mark);
        draft
    }

    fn run_draft(
        &mut self,
        seat: Seat,
        secrets: &Secrets,
        chosen: &[G::Action],
    ) -> Result<Draft<G>, Breach> {
        let (mut steps, mut legal, mut happenings) = (Vec::new(), Vec::new(), Vec::new());
        let mut chosen = chosen.iter().copied();
        let mut resleeved = SlotSet::EMPTY;
        let mut can_cancel = false;
        while steps.is_empty() || !self.play_is_complete(seat) {
            let place = self.place(steps.len());
            let position = self.progress.playing()?;
            let step = match position.game().wait() {
                Wait::Decision(prompt) => {
                    position.legal(&self.cards, &mut legal);
                    // Even a forced choice is asked if the seat could take the play back instead.
                    let only = forced(position, &self.cards, prompt, &legal)
                        .filter(|_| !(can_cancel && prompt.reason == Reason::Choice))
                        .or_else(|| position.game().indifferent_answer(&self.cards));
                    let action = match only {
                        Some(action) => action,
                        None => match chosen.next() {
                            Some(action) => {
                                can_cancel = true;
                                let twins = twins(position, seat, resleeved, &legal, action);
                                any_of(&twins, || secrets.stream(Purpose::Twin, place))
                                    .unwrap_or(action)
                            }
                            None => {
                                let position = Box::new(position.clone());
                                return Ok(Draft::Asking { prompt, position, legal, happenings });
                            }
                        },
                    };
                    position.apply_listed(&self.cards, action, &mut happenings);
                    Step::Decide(action.code())
                }
                Wait::Open(_, slots) => {
                    resleeved = SlotSet::EMPTY;
                    let openings: Vec<_> =
                        slots.iter().map(|slot| self.sleeves.opening(seat, slot)).collect();
                    let faces = self.peel(seat, steps.len(), &openings)?;
                    self.progress.playing()?.open(&self.cards, &faces, &mut happenings)?;
                    Step::Open(openings)
                }
                Wait::Resleeve(_, slots) => {
                    resleeved = slots;
                    let sealed = self.sleeves.seal_again(seat, slots, secrets, place);
                    let sleeves: Vec<_> = slots.iter().zip(sealed.hashes).collect();
                    self.resleeve(seat, steps.len(), &sleeves, &mut happenings)?;
                    Step::Resleeve(sleeves)
                }
                Wait::Coin | Wait::Over(_) => break,
            };
            steps.push(step);
        }
        Ok(Draft::Complete(Body::Play(steps)))
    }
}

/// The only answer, if answering at once gives nothing away: a declaration, or a decision that an
/// observer with no private knowledge also sees is forced.
fn forced<G: Game>(
    position: &Position<G>,
    cards: &G::Cards,
    prompt: Prompt,
    legal: &[G::Action],
) -> Option<G::Action> {
    let &[only] = legal else { return None };
    if prompt.reason == Reason::Declaration {
        return Some(only);
    }
    let mut public = Vec::new();
    position.game().legal(cards, position.game().shown(), &mut public);
    (public == legal).then_some(only)
}

/// The secret picks that take the same face as `action` does. Always taking the first of several
/// copies would make a low slot hint that the hand holds more of them.
pub(super) fn twins<G: Game>(
    position: &Position<G>,
    owner: Seat,
    resleeved: SlotSet,
    legal: &[G::Action],
    action: G::Action,
) -> Vec<G::Action> {
    let cards = resleeved.iter().map(|slot| CardRef { owner, slot });
    let Some(picked) = cards.clone().find(|card| G::Action::pick(*card) == action) else {
        return Vec::new();
    };
    let face = position.known().get(picked);
    let copies = cards.filter(|card| position.known().get(*card) == face);
    copies.map(G::Action::pick).filter(|pick| legal.contains(pick)).collect()
}

pub(super) fn any_of<T: Copy, C: Chance>(items: &[T], chance: impl FnOnce() -> C) -> Option<T> {
    (items.len() > 1).then(|| items[chance().below(items.len() as u32) as usize])
}
