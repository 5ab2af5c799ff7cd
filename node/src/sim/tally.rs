//! Whole-number counts over games, which add up the same in any order.

use std::collections::BTreeMap;

use facedown_engine::{CardRef, Face, Game, Outcome, Position, Seat, SlotSet};

/// What is noted while one game is played.
pub(super) struct Notes {
    /// Choices among two or more actions.
    pub(super) decisions: u64,
    hands: [SlotSet; 2],
    /// For each seat and face, whether it has been in the hand.
    drawn: [Vec<bool>; 2],
}

impl Notes {
    pub(super) fn new(faces: u16) -> Notes {
        let drawn = [(); 2].map(|()| vec![false; faces.into()]);
        Notes { decisions: 0, hands: [SlotSet::EMPTY; 2], drawn }
    }

    /// Marks the cards in a hand as drawn. Those sent back during set-up do not count.
    #[inline(always)]
    pub(super) fn see_hand<G: Game>(&mut self, position: &Position<G>, owner: Seat) {
        let hand = position.game().hand(owner);
        if hand != self.hands[owner.index()] && position.game().turn() > 0 {
            self.hands[owner.index()] = hand;
            for slot in hand.iter() {
                if let Some(face) = position.known().get(CardRef { owner, slot }) {
                    self.drawn[owner.index()][usize::from(face.index())] = true;
                }
            }
        }
    }
}

/// So many wins in so many games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub(super) wins: u64,
    pub(super) games: u64,
}

impl Count {
    fn add(&mut self, won: bool) {
        self.merge(Count { wins: won.into(), games: 1 });
    }

    fn merge(&mut self, other: Count) {
        self.wins += other.wins;
        self.games += other.games;
    }
}

/// What is counted over many games.
pub(super) struct Tally {
    pub(super) sides: [Count; 2],
    /// Over the games that somebody won.
    pub(super) first_player: Count,
    pub(super) decisions: u64,
    /// How many games took each number of turns.
    pub(super) lengths: BTreeMap<u16, u64>,
    /// For each side and face, over the games in which it was drawn.
    pub(super) when_drawn: [Vec<Count>; 2],
    /// For each face, how often the conformance suite saw it played.
    pub(super) plays: Vec<u64>,
}

impl Tally {
    pub(super) fn new(faces: u16) -> Tally {
        Tally {
            sides: Default::default(),
            first_player: Count::default(),
            decisions: 0,
            lengths: BTreeMap::new(),
            when_drawn: [(); 2].map(|()| vec![Count::default(); faces.into()]),
            plays: vec![0; faces.into()],
        }
    }

    pub(super) fn add_game(&mut self, game: &impl Game, outcome: Outcome, notes: &Notes) {
        for seat in Seat::BOTH {
            let (side, won) = (seat.index(), outcome == Outcome::Won(seat));
            self.sides[side].add(won);
            let counts = self.when_drawn[side].iter_mut().zip(&notes.drawn[side]);
            counts.filter(|(_, drawn)| **drawn).for_each(|(count, _)| count.add(won));
        }
        if let Some((winner, first)) = outcome.winner().zip(game.first_player()) {
            self.first_player.add(first == winner);
        }
        self.decisions += notes.decisions;
        *self.lengths.entry(game.turn()).or_default() += 1;
    }

    pub(super) fn add_plays(&mut self, played: &[Face]) {
        played.iter().for_each(|face| self.plays[usize::from(face.index())] += 1);
    }

    pub(super) fn merge(&mut self, other: &Tally) {
        for side in 0..2 {
            self.sides[side].merge(other.sides[side]);
            let counts = self.when_drawn[side].iter_mut().zip(&other.when_drawn[side]);
            counts.for_each(|(count, more)| count.merge(*more));
        }
        self.first_player.merge(other.first_player);
        self.decisions += other.decisions;
        for (turns, games) in &other.lengths {
            *self.lengths.entry(*turns).or_default() += games;
        }
        self.plays.iter_mut().zip(&other.plays).for_each(|(plays, more)| *plays += more);
    }
}
