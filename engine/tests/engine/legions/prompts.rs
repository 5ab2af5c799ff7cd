//! Who is asked, for what public reason, and what they are shown.

use facedown_engine::{CardSet, Game, Outcome, Reason, Seat, SeededChance, Wait};
use serde_json::{Value, json};

use super::{BASES, Cards, Table, cards};

#[test]
fn a_coin_or_the_last_loser_picks_the_first_player() {
    let chooser = |previous, seed| {
        let mut table = Table::new(cards(), BASES, "Scorch", previous);
        table.chance = SeededChance::new(seed);
        table.act(&["declare"; 6]);
        (table.position.game().wait() == Wait::Coin, table.prompt().seat)
    };
    for seat in Seat::BOTH {
        assert_eq!(chooser(Some(Outcome::Won(seat)), 0), (false, seat.other()));
        for previous in [None, Some(Outcome::Drawn)] {
            assert!((0..16).any(|seed| chooser(previous, seed) == (true, seat)));
        }
    }
}

#[test]
fn routine_is_quiet_and_an_attack_is_not() {
    let reasons = |table: &mut Table, until| -> Vec<Reason> {
        let passed = table.pass_until(until).into_iter();
        passed.filter(|prompt| prompt.seat == Seat::Host).map(|prompt| prompt.reason).collect()
    };
    let mut table = Table::started(cards(), BASES, "Pyre Zealot");
    table.skip_to(3);
    table.act(&["play"]);
    assert_eq!(reasons(&mut table, "main"), [Reason::Quiet]);
    table.act(&["end-turn"]);
    assert_eq!(reasons(&mut table, "main"), [Reason::Quiet; 5]);
    table.act(&["play"]);
    assert_eq!(reasons(&mut table, "main"), [Reason::Response]);
    table.act(&["battle"]);
    assert_eq!(reasons(&mut table, "attack"), [Reason::Quiet]);
    table.act(&["attack"]);
    assert_eq!(reasons(&mut table, "block"), [Reason::Attack]);
    assert_eq!(table.prompt().reason, Reason::Attack);
}

#[test]
fn a_trap_is_picked_only_after_the_hand_is_resleeved() {
    let mut table = Table::started(cards(), BASES, "Sinkhole");
    table.act(&["set-trap"]);
    let hand = table.position.game().hand(Seat::Host);
    assert_eq!(table.position.game().wait(), Wait::Resleeve(Seat::Host, hand));
    assert!(!table.prompt().starts_play);
}

#[test]
fn a_view_holds_only_what_its_reader_knows() {
    let mut table = Table::started(cards(), BASES, "Sinkhole");
    table.act(&["set-trap", "pick"]);
    table.pass_until("main");
    let hosts_faces = |reader| -> Vec<bool> {
        let side = json!(table.position.seen_by(reader).view(cards()))["players"][0].take();
        assert_eq!(side["deck"], 37);
        let bases = &side["bases"];
        let places = [&side["hand"][0], &bases[0]["traps"][0], &bases[1], &bases[0]];
        places.map(|card| card.get("face").unwrap() != &Value::Null).to_vec()
    };
    assert_eq!(hosts_faces(Some(Seat::Host)), [true; 4]);
    assert_eq!(hosts_faces(Some(Seat::Guest)), [false, false, false, true]);
    assert_eq!(hosts_faces(None), [false, false, false, true]);
}

#[test]
fn a_turn_holds_at_most_two_hundred_plays() {
    let set = Cards::parse(include_str!("../../../scenarios/legions/rules/proving.ron")).unwrap();
    let mut table = Table::started(&set, ["Keep"; 3], "Echo");
    let mut plays = 0;
    while table.choices().iter().any(|(_, choice)| choice.verb == "play") {
        table.act(&["play"]);
        table.pass_until("main");
        plays += 1;
    }
    assert_eq!(plays, 200);
    table.skip_to(2);
    table.act(&["play"]);
}
