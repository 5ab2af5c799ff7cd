//! One game with the very chances that a match would have, but no sleeves and no signed events.

use facedown_engine::dealer::{Dealer, Fault};
use facedown_engine::{Faces, Game, Observer, Position, Seat, Setup, SlotSet, Wait};

use super::coins::coin;
use super::draft::{any_of, twins};
use crate::format::setup::Acceptance;
use crate::secrets::{Place, Purpose};
use crate::{Identity, Offer, Secrets, Terms};

/// All that a player brings to a match.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// Their key.
    pub identity: Identity,
    /// Their name.
    pub name: String,
    /// Their seed, and a legal deck.
    pub secrets: Secrets,
}

/// The first game of a match, for a simulation that knows both players' secrets. Two
/// [`Session`](crate::Session)s of the same entrants and terms, given the same choices, play the
/// same game.
pub struct Rehearsal<'a, G: Game> {
    cards: &'a G::Cards,
    dealer: Dealer<'a, G>,
    entrants: &'a [Entrant; 2],
    coins: u32,
    /// Where the latest step would be in the log.
    place: Place,
    /// Whose play that step was in, unless a coin has come since.
    author: Option<Seat>,
    /// What that play has re-sleeved since its last opening.
    resleeved: SlotSet,
}

impl<'a, G: Game> Rehearsal<'a, G> {
    /// Lays out the host's deck and the guest's. `terms` must name `cards`.
    pub fn new(cards: &'a G::Cards, terms: &Terms, entrants: &'a [Entrant; 2]) -> Self {
        let [host, guest] = entrants;
        let offer = Offer::sign(&host.identity, &host.name, terms.clone(), &host.secrets);
        let match_id =
            Acceptance::unsigned(&guest.identity, &guest.name, &guest.secrets).match_id(&offer);
        let layout_place = |seat: Seat| Place { match_id, position: seat.index() as u32, step: 0 };
        let mut known = Faces::default();
        let sizes = Seat::BOTH.map(|seat| {
            let secrets = &entrants[seat.index()].secrets;
            let mut order = secrets.stream(Purpose::Order, layout_place(seat));
            let faces = Position::<G>::layout(cards, secrets.deck(), &mut order);
            known.lay_out(seat, &faces);
            faces.len() as u8
        });
        let setup = Setup { rules_version: terms.rules_version, sizes, previous: None };
        let probes = u64::from_le_bytes(std::array::from_fn(|byte| match_id.0[byte]));
        Rehearsal {
            cards,
            dealer: Dealer::new(cards, Position::new(G::start(cards, setup), known), probes),
            entrants,
            coins: 0,
            place: layout_place(Seat::Guest),
            author: None,
            resleeved: SlotSet::EMPTY,
        }
    }

    /// As [`Dealer::checked`].
    pub fn checked(self, probe_every: u32) -> Self {
        Rehearsal { dealer: self.dealer.checked(probe_every), ..self }
    }

    /// The dealer, who has the position.
    pub fn dealer(&self) -> &Dealer<'a, G> {
        &self.dealer
    }

    /// Deals until a decision waits or the game is over, and returns which.
    #[inline]
    pub fn run_to_decision(&mut self, log: &mut impl Observer<G>) -> Result<Wait, Fault> {
        loop {
            match self.dealer.position().game().wait() {
                Wait::Coin => {
                    let [host, guest] =
                        self.entrants.each_ref().map(|entrant| entrant.secrets.share(self.coins));
                    let mut coin = coin(self.place.match_id, self.coins, &host, &guest);
                    // Each share is an event.
                    self.place.position += 2;
                    self.coins += 1;
                    self.author = None;
                    self.dealer.toss(&mut coin, log)?;
                }
                Wait::Open(owner, _) => {
                    self.take_step(owner, false);
                    self.resleeved = SlotSet::EMPTY;
                    self.dealer.open(log)?;
                }
                Wait::Resleeve(owner, slots) => {
                    self.take_step(owner, false);
                    self.resleeved = slots;
                    let mut order = self.secrets(owner).stream(Purpose::Order, self.place);
                    self.dealer.resleeve(&mut order, log)?;
                }
                // A session does not ask this either.
                wait => match self.dealer.position().game().indifferent_answer(self.cards) {
                    Some(action) => self.decide(action, &[action], log)?,
                    None => return Ok(wait),
                },
            }
        }
    }

    /// Answers the waiting decision with `action`, which is one of the `legal` ones.
    #[inline]
    pub fn decide(
        &mut self,
        mut action: G::Action,
        legal: &[G::Action],
        log: &mut impl Observer<G>,
    ) -> Result<(), Fault> {
        if let Wait::Decision(prompt) = self.dealer.position().game().wait() {
            let seat = prompt.seat;
            self.take_step(seat, prompt.starts_play);
            if !self.resleeved.is_empty() {
                let twins = twins(self.dealer.position(), seat, self.resleeved, legal, action);
                let chance = || self.secrets(seat).stream(Purpose::Twin, self.place);
                action = any_of(&twins, chance).unwrap_or(action);
            }
        }
        self.dealer.decide(action, log)
    }

    fn secrets(&self, seat: Seat) -> &Secrets {
        &self.entrants[seat.index()].secrets
    }

    /// Counts a step into the play under way, or into a new one, as `play_is_complete` has it.
    #[inline]
    fn take_step(&mut self, author: Seat, starts_play: bool) {
        if self.author == Some(author) && !starts_play {
            self.place.step += 1;
        } else {
            self.place = Place { position: self.place.position + 1, step: 0, ..self.place };
            (self.author, self.resleeved) = (Some(author), SlotSet::EMPTY);
        }
    }
}
