//! The frozen formats of `docs/astra-encoding.md`, and the size of the state.

use facedown_engine::astra::{Action, Astra};
use facedown_engine::{Action as _, Game, PublicEncoder, Seat};

use super::Mirror;

#[test]
fn the_state_and_its_actions_stay_small() {
    assert!(size_of::<Astra>() <= 15 * 1024, "the state has {} bytes", size_of::<Astra>());
    assert_eq!(size_of::<Action>(), 3);
}

#[test]
fn actions_have_their_documented_codes_and_no_others() {
    use Action::*;
    let bare = [Pass, EndTurn, Yes, No, Done, GoFirst, GoSecond, Keep, Mulligan, Extend];
    let with_fields = [
        (Declare(6), 6, 0),
        (Play(249), 249, 0),
        (ExtendWith(7), 7, 0),
        (Set(2), 2, 0),
        (SetRevealed(7, 2), 7, 2),
        (Flip(95), 95, 0),
        (Attack(9, 1), 9, 1),
        (Retreat(9), 9, 0),
        (Activate(9, 7), 9, 7),
        (PickCard(7), 7, 0),
        (PickObject(9), 9, 0),
        (PickZone(1), 1, 0),
        (PickSupply(Seat::Guest, true), 1, 1),
        (Option(3), 3, 0),
    ];
    let by_tag = bare.map(|action| (action, 0, 0)).into_iter().chain(with_fields);
    for (tag, (action, first, second)) in (0..).zip(by_tag) {
        let code = tag + 32 * first + 8192 * second;
        assert_eq!((action.code(), Action::from_code(code)), (code, Some(action)));
    }
    let valid = (0..1 << 18).filter_map(Action::from_code).count();
    assert_eq!(valid, 10 + 32 + 256 * (4 + 3) + 3 * 2 + 96 * (3 + 3 + 8) + 4);
}

#[test]
fn the_digest_covers_the_documented_bytes() {
    let mut mirror = Mirror::real("Lightfoot Outrider");
    let Some(&Action::Play(played)) =
        mirror.legal().iter().find(|it| matches!(it, Action::Play(_)))
    else {
        panic!("nothing to play");
    };
    mirror.take(|action| action == Action::Play(played));
    mirror.take(|action| action == Action::Attack(0, 2));

    // Turn 1, in combat, the host's.
    let mut expected = vec![1, 0, 4, 0];
    for (player, ready) in mirror.position.view(mirror.cards).players.iter().zip([0, 1]) {
        // Solara, no VP, the supply counts, and a deck that is all middle.
        expected.extend([0b100, 0, 0, ready, 0, 0, 0, 43, 0]);
        for pile in [&player.hand, &player.supply, &player.graveyard, &player.banish] {
            expected.push(pile.len() as u8);
            expected.extend(pile.iter().map(|card| card.key[3..].parse::<u8>().unwrap()));
        }
    }
    // One object: at place 0, an attacker in the right zone, face 104, a 1/2 with 1 influence.
    expected.extend([1, 0, 0b100_0100, played, 104, 0, 1, 0, 2, 0, 1, 0, 0, 0]);
    // No card is being played.
    expected.push(0);
    let mut out = PublicEncoder::default();
    mirror.position.game().encode_public(mirror.cards, &mut out);
    assert_eq!(out.bytes(), expected);
}
