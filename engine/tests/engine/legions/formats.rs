//! What stored logs and fast playouts depend on. `docs/legions-encoding.md` specifies the bytes.

use facedown_engine::legions::Legions;
use facedown_engine::{Action as _, Game, PublicEncoder};

use super::{Action, BASES, MirrorGame, cards};

#[test]
fn the_state_stays_small() {
    assert!(size_of::<Legions>() <= 6656, "it is {} bytes", size_of::<Legions>());
    assert!(size_of::<Action>() <= 6);
}

#[test]
fn each_tag_has_its_documented_meaning() {
    let mirror = MirrorGame::started(cards(), BASES, "Moor Hound");
    let word = |code| {
        let (game, known) = (mirror.position.game(), mirror.position.known());
        let choice = game.describe(cards(), known, Action::from_code(code).unwrap());
        let keys = [choice.subject, choice.target].into_iter().flatten().map(|named| named.key);
        let number = choice.number.map(|number| number.to_string());
        [choice.verb.to_owned()].into_iter().chain(keys).chain(number).collect::<Vec<_>>().join(" ")
    };
    let (host_9, guest_17) = (18, 35);
    for (tag, first, second, meaning) in [
        (0, 0, 0, "end-turn"),
        (1, 0, 0, "battle"),
        (2, 7, 0, "mode 7"),
        (3, guest_17, 0, "pick c1.17"),
        (4, host_9, 0, "play c0.9"),
        (5, host_9, 2, "play c0.9 c0.2"),
        (6, host_9, 0, "redeem c0.9"),
        (7, 1, 0, "set-trap c0.1"),
        (8, host_9, 0, "spring c0.9"),
        (9, 2, 0, "activate c0.2"),
        (10, host_9, 1, "use c0.9 2"),
        (11, host_9, 1, "move c0.9 c0.1"),
        (12, host_9, 2, "attack c0.9 c1.2"),
        (13, host_9, guest_17, "block c0.9 c1.17"),
    ] {
        assert_eq!(word(tag + 16 * first + 8192 * second), meaning);
    }
}

#[test]
fn no_action_has_two_codes() {
    let mut actions = 0;
    for code in 0..1 << 23 {
        if let Some(action) = Action::from_code(code) {
            assert_eq!(action.code(), code);
            actions += 1;
        }
    }
    let (cards, bases) = (512, 3);
    assert_eq!(actions, 2 + 256 + 2 * bases + cards * (4 + 3 * bases + 256 + cards));
}

#[test]
fn the_public_state_has_its_documented_bytes() {
    let mut mirror = MirrorGame::started(cards(), BASES, "Moor Hound");
    mirror.skip_to(2);
    mirror.act(&["play"]);
    mirror.pass_until("main");
    mirror.act(&["battle"]);
    mirror.pass_until("attack");
    mirror.act(&["attack"]);
    mirror.prompt();
    let mut out = PublicEncoder::default();
    mirror.position.game().encode_public(cards(), &mut out);
    let bases = [0, 0, 6, 1, 0, 255, 255, 6, 0, 0, 255, 255, 9, 0, 0];
    let expected: [&[u8]; 8] = [
        &[2, 0, 0, 3],                // turn 2, the host went first, battle
        &[3, 2, 39, 41, 0, 38, 0, 0], // reserve, hand, deck, graveyard
        &bases,
        &[1, 2, 3, 33, 0, 37, 0, 0],
        &bases,
        &[1, 1, 17, 78, 0, 3, 1, 0, 0, 0, 0], // a rested Moor Hound at the guest's first base
        &[1, 1, 17, 0, 8, 0],                 // its attack on the host's first base
        &[1, 1, 3],                           // the guest's attack on the chain
    ];
    assert_eq!(out.bytes(), expected.concat());
}
