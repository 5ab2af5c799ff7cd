//! The starter decks against each other, and the bots against each other with them.
//! `GAMES=N` plays that many of each pairing; `--nocapture` shows the counts.

use facedown_engine::bot::BotKind;
use facedown_engine::legions::Legions;

use crate::dealt::{deal, finish, starter};

/// Each side's wins and the draws, in percent. `decks` gives the starter decks for a seed.
fn percentages(games: u64, bots: [&str; 2], decks: impl Fn(u64) -> [u64; 2]) -> [f64; 3] {
    let games = std::env::var("GAMES").map_or(games, |games| games.parse().unwrap());
    let kinds = bots.map(|bot| bot.parse::<BotKind>().unwrap());
    let mut results = [0; 3];
    for seed in 0..games {
        let mut dealer = deal::<Legions>(&decks(seed).map(starter::<Legions>), seed);
        let winner = finish(&mut dealer, kinds, seed, |_| {}).winner();
        results[winner.map_or(2, |seat| seat.index())] += 1;
    }
    println!("{bots:?} with decks {:?}: won, lost, drawn {results:?}", decks(0));
    results.map(|count| 100.0 * f64::from(count) / games as f64)
}

#[test]
fn no_starter_deck_dominates_and_few_games_are_drawn() {
    for decks in [[0, 1], [1, 2], [2, 0]] {
        let [won, lost, drawn] = percentages(120, ["greedy"; 2], |_| decks);
        assert!(won.max(lost) <= 65.0 && drawn < 2.0);
    }
}

#[test]
#[ignore = "takes minutes"]
fn each_bot_beats_the_one_below_in_mirror_games() {
    assert!(percentages(400, ["greedy", "random"], |seed| [seed; 2])[0] >= 90.0);
    assert!(percentages(400, ["search", "greedy"], |seed| [seed; 2])[0] >= 65.0);
}
