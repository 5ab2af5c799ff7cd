//! Writes random positions as scenarios, and compares what those set up with the real game.
//!
//! `SCENARIO_POSITIONS=1000` takes that many for each card set.

use std::collections::{BTreeMap, BTreeSet};

use super::{Writable, play_through, write};
use crate::bot::{Bot, BotKind, Strategy};
use crate::decklist::names::Names;
use crate::scenario::stage::Staged;
use crate::scenario::transcript::is_at_rest;
use crate::scenario::{Input, Transcript};
use crate::{CardRef, CardSet, Chance, Position, Seat, SeededChance, Wait};

const USUAL_POSITIONS: usize = 40;
const POSITIONS_IN_GAME: usize = 4;
/// Some kinds of effect are too rare to be met by chance, so this many of each are sought out.
const POSITIONS_WITH_EFFECT: usize = 3;

/// A game whose whole state can be compared.
pub(crate) trait Comparable: Staged + Strategy {
    /// Every field, with one value for those that no rule reads any more.
    fn essence(&self) -> String;
}

/// The built-in set's text, with the cards of another set after its own.
pub(crate) fn built_in_and<G: Comparable>(more: &str) -> String {
    let (own, _) = G::released_sets()[0].source().rsplit_once("])").unwrap();
    format!("{own}{}", more.split_once("cards: [").unwrap().1)
}

/// A whole game between random decks.
fn play<G: Comparable>(cards: &G::Cards, chance: &mut SeededChance) -> Transcript<G> {
    let decks = [0, 1].map(|_| G::random_deck(cards, chance).unwrap());
    let mut game = Transcript::new(Position::<G>::deal(cards, [&decks[0], &decks[1]], chance));
    let mut bots = [BotKind::Greedy, BotKind::Random].map(|kind| Bot::new(kind, chance.next_u64()));
    let mut legal = Vec::new();
    loop {
        let position = game.position();
        let input = match position.game().wait() {
            Wait::Over(_) => return game,
            Wait::Decision(prompt) => {
                let own = position.seen_by(Some(prompt.seat));
                own.legal(cards, &mut legal);
                let bot = &mut bots[chance.below(2) as usize];
                Input::Decision(bot.choose(cards, &own, &legal).unwrap())
            }
            Wait::Coin => Input::coin(cards, position.game(), SeededChance::new(chance.next_u64())),
            Wait::Open(owner, slots) => {
                let face = |slot| (slot, position.known().get(CardRef { owner, slot }).unwrap());
                Input::Opening(slots.iter().map(face).collect())
            }
            Wait::Resleeve(_, slots) => {
                let mut order: Vec<_> = slots.iter().collect();
                chance.shuffle(&mut order);
                Input::Resleeving(Some(order))
            }
        };
        game.push(cards, input).unwrap();
    }
}

/// The first `length` inputs, as a log has them in which the seats in `unaudited` never audited.
fn cut<G: Comparable>(
    cards: &G::Cards,
    game: &Transcript<G>,
    length: usize,
    unaudited: &[Seat],
) -> Transcript<G> {
    let mut part = Transcript::new(game.start.clone());
    unaudited.iter().for_each(|seat| part.forget(*seat));
    for input in &game.inputs[..length] {
        let input = match part.position().game().wait() {
            Wait::Resleeve(owner, _) if unaudited.contains(&owner) => Input::Resleeving(None),
            _ => input.clone(),
        };
        part.push(cards, input).unwrap();
    }
    part
}

fn legal<G: Comparable>(cards: &G::Cards, position: &Position<G>) -> BTreeSet<u32> {
    let mut legal = Vec::new();
    position.legal(cards, &mut legal);
    legal.into_iter().map(crate::Action::code).collect()
}

/// Where two long texts first differ.
fn difference(real: &str, written: &str) -> Option<String> {
    let at = real.bytes().zip(written.bytes()).position(|(one, other)| one != other);
    let at = at.or((real.len() != written.len()).then_some(real.len().min(written.len())))?;
    let near = |text: &str| text[at.saturating_sub(200)..text.len().min(at + 60)].to_string();
    Some(format!("the game has …{}\nthe scenario …{}", near(real), near(written)))
}

/// Proves the position after `length` inputs, and gives its scenario.
fn prove<G: Comparable>(names: &Names<G::Cards>, game: &Transcript<G>, length: usize) -> String {
    let cards = names.cards;
    let part = cut(cards, game, length, &[]);
    let text = G::write_scenario(cards, &part, "test").unwrap();
    let text = text.split("\ncard-set:").next().unwrap().to_string();
    let (mut real, mut written) =
        (part.position().clone(), play_through::<G>(names, &text).unwrap());
    assert_eq!(real.known(), written.known(), "{text}");
    assert_eq!(legal(cards, &real), legal(cards, &written), "{text}");
    assert_eq!(text.matches(" can: ").count(), legal(cards, &real).len(), "{text}");
    if let Some(difference) = difference(&real.game().essence(), &written.game().essence()) {
        panic!("{text}\n{difference}");
    }
    for input in &game.inputs[length..] {
        let [told, retold] = [&mut real, &mut written].map(|position| {
            let mut happenings = Vec::new();
            input.give(cards, position, &mut happenings).unwrap();
            let tell = |happening| G::tell(cards, happening, ["host", "guest"]).text;
            happenings.into_iter().map(tell).collect::<Vec<_>>()
        });
        assert_eq!((told, legal(cards, &real)), (retold, legal(cards, &written)), "{text}");
    }
    assert_eq!(real.game().wait(), written.game().wait(), "{text}");
    text
}

/// Stand-ins must leave the public game, and an audited player's choices, as they were.
fn prove_unaudited<G: Comparable>(
    names: &Names<G::Cards>,
    game: &Transcript<G>,
    length: usize,
    unaudited: &[Seat],
) {
    let cards = names.cards;
    let part = cut(cards, game, length, unaudited);
    let text = G::write_scenario(cards, &part, "test").unwrap_or_else(|cause| {
        panic!("{cause}, in:\n{}", write(names, &cut(cards, game, length, &[]), "test").unwrap())
    });
    let text = text.split("\ncard-set:").next().unwrap();
    let (real, written) = (part.position(), play_through::<G>(names, text).unwrap());
    if let Some(difference) = difference(&real.game().essence(), &written.game().essence()) {
        panic!("{text}\n{difference}");
    }
    if matches!(real.game().wait(), Wait::Decision(prompt) if !unaudited.contains(&prompt.seat)) {
        assert_eq!(legal(cards, real), legal(cards, &written), "{text}");
    }
}

/// Proves random positions. A run of 1,000 or more must also have written each of `words`.
pub(crate) fn prove_random_positions<G: Comparable>(cards: &G::Cards, words: &[&str]) {
    let count =
        std::env::var("SCENARIO_POSITIONS").map_or(USUAL_POSITIONS, |it| it.parse().unwrap());
    let (names, mut chance) = (Names::new(cards), SeededChance::new(13));
    let (mut texts, mut effects) = (Vec::new(), BTreeMap::<String, usize>::new());
    for _ in 0..count.div_ceil(POSITIONS_IN_GAME) {
        let game = play::<G>(cards, &mut chance);
        let mut position = game.start.clone();
        let (mut rests, mut sought) = (vec![0], Vec::new());
        for (length, input) in (1..).zip(&game.inputs) {
            input.give(cards, &mut position, &mut ()).unwrap();
            rests.extend(is_at_rest(position.game()).then_some(length));
            if position.game().is_between_plays() {
                for effect in position.game().board(cards, position.known()).effects {
                    let seen =
                        effects.entry(effect.words.split(' ').take(1).collect()).or_default();
                    *seen += 1;
                    sought.extend((*seen <= POSITIONS_WITH_EFFECT).then_some(length));
                }
            }
        }
        chance.shuffle(&mut rests);
        for length in rests.into_iter().take(POSITIONS_IN_GAME).chain(sought) {
            texts.push(prove(&names, &game, length));
            let unaudited = [&Seat::BOTH[..1], &Seat::BOTH[1..], &Seat::BOTH[..]][texts.len() % 3];
            prove_unaudited(&names, &game, length, unaudited);
        }
    }
    let scenarios = || texts.iter();
    let uses = |word: &str| scenarios().filter(|text| text.contains(word)).count();
    let scripted =
        scenarios().filter(|text| text.contains("\nhost: ") || text.contains("\nguest: "));
    let named = cards.faces().filter(|face| uses(cards.name(*face)) + uses(cards.id(*face)) > 0);
    let (scripted, named) = (scripted.count(), named.count());
    println!(
        "{}: {count} random positions and {} with rare effects, {scripted} with a script, {named} of {} cards",
        G::ID,
        texts.len().saturating_sub(count),
        cards.size()
    );
    for word in words {
        println!("  {:5} with {word:?}", uses(word));
        assert!(count < 1000 || uses(word) > 0, "no position had {word:?}");
    }
}
