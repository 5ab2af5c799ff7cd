//! What every bot promises, in each game.

use facedown_engine::bot::{Bot, BotKind, Budget, Strategy};
use facedown_engine::dealer::Dealer;
use facedown_engine::{
    CardRef, CardSet, Chance, Deck, Face, Outcome, Position, Seat, SeededChance,
};

use crate::dealt::{deal, finish, for_each_game, newest_cards, random_decks, starter};

const QUICK_SEARCH: BotKind = BotKind::Search(Budget::Iterations(24));

for_each_game!(
    no_bot_sees_a_hidden_card_or_the_other_deck_list,
    a_guess_keeps_what_is_known_and_can_be_played_out,
    thinking_bots_beat_random,
    bots_finish_games_with_any_decks,
    sideboarding_is_legal_and_random_really_swaps,
);

/// At each decision the bot is handed the true position, one that hides the opponent's cards, and
/// one in which every one of those cards is another. It must not tell them apart.
fn no_bot_sees_a_hidden_card_or_the_other_deck_list<G: Strategy>() {
    let cards = newest_cards::<G>();
    let (mut chance, mut compared) = (SeededChance::new(0), 0);
    let mut dealer = deal::<G>(&[starter::<G>(0), starter::<G>(1)], 3);
    finish(&mut dealer, [BotKind::Greedy; 2], 3, |step| {
        let own = step.position.seen_by(Some(step.seat));
        let mut changed = step.position.clone();
        for card in (0..=u8::MAX).map(|slot| CardRef { owner: step.seat.other(), slot }) {
            if let (None, Some(face)) = (own.known().get(card), step.position.known().get(card)) {
                let shift = 1 + chance.below(u32::from(cards.size()) - 1) as u16;
                changed.learn(card, Face::new((face.index() + shift) % cards.size()));
            }
        }
        assert_ne!(changed.known(), step.position.known());
        for kind in [BotKind::Greedy, QUICK_SEARCH] {
            let choose = |position| Bot::new(kind, compared).choose(cards, position, step.legal);
            assert_eq!([choose(&own), choose(&changed)], [choose(step.position); 2], "{kind}");
        }
        compared += u64::from(step.legal.len() > 1);
    });
    assert!(compared > 30, "only {compared} real choices");
}

fn a_guess_keeps_what_is_known_and_can_be_played_out<G: Strategy>() {
    let cards = newest_cards::<G>();
    for seed in 0..6 {
        let mut chance = SeededChance::new(seed);
        let mut dealer = deal::<G>(&random_decks::<G>(seed), seed);
        finish(&mut dealer, [BotKind::Random; 2], seed, |step| {
            if step.position.game().turn() == 0 || chance.below(60) != 0 {
                return;
            }
            let (own, owner) = (step.position.seen_by(Some(step.seat)), step.seat.other());
            let mut guessed = own.known().clone();
            own.game().guess(cards, owner, &mut guessed, &mut chance);
            for card in (0..=u8::MAX).map(|slot| CardRef { owner, slot }) {
                assert!(own.known().get(card).is_none_or(|face| guessed.get(card) == Some(face)));
            }
            let world = Position::new(own.game().clone(), guessed);
            finish(&mut Dealer::new(cards, world, seed), [BotKind::Random; 2], seed, |_| {});
        });
    }
}

fn thinking_bots_beat_random<G: Strategy>() {
    for (kind, games, least) in [(BotKind::Greedy, 30, 26), (QUICK_SEARCH, 4, 4)] {
        let won = |seed: &u64| {
            let mut dealer = deal::<G>(&[starter::<G>(*seed), starter::<G>(*seed)], *seed);
            finish(&mut dealer, [kind, BotKind::Random], *seed, |_| {}) == Outcome::Won(Seat::Host)
        };
        let wins = (0..games).filter(won).count();
        assert!(wins >= least, "{kind} won {wins} of {games}");
    }
}

fn bots_finish_games_with_any_decks<G: Strategy>() {
    for seed in 0..20 {
        let (mut turn, mut choices) = (0, 0);
        let mut dealer = deal::<G>(&random_decks::<G>(seed), seed);
        let opponent = if seed < 2 { QUICK_SEARCH } else { BotKind::Greedy };
        finish(&mut dealer, [BotKind::Greedy, opponent], seed, |step| {
            if std::mem::replace(&mut turn, step.position.game().turn()) != turn {
                choices = 0;
            }
            choices += u32::from(step.legal.len() > 1);
            assert!(choices < 200, "seed {seed}: turn {turn} goes on and on");
        });
    }
}

fn sideboarding_is_legal_and_random_really_swaps<G: Strategy>() {
    let cards = newest_cards::<G>();
    let mut swaps = 0;
    for seed in 0..20 {
        let [dealt, _] = random_decks::<G>(seed);
        let is_new = |face: &Face| !dealt.main().contains(face);
        let fits = |face: &Face| {
            let larger = Deck::new([dealt.main(), &[*face]].concat(), Vec::new());
            G::deck_problems(cards, &larger).is_empty()
        };
        // Half of the sideboard could join the deck; the rest may be of the wrong affinity.
        let mut side: Vec<_> =
            cards.faces().filter(is_new).filter(fits).take(G::SIDEBOARD / 2).collect();
        let others = cards.faces().filter(|face| cards.info(*face).kind != "token");
        side.extend(others.filter(is_new).take(G::SIDEBOARD / 2));
        let deck = Deck::new(dealt.main().to_vec(), side);
        assert_eq!(G::deck_problems(cards, &deck), []);
        for kind in [BotKind::Random, BotKind::Greedy] {
            let next = Bot::new(kind, seed).sideboard::<G>(cards, &deck);
            assert_eq!(G::deck_problems(cards, &next), []);
            assert_eq!(deck.with_side(next.side()).as_ref(), Some(&next));
            swaps += usize::from(kind == BotKind::Random && next != deck);
        }
    }
    assert_eq!(swaps, if G::SIDEBOARD == 0 { 0 } else { 20 });
}
