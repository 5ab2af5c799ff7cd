//! Cheats with hidden cards that both games offer: each game says which verbs and types it means.

use facedown_engine::bot::Strategy;
use facedown_engine::{Action, CardSet, Face};

use crate::duel::{Duel, on_some_deal};
use crate::pair::cards;
use crate::rogue::Rogue;
use crate::spec::{Body, Opening, Step};

fn kind<G: Strategy>(face: Face) -> &'static str {
    cards::<G>().info(face).kind
}

/// Sets a card that is no `kind` face down. Returns the event and the slot.
fn set_wrong_card<G: Strategy>(duel: &mut Duel<G>, verb: &str) -> Option<(u32, u8)> {
    let (draft, pick) = duel.on_own_move(|rogue| {
        let action = *rogue.legal(verb).first().or(rogue.bluffs(verb).first())?;
        let begun = rogue.deciding(action);
        let draft = begun.then(begun.due_step()?);
        let pick = *draft.bluffs("pick").first()?;
        Some((draft, pick))
    })?;
    let slot = draft.subject(pick)?.slot;
    let body = draft.deciding(pick).finish(&mut duel.bot);
    Some((duel.send(body), slot))
}

pub fn the_wrong_type_face_down_is_caught_by_the_audit<G: Strategy>(set: &str) {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<G>::new(seat, seed);
        let (event, _) = set_wrong_card(&mut duel, set)?;
        duel.assert_caught_by_audit(event, "not a legal move");
        Some(())
    });
}

pub fn the_wrong_type_face_down_is_caught_when_it_is_turned_up<G: Strategy>(
    set: &str,
    turn_up: &str,
) {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<G>::new(seat, seed);
        let (_, slot) = set_wrong_card(&mut duel, set)?;
        let draft = duel.on_own_move(|rogue| {
            let ours =
                |action: &G::Action| rogue.subject(*action).is_some_and(|card| card.slot == slot);
            rogue.bluffs(turn_up).into_iter().find(ours).map(|action| rogue.deciding(action))
        })?;
        let event = duel.send_forged(draft.ending_with(draft.due_step()?).encode());
        duel.assert_caught_live(event, "not a legal move");
        Some(())
    });
}

/// Takes a `verb` action, then opens its card as another of the same type that the cheat owns.
pub fn a_swapped_card_is_refused_at_once<G: Strategy>(verb: &str) {
    let swaps: [fn(Opening, Opening) -> Opening; 2] = [
        |real, other| Opening { face: other.face, ..real },
        |real, other| Opening { slot: real.slot, ..other },
    ];
    for swap in swaps {
        on_some_deal(|seat, seed| {
            let mut duel = Duel::<G>::new(seat, seed);
            let body = duel.on_own_move(|rogue| {
                let draft = rogue.deciding(*rogue.legal(verb).first()?);
                let Some(Step::Open(openings)) = draft.due_step() else { return None };
                let real = openings[0].clone();
                let alike = |other: &Opening| {
                    other.face != real.face && kind::<G>(other.face) == kind::<G>(real.face)
                };
                let other = rogue.slots().map(|slot| rogue.opening(slot)).find(alike)?;
                Some(draft.ending_with(Step::Open(vec![swap(real, other)])))
            })?;
            let event = duel.send_forged(body.encode());
            duel.assert_caught_live(event, "a card that was not in it");
            Some(())
        });
    }
}

/// Takes an action that looks legal until its card is opened.
pub fn an_unpaid_card_is_refused_at_once<G: Strategy>(why: &str) {
    let too_dear = |rogue: &Rogue<G>, action: &G::Action| {
        let refusal = rogue.subject(*action).and_then(|card| rogue.why_not(card));
        refusal.is_some_and(|refusal| refusal.contains(why))
    };
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<G>::new(seat, seed);
        let draft = duel.on_own_move(|rogue| {
            let action = rogue.bluffs("play").into_iter().find(|action| too_dear(rogue, action))?;
            Some(rogue.deciding(action))
        })?;
        let event = duel.send_forged(draft.ending_with(draft.due_step()?).encode());
        duel.assert_caught_live(event, why);
        Some(())
    });
}

/// Plays a card that the cheat will draw later, with its true opening, while it is in the deck.
pub fn a_card_never_drawn_is_refused_at_once<G: Strategy>() {
    on_some_deal(|seat, seed| {
        let in_main_phase =
            |rogue: &Rogue<G>| rogue.legal("end-turn").first().map(|_| rogue.clone());
        let mut preview = Duel::<G>::new(seat, seed);
        let early = preview.on_own_move(in_main_phase)?;
        let (action, slot) = preview.on_own_move(|rogue| {
            let plays = rogue
                .legal("play")
                .into_iter()
                .filter_map(|play| Some((play, rogue.subject(play)?.slot)));
            plays.into_iter().find(|(_, slot)| !early.game().hand(seat).contains(*slot))
        })?;
        let mut duel = Duel::<G>::new(seat, seed);
        duel.on_own_move(in_main_phase)?;
        let steps = vec![Step::Decide(action.code()), Step::Open(vec![duel.rogue.opening(slot)])];
        let event = duel.send_forged(Body::Play(steps).encode());
        duel.assert_caught_live(event, "not a legal move");
        Some(())
    });
}

pub fn a_resleeving_that_copies_a_card_is_caught_by_the_audit<G: Strategy>() {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<G>::new(seat, seed);
        let action = duel.on_own_move(|rogue| rogue.legal("mulligan").last().copied())?;
        duel.rogue.clones_cards = true;
        let body = duel.rogue.deciding(action).finish(&mut duel.bot);
        let event = duel.send(body);
        duel.assert_caught_by_audit(event, "not the permutation");
        Some(())
    });
}

pub fn a_sleeve_peeled_twice_is_refused_at_once<G: Strategy>() {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<G>::new(seat, seed);
        duel.rogue.clones_cards = true;
        let mut last = 0;
        duel.on_own_move(|rogue| {
            last = rogue.chain.len();
            None::<()>
        });
        duel.honest.is_settled().then(|| duel.assert_caught_live(last, "peeled twice"))
    });
}
