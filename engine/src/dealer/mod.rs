//! Whole games without a protocol, and the conformance suite that any [`Game`] must pass.

mod conformance;
mod probes;

use conformance::Conformance;

use crate::{Breach, CardRef, Chance, Face, Game, Observer, Position, SeededChance, Slot, Wait};

/// Plays every part but the players': it tosses coins, opens sleeves and re-sleeves them in a
/// fresh secret order, as the two nodes of a match would.
pub struct Dealer<'a, G: Game> {
    cards: &'a G::Cards,
    position: Position<G>,
    chance: SeededChance,
    opened: Vec<(Slot, Face)>,
    order: Vec<Slot>,
    conformance: Option<Box<Conformance<'a, G>>>,
}

/// One answer to a [`Wait`], as every observer can take it.
#[derive(Debug)]
enum Input<'a, A> {
    Decision(A),
    /// The seed of its numbers.
    Coin(u64),
    Opening(&'a [(Slot, Face)]),
    /// The order, if this observer knows it.
    Resleeving(Option<&'a [Slot]>),
}

impl<A: Copy> Input<'_, A> {
    #[inline]
    fn give<G: Game<Action = A>>(
        &self,
        cards: &G::Cards,
        position: &mut Position<G>,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        match *self {
            Input::Decision(action) => position.apply(cards, action, log),
            Input::Coin(seed) => position.roll(cards, &mut SeededChance::new(seed), log),
            Input::Opening(faces) => position.open(cards, faces, log),
            Input::Resleeving(order) => position.resleeve(cards, order, log),
        }
    }
}

/// A way in which a game's rules broke the contract of [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl From<Breach> for Fault {
    fn from(breach: Breach) -> Fault {
        Fault(format!("an honest input was refused: {breach}"))
    }
}

impl<'a, G: Game> Dealer<'a, G> {
    /// Deals on from `position`, which knows every face.
    pub fn new(cards: &'a G::Cards, position: Position<G>, seed: u64) -> Self {
        let chance = SeededChance::new(seed);
        Dealer { cards, position, chance, opened: Vec::new(), order: Vec::new(), conformance: None }
    }

    /// Runs the conformance suite from here on, without changing the course of the game.
    ///
    /// At every input, the invariants hold, and both seats and a spectator reach the same public
    /// state. At every decision, the legal list is sound and an unlisted action is refused. At one
    /// decision in `probe_every`, the costly probes run too: every listed action is taken, the
    /// hidden faces are redealt, the table is put into words, and a cheat plays on.
    pub fn checked(mut self, probe_every: u32) -> Self {
        let seed = self.chance.clone().next_u64();
        let suite = Conformance::new(self.cards, &self.position, probe_every, seed);
        self.conformance = Some(Box::new(suite));
        self
    }

    /// The game, with every face known.
    pub fn position(&self) -> &Position<G> {
        &self.position
    }

    /// The cards played so far, once for each play. Only a checked dealer keeps them.
    pub fn played(&self) -> &[Face] {
        self.conformance.as_ref().map_or(&[], |suite| &suite.played)
    }

    /// Deals until a decision waits or the game is over, and returns which.
    #[inline]
    pub fn run_to_decision(&mut self, log: &mut impl Observer<G>) -> Result<Wait, Fault> {
        loop {
            let input = match self.position.game().wait() {
                Wait::Coin => Input::Coin(self.chance.next_u64()),
                Wait::Open(owner, slots) => {
                    let known = self.position.known();
                    let face = |slot| Some((slot, known.get(CardRef { owner, slot })?));
                    self.opened.clear();
                    self.opened.extend(slots.iter().filter_map(face));
                    Input::Opening(&self.opened)
                }
                Wait::Resleeve(_, slots) => {
                    self.order.clear();
                    self.order.extend(slots.iter());
                    self.chance.shuffle(&mut self.order);
                    Input::Resleeving(Some(&self.order))
                }
                wait => return Ok(wait),
            };
            input.give(self.cards, &mut self.position, log)?;
            if let Some(suite) = &mut self.conformance {
                suite.follow(&input, &self.position)?;
            }
        }
    }

    /// Answers the waiting decision with an action from [`Position::legal`].
    #[inline]
    pub fn decide(&mut self, action: G::Action, log: &mut impl Observer<G>) -> Result<(), Fault> {
        self.position.apply_listed(self.cards, action, log);
        match &mut self.conformance {
            Some(suite) => suite.follow(&Input::Decision(action), &self.position),
            None => Ok(()),
        }
    }
}
