//! A comparison's results, as JSON, a table or CSV.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::iter::Sum;
use std::time::Duration;

use facedown_core::text::cell;
use facedown_engine::Game;
use facedown_engine::decklist::counts;
use serde::Serialize;

use super::Comparison;
use super::pair::differences;
use crate::sim::report::{WinRate, Z};
use crate::sim::tally::Count;

/// Pairs of games, by which of the versions won theirs.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Pairs {
    both: u64,
    only_old: u64,
    only_new: u64,
    neither: u64,
}

impl Pairs {
    pub(super) fn add(&mut self, won: [bool; 2]) {
        *match won {
            [true, true] => &mut self.both,
            [true, false] => &mut self.only_old,
            [false, true] => &mut self.only_new,
            [false, false] => &mut self.neither,
        } += 1;
    }

    fn games(self) -> u64 {
        self.both + self.only_old + self.only_new + self.neither
    }
}

impl Sum for Pairs {
    fn sum<I: Iterator<Item = Pairs>>(parts: I) -> Pairs {
        parts.fold(Pairs::default(), |sum, part| Pairs {
            both: sum.both + part.both,
            only_old: sum.only_old + part.only_old,
            only_new: sum.only_new + part.only_new,
            neither: sum.neither + part.neither,
        })
    }
}

/// The new version's win rate less the old one's, with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
struct Difference {
    value: f64,
    low: f64,
    high: f64,
}

impl From<Pairs> for Difference {
    /// Bonett and Price's interval: Wald's, with one more pair won by each version alone. It stays
    /// honest when few pairs differ, as is usual after a small change.
    fn from(pairs: Pairs) -> Difference {
        let (games, old, new) =
            (pairs.games() as f64, pairs.only_old as f64, pairs.only_new as f64);
        let [only_old, only_new] = [old, new].map(|wins| (wins + 1.0) / (games + 2.0));
        let centre = only_new - only_old;
        let spread = Z * ((only_new + only_old - centre * centre) / (games + 2.0)).sqrt();
        // Adding zero turns -0.0 into 0.0.
        let rounded = |share: f64| (share.clamp(-1.0, 1.0) * 1e4).round() / 1e4 + 0.0;
        let [value, low, high] =
            [(new - old) / games.max(1.0), centre - spread, centre + spread].map(rounded);
        Difference { value, low, high }
    }
}

/// How the two versions did against one opponent, or all.
#[derive(Serialize)]
struct Score {
    games: u64,
    win_rates: [WinRate; 2],
    pairs: Pairs,
    difference: Difference,
}

impl From<Pairs> for Score {
    fn from(pairs: Pairs) -> Score {
        let games = pairs.games();
        let rate = |alone| Count { wins: pairs.both + alone, games }.into();
        let win_rates = [pairs.only_old, pairs.only_new].map(rate);
        Score { games, win_rates, pairs, difference: pairs.into() }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] = self.win_rates.map(|rate| rate.rate * 100.0);
        let Difference { value, low, high } = self.difference;
        let [value, low, high] = [value, low, high].map(|share| share * 100.0);
        let games = self.games;
        write!(f, "{games:>7} {old:>6.1}% {new:>6.1}% {value:>+11.1}  {low:>+6.1} to {high:>+6.1}")
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "matchup")]
pub(crate) struct Matchup {
    opponent: String,
    #[serde(flatten)]
    score: Score,
}

/// The results. It serialises as the last JSON line, which leaves the matchups out.
#[derive(Serialize)]
#[serde(tag = "type", rename = "comparison")]
pub(crate) struct Report {
    decks: [String; 2],
    removed: BTreeMap<String, usize>,
    added: BTreeMap<String, usize>,
    opponents: Vec<String>,
    bots: [String; 2],
    seed: u64,
    seconds: f64,
    #[serde(flatten)]
    total: Score,
    /// `old` or `new`, if the interval leaves 0 out.
    better: Option<&'static str>,
    #[serde(skip)]
    pub(crate) matchups: Vec<Matchup>,
}

impl Report {
    pub(super) fn new<G: Game>(run: &Comparison<G>, pairs: &[Pairs], elapsed: Duration) -> Report {
        let [old, new] = run.versions.each_ref().map(|version| version.deck.main());
        let [removed, added] = differences(old, new).1.map(|faces| {
            let counts = counts(&*run.cards, &faces).into_iter();
            counts.map(|(name, copies)| (name.to_string(), copies)).collect()
        });
        let opponents: Vec<String> = run.gauntlet.iter().map(|it| it.name.clone()).collect();
        let matchup = |(opponent, pairs): (&String, &Pairs)| Matchup {
            opponent: opponent.clone(),
            score: (*pairs).into(),
        };
        let total = Score::from(pairs.iter().copied().sum::<Pairs>());
        let Difference { low, high, .. } = total.difference;
        Report {
            decks: run.versions.each_ref().map(|version| version.name.clone()),
            removed,
            added,
            matchups: opponents.iter().zip(pairs).map(matchup).collect(),
            opponents,
            bots: run.bots.each_ref().map(ToString::to_string),
            seed: run.seed,
            seconds: elapsed.as_secs_f64(),
            total,
            better: (low > 0.0).then_some("new").or((high < 0.0).then_some("old")),
        }
    }

    /// A row for each opponent, and last one for them all, which names none.
    pub(crate) fn csv(&self) -> String {
        let mut csv =
            String::from("opponent,games,old_wins,new_wins,only_old,only_new,difference,low,high");
        let rows = self.matchups.iter().map(|it| (it.opponent.as_str(), &it.score));
        for (opponent, Score { games, pairs, difference, .. }) in rows.chain([("", &self.total)]) {
            let (Pairs { both, only_old, only_new, .. }, opponent) = (*pairs, cell(opponent));
            let (old, new) = (both + only_old, both + only_new);
            let Difference { value, low, high } = difference;
            let _ = write!(
                csv,
                "\n{opponent},{games},{old},{new},{only_old},{only_new},{value},{low},{high}"
            );
        }
        csv
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] = &self.decks;
        writeln!(f, "Old: {old}\nNew: {new}")?;
        for (sign, cards) in [('-', &self.removed), ('+', &self.added)] {
            cards.iter().try_for_each(|(name, copies)| writeln!(f, "  {sign}{copies} {name}"))?;
        }
        let width = self.opponents.iter().map(|name| name.chars().count()).fold(7, usize::max);
        writeln!(
            f,
            "\n{:width$}   games     old     new  difference      95% interval",
            "Against"
        )?;
        for Matchup { opponent, score } in &self.matchups {
            writeln!(f, "{opponent:width$} {score}")?;
        }
        writeln!(f, "{:width$} {}\n", "All", self.total)?;
        match self.better {
            Some(version) => writeln!(f, "The {version} version is better against this gauntlet.")?,
            None if self.total.games == 0 => writeln!(f, "This shard has no games.")?,
            None => writeln!(f, "Neither version is shown to be better: the interval includes 0.")?,
        }
        let (Pairs { only_old, only_new, .. }, [ours, theirs]) = (self.total.pairs, &self.bots);
        writeln!(f, "Games that one version alone won: old {only_old}, new {only_new}")?;
        write!(
            f,
            "Played by {ours} against {theirs} in {:.2} s, with seed {}",
            self.seconds, self.seed
        )
    }
}

#[cfg(test)]
mod tests {
    use facedown_engine::{Chance, SeededChance};

    use super::*;

    fn bounds(both: u64, only_old: u64, only_new: u64, neither: u64) -> [f64; 3] {
        let Difference { value, low, high } = Pairs { both, only_old, only_new, neither }.into();
        [value, low, high]
    }

    #[test]
    fn intervals_are_bonett_and_prices() {
        assert_eq!(bounds(40, 4, 14, 40), [0.102, 0.0146, 0.1854]);
        assert_eq!(bounds(40, 14, 4, 40), [-0.102, -0.1854, -0.0146]);
        assert_eq!(bounds(50, 0, 0, 48), [0.0, -0.0277, 0.0277]);
        assert_eq!(bounds(0, 0, 0, 0), [0.0, -1.0, 1.0]);
    }

    #[test]
    fn the_interval_holds_the_true_difference_nineteen_times_in_twenty() {
        let mut chance = SeededChance::new(1);
        for (only_old, only_new) in [(1, 3), (10, 10), (5, 25)] {
            let truth = f64::from(only_new - only_old) / 100.0;
            let covers = |_: &u32| {
                let mut pairs = Pairs::default();
                for percent in (0..200).map(|_| chance.next_u32() % 100) {
                    pairs.add([percent < only_old, percent >= 100 - only_new]);
                }
                let Difference { low, high, .. } = pairs.into();
                (low..=high).contains(&truth)
            };
            let covered = (0..1000).filter(covers).count();
            assert!((935..=985).contains(&covered), "{covered} of 1000 around {truth}");
        }
    }
}
