//! The bots' ladder and the starter decks' balance. `GAMES=N` plays that many of each pairing.

use facedown_engine::bot::{Bot, BotKind};
use facedown_engine::legions::Legions;
use facedown_engine::sim::Dealer;
use facedown_engine::{Game, Position, SeededChance, Wait};

use super::{cards, starter};

const DECKS: [&str; 3] = ["ember-host", "frost-bastion", "mire-court"];

type Player<'a> = (&'a str, &'a str);

/// Plays each seed's pairing of (bot, deck), and gives each side's wins and the draws, in percent.
fn percentages<'a>(games: u64, pairing: impl Fn(u64) -> [Player<'a>; 2]) -> [f64; 3] {
    let games = std::env::var("GAMES").map_or(games, |games| games.parse().unwrap());
    let (mut results, mut turns, mut first_wins) = ([0; 3], 0, 0);
    for seed in 0..games {
        let (players, mut chance) = (pairing(seed), SeededChance::new(seed));
        let decks = players.map(|(_, deck)| starter(deck));
        let mut bots =
            players.map(|(bot, _)| Bot::new(bot.parse::<BotKind>().unwrap(), chance.next_u64()));
        let position = Position::<Legions>::deal(cards(), [&decks[0], &decks[1]], &mut chance);
        let mut dealer = Dealer::new(cards(), position, chance.next_u64());
        let mut legal = Vec::new();
        let winner = loop {
            match dealer.run_to_decision(&mut ()).unwrap() {
                Wait::Decision(prompt) => {
                    dealer.position().legal(cards(), &mut legal);
                    let action =
                        bots[prompt.seat.index()].choose(cards(), dealer.position(), &legal);
                    dealer.decide(action.unwrap(), &mut ()).unwrap();
                }
                Wait::Over(outcome) => break outcome.winner(),
                wait => panic!("the dealer stopped at {wait:?}"),
            }
        };
        results[winner.map_or(2, |seat| seat.index())] += 1;
        turns += u64::from(dealer.position().game().turn());
        first_wins += u64::from(winner == dealer.position().game().first_player());
    }
    let percent = |count: u64| 100.0 * count as f64 / games as f64;
    let results = results.map(percent);
    let (turns, first) = (turns / games, percent(first_wins));
    println!("{:?}: {results:.1?} of {games}, {turns} turns, first player {first:.1}", pairing(0));
    results
}

fn mirror(games: u64, bots: [&str; 2]) -> f64 {
    percentages(games, |seed| bots.map(|bot| (bot, DECKS[seed as usize % DECKS.len()])))[0]
}

#[test]
fn greedy_beats_random() {
    assert!(mirror(60, ["greedy", "random"]) >= 90.0);
}

#[test]
#[ignore = "takes minutes"]
fn search_beats_greedy() {
    assert!(mirror(400, ["search", "greedy"]) >= 65.0);
}

#[test]
fn no_starter_deck_dominates() {
    let results = [[0, 1], [1, 2], [2, 0]]
        .map(|decks| percentages(100, |_| decks.map(|deck| ("greedy", DECKS[deck]))));
    for [one, other, drawn] in results {
        assert!(one.max(other) <= 65.0 && drawn < 2.0, "{results:?}");
    }
}
