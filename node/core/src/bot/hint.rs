//! What the search bot would do in a person's place.

use facedown_engine::bot::{Bot, BotKind, Budget, Strategy};
use facedown_engine::{CardRef, Position, Seat, Wait};

use crate::model::{Advice, LaterAnswer};

/// How many times longer a hint thinks than `search`.
const EFFORT: u32 = 2;
/// How far into a long play, such as an attack with many units, a hint looks.
const MAX_LATER_ANSWERS: usize = 4;

/// Advice for the deciding seat, from only what it may know. The same view gives the same advice.
pub(crate) fn hint<G: Strategy>(
    cards: &G::Cards,
    prompt: u64,
    position: &Position<G>,
    legal: &[G::Action],
) -> Option<Advice> {
    let Wait::Decision(asked) = position.game().wait() else { return None };
    let mut position = position.seen_by(Some(asked.seat));
    let mut bot = Bot::new(BotKind::Search(Budget::Iterations(G::ITERATIONS * EFFORT)), 0);
    let mut action = bot.choose(cards, &position, legal)?;
    let choice = legal.iter().position(|listed| *listed == action)?;
    let (mut then, mut legal) = (Vec::new(), Vec::new());
    while then.len() < MAX_LATER_ANSWERS {
        position.apply_listed(cards, action, &mut ());
        let Some(kind) = rest_of_play(cards, &mut position, asked.seat) else { break };
        position.legal(cards, &mut legal);
        let Some(next) = bot.choose(cards, &position, &legal) else { break };
        let choice = position.game().describe(cards, position.known(), next);
        then.push(LaterAnswer { kind, choice });
        action = next;
    }
    Some(Advice { prompt, choice, then })
}

/// Goes on to the play's next question and gives its kind, unless a coin or the opponent is next.
fn rest_of_play<G: Strategy>(
    cards: &G::Cards,
    position: &mut Position<G>,
    seat: Seat,
) -> Option<&'static str> {
    loop {
        match position.game().wait() {
            Wait::Decision(next) if next.seat == seat && !next.starts_play => {
                return Some(position.game().question(cards)?.kind);
            }
            Wait::Resleeve(owner, slots) if owner == seat => {
                let unmoved: Vec<_> = slots.iter().collect();
                position.resleeve(cards, Some(&unmoved), &mut ()).ok()?;
            }
            Wait::Open(owner, slots) if owner == seat => {
                let face = |slot| Some((slot, position.known().get(CardRef { owner, slot })?));
                let faces: Vec<_> = slots.iter().map(face).collect::<Option<_>>()?;
                position.open(cards, &faces, &mut ()).ok()?;
            }
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use facedown_engine::{SeededChance, decklist};

    use super::*;
    use crate::games::{GameId, newest_cards};
    use crate::with_game;

    const POSITIONS: usize = 12;

    /// A dealer's position knows every face, so a hint that peeked would have something to see.
    fn hints_ignore_hidden_faces<G: Strategy>() {
        let (cards, mut chance) = (newest_cards::<G>(), SeededChance::new(1));
        let deck = decklist::starter::<G>(&cards, G::STARTER_DECKS[0].0).unwrap();
        let mut position = Position::<G>::deal(&cards, [&deck, &deck], &mut chance);
        let (mut player, mut legal) = (Bot::new(BotKind::Greedy, 1), Vec::new());
        let (mut compared, mut changed, mut followed_up) = (0, 0, 0);
        while compared < POSITIONS {
            let wait = position.run_to_decision(&cards, &mut chance, &mut ()).unwrap();
            let Wait::Decision(asked) = wait else { panic!("{} ended too soon", G::ID) };
            position.legal(&cards, &mut legal);
            if legal.len() > 2 {
                let (game, seen) = (position.game(), position.seen_by(Some(asked.seat)));
                let mut redealt = seen.known().clone();
                game.guess(&cards, asked.seat.other(), &mut redealt, &mut chance);
                changed += usize::from(redealt != *position.known());
                let advice = hint(&*cards, 0, &position, &legal).unwrap();
                for other in [Position::new(game.clone(), redealt), seen] {
                    assert_eq!(hint(&*cards, 0, &other, &legal).as_ref(), Some(&advice));
                }
                followed_up += advice.then.len();
                compared += 1;
            }
            let action = player.choose(&*cards, &position, &legal).unwrap();
            position.apply_listed(&cards, action, &mut ());
        }
        assert_eq!(changed, POSITIONS);
        assert!(followed_up > 0, "{}: no hint went past its first answer", G::ID);
    }

    #[test]
    fn a_hint_does_not_depend_on_the_opponents_hidden_cards() {
        for &game in GameId::ALL {
            with_game!(game, G => hints_ignore_hidden_faces::<G>());
        }
    }
}
