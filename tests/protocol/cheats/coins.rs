//! Cheats with coin shares.

use facedown_engine::astra::Astra;
use facedown_engine::{Seat, Wait};

use crate::duel::Duel;
use crate::spec::{self, Body};

fn at_coin(duel: &mut Duel<Astra>, number: u32) {
    duel.on_own_move(|rogue| {
        (rogue.wait() == Some(Wait::Coin) && rogue.coin == number).then_some(())
    })
    .unwrap();
}

/// Reveals coin 1 honestly, commits to `next` for coin 2, and plays up to that.
fn committing_to(seat: Seat, next: impl Fn(&Duel<Astra>) -> [u8; 32]) -> (Duel<Astra>, Body) {
    let mut duel = Duel::<Astra>::new(seat, 0);
    at_coin(&mut duel, 1);
    let (share, next) = (spec::share(&duel.rogue.seed, 1), next(&duel));
    duel.send(Body::Share { share, next: spec::commit(duel.rogue.author(), 2, &next) });
    at_coin(&mut duel, 2);
    let Body::Share { next: after, .. } = duel.rogue.share() else { unreachable!() };
    (duel, Body::Share { share: next, next: after })
}

#[test]
fn a_false_share_is_refused_at_once() {
    for seat in Seat::BOTH {
        let mut duel = Duel::<Astra>::new(seat, 0);
        at_coin(&mut duel, 3);
        let event = duel.send_forged(Body::Share { share: [9; 32], next: [0; 32] }.encode());
        duel.assert_caught_live(event, "not the one that was committed to");
    }
}

#[test]
fn a_reused_share_is_refused_at_once_even_if_it_was_committed_to() {
    for seat in Seat::BOTH {
        let (mut duel, reveal) = committing_to(seat, |duel| spec::share(&duel.rogue.seed, 0));
        let event = duel.send(reveal);
        duel.assert_caught_live(event, "used twice");
    }
}

#[test]
fn a_share_that_is_not_from_the_seed_is_caught_by_the_audit() {
    for seat in Seat::BOTH {
        let (mut duel, reveal) = committing_to(seat, |_| [9; 32]);
        let records = spec::read_log(duel.honest.log_bytes());
        let is_own_share =
            |event: &&spec::Event| (event.author, event.body[0]) == (duel.rogue.author(), 1);
        let shares = (0..).zip(spec::events(&records)).filter(|(_, event)| is_own_share(event));
        // The offence is the commitment to it, which came with the share before.
        let (event, _) = shares.last().unwrap();
        duel.send(reveal);
        duel.assert_caught_by_audit(event, "does not come from the audited seed");
    }
}

#[test]
fn having_seen_a_coin_a_player_cannot_concede_the_game_instead() {
    let mut duel = Duel::<Astra>::new(Seat::Guest, 0);
    at_coin(&mut duel, 2);
    let event = duel.send_forged(Body::Concede.encode());
    duel.assert_caught_live(event, "a coin share was due");
}

#[test]
fn the_audit_holds_the_last_commitment_to_the_seed_too() {
    for seat in Seat::BOTH {
        let mut duel = Duel::<Astra>::new(seat, 0);
        let share =
            duel.on_own_move(|rogue| (rogue.wait() == Some(Wait::Coin)).then(|| rogue.share()));
        let Some(Body::Share { share, .. }) = share else { unreachable!() };
        let event = duel.send(Body::Share { share, next: [7; 32] });
        duel.assert_caught_by_audit(event, "audited seed");
    }
}
