//! Points, tie-breaks and ranks, in exact arithmetic.

use std::cmp::Reverse;

use num_rational::BigRational;

use super::rounds::Next;
use super::{Number, Score, Structure, Table, Tournament};

/// A fraction from a third to one.
pub type Rate = BigRational;

/// One player's row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub player: Number,
    /// Their place in the seeding, from 0.
    pub seed: usize,
    pub points: u32,
    /// Matches won, byes included, then drawn and lost.
    pub record: [u32; 3],
    /// Opponents' match-win rate, game-win rate, and opponents' game-win rate.
    pub tie_breaks: [Rate; 3],
}

/// A player's rounds that count for points: all but those of a top cut.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// Won, drawn and lost.
    matches: [u32; 3],
    games: [u32; 3],
    pub(super) byes: usize,
    pub(super) opponents: Vec<Number>,
}

fn points([won, drawn, _]: [u32; 3]) -> u32 {
    won * Score::Win.points() + drawn * Score::Draw.points()
}

fn fraction(part: u32, whole: u32) -> Rate {
    Rate::new(part.into(), whole.max(1).into())
}

fn rate(record: [u32; 3]) -> Rate {
    fraction(points(record), Score::Win.points() * record.iter().sum::<u32>()).max(fraction(1, 3))
}

impl Tally {
    pub(super) fn points(&self) -> u32 {
        points(self.matches)
    }

    fn add(&mut self, score: Score, games: [u8; 3]) {
        self.matches[2 - score as usize] += 1;
        self.games.iter_mut().zip(games).for_each(|(sum, games)| *sum += u32::from(games));
    }
}

impl Tournament {
    /// Best first. A bracket ranks by how far each got in it, and then by points.
    pub fn standings(&self) -> Vec<Standing> {
        let mut smallest_round = vec![usize::MAX; self.entrants.len()];
        let brackets =
            self.rounds.iter().flat_map(|round| [round.slots.clone(), round.advancing()]);
        let last = match self.next() {
            Some(Next::Over(winner)) => Some(vec![winner]),
            _ => None,
        };
        for slots in brackets.chain([last]).flatten() {
            for player in slots.iter().flatten() {
                smallest_round[usize::from(*player)] = slots.len();
            }
        }
        let mut standings = self.by_points();
        standings.sort_by_key(|standing| smallest_round[usize::from(standing.player)]);
        standings
    }

    /// The games that count for a table: the host's wins, drawn games, and the guest's wins. A
    /// winner always has a match's worth, and one who did not earn it by play has lost none.
    pub fn games_at(&self, table: &Table) -> Option<[u8; 3]> {
        let scores = table.scores()?;
        let is_as_played = |played: [Score; 2]| table.rulings.is_empty() && played == scores;
        let played = table.finding.as_ref().filter(|finding| is_as_played(finding.played));
        let (wins, drawn) = played.map_or(([0; 2], 0), |it| (it.wins, it.drawn_games));
        let needed = self.wins_needed();
        Some(match (scores, played.map(|finding| finding.ending)) {
            (_, Some(super::MatchEnding::Played)) => [wins[0], drawn, wins[1]],
            ([Score::Win, _], _) => [needed, drawn, wins[1].min(needed - 1)],
            ([_, Score::Win], _) => [wins[0].min(needed - 1), drawn, needed],
            _ => [0; 3],
        })
    }

    fn wins_needed(&self) -> u8 {
        self.rules.terms.best_of / 2 + 1
    }

    pub(super) fn tallies(&self) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.entrants.len()];
        let is_elimination = self.rules.structure == Structure::Elimination;
        for round in self.rounds.iter().filter(|round| round.slots.is_none() || is_elimination) {
            for player in &round.byes {
                let tally = &mut tallies[usize::from(*player)];
                tally.add(Score::Win, [self.wins_needed(), 0, 0]);
                tally.byes += 1;
            }
            for table in &round.tables {
                let Some((scores, mut games)) = table.scores().zip(self.games_at(table)) else {
                    continue;
                };
                for seat in [0, 1] {
                    let tally = &mut tallies[usize::from(table.players[seat])];
                    tally.add(scores[seat], games);
                    tally.opponents.push(table.players[1 - seat]);
                    games.reverse();
                }
            }
        }
        tallies
    }

    pub(super) fn by_points(&self) -> Vec<Standing> {
        let tallies = self.tallies();
        let rates: Vec<_> = tallies.iter().map(|it| [rate(it.matches), rate(it.games)]).collect();
        let standing = |(seed, player): (usize, Number)| {
            let tally = &tallies[usize::from(player)];
            let of_opponents = |which: usize| {
                let each = tally.opponents.iter().map(|other| &rates[usize::from(*other)][which]);
                (each.sum::<Rate>() * fraction(1, tally.opponents.len() as u32)).max(fraction(1, 3))
            };
            let tie_breaks = [of_opponents(0), rate(tally.games), of_opponents(1)];
            Standing { player, seed, points: tally.points(), record: tally.matches, tie_breaks }
        };
        let mut standings: Vec<_> = self.seeding().into_iter().enumerate().map(standing).collect();
        standings.sort_by_cached_key(|row| Reverse((row.points, row.tie_breaks.clone())));
        standings
    }
}
