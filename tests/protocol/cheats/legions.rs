//! Cheats against the rules of Legions of Will.

use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Deck, Face, Game, Seat, Wait};

use super::hidden;
use crate::duel::{Duel, on_some_deal};
use crate::pair::{cards, replacing, starter};
use crate::spec::Body;

#[test]
fn a_swapped_trap_is_refused_at_once() {
    hidden::a_swapped_card_is_refused_at_once::<Legions>("spring");
}

#[test]
fn a_non_trap_face_down_is_caught_by_the_audit() {
    hidden::the_wrong_type_face_down_is_caught_by_the_audit::<Legions>("set-trap");
}

#[test]
fn a_non_trap_face_down_is_caught_when_it_is_sprung() {
    hidden::the_wrong_type_face_down_is_caught_when_it_is_turned_up::<Legions>(
        "set-trap", "spring",
    );
}

#[test]
fn an_unpaid_card_is_refused_at_once() {
    hidden::an_unpaid_card_is_refused_at_once::<Legions>("resource");
}

#[test]
fn a_card_never_drawn_is_refused_at_once() {
    hidden::a_card_never_drawn_is_refused_at_once::<Legions>();
}

#[test]
fn a_sleeve_peeled_twice_is_refused_at_once() {
    hidden::a_sleeve_peeled_twice_is_refused_at_once::<Legions>();
}

#[test]
fn a_resleeving_that_is_no_permutation_is_caught_by_the_audit() {
    hidden::a_resleeving_that_copies_a_card_is_caught_by_the_audit::<Legions>();
}

fn declare_a_false_cost(seat: Seat, seed: u64) -> (Duel<Legions>, u32) {
    let mut duel = Duel::<Legions>::new(seat, seed);
    let lie = duel.on_own_move(|rogue| rogue.bluffs("declare").first().copied()).unwrap();
    let body = duel.rogue.deciding(lie).finish(&mut duel.bot);
    let event = duel.send(body);
    (duel, event)
}

#[test]
fn a_false_base_cost_is_caught_by_the_audit() {
    for seat in Seat::BOTH {
        let (mut duel, event) = declare_a_false_cost(seat, 0);
        duel.assert_caught_by_audit(event, "not a legal move");
    }
}

#[test]
fn a_false_base_cost_is_caught_when_the_base_is_activated() {
    on_some_deal(|seat, seed| {
        let (mut duel, _) = declare_a_false_cost(seat, seed);
        duel.play_out();
        duel.honest
            .is_settled()
            .then(|| duel.assert_caught_live(duel.honest.log().events(), "cost"))
    });
}

fn is_legendary(face: Face) -> bool {
    cards::<Legions>().info(face).stats.rarity == "legendary"
}

fn is_base(face: &Face) -> bool {
    Legions::starts_aside(cards::<Legions>(), *face)
}

/// A starter deck with one base twice, and one with two legendary bases.
fn illegal_trios() -> [Deck; 2] {
    let deck = starter::<Legions>(0);
    let plain: Vec<Face> =
        deck.main().iter().copied().filter(|face| is_base(face) && !is_legendary(*face)).collect();
    let legends =
        cards::<Legions>().faces().filter(|face| is_base(face) && is_legendary(*face)).take(2);
    let others = deck.main().iter().copied().filter(|face| !is_base(face));
    let two_legends = others.chain(legends).chain([plain[0]]).collect();
    [replacing(&deck, plain[0], plain[1]), Deck::new(two_legends, vec![])]
}

#[test]
fn an_illegal_trio_of_bases_is_caught_by_the_audit() {
    for (deck, seat) in illegal_trios().into_iter().zip(Seat::BOTH) {
        let mut duel = Duel::<Legions>::with(seat, 0, deck, 1);
        duel.play_until(|rogue| rogue.wait());
        duel.assert_caught_by_audit(seat.index() as u32, "base");
    }
}

#[test]
fn an_illegal_trio_of_bases_is_caught_when_both_are_shown() {
    for deck in illegal_trios() {
        on_some_deal(|seat, seed| {
            let mut duel = Duel::<Legions>::with(seat, seed, deck.clone(), 1);
            duel.play_out();
            duel.honest
                .is_settled()
                .then(|| duel.assert_caught_live(duel.honest.log().events(), "base"))
        });
    }
}

#[test]
fn a_rigged_die_is_refused_at_once() {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<Legions>::new(seat, seed);
        let attack = duel.on_own_move(|rogue| rogue.legal("attack").first().copied())?;
        let body = duel.rogue.deciding(attack).finish(&mut duel.bot);
        duel.send(body);
        duel.on_own_move(|rogue| (rogue.wait() == Some(Wait::Coin)).then_some(()))?;
        let event = duel.send_forged(Body::Share { share: [12; 32], next: [0; 32] }.encode());
        duel.assert_caught_live(event, "not the one that was committed to");
        Some(())
    });
}
