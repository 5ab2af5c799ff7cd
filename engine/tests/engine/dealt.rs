//! Whole games for the tests that play them.

use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::dealer::Dealer;
use facedown_engine::{Deck, Game, Outcome, Position, Seat, SeededChance, Wait, decklist};

pub fn newest_cards<G: Game>() -> &'static G::Cards {
    G::released_sets().last().unwrap()
}

/// The built-in decks, round and round.
pub fn starter<G: Game>(number: u64) -> Deck {
    let (name, _) = G::STARTER_DECKS[number as usize % G::STARTER_DECKS.len()];
    decklist::starter::<G>(newest_cards::<G>(), name).unwrap()
}

pub fn random_decks<G: Game>(seed: u64) -> [Deck; 2] {
    let mut chance = SeededChance::new(seed);
    [(); 2].map(|()| G::random_deck(newest_cards::<G>(), &mut chance).unwrap())
}

pub fn deal<G: Game>(decks: &[Deck; 2], seed: u64) -> Dealer<'static, G> {
    let (cards, mut chance) = (newest_cards::<G>(), SeededChance::new(seed));
    Dealer::new(cards, Position::deal(cards, decks.each_ref(), &mut chance), chance.next_u64())
}

/// One decision of a game, with what happened since the last.
pub struct Step<'a, G: Game> {
    pub position: &'a Position<G>,
    pub seat: Seat,
    pub legal: &'a [G::Action],
    pub chosen: G::Action,
    pub happened: &'a [G::Happening],
}

/// Lets two bots finish the game, showing `watch` each decision.
pub fn finish<G: Strategy>(
    dealer: &mut Dealer<G>,
    kinds: [BotKind; 2],
    seed: u64,
    mut watch: impl FnMut(Step<G>),
) -> Outcome {
    let cards = newest_cards::<G>();
    let mut bots = [0, 1].map(|side| Bot::new(kinds[side], seed * 2 + side as u64));
    let (mut legal, mut happened) = (Vec::new(), Vec::new());
    let fail = |fault| -> ! { panic!("{} with seed {seed}: {fault}", G::ID) };
    loop {
        let seat = match dealer.run_to_decision(&mut happened).unwrap_or_else(|fault| fail(fault)) {
            Wait::Decision(prompt) => prompt.seat,
            Wait::Over(outcome) => return outcome,
            wait => panic!("the dealer stopped at {wait:?}"),
        };
        let position = dealer.position();
        position.legal(cards, &mut legal);
        let chosen = bots[seat.index()].choose(cards, position, &legal).unwrap();
        assert!(legal.contains(&chosen));
        watch(Step { position, seat, legal: &legal, chosen, happened: &happened });
        happened.clear();
        dealer.decide(chosen, &mut happened).unwrap_or_else(|fault| fail(fault));
    }
}

/// Makes a test for each game out of each generic function.
macro_rules! for_each_game {
    ($($test:ident),+ $(,)?) => {
        mod astra {
            $(#[test] fn $test() { super::$test::<facedown_engine::astra::Astra>() })+
        }
        mod legions {
            $(#[test] fn $test() { super::$test::<facedown_engine::legions::Legions>() })+
        }
    };
}
pub(crate) use for_each_game;
