//! A game as it was played, kept so that it can be written as a scenario.

use crate::{Breach, Chance, Face, Game, Observer, Position, Seat, Slot, Wait};

/// One answer to a [`Wait`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input<A> {
    /// A legal action.
    Decision(A),
    /// The words that a coin gave.
    Coin(Vec<u32>),
    /// The face in each sleeve that was opened.
    Opening(Vec<(Slot, Face)>),
    /// The order, as [`Position::resleeve`] takes it.
    Resleeving(Option<Vec<Slot>>),
}

impl<A: Copy> Input<A> {
    /// The words that the waiting coin of `game` would take from `chance`.
    pub fn coin<G: Game<Action = A>>(cards: &G::Cards, game: &G, chance: impl Chance) -> Input<A> {
        let mut tap = Tap { chance, words: Vec::new() };
        game.clone().roll(cards, &mut tap, &mut ());
        Input::Coin(tap.words)
    }

    pub(super) fn give<G: Game<Action = A>>(
        &self,
        cards: &G::Cards,
        position: &mut Position<G>,
        log: &mut impl Observer<G>,
    ) -> Result<(), Breach> {
        match self {
            Input::Decision(action) => {
                // Nobody is held to a face that they did not know themselves.
                if let Wait::Decision(prompt) = position.game().wait() {
                    position.seen_by(Some(prompt.seat)).check(cards, *action)?;
                    position.apply_listed(cards, *action, log);
                    return Ok(());
                }
                Err(Breach("no decision is due".into()))
            }
            Input::Coin(words) => position.roll(cards, &mut Words(words.iter()), log),
            Input::Opening(faces) => position.open(cards, faces, log),
            Input::Resleeving(sources) => position.resleeve(cards, sources.as_deref(), log),
        }
    }
}

/// Keeps the words that are taken from a source.
struct Tap<C> {
    chance: C,
    words: Vec<u32>,
}

impl<C: Chance> Chance for Tap<C> {
    fn next_u32(&mut self) -> u32 {
        let word = self.chance.next_u32();
        self.words.push(word);
        word
    }
}

/// Gives a coin's words again.
pub(super) struct Words<'a>(pub(super) std::slice::Iter<'a, u32>);

impl Chance for Words<'_> {
    fn next_u32(&mut self) -> u32 {
        // The largest word is never rejected, so too few of them cannot make a loop.
        self.0.next().copied().unwrap_or(u32::MAX)
    }
}

/// A position, and every input since.
#[derive(Clone, Debug)]
pub struct Transcript<G: Game> {
    pub(super) start: Position<G>,
    pub(super) inputs: Vec<Input<G::Action>>,
    now: Position<G>,
}

impl<G: Game> Transcript<G> {
    /// One that starts between plays, as a new game does.
    pub fn new(start: Position<G>) -> Transcript<G> {
        Transcript { now: start.clone(), start, inputs: Vec::new() }
    }

    /// Adds the next input, unless the game refuses it.
    pub fn push(&mut self, cards: &G::Cards, input: Input<G::Action>) -> Result<(), Breach> {
        input.give(cards, &mut self.now, &mut ())?;
        self.inputs.push(input);
        Ok(())
    }

    /// The game after the last input.
    pub fn position(&self) -> &Position<G> {
        &self.now
    }

    /// Whether a player is asked or the game is over: the places where a scenario can stop.
    pub fn is_at_rest(&self) -> bool {
        is_at_rest(self.now.game())
    }

    /// Forgets a seat's hidden cards, from the start.
    pub fn forget(&mut self, seat: Seat) {
        self.start = self.start.seen_by(Some(seat.other()));
        self.now = self.now.seen_by(Some(seat.other()));
    }
}

pub(super) fn is_at_rest(game: &impl Game) -> bool {
    matches!(game.wait(), Wait::Decision(_) | Wait::Over(_))
}
