//! The costly checks. Several pass simply by not panicking.

use super::conformance::require;
use crate::{
    CardRef, CardSet, Chance, Exhibit, Face, Faces, Game, Position, PublicEncoder, Seat,
    SeededChance, Slot, Wait,
};

const NAMES: [&str; 2] = ["host", "guest"];
/// How many inputs a cheat tries in one probe.
const CHEAT_INPUTS: usize = 48;
/// How many false openings a cheat tries before giving up.
const CHEAT_OPENINGS: usize = 8;

fn legal<G: Game>(cards: &G::Cards, position: &Position<G>) -> Vec<G::Action> {
    let mut legal = Vec::new();
    position.legal(cards, &mut legal);
    legal
}

/// Every listed action is accepted, and keeps the invariants.
pub(super) fn take_each<G: Game>(
    cards: &G::Cards,
    position: &Position<G>,
    listed: &[G::Action],
) -> Result<(), String> {
    listed.iter().try_for_each(|&action| {
        let mut next = position.clone();
        next.apply(cards, action, &mut ())
            .map_err(|breach| breach.0)
            .and_then(|()| next.game().check_invariants(cards))
            .map_err(|cause| format!("taking the listed {action:?}: {cause}"))
    })
}

/// Shuffling the faces that `seat` cannot see changes nothing that it is shown or asked.
pub(super) fn redeal<G: Game>(
    cards: &G::Cards,
    all: &Position<G>,
    own: &Position<G>,
    seat: Seat,
    chance: &mut SeededChance,
) -> Result<(), String> {
    let (hidden, mut faces): (Vec<CardRef>, Vec<Face>) = (0..=Slot::MAX)
        .map(|slot| CardRef { owner: seat.other(), slot })
        .filter(|card| own.known().get(*card).is_none())
        .filter_map(|card| Some((card, all.known().get(card)?)))
        .unzip();
    chance.shuffle(&mut faces);
    let mut redealt = all.clone();
    hidden.into_iter().zip(faces).for_each(|(card, face)| redealt.learn(card, face));
    let listed = legal(cards, own);
    require!(legal(cards, &redealt) == listed, "a redeal changes the legal list");
    let shown = |position: &Position<G>| {
        let game = position.game();
        let describe = |action: &G::Action| game.describe(cards, position.known(), *action);
        (
            position.view(cards),
            game.question(cards),
            game.briefing(cards, position.known()),
            listed.iter().map(describe).collect::<Vec<_>>(),
        )
    };
    let (before, after) = (shown(own), shown(&redealt.seen_by(Some(seat))));
    require!(before == after, "a redeal changes what {seat:?} sees: {before:?} to {after:?}");
    Ok(())
}

/// Everything that can be put into words is.
pub(super) fn present<G: Game>(
    cards: &G::Cards,
    position: &Position<G>,
    happenings: &[G::Happening],
) -> Result<(), String> {
    let (game, known) = (position.game(), position.known());
    let view = serde_json::to_string(&position.view(cards))
        .map_err(|error| format!("the view is no JSON: {error}"))?;
    let asks = game.question(cards).is_some_and(|question| !question.text.is_empty());
    require!(asks == matches!(game.wait(), Wait::Decision(_)), "the question is out of step");
    for Exhibit { card, .. } in game.briefing(cards, known).about {
        // A player knows every sleeve of their own deck, but may not see what lies where.
        let is_public =
            CardRef::from_key(&card.key).is_some_and(|it| game.shown().get(it).is_some());
        let is_in_view = view.contains(&format!("\"{}\"", card.key));
        require!(is_public || is_in_view, "the question shows {card:?}, which the view hides");
    }
    for action in legal(cards, position) {
        require!(!game.describe(cards, known, action).label.is_empty(), "{action:?} has no label");
    }
    for owner in Seat::BOTH {
        // A card that is somewhere else, and a slot that no layout has, besides the hand.
        for slot in game.hand(owner).iter().chain([0, Slot::MAX]) {
            let why_not = game.why_not(cards, known, CardRef { owner, slot });
            require!(why_not.is_none_or(|why| !why.is_empty()), "a refusal gives no reason");
        }
    }
    for &happening in happenings {
        require!(!G::tell(cards, happening, NAMES).text.is_empty(), "{happening:?} has no words");
    }
    Ok(())
}

/// Plays on as two cheats could before the audit: any publicly listed action, and any face out of
/// any sleeve. The spectator must refuse or go on.
pub(super) fn cheat<G: Game>(
    cards: &G::Cards,
    spectator: &Position<G>,
    truth: &Faces,
    chance: &mut SeededChance,
) {
    let mut position = spectator.clone();
    let mut last_decision = None;
    let mut happenings = Vec::new();
    for _ in 0..CHEAT_INPUTS {
        let decided = last_decision.take();
        let goes_on = match position.game().wait() {
            Wait::Decision(_) => {
                let listed = legal(cards, &position);
                let pick = listed.get(chance.below(listed.len() as u32) as usize);
                pick.is_some_and(|&action| {
                    last_decision = Some((position.clone(), action));
                    position.apply(cards, action, &mut happenings).is_ok()
                })
            }
            Wait::Open(owner, slots) => (0..CHEAT_OPENINGS).any(|_| {
                let mut claim = |slot| {
                    let card = CardRef { owner, slot };
                    let any = Face::new(chance.below(cards.size().into()) as u16);
                    let real = truth.get(card).filter(|_| chance.below(4) == 0);
                    (slot, position.known().get(card).or(real).unwrap_or(any))
                };
                let faces: Vec<(Slot, Face)> = slots.iter().map(&mut claim).collect();
                let still_legal = decided.clone().is_none_or(|(mut before, action)| {
                    faces
                        .iter()
                        .for_each(|&(slot, face)| before.learn(CardRef { owner, slot }, face));
                    before.check(cards, action).is_ok()
                });
                still_legal && position.open(cards, &faces, &mut happenings).is_ok()
            }),
            Wait::Coin => position.roll(cards, chance, &mut happenings).is_ok(),
            Wait::Resleeve(..) => position.resleeve(cards, None, &mut happenings).is_ok(),
            Wait::Over(_) => false,
        };
        position.game().encode_public(cards, &mut PublicEncoder::default());
        if !goes_on {
            break;
        }
    }
    // A cheat may reach a table that makes no sense, so only a panic counts here.
    let _ = present(cards, &position, &happenings);
}
