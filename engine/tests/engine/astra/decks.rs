//! Deck construction.

use facedown_engine::astra::Astra;
use facedown_engine::{Deck, Face, Game};

use super::named;
use crate::dealt::{newest_cards, starter};

fn broken_rules(main: &[Face], side: &[Face]) -> Vec<&'static str> {
    let deck = Deck::new(main.to_vec(), side.to_vec());
    Astra::deck_problems(newest_cards::<Astra>(), &deck).iter().map(|it| it.rule).collect()
}

fn card(name: &str) -> Face {
    named(newest_cards::<Astra>(), name)
}

/// The Nox and Solara starter, with more cards.
fn blood_pact_with(names: &[&str]) -> Vec<Face> {
    starter::<Astra>(0).main().iter().copied().chain(names.iter().map(|name| card(name))).collect()
}

#[test]
fn a_deck_has_50_to_250_cards_and_three_of_each_at_most() {
    for number in 0..3 {
        let deck = starter::<Astra>(number);
        assert_eq!((deck.main().len(), broken_rules(deck.main(), &[])), (50, vec![]));
        assert_eq!(broken_rules(&deck.main()[1..], &[]), ["rule 100.2"]);
    }
    assert_eq!(broken_rules(&blood_pact_with(&["Noxhaven Enforcer"]), &[]), ["rule 100.2.a"]);
    assert_eq!(broken_rules(&blood_pact_with(&["Drone"]), &[]), ["rule 102.8.a"]);
    assert_eq!(broken_rules(&[card("Brand"); 251], &[]), ["facedown's limit", "rule 100.2.a"]);
}

#[test]
fn a_deck_has_two_affinities_besides_neutral() {
    assert!(broken_rules(&blood_pact_with(&["Minefield", "Excavator"]), &[]).is_empty());
    assert_eq!(broken_rules(&blood_pact_with(&["Caltrops"]), &[]), ["rule 100.1a"]);
}

#[test]
fn a_sideboard_has_ten_cards_and_shares_the_limit_on_copies() {
    let main = blood_pact_with(&[]);
    let side = ["Caltrops", "Brand", "Minefield", "Excavator"].map(card).repeat(3);
    assert!(broken_rules(&main, &side[..10]).is_empty());
    assert_eq!(broken_rules(&main, &side[..11]), ["rule 100.3.a"]);
    assert_eq!(broken_rules(&main, &[card("Noxhaven Enforcer")]), ["rule 100.2.a"]);

    // Each game's deck must be legal by itself.
    let registered = Deck::new(main.clone(), vec![card("Caltrops")]);
    let swapped = registered.with_side(&main[..1]).unwrap();
    assert_eq!(broken_rules(swapped.main(), swapped.side()), ["rule 100.1a"]);
}
