//! Whole games without a protocol, and the conformance suite that any [`Game`] must pass.

mod conformance;
mod probes;

use conformance::Conformance;

use crate::{Breach, Chance, Face, Game, Observer, Position, SeededChance, Slot, Wait};

/// Plays every part but the players': it tosses coins, opens sleeves and re-sleeves them in a
/// fresh secret order, as the two nodes of a match would.
pub struct Dealer<'a, G: Game> {
    cards: &'a G::Cards,
    position: Position<G>,
    chance: SeededChance,
    opened: Vec<(Slot, Face)>,
    order: Vec<Slot>,
    words: Vec<u32>,
    conformance: Option<Box<Conformance<'a, G>>>,
}

/// One answer to a [`Wait`], as every observer can take it.
#[derive(Debug)]
enum Input<'a, A> {
    Decision(A),
    /// The words that it drew.
    Coin(&'a [u32]),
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
            Input::Coin(words) => position.roll(cards, &mut Playback(words.iter()), log),
            Input::Opening(faces) => position.open(cards, faces, log),
            Input::Resleeving(order) => position.resleeve(cards, order, log),
        }
    }
}

/// Keeps the words that a coin draws, so that every observer can be given the same.
struct Recording<'a, C>(&'a mut C, &'a mut Vec<u32>);

impl<C: Chance> Chance for Recording<'_, C> {
    #[inline]
    fn next_u32(&mut self) -> u32 {
        let word = self.0.next_u32();
        self.1.push(word);
        word
    }
}

struct Playback<'a>(std::slice::Iter<'a, u32>);

impl Chance for Playback<'_> {
    /// No draw rejects the word that follows the last, so an observer who asks for more ends.
    fn next_u32(&mut self) -> u32 {
        self.0.next().copied().unwrap_or(u32::MAX)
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
        let (opened, order, words) = Default::default();
        Dealer { cards, position, chance, opened, order, words, conformance: None }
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
            match self.position.game().wait() {
                Wait::Coin => {
                    let mut coin = SeededChance::new(self.chance.next_u64());
                    self.toss(&mut coin, log)?;
                }
                Wait::Open(..) => self.open(log)?,
                Wait::Resleeve(..) => {
                    let mut chance = self.chance.clone();
                    self.resleeve(&mut chance, log)?;
                    self.chance = chance;
                }
                wait => return Ok(wait),
            }
        }
    }

    /// Answers the waiting coin, with the caller's chance in the place of the dealer's.
    #[inline]
    pub fn toss(
        &mut self,
        coin: &mut impl Chance,
        log: &mut impl Observer<G>,
    ) -> Result<(), Fault> {
        self.words.clear();
        self.position.roll(self.cards, &mut Recording(coin, &mut self.words), log)?;
        check(&mut self.conformance, &Input::Coin(&self.words), &self.position)
    }

    /// Answers the waiting opening.
    #[inline]
    pub fn open(&mut self, log: &mut impl Observer<G>) -> Result<(), Fault> {
        self.opened.clear();
        if let Wait::Open(owner, slots) = self.position.game().wait() {
            self.position.known().list(owner, slots, &mut self.opened);
        }
        self.position.open(self.cards, &self.opened, log)?;
        check(&mut self.conformance, &Input::Opening(&self.opened), &self.position)
    }

    /// Answers the waiting re-sleeving, in the order that the caller's chance gives.
    #[inline]
    pub fn resleeve(
        &mut self,
        chance: &mut impl Chance,
        log: &mut impl Observer<G>,
    ) -> Result<(), Fault> {
        self.order.clear();
        if let Wait::Resleeve(_, slots) = self.position.game().wait() {
            self.order.extend(slots.iter());
        }
        chance.shuffle(&mut self.order);
        self.position.resleeve(self.cards, Some(&self.order), log)?;
        check(&mut self.conformance, &Input::Resleeving(Some(&self.order)), &self.position)
    }

    /// Answers the waiting decision with an action from [`Position::legal`].
    #[inline(always)]
    pub fn decide(&mut self, action: G::Action, log: &mut impl Observer<G>) -> Result<(), Fault> {
        self.position.apply_listed(self.cards, action, log);
        check(&mut self.conformance, &Input::Decision(action), &self.position)
    }
}

/// Runs the suite, if there is one, on the input that `position` has just taken.
#[inline(always)]
fn check<G: Game>(
    suite: &mut Option<Box<Conformance<'_, G>>>,
    input: &Input<G::Action>,
    position: &Position<G>,
) -> Result<(), Fault> {
    match suite {
        Some(suite) => suite.follow(input, position),
        None => Ok(()),
    }
}
