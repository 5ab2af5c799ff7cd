//! Who is asked, for what public reason, and what they are shown.

use facedown_engine::{CardSet, Game, Outcome, Reason, Seat, SeededChance, Wait};
use serde_json::{Value, json};

use super::{BASES, Cards, MirrorGame, cards};

#[test]
fn a_coin_or_the_last_loser_picks_the_first_player() {
    let chooser = |previous, seed| {
        let mut mirror = MirrorGame::new(cards(), BASES, "Scorch", previous);
        mirror.chance = SeededChance::new(seed);
        mirror.act(&["declare"; 6]);
        (mirror.position.game().wait() == Wait::Coin, mirror.prompt().seat)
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
    let reasons = |mirror: &mut MirrorGame, until| -> Vec<Reason> {
        let passed = mirror.pass_until(until).into_iter();
        passed.filter(|prompt| prompt.seat == Seat::Host).map(|prompt| prompt.reason).collect()
    };
    let mut mirror = MirrorGame::started(cards(), BASES, "Pyre Zealot");
    mirror.skip_to(3);
    mirror.act(&["play"]);
    assert_eq!(reasons(&mut mirror, "main"), [Reason::Quiet]);
    mirror.act(&["end-turn"]);
    assert_eq!(reasons(&mut mirror, "main"), [Reason::Quiet; 5]);
    mirror.act(&["play"]);
    assert_eq!(reasons(&mut mirror, "main"), [Reason::Response]);
    mirror.act(&["battle"]);
    assert_eq!(reasons(&mut mirror, "attack"), [Reason::Quiet]);
    mirror.act(&["attack"]);
    assert_eq!(reasons(&mut mirror, "block"), [Reason::Attack]);
    assert_eq!(mirror.prompt().reason, Reason::Attack);
}

#[test]
fn a_trap_is_picked_only_after_the_hand_is_resleeved() {
    let mut mirror = MirrorGame::started(cards(), BASES, "Sinkhole");
    mirror.act(&["set-trap"]);
    let hand = mirror.position.game().hand(Seat::Host);
    assert_eq!(mirror.position.game().wait(), Wait::Resleeve(Seat::Host, hand));
    assert!(!mirror.prompt().starts_play);
}

#[test]
fn a_view_holds_only_what_its_reader_knows() {
    let mut mirror = MirrorGame::started(cards(), BASES, "Sinkhole");
    mirror.act(&["set-trap", "pick"]);
    mirror.pass_until("main");
    let hosts_faces = |reader| -> Vec<bool> {
        let side = json!(mirror.position.seen_by(reader).view(cards()))["players"][0].take();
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
    let mut mirror = MirrorGame::started(&set, ["Keep"; 3], "Echo");
    let mut plays = 0;
    while mirror.choices().iter().any(|(_, choice)| choice.verb == "play") {
        mirror.act(&["play"]);
        mirror.pass_until("main");
        plays += 1;
    }
    assert_eq!(plays, 200);
    mirror.skip_to(2);
    mirror.act(&["play"]);
}
