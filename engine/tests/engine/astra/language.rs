//! The words that no built-in card uses, played from the set that their scenarios use.

use facedown_engine::astra::{Action, Astra, Cards};
use facedown_engine::bot::{Bot, BotKind};
use facedown_engine::dealer::Dealer;
use facedown_engine::{CardSet, Game, Position, Seat, SeededChance, Wait};

use super::Mirror;
use super::card_sets::assert_reads_as_recorded;

fn cards() -> Cards {
    Cards::parse(include_str!("../../../scenarios/astra/rules/language.ron")).unwrap()
}

#[test]
fn they_read_as_recorded() {
    assert_eq!(cards().warnings(), []);
    assert_reads_as_recorded(&cards(), "tests/engine/astra/language.txt");
}

#[test]
fn their_games_conform_and_play_every_card() {
    let (cards, mut legal, mut happened) = (cards(), Vec::new(), Vec::new());
    let mut unplayed: Vec<_> = cards.faces().collect();
    for seed in 0..16 {
        let mut chance = SeededChance::new(seed);
        let decks = [(); 2].map(|()| Astra::random_deck(&cards, &mut chance).unwrap());
        let position = Position::<Astra>::deal(&cards, decks.each_ref(), &mut chance);
        let mut dealer = Dealer::new(&cards, position, seed).checked(4);
        let mut bot = Bot::new(if seed == 0 { BotKind::Greedy } else { BotKind::Random }, seed);
        while let Wait::Decision(_) = dealer.run_to_decision(&mut happened).unwrap() {
            dealer.position().legal(&cards, &mut legal);
            let action = bot.choose(&cards, dealer.position(), &legal).unwrap();
            dealer.decide(action, &mut happened).unwrap();
        }
        unplayed.retain(|face| !dealer.played().contains(face));
    }
    assert_eq!(unplayed, []);
    for kind in ["mill", "shuffle", "negate"] {
        assert!(happened.iter().any(|it| Astra::tell(&cards, *it, ["a", "b"]).kind == kind));
    }
}

#[test]
fn a_search_resleeves_the_whole_deck_and_names_its_cards_to_the_owner_alone() {
    let cards = cards();
    let mut mirror = Mirror::of(&cards, "Foresight");
    mirror.take(|action| matches!(action, Action::Play(_)));
    mirror.position.open(&cards, &mirror.due_opening(), &mut ()).unwrap();
    mirror.position.roll(&cards, &mut mirror.chance, &mut ()).unwrap();
    let Wait::Resleeve(Seat::Host, deck) = mirror.position.game().wait() else {
        panic!("no re-sleeving is due");
    };
    let view = mirror.position.view(&cards);
    assert_eq!(deck.len(), usize::from(view.players[0].deck));

    let pick = mirror.legal()[0];
    assert_eq!(mirror.legal().len(), deck.len() + 1);
    let face_for = |seat| {
        let seen = mirror.position.seen_by(Some(seat));
        assert_eq!(seen.view(&cards).players[0].deck_top, []);
        seen.game().describe(&cards, seen.known(), pick).subject.unwrap().face
    };
    assert!(face_for(Seat::Host).is_some() && face_for(Seat::Guest).is_none());
    // The opponent checks the pick at once.
    assert!(matches!(mirror.take(|action| action == pick), Wait::Open(Seat::Host, _)));
}
