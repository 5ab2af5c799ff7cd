//! How a witnessed match starts, and what the witness carries.

use std::time::Duration;

use facedown_engine::Seat;
use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;
use facedown_protocol::{
    Ending, Follower, Identity, LogError, OpenError, PeerFault, Session, Witness,
};

use super::trio::{Trio, Way, joined, secrets, witness_identity, witnessed_terms};
use crate::pair::identity;

fn unlinked() -> Trio<Astra> {
    Trio::unlinked(witnessed_terms::<Astra>(), 0)
}

#[test]
fn a_guest_accepts_only_a_witness_that_it_was_told_to_trust() {
    let offer = unlinked().host().log().offer().clone();
    let joined =
        Session::<Astra>::join(identity(Seat::Guest), "", offer, secrets::<Astra>(Seat::Guest, 0));
    assert_eq!(joined.err(), Some(OpenError::UntrustedWitness(witness_identity().key())));
}

#[test]
fn a_witness_keeps_only_an_offer_that_names_it_and_comes_from_its_host() {
    let offer = unlinked().host().log().offer().clone();
    let [host, guest] = Seat::BOTH.map(identity);
    for (witness, sender) in [(witness_identity(), guest.key()), (guest, host.key())] {
        assert_eq!(
            Witness::<Astra>::open(witness, sender, offer.clone()).err(),
            Some(OpenError::NotOurs)
        );
    }
}

#[test]
fn the_host_stores_only_the_acceptance_that_the_witness_names() {
    let mut trio = unlinked();
    trio.link_directly(true);
    trio.exchange();
    assert_eq!(trio.host().log().match_id(), None);

    trio.link_directly(false);
    let (first, offer) = (trio.guest().clone(), trio.host().log().offer().clone());
    *trio.guest() = joined(identity(Seat::Guest), &offer, secrets::<Astra>(Seat::Guest, 1));
    Seat::BOTH.into_iter().for_each(|seat| trio.link(seat, true));
    trio.exchange();
    assert_eq!(trio.host().log().match_id(), trio.guest().log().match_id());

    *trio.guest() = first;
    trio.link(Seat::Guest, true);
    let hello = trio.poll(Way::ToWitnessFrom(Seat::Guest)).unwrap();
    assert_eq!(trio.deliver(&hello), Err(PeerFault::SeatTaken));
}

#[test]
fn an_offer_whose_host_has_left_cannot_be_accepted() {
    let mut trio = unlinked();
    trio.link(Seat::Host, true);
    trio.exchange();
    assert!(trio.host().is_witness_linked());
    trio.now += Duration::from_secs(31);
    trio.link(Seat::Guest, true);
    let hello = trio.poll(Way::ToWitnessFrom(Seat::Guest)).unwrap();
    assert_eq!(trio.deliver(&hello), Err(PeerFault::HostAway));
    trio.wait(5);
    assert!(trio.host().is_timed() && trio.guest().is_timed());
}

#[test]
fn a_match_and_its_take_backs_go_through_the_witness_alone() {
    let mut terms = witnessed_terms::<Legions>();
    terms.options.take_backs = true;
    let mut trio = Trio::<Legions>::unlinked(terms, 0);
    Seat::BOTH.into_iter().for_each(|seat| trio.link(seat, true));
    trio.exchange();
    assert!(trio.play_until(|trio| trio.host().possible_take_back().is_some()));
    let (back, events) = (trio.host().possible_take_back().unwrap(), trio.witness.log().events());
    trio.host().ask_take_back(back.target).unwrap();
    trio.exchange();
    trio.guest().answer_take_back(back.target, true).unwrap();
    trio.exchange();
    assert_eq!(trio.witness.log().events(), events + 1);

    trio.play_until(|_| false);
    let winner = trio.witness.closing().unwrap().outcome.winner().unwrap();
    trio.assert_won(winner, Ending::Played);
    assert!(Follower::<Legions>::new(&trio.file(winner)).unwrap().is_settled());
}

#[test]
fn a_move_reaches_the_opponent_before_the_witness_has_said_anything() {
    let mut trio = Trio::<Astra>::new(0).at_turn_of(Seat::Host);
    let events = trio.witness.log().events();
    while trio.guest().log().events() < events + 10 {
        assert!(trio.answer(Seat::Host) || trio.answer(Seat::Guest));
        while Seat::BOTH.map(|seat| trio.carry(Way::ToOpponentOf(seat))) != [false; 2] {}
    }
    // Either player's link is enough for both players' moves.
    trio.carry(Way::ToWitnessFrom(Seat::Guest));
    assert_eq!(trio.witness.log().head(), trio.host().log().head());
}

#[test]
fn strangers_and_junk_get_an_error_and_change_nothing() {
    let mut trio = Trio::<Astra>::new(0);
    let (stranger, guest) = (Identity::from_secret([9; 32]).key(), identity(Seat::Guest).key());
    trio.guest().resync_witness();
    let hello = trio.poll(Way::ToWitnessFrom(Seat::Guest)).unwrap().bytes;
    assert_eq!(trio.witness.handle_message(trio.now, stranger, &hello), Err(PeerFault::SeatTaken));
    assert_eq!(trio.host().handle_witness_message(guest, &hello), Err(PeerFault::NotWitness));
    for junk in [&[][..], &[1, 4, 0], &[2, 4, 0], &[2, 77], &hello[..hello.len() - 1]] {
        let refused = trio.witness.handle_message(trio.now, guest, junk);
        assert!(matches!(refused, Err(PeerFault::Junk(_))), "{junk:?}");
    }
    assert!(trio.witness.unstored().is_empty());
}

#[test]
fn a_journal_reopens_wherever_it_was_torn_and_not_if_it_was_changed() {
    let mut trio = Trio::<Astra>::new(0);
    trio.guest().resign().unwrap();
    trio.exchange();
    let journal = &trio.journal;
    let heading = facedown_protocol::Log::heading_of_journal(journal).unwrap();
    assert_eq!((heading.match_id(), heading.events()), (trio.witness.log().match_id(), 0));
    for cut in (0..journal.len()).step_by(97) {
        match Witness::<Astra>::resume(witness_identity(), &journal[..cut]) {
            Ok(reopened) => {
                assert!(reopened.stored_len() <= cut);
                assert!(
                    reopened.closing().is_none() || reopened.closing() == trio.witness.closing()
                );
            }
            Err(error) => assert!(error == LogError::Empty.into() && cut < 400, "{error}"),
        }
        let mut changed = journal.clone();
        changed[cut] ^= 1;
        assert!(Witness::<Astra>::resume(witness_identity(), &changed).is_err(), "byte {cut}");
    }
}
