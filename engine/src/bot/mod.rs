//! Built-in players for any game that has a [`Strategy`].
//!
//! A [`Bot`] forgets everything that its seat may not know before it thinks, so it plays the same
//! in a simulation, where every face is at hand, as in a live match.

mod greedy;
mod kind;
mod lookahead;
mod playout;
mod search;
mod sideboard;

pub use kind::{BotKind, Budget, UnknownBot};
pub use lookahead::{Appraisal, DeadEnd, Lookahead, Sequel};

use crate::{Action, Chance, Deck, Face, Faces, Game, Position, Prompt, Seat, SeededChance, Wait};

/// After this many choices in one turn a bot stops thinking and makes for the end of the turn.
const PATIENCE: u32 = 200;

/// What the bots need to know about a game beyond its rules.
///
/// Wherever a method takes `known`, the faces that the bot may not see are guesses.
pub trait Strategy: Game {
    /// The lead, in the points of [`Strategy::evaluate`], that wins about three games in four.
    const CLEAR_LEAD: i32;
    /// The iterations of `search` that take about 25 ms.
    const ITERATIONS: u32;
    /// How many turns a playout covers, the current one included.
    const LOOKAHEAD: u16;
    /// The head start that `search` gives an action for each point of [`Strategy::instinct`], in
    /// the units of [`Appraisal::WIN`]. It keeps a few lucky playouts from outvoting good sense.
    const TRUST: i64 = 0;

    /// Gives a face to each of `owner`'s cards that `known` lacks: a plausible one that fits every
    /// public fact, such as declared affinities or the type of a face-down card.
    fn guess(&self, cards: &Self::Cards, owner: Seat, known: &mut Faces, chance: &mut impl Chance);

    /// How far `seat` is ahead in an unfinished game; negative if it is behind.
    fn evaluate(&self, cards: &Self::Cards, known: &Faces, seat: Seat) -> i32;

    /// How much a quick player wants a legal action, by rule of thumb. Doing nothing (passing,
    /// ending a turn) is 0. Playouts take the highest, so it must be cheap, and an action that can
    /// be repeated for ever must not be above 0.
    fn urge(&self, cards: &Self::Cards, known: &Faces, action: Self::Action) -> i32;

    /// The urge that `search` goes by. It is apart so that `greedy` can stay a fixed yardstick.
    fn instinct(&self, cards: &Self::Cards, known: &Faces, action: Self::Action) -> i32 {
        self.urge(cards, known, action)
    }

    /// The evaluation that `search` goes by, mostly at the start of a turn.
    fn outlook(&self, cards: &Self::Cards, known: &Faces, seat: Seat) -> i32 {
        self.evaluate(cards, known, seat)
    }

    /// How much a card gives for its cost. Bots sideboard the better cards in.
    fn merit(cards: &Self::Cards, face: Face) -> i32;

    /// The built-in games repeat this as it is. Generic code is optimised like the crate that uses
    /// it, and the program's crates are built for size.
    #[doc(hidden)]
    fn think(
        bot: &mut Bot,
        cards: &Self::Cards,
        position: &Position<Self>,
        prompt: Prompt,
        legal: &[Self::Action],
    ) -> Self::Action {
        bot.think(cards, position, prompt, legal)
    }
}

/// A built-in player. The same seed and the same positions give the same choices.
#[derive(Clone, Debug)]
pub struct Bot {
    kind: BotKind,
    chance: SeededChance,
    turn: u16,
    choices_this_turn: u32,
}

impl Bot {
    /// A player of this kind.
    pub fn new(kind: BotKind, seed: u64) -> Bot {
        Bot { kind, chance: SeededChance::new(seed), turn: 0, choices_this_turn: 0 }
    }

    /// Takes its chances from `seed` from here on.
    pub fn reseed(&mut self, seed: u64) {
        self.chance = SeededChance::new(seed);
    }

    /// Answers the waiting decision with one of `legal`, the deciding seat's [`Position::legal`].
    /// `None` if that is empty or no decision waits.
    #[inline]
    pub fn choose<G: Strategy>(
        &mut self,
        cards: &G::Cards,
        position: &Position<G>,
        legal: &[G::Action],
    ) -> Option<G::Action> {
        if legal.len() < 2 {
            return legal.first().copied();
        }
        let Wait::Decision(prompt) = position.game().wait() else { return None };
        let impatient = self.count_choice(position.game().turn()) > PATIENCE;
        Some(match self.kind {
            _ if impatient && legal.contains(&G::Action::PASS) => G::Action::PASS,
            BotKind::Greedy | BotKind::Search(_) if !impatient => {
                G::think(self, cards, position, prompt, legal)
            }
            _ => legal[self.chance.below(legal.len() as u32) as usize],
        })
    }

    /// Apart from `choose`, so that a random choice does not pay for this large frame.
    #[inline(never)]
    pub(crate) fn think<G: Strategy>(
        &mut self,
        cards: &G::Cards,
        position: &Position<G>,
        prompt: Prompt,
        legal: &[G::Action],
    ) -> G::Action {
        let own = position.seen_by(Some(prompt.seat));
        let BotKind::Search(budget) = self.kind else {
            return greedy::choose(cards, &own, prompt, legal, &mut self.chance);
        };
        let iterations = budget.iterations(G::ITERATIONS);
        search::choose(cards, &own, prompt.seat, legal, iterations, &mut self.chance)
    }

    /// The deck for the next game of a match: the cards of the legal `deck`, after legal swaps.
    pub fn sideboard<G: Strategy>(&mut self, cards: &G::Cards, deck: &Deck) -> Deck {
        match self.kind {
            BotKind::Random => sideboard::at_random::<G>(cards, deck, &mut self.chance),
            _ => sideboard::by_merit::<G>(cards, deck),
        }
    }

    fn count_choice(&mut self, turn: u16) -> u32 {
        if turn != self.turn {
            (self.turn, self.choices_this_turn) = (turn, 0);
        }
        self.choices_this_turn += 1;
        self.choices_this_turn
    }
}
