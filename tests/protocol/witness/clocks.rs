//! Whose time the witness charges, and what a claim binds.

use std::time::Duration;

use facedown_engine::Seat;
use facedown_engine::astra::Astra;
use facedown_protocol::{Ending, Hash, Pairing, TimeBank, VerdictKind};

use super::trio::{CLOCK_SECONDS, Trio, Way, witnessed_terms};
use crate::spec::{self, two};

fn banked(seconds: u32, increment_seconds: u32) -> Trio<Astra> {
    let mut terms = witnessed_terms::<Astra>();
    terms.options.time_bank = Some(TimeBank { seconds, increment_seconds });
    Trio::with(terms, 0).at_turn_of(Seat::Guest)
}

/// The banks on the host's screen, in seconds.
fn banks(trio: &mut Trio<Astra>) -> [u64; 2] {
    let clocks = trio.host().witness_clocks().unwrap();
    Seat::BOTH.map(|seat| clocks.bank(seat).unwrap().as_secs())
}

/// The host has signed a claim, and has not sent it.
fn claiming() -> Trio<Astra> {
    let mut trio = Trio::<Astra>::new(0).at_turn_of(Seat::Guest);
    trio.wait_until_late(Seat::Host);
    trio.host().claim_timeout().unwrap();
    trio.host().mark_stored();
    trio
}

#[test]
fn only_the_seat_that_owes_is_charged_with_a_free_second_and_an_increment_for_a_play() {
    let mut trio = banked(100, 2);
    let [host, guest] = banks(&mut trio);
    trio.wait(11);
    assert_eq!(banks(&mut trio), [host, guest - 10]);
    trio.guest().offer_draw().unwrap();
    trio.exchange();
    assert_eq!(banks(&mut trio), [host, guest - 10]);
    let before = trio.events(Seat::Guest).len();
    trio.make_play(Seat::Guest);
    trio.exchange();
    let is_play = |event: &&spec::Event| event.author == 1 && event.body[0] == 2;
    let plays = trio.events(Seat::Guest)[before..].iter().filter(is_play).count() as u64;
    assert_eq!(banks(&mut trio)[1], guest - 10 + 2 * plays);
}

#[test]
fn a_staller_who_keeps_within_each_wait_drains_the_bank_and_loses() {
    let mut trio = banked(60, 0);
    assert!(trio.play_until(|trio| {
        if trio.guest().turn().is_some_and(|turn| !turn.can_cancel) {
            trio.wait(CLOCK_SECONDS - 1);
        }
        trio.host().can_claim_forfeit()
    }));
    assert_eq!((banks(&mut trio), trio.now), ([60, 0], Duration::from_secs(4 * 19)));
    trio.win_on_time(Seat::Host);
    trio.assert_won(Seat::Host, Ending::Forfeit);
}

#[test]
fn nobody_is_charged_while_the_witness_hears_neither_player() {
    let mut trio = banked(100, 0);
    trio.now += Duration::from_secs(3600);
    trio.wait(35);
    assert_eq!(banks(&mut trio), [100, 100]);
    trio.wait(6);
    assert_eq!(banks(&mut trio), [100, 95]);
}

#[test]
fn spent_time_and_the_closing_survive_a_restart_which_allows_thirty_seconds() {
    let mut trio = banked(100, 0);
    trio.wait_until_late(Seat::Host);
    let spent = banks(&mut trio);
    trio.host().claim_timeout().unwrap();
    trio.restart_witness();
    trio.exchange();
    trio.wait(29);
    assert_eq!((banks(&mut trio), trio.witness.closing()), (spent, None));
    trio.wait(1);
    let closing = trio.witness.closing();
    trio.restart_witness();
    assert!(closing.is_some() && trio.witness.closing() == closing);
    assert!(trio.witness.unstored().is_empty());
}

#[test]
fn a_closing_is_not_sent_before_it_is_stored() {
    let mut trio = claiming();
    trio.carry(Way::ToWitnessFrom(Seat::Host));
    assert!(trio.witness.closing().is_some() && trio.witness.poll_message().is_none());
}

#[test]
fn a_claim_binds_across_a_restart_until_the_witness_sends_the_event() {
    let mut trio = claiming();
    let position = trio.host().log().events();
    trio.link(Seat::Host, false);
    trio.restart(Seat::Host);
    trio.make_play(Seat::Guest);
    trio.exchange();
    assert!(trio.host().is_bound() && trio.host().resign().is_err());
    assert_eq!(trio.host().log().events(), position);

    trio.link(Seat::Host, true);
    trio.exchange();
    assert!(!trio.host().is_bound() && trio.witness.closing().is_none());
    assert!(trio.host().log().events() > position);
}

#[test]
fn a_claim_that_comes_early_or_from_the_late_player_closes_nothing() {
    let mut trio = Trio::<Astra>::new(0).at_turn_of(Seat::Guest);
    let claim =
        |trio: &Trio<Astra>, seat| two::note_message(&trio.note(seat, vec![spec::TIMEOUT_CLAIM]));
    let mut early = trio.clone();
    early.tell_witness(Seat::Host, &claim(&early, Seat::Host));
    early.wait(CLOCK_SECONDS);
    trio.wait_until_late(Seat::Host);
    trio.tell_witness(Seat::Guest, &claim(&trio, Seat::Guest));
    assert_eq!((early.witness.closing(), trio.witness.closing()), (None, None));
}

#[test]
fn a_staller_cannot_outrun_claims_until_the_log_is_full_of_them() {
    let mut trio = Trio::<Astra>::new(0);
    trio.link_directly(false);
    let mut claims = 0;
    while trio.witness.closing().is_none() {
        trio = trio.at_turn_of(Seat::Guest);
        trio.wait_until_late(Seat::Host);
        trio.host().claim_timeout().unwrap();
        claims += 1;
        trio.make_play(Seat::Guest);
        trio.carry(Way::ToWitnessFrom(Seat::Guest));
        trio.exchange();
    }
    assert_eq!(claims, 9);
    trio.assert_won(Seat::Host, Ending::Forfeit);
}

#[test]
fn dismissing_a_dead_witness_frees_the_claimant_and_the_match_goes_on() {
    let mut trio = claiming();
    Seat::BOTH.into_iter().for_each(|seat| trio.link(seat, false));
    trio.make_play(Seat::Guest);
    trio.exchange();
    assert!(trio.host().log().events() < trio.guest().log().events());
    trio.host().dismiss_witness().unwrap();
    trio.exchange();
    trio.play_until(|_| false);
    let verdict = trio.verdict_of_all();
    assert_eq!((verdict.kind, verdict.ending), (VerdictKind::Verified, Some(Ending::Played)));
    assert!(!verdict.rests_on_witness);
}

#[test]
fn after_a_dismissal_has_crossed_the_closing_the_witness_passes_events_on_again() {
    let mut trio = claiming();
    trio.link_directly(false);
    trio.link(Seat::Guest, false);
    trio.make_play(Seat::Guest);
    trio.carry(Way::ToWitnessFrom(Seat::Host));
    trio.host().dismiss_witness().unwrap();
    trio.link(Seat::Guest, true);
    trio.exchange();
    let closed_at = trio.witness.closing().unwrap().position;
    assert!(trio.play_until(|trio| trio.host().log().events() > closed_at + 9));
    trio.restart_witness();
    trio.guest().resign().unwrap();
    trio.exchange();
    trio.assert_won(Seat::Host, Ending::Resignation);
}

#[test]
fn a_tournaments_witness_cannot_be_dismissed() {
    let (mut terms, id) = (witnessed_terms::<Astra>(), Hash::from_bytes([1; 32]));
    terms.options.pairing = Some(Pairing { tournament: id, round: id, table: 1 });
    let mut trio = Trio::<Astra>::with(terms, 0);
    assert!(trio.guest().dismiss_witness().is_err());
    let dismissal = trio.note(Seat::Guest, vec![spec::DISMISSAL]);
    trio.tell_witness(Seat::Guest, &two::note_message(&dismissal));
    trio.assert_won(Seat::Host, Ending::Offence);
}

#[test]
fn a_resumed_node_signs_once_the_witness_agrees_whatever_notes_the_opponent_has_left_there() {
    let mut trio = Trio::<Astra>::new(0).at_turn_of(Seat::Host);
    trio.cut_off(Seat::Guest);
    trio.link(Seat::Host, false);
    trio.restart(Seat::Host);
    let claim = trio.note(Seat::Guest, vec![spec::TIMEOUT_CLAIM]);
    trio.tell_witness(Seat::Guest, &two::note_message(&claim));
    trio.host().offer_draw().unwrap();
    assert_eq!(trio.host().log().events(), claim.position);

    trio.link(Seat::Host, true);
    trio.carry(Way::ToWitnessFrom(Seat::Host));
    while let Some(letter) = trio.poll(Way::FromWitness) {
        if letter.to == Some(Seat::Host) && letter.bytes != two::note_message(&claim) {
            trio.deliver(&letter).unwrap();
        }
    }
    assert_eq!(trio.host().log().events(), claim.position + 1);
}
