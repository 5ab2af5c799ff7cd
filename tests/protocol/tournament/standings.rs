//! Pairings, points and tie-breaks against examples that were worked out on paper.

use facedown_engine::{Chance, Seat, SeededChance};
use facedown_protocol::tournament::{Number, Record, Score, Structure};

use super::event::*;

const SWISS: Structure = Structure::Swiss { rounds: Some(3), top: None };

/// The players as letters, by their seeding.
struct Seeds(Vec<Number>);

impl Seeds {
    /// Pairs the first round, which fixes them.
    fn after_pairing(event: &mut Event) -> Seeds {
        event.pair();
        let mut rows = event.tournament.standings();
        rows.sort_by_key(|row| row.seed);
        Seeds(rows.iter().map(|row| row.player).collect())
    }

    fn letter(&self, player: Number) -> char {
        (b'A' + self.0.iter().position(|seed| *seed == player).unwrap() as u8) as char
    }

    fn player(&self, letter: char) -> Number {
        self.0[letter as usize - 'A' as usize]
    }

    /// Such as `AB CD E`: the tables, host first, and then the byes.
    fn round(&self, event: &Event) -> String {
        let round = &event.tournament.rounds()[event.round()];
        let tables =
            round.tables.iter().map(|it| it.players.map(|it| self.letter(it)).iter().collect());
        let byes = round.byes.iter().map(|player| self.letter(*player).to_string());
        tables.chain(byes).collect::<Vec<String>>().join(" ")
    }

    fn ranks(&self, event: &Event) -> String {
        event.tournament.standings().iter().map(|row| self.letter(row.player)).collect()
    }

    fn rows(&self, event: &Event) -> Vec<String> {
        let rows = event.tournament.standings().into_iter().map(|row| {
            let [first, second, third] = row.tie_breaks;
            format!("{} {} {first} {second} {third}", self.letter(row.player), row.points)
        });
        rows.collect()
    }
}

#[test]
fn five_players_with_byes_a_draw_and_a_double_loss() {
    let mut event = Event::of(5, rules(SWISS));
    let seeds = Seeds::after_pairing(&mut event);
    assert_eq!(seeds.round(&event), "AB CD E");
    event.rule(&[HOST_WINS, DRAW]);
    event.pair();
    // C and D have met, so A's first choice would leave a rematch.
    assert_eq!(seeds.round(&event), "AC ED B");
    event.rule(&[GUEST_WINS, BOTH_LOSE]);
    event.pair();
    assert_eq!(seeds.round(&event), "CB AE D");
    event.rule(&[HOST_WINS, HOST_WINS]);
    // Match-win rates: A 2/3, B 1/3, C 7/9, D 4/9, E 1/3. A ruled draw or double loss has no games.
    let rows = [
        "C 7 13/27 1 2/3",
        "A 6 13/27 2/3 11/18",
        "D 4 5/9 1 3/4",
        "B 3 13/18 1/3 5/6",
        "E 3 5/9 1/2 5/6",
    ];
    assert_eq!(seeds.rows(&event), rows);
    assert!(event.tournament.is_played_out());
}

#[test]
fn no_rate_is_under_a_third_and_the_seeding_breaks_the_last_tie() {
    let mut event = Event::of(4, rules(Structure::Swiss { rounds: Some(1), top: None }));
    let seeds = Seeds::after_pairing(&mut event);
    event.rule(&[GUEST_WINS, HOST_WINS]);
    assert_eq!(
        seeds.rows(&event),
        ["B 3 1/3 1 1/3", "C 3 1/3 1 1/3", "A 0 1 1/3 1", "D 0 1 1/3 1"]
    );
}

#[test]
fn a_resignation_is_worth_a_whole_match_of_games() {
    let mut rules = rules(SWISS);
    rules.terms.best_of = 3;
    let mut event = Event::of(2, rules);
    event.play_round(Some(Seat::Host));
    let table = &event.tournament.rounds()[0].tables[0];
    assert_eq!(
        (table.scores(), event.tournament.games_at(table)),
        (Some(GUEST_WINS), Some([0, 0, 2]))
    );
}

#[test]
fn in_a_top_cut_the_higher_seed_takes_a_draw_and_a_double_loss_gives_a_bye() {
    let mut event = Event::of(8, rules(Structure::Swiss { rounds: Some(1), top: Some(8) }));
    let seeds = Seeds::after_pairing(&mut event);
    event.rule(&[GUEST_WINS; 4]);
    assert_eq!(seeds.ranks(&event), "BDFHACEG");
    event.pair();
    assert_eq!(seeds.round(&event), "BG HA DE FC");
    event.rule(&[DRAW, BOTH_LOSE, GUEST_WINS, GUEST_WINS]);
    event.pair();
    assert_eq!(seeds.round(&event), "CE B");
    let late = facedown_protocol::tournament::Ruling {
        kind: facedown_protocol::tournament::RulingKind::Override,
        scores: GUEST_WINS,
        reason: "on second thoughts".into(),
    };
    let refusal =
        event.tournament.sign(&organiser(), Record::Ruling { round: 1, table: 0, ruling: late });
    assert_eq!(refusal, Err("a bracket has been paired on that result"));
    event.rule(&[GUEST_WINS]);
    event.drop(seeds.player('B'));
    assert!(event.tournament.is_played_out());
    assert_eq!(seeds.ranks(&event), "EBCDFHAG");
    assert_eq!(event.tournament.standings()[0].points, 0);
}

#[test]
fn elimination_gives_the_best_seeds_the_byes() {
    let mut event = Event::of(6, rules(Structure::Elimination));
    let seeds = Seeds::after_pairing(&mut event);
    assert_eq!(seeds.round(&event), "DE CF A B");
    event.rule(&[GUEST_WINS, HOST_WINS]);
    event.pair();
    assert_eq!(seeds.round(&event), "AE BC");
    event.rule(&[GUEST_WINS, HOST_WINS]);
    event.pair();
    event.rule(&[GUEST_WINS]);
    assert_eq!(seeds.ranks(&event), "EBACDF");
    assert_eq!(event.tournament.next_pairings(), None);
}

#[test]
fn every_structure_ends_whoever_drops_and_seats_nobody_twice() {
    let structures = [
        Structure::Swiss { rounds: None, top: Some(3) },
        SWISS,
        Structure::Elimination,
        Structure::RoundRobin,
    ];
    for seed in 0..200 {
        let mut chance = SeededChance::new(seed);
        let (count, structure) = (2 + chance.below(9) as Number, structures[seed as usize % 4]);
        let (mut event, mut dropped) = (Event::of(count, rules(structure)), 0);
        while event.tournament.next_pairings().is_some() {
            event.pair();
            let round = event.tournament.rounds()[event.round()].clone();
            let mut seated: Vec<_> =
                round.tables.iter().flat_map(|it| it.players).chain(round.byes).collect();
            assert!(seated.iter().all(|player| event.tournament.entrant(*player).is_active()));
            seated.sort_unstable();
            assert!(seated.is_sorted_by(|one, other| one < other), "seed {seed}");
            assert!(round.slots.is_some() || seated.len() == usize::from(count) - dropped);
            if !round.tables.is_empty() && chance.below(4) == 0 {
                event.drop(seated[0]);
                dropped += 1;
            }
            let all = [HOST_WINS, GUEST_WINS, DRAW, BOTH_LOSE, [Score::Draw, Score::Loss]];
            event.rule(
                &round.tables.iter().map(|_| all[chance.below(5) as usize]).collect::<Vec<_>>(),
            );
        }
        event.sign(Record::End);
        assert_eq!(event.tournament.standings().len(), usize::from(count));
    }
}
