//! Cheats against the rules of Echoes of Astra.

use facedown_engine::astra::Astra;
use facedown_engine::{Action, Deck, Seat};

use super::hidden;
use crate::duel::{Duel, on_some_deal};
use crate::pair::{face, replacing, starter};
use crate::spec::{Body, Step};

fn blood_pact() -> Deck {
    let deck = starter::<Astra>(0);
    assert!(deck.main().contains(&face::<Astra>("Ragetusk")));
    deck
}

fn blood_pact_with(name: &str) -> Deck {
    replacing(&blood_pact(), face::<Astra>("Ragetusk"), face::<Astra>(name))
}

/// Plays up to the cheat's layout for game number `game`, and lays out `deck`.
fn lay_out(duel: &mut Duel<Astra>, game: usize, deck: &Deck) -> u32 {
    duel.on_own_move(|rogue| {
        (rogue.wait().is_none() && rogue.games.len() + 1 == game).then_some(())
    })
    .unwrap();
    duel.send(duel.rogue.layout(deck))
}

/// Takes a `verb` action, and signs it again at the cheat's next decision.
fn repeat(verb: &str) {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<Astra>::new(seat, seed);
        let action = duel.on_own_move(|rogue| rogue.legal(verb).first().copied())?;
        let body = duel.rogue.deciding(action).finish(&mut duel.bot);
        duel.send(body);
        let again = duel.on_own_move(|rogue| {
            let draft = rogue.due_step().map_or(rogue.clone(), |step| rogue.then(step));
            let deciding = !draft.legal("pick").is_empty() || !draft.legal("end-turn").is_empty();
            deciding.then(|| draft.ending_with(Step::Decide(action.code())))
        })?;
        let event = duel.send_forged(again.encode());
        duel.assert_caught_live(event, "not a legal move");
        Some(())
    });
}

#[test]
fn a_second_mulligan_is_refused_at_once() {
    repeat("mulligan");
}

#[test]
fn extending_supply_twice_in_a_turn_is_refused_at_once() {
    repeat("extend-supply");
}

#[test]
fn an_unpaid_card_is_refused_at_once() {
    hidden::an_unpaid_card_is_refused_at_once::<Astra>("supply");
}

#[test]
fn a_card_never_drawn_is_refused_at_once() {
    hidden::a_card_never_drawn_is_refused_at_once::<Astra>();
}

#[test]
fn a_card_that_was_not_in_the_sleeve_is_refused_at_once() {
    hidden::a_swapped_card_is_refused_at_once::<Astra>("play");
}

#[test]
fn a_swapped_face_down_territory_is_refused_at_once() {
    hidden::a_swapped_card_is_refused_at_once::<Astra>("flip");
}

#[test]
fn a_non_territory_face_down_is_caught_by_the_audit() {
    hidden::the_wrong_type_face_down_is_caught_by_the_audit::<Astra>("set-territory");
}

#[test]
fn a_non_territory_face_down_is_caught_when_it_is_flipped() {
    hidden::the_wrong_type_face_down_is_caught_when_it_is_turned_up::<Astra>(
        "set-territory",
        "flip",
    );
}

#[test]
fn a_sleeve_peeled_twice_is_refused_at_once() {
    hidden::a_sleeve_peeled_twice_is_refused_at_once::<Astra>();
}

#[test]
fn a_resleeving_that_is_no_permutation_is_caught_by_the_audit() {
    hidden::a_resleeving_that_copies_a_card_is_caught_by_the_audit::<Astra>();
}

#[test]
fn a_layout_that_differs_from_the_list_is_caught_by_the_audit() {
    for seat in Seat::BOTH {
        let mut duel = Duel::<Astra>::with(seat, 0, blood_pact(), 1);
        let event = lay_out(&mut duel, 1, &blood_pact_with("Enrage"));
        duel.assert_caught_by_audit(event, "differ from the audited deck list");
    }
}

#[test]
fn forty_nine_cards_are_refused_at_once() {
    for seat in Seat::BOTH {
        let deck = Deck::new(blood_pact().main()[1..].to_vec(), vec![]);
        let mut duel = Duel::<Astra>::with(seat, 0, deck.clone(), 1);
        let event = duel.send_forged(duel.rogue.layout(&deck).encode());
        duel.assert_caught_live(event, "49 cards");
    }
}

#[test]
fn a_fourth_copy_or_a_third_affinity_is_caught_by_the_audit() {
    for (card, rule) in [("Noxhaven Enforcer", "100.2"), ("Sylvan Archer", "100.1")] {
        for seat in Seat::BOTH {
            let mut duel = Duel::<Astra>::with(seat, 0, blood_pact_with(card), 1);
            let event = lay_out(&mut duel, 1, &blood_pact_with(card));
            duel.assert_caught_by_audit(event, rule);
        }
    }
}

fn declare_falsely(seat: Seat, seed: u64) -> (Duel<Astra>, u32) {
    let mut duel = Duel::<Astra>::new(seat, seed);
    let lie = duel.on_own_move(|rogue| rogue.bluffs("declare").last().copied()).unwrap();
    let body = duel.rogue.deciding(lie).finish(&mut duel.bot);
    let event = duel.send(body);
    (duel, event)
}

#[test]
fn a_false_affinity_is_caught_by_the_audit() {
    for seat in Seat::BOTH {
        let (mut duel, event) = declare_falsely(seat, 0);
        duel.assert_caught_by_audit(event, "not a legal move");
    }
}

#[test]
fn a_false_affinity_is_caught_when_a_card_shows_it() {
    on_some_deal(|seat, seed| {
        let (mut duel, _) = declare_falsely(seat, seed);
        duel.play_out();
        duel.honest
            .is_settled()
            .then(|| duel.assert_caught_live(duel.honest.log().events(), "affinit"))
    });
}

#[test]
fn a_card_from_outside_deck_and_sideboard_in_game_two_is_caught_by_the_audit() {
    let (outsider, ragetusk) = (face::<Astra>("Fearless Whelp"), face::<Astra>("Ragetusk"));
    let registered = Deck::new(blood_pact().main().to_vec(), vec![face::<Astra>("Brand")]);
    let smuggled = replacing(&registered, ragetusk, outsider);
    let attempts = [
        (smuggled.clone(), "differ from the audited deck list"),
        (Deck::new(smuggled.main().to_vec(), vec![outsider]), "outside the deck and sideboard"),
    ];
    for ((deck, rule), seat) in attempts.into_iter().zip(Seat::BOTH) {
        let mut duel = Duel::<Astra>::with(seat, 0, registered.clone(), 3);
        duel.on_own_move(|rogue| rogue.legal("end-turn").first().copied()).unwrap();
        duel.send(Body::Concede);
        let event = lay_out(&mut duel, 2, &deck);
        duel.assert_caught_by_audit(event, rule);
    }
}

#[test]
fn sideboarding_before_the_first_game_is_caught_by_the_audit() {
    let registered = Deck::new(blood_pact().main().to_vec(), vec![face::<Astra>("Brand")]);
    let mut duel = Duel::<Astra>::with(Seat::Guest, 0, registered.clone(), 3);
    let event = lay_out(&mut duel, 1, &registered.with_side(&[face::<Astra>("Ragetusk")]).unwrap());
    duel.assert_caught_by_audit(event, "before the first game");
}

#[test]
fn a_cheat_who_wins_on_the_board_wins_nothing() {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<Astra>::with(seat, seed, blood_pact_with("Noxhaven Enforcer"), 1);
        duel.play_out();
        (duel.winner() == Some(seat)).then_some(())?;
        duel.send_note(duel.rogue.audit());
        duel.send_note(duel.rogue.result(seat));
        assert_eq!(duel.assert_cheated(Some(seat.index() as u32), "100.2").winner, None);
        Some(())
    });
}
