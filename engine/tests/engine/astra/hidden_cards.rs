//! What the game waits for around hidden cards, and which faces it refuses.

use facedown_engine::astra::{Action, Astra};
use facedown_engine::{Game, Reason, Seat, Setup, Wait};

use super::{Mirror, hosts, named};

/// Why the waiting opening cannot show this card. The game must be left as it was.
fn refusal(mirror: &Mirror, name: &str) -> String {
    let mut game = mirror.position.game().clone();
    let Wait::Open(_, slots) = game.wait() else { panic!("no opening is due") };
    let faces: Vec<_> = slots.iter().map(|slot| (slot, named(mirror.cards, name))).collect();
    let breach = game.open(mirror.cards, &faces, &mut ()).unwrap_err();
    assert_eq!(&game, mirror.position.game());
    breach.0
}

#[test]
fn a_token_or_an_undeclared_affinity_is_refused_when_opened() {
    let mut mirror = Mirror::real("Kobold Runt");
    mirror.take(|action| matches!(action, Action::Play(_)));
    assert!(refusal(&mirror, "Drone").contains("token"));
    assert!(refusal(&mirror, "Guinea Pig").contains("affinities"));
}

#[test]
fn a_face_down_card_must_open_as_a_territory() {
    let mut mirror = Mirror::real("Wyrmscar Peaks");
    for _ in 0..2 {
        mirror.take(|action| action == Action::Set(0));
        mirror.take(|action| matches!(action, Action::PickCard(_)));
    }
    assert!(refusal(&mirror, "Kobold Runt").contains("not a territory"));
}

#[test]
fn only_the_true_affinities_can_be_declared() {
    let mirror = Mirror::real("Kobold Runt");
    let game =
        Astra::start(mirror.cards, Setup { rules_version: 1, sizes: [50; 2], previous: None });
    let declarations = |known| {
        let mut legal = Vec::new();
        game.legal(mirror.cards, known, &mut legal);
        legal
    };
    assert_eq!(declarations(mirror.position.known()), [Action::Declare(0b100)]);
    // Neutral alone, five single affinities and ten pairs.
    assert_eq!(declarations(game.shown()).len(), 16);
}

#[test]
fn extending_supply_takes_a_resleeving_a_pick_and_one_coin() {
    let mut mirror = Mirror::real("Kobold Runt");
    let hand = mirror.position.game().hand(Seat::Host);
    assert_eq!(mirror.take(|action| action == Action::Extend), Wait::Resleeve(Seat::Host, hand));
    assert!(matches!(mirror.deal(), Wait::Decision(prompt) if !prompt.starts_play));
    assert_eq!(mirror.take(|action| matches!(action, Action::PickCard(_))), Wait::Coin);
    mirror.position.roll(mirror.cards, &mut mirror.chance, &mut ()).unwrap();
    assert!(matches!(mirror.position.game().wait(), Wait::Decision(prompt) if prompt.starts_play));
}

#[test]
fn the_counter_window_opens_for_a_hand_without_counters() {
    let mut mirror = Mirror::real("Lightfoot Outrider");
    mirror.take(|action| matches!(action, Action::Play(_)));
    let wait = mirror.take(|action| matches!(action, Action::Attack(..)));
    let Wait::Decision(prompt) = wait else { panic!("{wait:?}") };
    assert_eq!(
        (prompt.seat, prompt.reason, prompt.starts_play),
        (Seat::Guest, Reason::Attack, true)
    );
    assert_eq!(mirror.legal(), [Action::Pass]);
}

#[test]
fn a_view_shows_its_own_hand_and_supply_and_no_deck() {
    let mut mirror = Mirror::real("Wyrmscar Peaks");
    mirror.take(|action| action == Action::Set(1));
    mirror.take(|action| matches!(action, Action::PickCard(_)));
    for reader in [None, Some(Seat::Host), Some(Seat::Guest)] {
        let view = mirror.position.seen_by(reader).view(mirror.cards);
        for (seat, player) in Seat::BOTH.into_iter().zip(&view.players) {
            let mut private = player.hand.iter().chain(&player.supply);
            assert!(private.all(|card| card.face.is_some() == (reader == Some(seat))));
            assert_eq!((player.deck, player.deck_top.len()), (43, 0));
        }
        let territory = view.zones[1].territories[0].as_ref().unwrap();
        assert_eq!(territory.face.is_some(), reader == Some(Seat::Host));
    }
}

#[test]
fn cards_looked_at_show_to_their_owner_and_are_resleeved_before_they_are_ordered() {
    let mut mirror = Mirror::real("Grove Shaman");
    for _ in 0..2 {
        mirror.take(|action| action == Action::Extend);
        mirror.take(|action| matches!(action, Action::PickCard(_)));
        if mirror.position.game().turn() == 1 {
            mirror.end_turn();
            mirror.end_turn();
        }
    }
    mirror.take(|action| matches!(action, Action::Play(_)));
    mirror.deal();
    for (reader, faces) in [(Seat::Host, 3), (Seat::Guest, 0)] {
        let view = mirror.position.seen_by(Some(reader)).view(mirror.cards);
        assert_eq!(view.players[0].deck_top.iter().filter_map(|card| card.face).count(), faces);
    }
    let Wait::Resleeve(Seat::Host, slots) = mirror.take(|action| action == Action::Done) else {
        panic!("the order would be public");
    };
    assert_eq!(slots.len(), 3);
    assert!(slots.iter().all(|slot| mirror.position.game().shown().get(hosts(slot)).is_none()));
}
