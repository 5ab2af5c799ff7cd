//! A run's results, as JSON, a table or CSV.

use std::fmt::{self, Write};
use std::time::Duration;

use facedown_engine::{CardSet, Face, Game};
use serde::Serialize;

use super::Plan;
use super::commentary::NAMES;
use super::tally::{Count, Tally};
use facedown_core::text::cell;

/// Standard deviations on each side of a 95% interval.
pub(super) const Z: f64 = 1.96;

/// The results. It serialises as the last JSON line, which leaves the cards out.
#[derive(Serialize)]
#[serde(tag = "type", rename = "sim")]
pub(crate) struct Report {
    games: u64,
    wins: [u64; 2],
    draws: u64,
    decisions: u64,
    seconds: f64,
    seed: u64,
    decks: [String; 2],
    bots: [String; 2],
    win_rates: [WinRate; 2],
    first_player: WinRate,
    turns: Turns,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<Coverage>,
    #[serde(skip)]
    pub(crate) cards: Vec<CardRate>,
}

/// A win rate with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct WinRate {
    games: u64,
    wins: u64,
    pub(super) rate: f64,
    low: f64,
    high: f64,
}

#[derive(Serialize)]
struct Turns {
    mean: f64,
    min: u16,
    median: f64,
    max: u16,
}

/// Which of the cards that could have been played were.
#[derive(Serialize)]
struct Coverage {
    cards_played: usize,
    never_played: Vec<String>,
}

/// A side's win rate in the games in which it drew a card.
#[derive(Serialize)]
#[serde(tag = "type", rename = "card")]
pub(crate) struct CardRate {
    side: usize,
    id: String,
    name: String,
    #[serde(flatten)]
    rate: WinRate,
}

impl From<Count> for WinRate {
    fn from(Count { wins, games }: Count) -> WinRate {
        let (won, played) = (wins as f64, games as f64);
        let rate = won / played.max(1.0);
        let centre = won + Z * Z / 2.0;
        let spread = Z * (won * (1.0 - rate) + Z * Z / 4.0).sqrt();
        let [low, high] = [-spread, spread].map(|offset| (centre + offset) / (played + Z * Z));
        WinRate { games, wins, rate: rounded(rate), low: rounded(low), high: rounded(high) }
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round().abs() / 1e4
}

impl fmt::Display for WinRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rate, low, high] = [self.rate, self.low, self.high].map(|share| share * 100.0);
        write!(f, "{:>7} {:>7} {rate:>7.1}%  {low:>5.1}% to {high:>5.1}%", self.games, self.wins)
    }
}

impl Turns {
    fn of(tally: &Tally) -> Turns {
        let games = tally.sides[0].games;
        let nth = |place: u64| {
            let mut passed = 0;
            let reached = tally.lengths.iter().find(|(_, games)| {
                passed += **games;
                passed > place
            });
            reached.map_or(0, |(turns, _)| *turns)
        };
        let total: u64 = tally.lengths.iter().map(|(turns, games)| u64::from(*turns) * games).sum();
        let mean = rounded(total as f64 / games.max(1) as f64);
        let last = games.saturating_sub(1);
        let median = f64::midpoint(nth(last / 2).into(), nth(games / 2).into());
        Turns { mean, min: nth(0), median, max: nth(last) }
    }
}

impl Coverage {
    fn of<G: Game>(plan: &Plan<G>, tally: &Tally) -> Coverage {
        let could_be_dealt = |face: &Face| {
            plan.sides.iter().any(|side| match &side.deck {
                Some(deck) => deck.main().contains(face),
                None => plan.cards.info(*face).kind != "token",
            })
        };
        let (played, never): (Vec<Face>, Vec<Face>) = (plan.cards.faces().filter(could_be_dealt))
            .partition(|face| tally.plays[usize::from(face.index())] > 0);
        let never_played = never.into_iter().map(|face| plan.cards.name(face).into()).collect();
        Coverage { cards_played: played.len(), never_played }
    }
}

impl Report {
    pub(super) fn new<G: Game>(plan: &Plan<G>, tally: &Tally, elapsed: Duration) -> Report {
        let mut cards = Vec::new();
        for (side, counts) in tally.when_drawn.iter().enumerate() {
            let drawn = plan.cards.faces().zip(counts).filter(|(_, count)| count.games > 0);
            cards.extend(drawn.map(|(face, count)| CardRate {
                side,
                id: plan.cards.id(face).into(),
                name: plan.cards.name(face).into(),
                rate: (*count).into(),
            }));
        }
        cards.sort_by(|a, b| a.side.cmp(&b.side).then(b.rate.rate.total_cmp(&a.rate.rate)));
        Report {
            games: tally.sides[0].games,
            wins: tally.sides.map(|count| count.wins),
            draws: tally.sides[0].games - tally.first_player.games,
            decisions: tally.decisions,
            seconds: elapsed.as_secs_f64(),
            seed: plan.seed,
            decks: plan.sides.each_ref().map(|side| side.name.clone()),
            bots: plan.sides.each_ref().map(|side| side.bot.to_string()),
            win_rates: tally.sides.map(WinRate::from),
            first_player: tally.first_player.into(),
            turns: Turns::of(tally),
            checked: plan.check.map(|_| Coverage::of(plan, tally)),
            cards,
        }
    }

    fn side(&self, side: usize) -> String {
        format!("{}: {}, {}", NAMES[side], self.decks[side], self.bots[side])
    }

    /// One row for each measure.
    pub(crate) fn csv(&self) -> String {
        let mut csv = String::from("measure,side,id,name,games,count,value,low,high");
        let mut row = |measure: &str, side: &str, id: &str, name: &str, figures: String| {
            let _ = write!(csv, "\n{measure},{side},{},{},{figures}", cell(id), cell(name));
        };
        let figures = |WinRate { games, wins, rate, low, high }: WinRate| {
            format!("{games},{wins},{rate},{low},{high}")
        };
        for (side, name) in NAMES.into_iter().enumerate() {
            row("wins", name, "", &self.decks[side], figures(self.win_rates[side]));
        }
        row("draws", "", "", "", figures(Count { wins: self.draws, games: self.games }.into()));
        row("first-player-wins", "", "", "", figures(self.first_player));
        let Turns { mean, min, median, max } = self.turns;
        row("mean-turns", "", "", "", format!("{},,{mean},,", self.games));
        row("median-turns", "", "", "", format!("{},,{median},{min},{max}", self.games));
        for card in &self.cards {
            row("wins-when-drawn", NAMES[card.side], &card.id, &card.name, figures(card.rate));
        }
        csv
    }
}

impl fmt::Display for Report {
    /// The cards come first, so that the summary is what stays on the screen.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = [0, 1].map(|side| self.side(side));
        let titles = NAMES.map(|name| format!("When {name} drew"));
        let labels = sides.iter().chain(self.cards.iter().map(|card| &card.name));
        let width = labels.map(|label| label.chars().count()).fold(12, usize::max);
        let heading = "  games    wins     rate      95% interval";
        for cards in self.cards.chunk_by(|a, b| a.side == b.side) {
            writeln!(f, "{:width$} {heading}", titles[cards[0].side])?;
            cards.iter().try_for_each(|card| writeln!(f, "{:width$} {}", card.name, card.rate))?;
            writeln!(f)?;
        }
        writeln!(f, "{:width$} {heading}", "")?;
        for (side, rate) in sides.iter().zip(self.win_rates) {
            writeln!(f, "{side:width$} {rate}")?;
        }
        writeln!(f, "{:width$} {}\n", "First player", self.first_player)?;
        let Turns { mean, min, median, max } = self.turns;
        writeln!(f, "Drawn games: {}", self.draws)?;
        writeln!(f, "Turns: mean {mean:.1}, median {median}, from {min} to {max}")?;
        write!(
            f,
            "Decisions: {} in {:.2} s, with seed {}",
            self.decisions, self.seconds, self.seed
        )?;
        if let Some(Coverage { cards_played, never_played }) = &self.checked {
            let cards = cards_played + never_played.len();
            write!(f, "\nEvery check passed. Cards played: {cards_played} of {cards}")?;
            if !never_played.is_empty() {
                write!(f, "\nNever played: {}", never_played.join("; "))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        let bounds = |wins, games| {
            let rate = WinRate::from(Count { wins, games });
            [rate.rate, rate.low, rate.high]
        };
        assert_eq!(bounds(50, 100), [0.5, 0.4038, 0.5962]);
        assert_eq!(bounds(0, 10), [0.0, 0.0, 0.2775]);
        assert_eq!(bounds(10, 10), [1.0, 0.7225, 1.0]);
        assert_eq!(bounds(0, 0), [0.0, 0.0, 1.0]);
    }
}
