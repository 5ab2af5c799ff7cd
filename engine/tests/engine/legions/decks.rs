use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Deck, Game, SeededChance};

use super::{Cards, cards, face};
use crate::dealt::starter;

fn problems(main: &[(usize, &str)], side: &[&str]) -> Vec<String> {
    let main = main.iter().flat_map(|&(count, name)| vec![face(cards(), name); count]);
    let deck = Deck::new(main.collect(), side.iter().map(|name| face(cards(), name)).collect());
    Legions::deck_problems(cards(), &deck).into_iter().map(|problem| problem.text).collect()
}

#[test]
fn each_starter_deck_is_forty_cards_and_three_bases() {
    for number in 0..3 {
        assert_eq!(starter::<Legions>(number).main().len(), 43);
    }
}

#[test]
fn an_illegal_deck_gets_every_problem() {
    let main = [
        (2, "Cinder Keep"),
        (1, "The Ember Throne"),
        (1, "Court of Reeds"),
        (5, "Scorch"),
        (4, "Moor Hound"),
        (2, "Ice Wall"),
        (2, "Beguile"),
    ];
    assert_eq!(
        problems(&main, &["Sapper"]),
        [
            "a deck holds 40 to 250 cards besides its bases, not 13",
            "a deck has exactly 3 bases, not 4",
            "only one base may be legendary, not The Ember Throne and Court of Reeds",
            "2 copies of Cinder Keep: the bases must all differ",
            "5 copies of Scorch: a card is limited to 4",
            "2 copies of Ice Wall: an upgrade is limited to 1",
            "2 copies of Beguile: a legendary card is limited to 1",
            "this game has no sideboard, but the list puts 1 there",
        ]
    );
    assert!(problems(&[(251, "Scorch")], &[])[0].ends_with("not 251"));
}

#[test]
fn random_decks_are_legal_and_reach_the_whole_set() {
    let mut unseen: Vec<_> = cards().faces().collect();
    for seed in 0..200 {
        let deck = Legions::random_deck(cards(), &mut SeededChance::new(seed)).unwrap();
        assert_eq!(Legions::deck_problems(cards(), &deck), []);
        unseen.retain(|face| !deck.main().contains(face));
    }
    assert_eq!(unseen, []);
}

#[test]
fn a_set_with_one_base_makes_no_deck() {
    let set = Cards::parse(include_str!("../../../scenarios/legions/rules/proving.ron")).unwrap();
    assert_eq!(Legions::random_deck(&set, &mut SeededChance::new(0)), None);
}
