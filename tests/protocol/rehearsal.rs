//! A rehearsal plays the game that two sessions do.

use facedown_engine::astra::{Action, Astra, Cards};
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::legions::Legions;
use facedown_engine::{Action as _, CardSet, Seat, SeededChance, Wait};
use facedown_protocol::{Entrant, Rehearsal, Secrets, Terms};

use crate::pair::{Pair, cards, identity, seed_for};
use crate::spec::{self, Body, Step};

/// Returns the kind of each question that was put, and the host's log of each game.
fn every_choice_meets_the_same_position<G: Strategy>(
    cards: &G::Cards,
    games: u64,
) -> (Vec<&'static str>, Vec<Vec<u8>>) {
    let (mut terms, mut asked, mut logs) = (Terms::new::<G>(cards), Vec::new(), Vec::new());
    terms.best_of = 1;
    for seed in 0..games {
        let mut chance = SeededChance::new(seed);
        let decks = Seat::BOTH.map(|_| G::random_deck(cards, &mut chance).unwrap());
        let entrants = Seat::BOTH.map(|seat| Entrant {
            identity: identity(seat),
            name: ["host", "guest"][seat.index()].into(),
            secrets: Secrets::new(seed_for(seat, seed), decks[seat.index()].clone()),
        });
        let mut rehearsal = Rehearsal::<G>::new(cards, &terms, &entrants);
        let mut pair = Pair::<G>::with(terms.clone(), [seed, seed], decks);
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
                asked.extend(position.game().question(cards).map(|question| question.kind));
                session.choose(turn.id, action).unwrap();
            }
            rehearsal.decide(action, &legal, &mut ()).unwrap();
        }
        take_forced_turns(&mut pair);
        let ended = pair.host.outcome().map(Wait::Over);
        assert_eq!(ended, Some(rehearsal.dealer().position().game().wait()), "seed {seed}");
        logs.push(pair.host.log_bytes().to_vec());
    }
    (asked, logs)
}

fn take_forced_turns<G: Strategy>(pair: &mut Pair<G>) {
    pair.play_until(|pair| {
        [&pair.host, &pair.guest].iter().any(|it| it.turn().is_some_and(|it| it.legal.len() > 1))
    });
}

#[test]
fn a_rehearsal_of_astra_is_the_match() {
    every_choice_meets_the_same_position::<Astra>(cards::<Astra>(), 20);
}

#[test]
fn a_rehearsal_of_legions_is_the_match() {
    every_choice_meets_the_same_position::<Legions>(cards::<Legions>(), 20);
}

#[test]
fn the_order_of_alike_triggers_is_logged_without_being_asked() {
    let card = |number| {
        format!(
            "(id: \"C{number}\", name: \"Card {number}\", affinity: Neutral, rarity: Rare, cost: 1, \
             kind: Unit(1, 1, 5), abilities: [On(Enter, [Make(2, \"Imp\")])]),"
        )
    };
    let source = format!(
        "CardSet(format: 1, cards: [{} (id: \"T\", name: \"Imp\", affinity: Neutral, rarity: Token, \
         cost: 0, kind: Token(1, 1, 5), abilities: [On(Enter, [May([Sacrifice(This)])])])])",
        (0..17).map(card).collect::<String>()
    );
    let (asked, logs) =
        every_choice_meets_the_same_position::<Astra>(&Cards::parse(&source).unwrap(), 1);
    assert!(asked.contains(&"may") && !asked.contains(&"order-triggers"));
    let is_order =
        |step: &Step| matches!(step, Step::Decide(code) if *code == Action::Option(0).code());
    let records = spec::read_log(&logs[0]);
    let mut bodies = spec::events(&records).map(|event| Body::read(&event.body));
    assert!(bodies.any(|body| matches!(body, Body::Play(steps) if steps.iter().any(is_order))));
}
