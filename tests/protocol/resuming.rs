//! A resume skips the signatures that the node's own newest covers, and still takes no edit.

use ed25519_dalek::SigningKey;
use facedown_engine::Seat;
use facedown_engine::astra::Astra;
use facedown_protocol::{LogError, OpenError, Secrets, Session};

use crate::pair::{Pair, identity, key_secret, seed_for, starter};
use crate::spec::{self, Chain, Event, Record};

/// The records before the first event: the offer and the acceptance.
const SET_UP: usize = 2;

fn stored() -> Vec<Record> {
    spec::read_log(Pair::<Astra>::new(0, 1).after_events(24).host.log_bytes())
}

fn resume(seat: Seat, records: &[Record]) -> Result<Session<Astra>, OpenError> {
    let secrets = Secrets::new(seed_for(seat, 0), starter::<Astra>(0));
    Session::resume(identity(seat), secrets, &spec::write_log(records))
}

fn refusal(seat: Seat, records: &[Record]) -> String {
    match resume(seat, records) {
        Err(OpenError::Log(LogError::Damaged(why))) => why,
        other => panic!("{seat:?} did not find it damaged: {:?}", other.err()),
    }
}

fn assert_refused_at(position: usize, seat: Seat, records: &[Record]) {
    let why = refusal(seat, records);
    assert!(why.contains(&format!("the signature of event {position} does not fit")), "{why}");
}

fn event(records: &mut [Record], position: usize) -> &mut Event {
    let Record::Event(event) = &mut records[SET_UP + position] else { panic!("not an event") };
    event
}

/// Signs each of the seat's events after `position` afresh, on the chain as it now stands.
fn sign_again(records: &mut [Record], seat: Seat, position: usize) {
    let [Record::Offer(offer), Record::Acceptance(acceptance), ..] = &*records else {
        panic!("no set-up")
    };
    let mut chain = Chain(vec![offer.match_id(acceptance)], 1);
    let key = SigningKey::from_bytes(&key_secret(seat));
    for at in 0..records.len() - SET_UP {
        let event = event(records, at);
        if at > position && usize::from(event.author) == seat.index() {
            *event = chain.sign_event(&key, event.author, event.body.clone(), event.digest);
        }
        chain.push(event);
    }
}

#[test]
fn a_log_that_ends_after_any_record_resumes_whole() {
    let records = stored();
    for length in SET_UP..=records.len() {
        for seat in Seat::BOTH {
            let session = resume(seat, &records[..length]).unwrap();
            assert_eq!(session.log_bytes(), spec::write_log(&records[..length]));
        }
    }
}

#[test]
fn any_edited_event_is_refused_by_its_number_though_the_checksums_fit() {
    let edits: [fn(&mut Event); 4] = [
        |event| event.signature[7] ^= 1,
        |event| event.digest[0] ^= 1,
        |event| *event.body.last_mut().unwrap() ^= 1,
        |event| event.author ^= 1,
    ];
    let honest = stored();
    for position in 0..honest.len() - SET_UP {
        for edit in edits {
            let mut records = honest.clone();
            edit(event(&mut records, position));
            Seat::BOTH.into_iter().for_each(|seat| assert_refused_at(position, seat, &records));
        }
    }
}

#[test]
fn an_event_that_is_dropped_or_repeated_is_refused() {
    let honest = stored();
    for at in SET_UP..honest.len() - 1 {
        let (mut dropped, mut repeated) = (honest.clone(), honest.clone());
        dropped.remove(at);
        repeated.insert(at, honest[at].clone());
        assert_refused_at(at - SET_UP, Seat::Host, &dropped);
        assert_refused_at(at - SET_UP + 1, Seat::Guest, &repeated);
    }
}

#[test]
fn the_opponents_later_signatures_cover_nothing_wherever_the_log_ends() {
    let honest = stored();
    for position in 0..honest.len() - SET_UP {
        for seat in Seat::BOTH {
            let mut records = honest.clone();
            event(&mut records, position).signature[7] ^= 1;
            sign_again(&mut records, seat.other(), position);
            let soon_after = (SET_UP + position + 1..records.len()).take(3);
            for length in soon_after.chain([records.len()]) {
                assert_refused_at(position, seat, &records[..length]);
            }
        }
    }
}

/// Only the holder of the node's key can write these files.
#[test]
fn our_own_newest_signature_stands_in_for_earlier_ones_but_not_for_the_rules() {
    let mut records = stored();
    while event(&mut records.clone(), records.len() - SET_UP - 1).author != 0 {
        records.pop();
    }
    event(&mut records, 5).signature[7] ^= 1;
    sign_again(&mut records, Seat::Host, 5);
    assert!(resume(Seat::Host, &records).is_ok());
    assert_refused_at(5, Seat::Guest, &records);
    event(&mut records, 5).digest[0] ^= 1;
    sign_again(&mut records, Seat::Host, 5);
    assert!(refusal(Seat::Host, &records).contains("it does not belong there"));
}
