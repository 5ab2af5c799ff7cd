//! A rehearsal plays the game that two sessions do.

use facedown_engine::astra::Astra;
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::legions::Legions;
use facedown_engine::{Seat, SeededChance, Wait};
use facedown_protocol::{Entrant, Rehearsal, Secrets};

use crate::pair::{Pair, cards, identity, seed_for, terms};

fn every_choice_meets_the_same_position<G: Strategy>() {
    let cards = cards::<G>();
    for seed in 0..20 {
        let mut chance = SeededChance::new(seed);
        let decks = Seat::BOTH.map(|_| G::random_deck(cards, &mut chance).unwrap());
        let entrants = Seat::BOTH.map(|seat| Entrant {
            identity: identity(seat),
            name: ["host", "guest"][seat.index()].into(),
            secrets: Secrets::new(seed_for(seat, seed), decks[seat.index()].clone()),
        });
        let mut rehearsal = Rehearsal::<G>::new(cards, &terms::<G>(1), &entrants);
        let mut pair = Pair::<G>::with(terms::<G>(1), [seed, seed], decks);
        let (mut bot, mut legal) = (Bot::new(BotKind::Random, seed), Vec::new());
        while let Wait::Decision(prompt) = rehearsal.run_to_decision(&mut ()).unwrap() {
            let position = rehearsal.dealer().position();
            position.legal(cards, &mut legal);
            let action = bot.choose(cards, position, &legal).unwrap();
            if legal.len() > 1 {
                take_forced_turns(&mut pair);
                let session = pair.seat(prompt.seat);
                let turn =
                    session.turn().unwrap_or_else(|| panic!("seed {seed}: nothing is asked"));
                let [theirs, ours] =
                    [&turn.position, position].map(|it| it.seen_by(Some(prompt.seat)));
                assert!(theirs.known() == ours.known() && turn.legal == legal, "seed {seed}");
                session.choose(turn.id, action).unwrap();
            }
            rehearsal.decide(action, &legal, &mut ()).unwrap();
        }
        take_forced_turns(&mut pair);
        let ended = pair.host.outcome().map(Wait::Over);
        assert_eq!(ended, Some(rehearsal.dealer().position().game().wait()), "seed {seed}");
    }
}

fn take_forced_turns<G: Strategy>(pair: &mut Pair<G>) {
    pair.play_until(|pair| {
        [&pair.host, &pair.guest].iter().any(|it| it.turn().is_some_and(|it| it.legal.len() > 1))
    });
}

#[test]
fn a_rehearsal_of_astra_is_the_match() {
    every_choice_meets_the_same_position::<Astra>();
}

#[test]
fn a_rehearsal_of_legions_is_the_match() {
    every_choice_meets_the_same_position::<Legions>();
}
