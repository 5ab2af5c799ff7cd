//! Who is asked, for what public reason, and what they are shown.

use facedown_engine::{CardSet, Game, Outcome, Reason, Seat, SeededChance, Wait};
use serde_json::{Value, json};

use super::{BASES, Cards, Duel, cards};

#[test]
fn a_coin_or_the_last_loser_picks_the_first_player() {
    let chooser = |previous, seed| {
        let mut duel = Duel::new(cards(), BASES, "Scorch", previous);
        duel.chance = SeededChance::new(seed);
        duel.act(&["declare"; 6]);
        (duel.position.game().wait() == Wait::Coin, duel.prompt().seat)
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
    let reasons = |duel: &mut Duel, until| -> Vec<Reason> {
        let passed = duel.pass_until(until).into_iter();
        passed.filter(|prompt| prompt.seat == Seat::Host).map(|prompt| prompt.reason).collect()
    };
    let mut duel = Duel::started(cards(), BASES, "Pyre Zealot");
    duel.skip_to(3);
    duel.act(&["play"]);
    assert_eq!(reasons(&mut duel, "main"), [Reason::Quiet]);
    duel.act(&["end-turn"]);
    assert_eq!(reasons(&mut duel, "main"), [Reason::Quiet; 5]);
    duel.act(&["play"]);
    assert_eq!(reasons(&mut duel, "main"), [Reason::Response]);
    duel.act(&["battle"]);
    assert_eq!(reasons(&mut duel, "attack"), [Reason::Quiet]);
    duel.act(&["attack"]);
    assert_eq!(reasons(&mut duel, "block"), [Reason::Attack]);
    assert_eq!(duel.prompt().reason, Reason::Attack);
}

#[test]
fn a_trap_is_picked_only_after_the_hand_is_resleeved() {
    let mut duel = Duel::started(cards(), BASES, "Sinkhole");
    duel.act(&["set-trap"]);
    let hand = duel.position.game().hand(Seat::Host);
    assert_eq!(duel.position.game().wait(), Wait::Resleeve(Seat::Host, hand));
    assert!(!duel.prompt().starts_play);
}

#[test]
fn a_view_holds_only_what_its_reader_knows() {
    let mut duel = Duel::started(cards(), BASES, "Sinkhole");
    duel.act(&["set-trap", "pick"]);
    duel.pass_until("main");
    let hosts_faces = |reader| -> Vec<bool> {
        let side = json!(duel.position.seen_by(reader).view(cards()))["players"][0].take();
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
    let mut duel = Duel::started(&set, ["Keep"; 3], "Echo");
    let mut plays = 0;
    while duel.choices().iter().any(|(_, choice)| choice.verb == "play") {
        duel.act(&["play"]);
        duel.pass_until("main");
        plays += 1;
    }
    assert_eq!(plays, 200);
    duel.skip_to(2);
    duel.act(&["play"]);
}
