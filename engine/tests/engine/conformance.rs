//! A quick slice of `facedown sim --deck random --bot random --check`.

use std::collections::BTreeSet;

use facedown_engine::bot::{BotKind, Strategy};
use facedown_engine::dealer::Dealer;
use facedown_engine::{CardRef, CardSet, Game, Outcome, Position, Seat, SeededChance, Setup};

use crate::dealt::{deal, finish, for_each_game, newest_cards, random_decks};

const RANDOM: [BotKind; 2] = [BotKind::Random; 2];

for_each_game!(
    random_games_conform_and_play_every_card,
    every_decision_of_a_later_game_passes_the_probes,
    checking_does_not_change_a_game,
    the_subject_card_is_the_one_that_the_choice_names,
    the_suite_catches_an_observer_who_falls_out_of_step,
);

fn random_games_conform_and_play_every_card<G: Strategy>() {
    let cards = newest_cards::<G>();
    let mut unplayed: BTreeSet<_> =
        cards.faces().filter(|face| cards.info(*face).kind != "token").collect();
    for seed in 0..2000 {
        if seed >= 100 && unplayed.is_empty() {
            break;
        }
        let decks = random_decks::<G>(seed);
        decks.iter().for_each(|deck| assert_eq!(G::deck_problems(cards, deck), []));
        let mut dealer = deal::<G>(&decks, seed).checked(100);
        finish(&mut dealer, RANDOM, seed, |_| {});
        unplayed.retain(|face| !dealer.played().contains(face));
    }
    let names: Vec<_> = unplayed.into_iter().map(|face| cards.name(face)).collect();
    assert!(names.is_empty(), "never played: {names:?}");
}

fn every_decision_of_a_later_game_passes_the_probes<G: Strategy>() {
    let cards = newest_cards::<G>();
    let outcomes = [Outcome::Won(Seat::Host), Outcome::Won(Seat::Guest), Outcome::Drawn];
    for (seed, previous) in (0..).zip(outcomes.map(Some)) {
        let decks = random_decks::<G>(seed);
        let first = Position::<G>::deal(cards, decks.each_ref(), &mut SeededChance::new(seed));
        let sizes = decks.map(|deck| deck.main().len() as u8);
        let setup = Setup { rules_version: *G::RULES_VERSIONS.end(), sizes, previous };
        let later = Position::new(G::start(cards, setup), first.known().clone());
        let mut dealer = Dealer::new(cards, later, seed).checked(1);
        finish(&mut dealer, RANDOM, seed, |_| {});
        assert!(!dealer.played().is_empty());
    }
}

fn checking_does_not_change_a_game<G: Strategy>() {
    let course = |mut dealer: Dealer<G>| {
        let mut actions = Vec::new();
        (finish(&mut dealer, RANDOM, 7, |step| actions.push(step.chosen)), actions)
    };
    let decks = random_decks::<G>(7);
    assert_eq!(course(deal(&decks, 7)), course(deal(&decks, 7).checked(10)));
}

fn the_subject_card_is_the_one_that_the_choice_names<G: Strategy>() {
    let cards = newest_cards::<G>();
    finish(&mut deal::<G>(&random_decks::<G>(3), 3), RANDOM, 3, |step| {
        let (game, known) = (step.position.game(), step.position.known());
        for &action in step.legal {
            let named = game.describe(cards, known, action).subject;
            let card = named.and_then(|named| CardRef::from_key(&named.key));
            assert_eq!(game.subject_card(cards, known, action), card, "{action:?}");
        }
    });
}

/// The dealer is made to take a move that is publicly listed, but that the seat's cards forbid.
fn the_suite_catches_an_observer_who_falls_out_of_step<G: Game>() {
    let cards = newest_cards::<G>();
    let mut dealer = deal::<G>(&random_decks::<G>(1), 1).checked(100);
    let (mut own, mut public) = (Vec::new(), Vec::new());
    let forbidden = loop {
        dealer.run_to_decision(&mut ()).unwrap();
        dealer.position().legal(cards, &mut own);
        dealer.position().seen_by(None).legal(cards, &mut public);
        match public.iter().find(|action| !own.contains(action)) {
            Some(action) => break *action,
            None => dealer.decide(own[0], &mut ()).unwrap(),
        }
    };
    let fault = dealer.decide(forbidden, &mut ()).unwrap_err().to_string();
    assert!(fault.contains("refuses it"), "{fault}");
}
