//! What the player is asked, and signing whatever is ours to sign.

use facedown_engine::{Action, Breach, Deck, Face, Game, Position, Prompt};

use super::sync::Via;
use super::{Refused, Session};
use crate::fold::Draft;
use crate::format::event::Body;
use crate::format::note::NoteBody;
use crate::hash::Hasher;
use crate::ledger::ENDING_NOTES;
use crate::{EventKind, Match, Owed};

/// Names one question, so that a late or repeated answer lands nowhere. It survives a restart, and
/// fits a JavaScript number.
pub type PromptId = u64;

/// A decision that is ours to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn<G: Game> {
    /// What to pass to [`Session::choose`].
    pub id: PromptId,
    /// Why we are asked.
    pub prompt: Prompt,
    /// The game as we know it, with the half-built play applied.
    pub position: Position<G>,
    /// The actions to choose among. There may be just one, where only our hand makes it so or
    /// the play can still be cancelled.
    pub legal: Vec<G::Action>,
    /// What the half-built play would make happen.
    pub happenings: Vec<G::Happening>,
    /// Whether there are choices for [`Session::cancel`] to take back.
    pub can_cancel: bool,
}

impl<G: Game> Turn<G> {
    /// What is asked after `chosen`, or else the play that those complete.
    pub(super) fn of(
        draft: Draft<G>,
        state: &Match<G>,
        chosen: &[G::Action],
    ) -> Result<Self, Body> {
        match draft {
            Draft::Complete(body) => Err(body),
            Draft::Asking { prompt, position, legal, happenings } => {
                let (id, can_cancel) = (prompt_id(state, chosen), !chosen.is_empty());
                Ok(Turn { id, prompt, position: *position, legal, happenings, can_cancel })
            }
        }
    }
}

/// What the player has asked for that is not signed yet.
#[cfg_attr(feature = "model-checking", derive(Clone))]
pub(super) struct Intents<G: Game> {
    /// How many games had ended when they asked.
    game: usize,
    pub(super) chosen: Vec<G::Action>,
    deck: Option<Deck>,
    queued: Option<Body>,
}

impl<G: Game> Default for Intents<G> {
    fn default() -> Self {
        Intents { game: 0, chosen: Vec::new(), deck: None, queued: None }
    }
}

impl<G: Game> Session<G> {
    /// The decision that we owe, if any.
    pub fn turn(&self) -> Option<&Turn<G>> {
        self.turn.as_ref()
    }

    /// Takes one step of a play. Nothing is signed until the play is complete.
    pub fn choose(&mut self, prompt: PromptId, action: G::Action) -> Result<(), Refused> {
        let turn = self.turn.as_ref().filter(|turn| turn.id == prompt).ok_or(Refused::Stale)?;
        if !turn.legal.contains(&action) {
            let why = turn.position.check(&self.ledger.cards, action).err();
            return Err(Refused::NotAllowed(why.map(|breach| breach.0).unwrap_or_default()));
        }
        self.intents.chosen.push(action);
        self.redraft();
        Ok(())
    }

    /// Takes back a half-built play.
    pub fn cancel(&mut self) {
        self.intents.chosen.clear();
        self.redraft();
    }

    /// The deck that we last played, while it is time to choose the next game's. Both players may
    /// choose at once.
    pub fn sideboarding(&self) -> Option<&Deck> {
        let state = self.live()?;
        let (owing, Owed::Layout) = state.owes()? else { return None };
        let open = G::SIDEBOARD > 0 && !state.games().is_empty() && self.intents.deck.is_none();
        state.deck(self.seat).filter(|_| open && owing <= self.seat)
    }

    /// Plays the next game with all our registered cards but `side`.
    pub fn sideboard(&mut self, side: &[Face]) -> Result<(), Refused> {
        let state = self.sideboarding().and(self.state()).ok_or(Refused::Stale)?;
        let deck =
            state.sideboarded(&self.secrets, side).map_err(|why| Refused::NotAllowed(why.0))?;
        self.intents.deck = Some(deck);
        self.advance();
        Ok(())
    }

    /// Gives up the current game, when the next play is ours.
    pub fn concede(&mut self) -> Result<(), Refused> {
        self.queue(Body::Concede)
    }

    /// Offers to draw the match, when the next play is ours.
    pub fn offer_draw(&mut self) -> Result<(), Refused> {
        let offer = self.state().and_then(Match::draw_offer);
        Refused::unless(offer.is_none(), "a draw is already on offer")?;
        self.queue(Body::OfferDraw)
    }

    /// Accepts the opponent's offer of a draw, if it still stands when the next play is ours.
    pub fn accept_draw(&mut self) -> Result<(), Refused> {
        let offer = self.state().and_then(Match::draw_offer);
        Refused::unless(offer == Some(self.seat.other()), "no draw is on offer")?;
        self.queue(Body::AcceptDraw)
    }

    /// The concession, offer or acceptance that waits for our next play.
    pub fn queued(&self) -> Option<EventKind> {
        self.intents.queued.as_ref().filter(|_| self.live().is_some()).map(Body::kind)
    }

    /// Gives up the match at once, whoever's turn it is and with or without a link.
    pub fn resign(&mut self) -> Result<(), Refused> {
        Refused::unless(self.live().is_some(), "no match is under way")?;
        self.sign_note(&NoteBody::Resignation)
    }

    /// States that the opponent has run out of time, or cannot be reached after a resume. The match
    /// can still go on. While a witness keeps time it needs [`Session::can_claim_forfeit`], and
    /// then binds us until the witness answers.
    pub fn claim_timeout(&mut self) -> Result<(), Refused> {
        let is_allowed = !self.is_timed() || self.can_claim_forfeit();
        Refused::unless(is_allowed, "the witness has not said that the opponent's time is out")?;
        Refused::unless(self.awaited() == Some(self.seat.other()), "the opponent owes nothing")?;
        let room = self.ledger.notes_left(self.seat) > ENDING_NOTES;
        Refused::unless(room, "this match holds as many timeout claims as it can")?;
        self.sign_note(&NoteBody::TimeoutClaim)
    }

    pub(super) fn sign_note(&mut self, body: &NoteBody) -> Result<(), Refused> {
        self.sign_note_at(self.log().events(), body).map_err(Refused::NotAllowed)?;
        self.advance();
        Ok(())
    }

    fn queue(&mut self, body: Body) -> Result<(), Refused> {
        let playing =
            self.live().and_then(Match::owes).is_some_and(|(_, owed)| owed != Owed::Layout);
        Refused::unless(playing, "no game is under way")?;
        self.intents.queued = Some(body);
        self.redraft();
        Ok(())
    }

    /// The match, while events may still be signed.
    pub(super) fn live(&self) -> Option<&Match<G>> {
        // An ending can come undone, as when a witness proves false, but our audit may be out by then.
        let is_over = self.ledger.halted
            || self.outcome().is_some()
            || self.ledger.statements.result_at(self.seat).is_some();
        self.state().filter(|_| !is_over && !self.awaits_start() && !self.is_bound())
    }

    fn redraft(&mut self) {
        self.turn = None;
        self.advance();
    }

    /// Forgets a half-built play, because the chain has moved on from where it was drafted.
    pub(super) fn drop_draft(&mut self) {
        self.intents.chosen.clear();
        self.turn = None;
    }

    /// Signs everything that is ours to sign and needs no more from the player.
    pub(super) fn advance(&mut self) {
        self.stuck = self.sign_events().err().map(|breach| breach.0);
        if self.live().is_none() {
            self.drop_draft();
        }
        // A cheat who has also lost must not keep us from proving our win.
        if let Some(outcome) = self.outcome()
            && let Err(why) = self.sign_ending(outcome)
        {
            self.stuck = Some(why);
        }
    }

    fn sign_events(&mut self) -> Result<(), Breach> {
        self.knows_own_history |= self.links[Via::Opponent as usize].is_in_step(&self.ledger);
        self.is_held_back = false;
        while let Some(body) = self.next_body()? {
            if !self.knows_own_history {
                self.is_held_back = true;
                break;
            }
            self.ledger.sign_event(&self.identity, self.seat, &body)?;
            self.intents.queued.take_if(|queued| *queued == body);
            self.drop_draft();
        }
        Ok(())
    }

    /// The event that we owe, unless it waits for the player.
    fn next_body(&mut self) -> Result<Option<Body>, Breach> {
        self.lapse_proposals();
        let live = self.live().is_some();
        let Some(state) = self.ledger.state.as_mut().filter(|_| live) else { return Ok(None) };
        if self.intents.game != state.games().len() {
            self.intents = Intents { game: state.games().len(), ..Intents::default() };
        }
        let owed = state.owes().filter(|(seat, _)| *seat == self.seat).map(|(_, owed)| owed);
        let offer = state.draw_offer();
        self.intents.queued.take_if(|queued| match queued {
            Body::OfferDraw => offer.is_some(),
            Body::AcceptDraw => offer.is_none(),
            _ => false,
        });
        Ok(match owed {
            None => None,
            Some(_) if self.proposals.agreed.is_some() => self.proposals.agreed.clone(),
            Some(Owed::Share) => Some(state.compose_share(self.seat, &self.secrets)),
            Some(Owed::Layout) => {
                let fixed = G::SIDEBOARD == 0 || state.games().is_empty();
                let deck =
                    if fixed { Some(self.secrets.deck()) } else { self.intents.deck.as_ref() };
                deck.map(|deck| state.compose_layout(&self.secrets, deck))
            }
            Some(Owed::Play) if self.intents.queued.is_some() => self.intents.queued.clone(),
            Some(Owed::Play) if self.turn.is_some() => None,
            Some(Owed::Play) => {
                let draft = state.draft(self.seat, &self.secrets, &self.intents.chosen)?;
                Turn::of(draft, state, &self.intents.chosen)
                    .map(|turn| self.turn = Some(turn))
                    .err()
            }
        })
    }
}

fn prompt_id<G: Game>(state: &Match<G>, chosen: &[G::Action]) -> PromptId {
    let start = Hasher::new("prompt").hash(&state.id()).u32(state.events());
    let hash = chosen.iter().fold(start, |hasher, action| hasher.u32(action.code())).finish();
    hash.0[..6].iter().fold(0, |id, byte| id << 8 | PromptId::from(*byte))
}
