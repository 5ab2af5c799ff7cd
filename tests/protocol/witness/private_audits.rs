//! Audits that only the witness sees.

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Outcome, Seat};
use facedown_protocol::{Ending, Offer, Session, VerdictKind, Witness};

use super::trio::{Trio, joined, private_terms, secrets, witness_identity, witness_key};
use crate::options::signing_key;
use crate::pair::{cards, face, identity, replacing, seed_for, starter, verdict};
use crate::rogue::Rogue;
use crate::spec::{self, Record, two};

fn has_seed(bytes: &[u8], seat: Seat, seed: u64) -> bool {
    bytes.windows(32).any(|each| each == seed_for(seat, seed))
}

fn only_the_witness_gets_an_audit_and_only_at_the_end<G: Strategy>() {
    let mut trio = Trio::<G>::with(private_terms::<G>(), 8);
    trio.overheard = Some(Vec::new());
    trio.play_until(|_| false);
    Seat::BOTH.into_iter().for_each(|seat| trio.restart(seat));
    trio.restart_witness();
    trio.wait(10);
    let letters = trio.overheard.take().unwrap();
    for seat in Seat::BOTH {
        let is_result = |bytes: &[u8]| bytes.starts_with(&[2, 3, seat.index() as u8]);
        let result = letters.iter().position(|letter| is_result(&letter.bytes)).unwrap();
        let telling: Vec<_> =
            (0..).zip(&letters).filter(|(_, l)| has_seed(&l.bytes, seat, 8)).collect();
        assert!(!telling.is_empty());
        assert!(telling.iter().all(|(at, l)| (l.from, l.to) == (Some(seat), None) && *at > result));
        for file in
            Seat::BOTH.into_iter().flat_map(|s| [trio.file(s), trio.witness.log_bytes(s).into()])
        {
            assert!(!has_seed(&file, seat, 8));
        }
    }
    assert!(trio.players.iter().all(|player| player.is_settled() && player.is_delivered()));
    let vouched = verdict::<G>(&trio.file(Seat::Host));
    assert_eq!(
        (vouched.kind, vouched.winner, vouched.vouched),
        (VerdictKind::Unaudited, None, [true; 2])
    );
    assert!(vouched.reason.contains("audited in private"), "{}", vouched.reason);

    trio.witness.publish_audits();
    trio.exchange();
    let winner = trio.host().outcome().and_then(Outcome::winner).unwrap();
    assert_eq!(trio.assert_won(winner, Ending::Played).checked.audits, [true; 2]);
}

#[test]
fn a_private_audit_reaches_nobody_but_the_witness_until_it_is_published() {
    only_the_witness_gets_an_audit_and_only_at_the_end::<Astra>();
    only_the_witness_gets_an_audit_and_only_at_the_end::<Legions>();
}

#[test]
fn a_closing_waits_for_no_audit_and_a_player_can_publish_their_own() {
    let mut trio = Trio::<Astra>::with(private_terms::<Astra>(), 8).at_turn_of(Seat::Guest);
    assert!(trio.host().publish_audit().is_err());
    trio.cut_off(Seat::Guest);
    trio.win_on_time(Seat::Host);
    assert!(trio.host().is_vouched_for(Seat::Host) && trio.host().is_decided());
    let vouched = trio.host().verdict();
    assert_eq!((vouched.kind, vouched.ending), (VerdictKind::Unaudited, Some(Ending::Forfeit)));
    trio.host().publish_audit().unwrap();
    trio.exchange();
    trio.assert_won(Seat::Host, Ending::Forfeit);
}

#[test]
fn neither_a_closing_nor_a_voucher_draws_an_audit_out_of_a_match_that_is_on() {
    let mut trio = Trio::<Astra>::with(private_terms::<Astra>(), 8).at_turn_of(Seat::Guest);
    trio.overheard = Some(Vec::new());
    let voucher = two::voucher(&witness_key(), &trio.chain(Seat::Host), 1);
    for testimony in [trio.false_closing(Seat::Host, Seat::Host, two::ENDED), voucher] {
        trio.tell_as_witness(Seat::Host, &two::testimony_message(&testimony));
    }
    trio.wait(10);
    assert!(trio.guest().turn().is_some());
    assert!(trio.overheard.unwrap().iter().all(|letter| letter.bytes[1] != two::PRIVATE_AUDIT));
}

#[test]
fn the_witness_publishes_an_audit_that_shows_an_illegal_deck_and_the_late_player_wins() {
    let (key, seed) = (signing_key(Seat::Host), seed_for(Seat::Host, 8));
    let deck = replacing(
        &starter::<Astra>(0),
        face::<Astra>("Ragetusk"),
        face::<Astra>("Noxhaven Enforcer"),
    );
    let options = [(2, vec![20, 0]), (4, witness_identity().key().as_bytes().into()), (5, vec![])];
    let terms = two::terms(spec::terms("astra", 1, cards::<Astra>().source(), 1), &options);
    let player = spec::player(key.verifying_key().as_bytes(), 0, "rogue", &seed, &deck);
    let message = two::offer_message(&two::offer(&key, [player, terms].concat()));
    let offer = Offer::from_message(&message).unwrap();
    let mut trio = Trio::<Astra>::unlinked(private_terms::<Astra>(), 8);
    *trio.guest() = joined(identity(Seat::Guest), &offer, secrets::<Astra>(Seat::Guest, 8));
    trio.witness = Witness::open(witness_identity(), identity(Seat::Host).key(), offer).unwrap();
    trio.tell_witness(Seat::Host, &message);
    trio.link(Seat::Guest, true);
    trio.exchange();
    trio.link(Seat::Guest, false);

    let chain = trio.chain(Seat::Guest);
    let mut rogue = Rogue::<Astra>::new(key, Seat::Host, seed, deck.clone(), 1, chain.0[0]);
    rogue.chain = chain;
    trio.tell_witness(Seat::Host, &two::events_message(0, &[rogue.sign(rogue.layout(&deck))]));
    trio.wait(25);
    trio.tell_witness(Seat::Host, &two::note_message(&rogue.note(vec![spec::TIMEOUT_CLAIM])));
    assert_eq!(trio.witness.closing().unwrap().outcome, Outcome::Won(Seat::Host));
    trio.tell_witness(Seat::Host, &two::private_audit_message(&rogue.audit()));

    trio.link(Seat::Guest, true);
    trio.exchange();
    let verdict = trio.guest().verdict();
    assert_eq!((verdict.culprits(), verdict.vouched), (vec![Seat::Host], [false, true]));
    assert!(verdict.decks[1].is_none() && verdict.reason.contains("deck is illegal"));
    trio.witness.publish_audits();
    trio.exchange();
    trio.assert_won(Seat::Guest, Ending::Offence);
}

#[test]
fn a_claimant_who_plays_on_after_a_voucher_has_their_audit_published() {
    let mut trio = Trio::<Astra>::with(private_terms::<Astra>(), 8).at_turn_of(Seat::Guest);
    let playing_on = trio.host().clone();
    trio.cut_off(Seat::Guest);
    trio.win_on_time(Seat::Host);
    trio.link(Seat::Host, false);
    *trio.host() = playing_on;
    trio.link(Seat::Host, false);
    trio.link_directly(true);
    trio.make_play(Seat::Guest);
    trio.exchange();
    trio = trio.at_turn_of(Seat::Host);
    trio.make_play(Seat::Host);
    trio.exchange();
    trio.cut_off(Seat::Host);
    trio.link(Seat::Guest, true);
    trio.exchange();
    assert_eq!(Session::outcome(trio.guest()), Some(Outcome::Won(Seat::Guest)));
    let is_audit =
        |record: &Record| matches!(record, Record::Note(note) if note.body[0] == spec::AUDIT);
    assert_eq!(trio.records(Seat::Guest).iter().filter(|record| is_audit(record)).count(), 1);
    assert_eq!(trio.witness.verdict().culprits(), [Seat::Host]);
}
