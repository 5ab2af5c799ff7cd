//! Cheats with the offer and the acceptance.

use ed25519_dalek::SigningKey;
use facedown_engine::astra::Astra;
use facedown_engine::{CardSet, Seat};
use facedown_protocol::{
    Offer, OpenError, PeerFault, PlayerKey, Secrets, Session, TermsError, VerdictKind,
};

use crate::pair::{Pair, cards, identity, starter, terms, verdict};
use crate::spec::{self, Chain, Record, Signed};

/// The identity point. Under it, the signature `(identity, 0)` passes a lax check of any message.
const WEAK_KEY: [u8; 32] = {
    let mut key = [0; 32];
    key[0] = 1;
    key
};

fn under_the_weak_key(seat: u8, rest: &[u8]) -> Signed {
    let player = spec::player(&WEAK_KEY, seat, "weak", &[0; 32], &starter::<Astra>(0));
    let signature = [WEAK_KEY, [0; 32]].concat().try_into().unwrap();
    Signed { fields: [&player, rest].concat(), signature }
}

fn player(key: &SigningKey, seat: u8, name: &str) -> Vec<u8> {
    spec::player(key.verifying_key().as_bytes(), seat, name, &[0; 32], &starter::<Astra>(0))
}

fn secrets() -> Secrets {
    Secrets::new([5; 32], starter::<Astra>(0))
}

fn waiting_host() -> (Session<Astra>, Signed) {
    let host =
        Session::<Astra>::host(identity(Seat::Host), "host", terms::<Astra>(1), secrets()).unwrap();
    let Record::Offer(offer) = spec::read_log(host.log_bytes()).remove(0) else { unreachable!() };
    (host, offer)
}

#[test]
fn a_weak_key_can_neither_host_nor_join() {
    let offer = under_the_weak_key(0, &spec::terms("astra", 1, cards::<Astra>().source(), 1));
    let fault = Offer::from_message(&spec::offer_message(&offer)).unwrap_err();
    assert!(fault.to_string().contains("weak key"), "{fault}");

    let (mut host, real_offer) = waiting_host();
    let acceptance = under_the_weak_key(1, &[]);
    let fault = host.handle_message(
        PlayerKey::from_bytes(WEAK_KEY),
        &spec::hello_message(&real_offer, &acceptance),
    );
    assert!(fault.unwrap_err().to_string().contains("weak key"));
    assert!(host.state().is_none());

    for records in [
        vec![Record::Offer(offer)],
        vec![Record::Offer(real_offer), Record::Acceptance(acceptance)],
    ] {
        let verdict = verdict::<Astra>(&spec::write_log(&records));
        assert_eq!(verdict.kind, VerdictKind::Damaged);
        assert!(verdict.reason.contains("weak key"), "{}", verdict.reason);
    }
}

#[test]
fn another_card_set_rules_version_or_game_is_incompatible() {
    let (key, source) = (SigningKey::from_bytes(&[9; 32]), cards::<Astra>().source());
    let edited = source.replacen("Ragetusk", "Ragetooth", 1);
    for terms in [
        spec::terms("astra", 1, &edited, 1),
        spec::terms("astra", 99, source, 1),
        spec::terms("chess", 1, source, 1),
    ] {
        let offer = Signed::offer(&key, [player(&key, 0, "rogue"), terms].concat());
        let received = Offer::from_message(&spec::offer_message(&offer)).unwrap();
        let refusal = Session::<Astra>::join(identity(Seat::Guest), "guest", received, secrets())
            .err()
            .unwrap();
        assert!(
            matches!(refusal, OpenError::Terms(_))
                && refusal.to_string().contains("newer facedown"),
            "{refusal}"
        );
        let verdict = verdict::<Astra>(&spec::write_log(&[Record::Offer(offer)]));
        assert_eq!((verdict.kind, verdict.culprits()), (VerdictKind::Incompatible, vec![]));
    }
}

#[test]
fn a_custom_set_cannot_pass_under_the_released_sets_hash() {
    let mut terms = terms::<Astra>(1);
    terms.custom_cards = Some(cards::<Astra>().source().replacen("Ragetusk", "Ragetooth", 1));
    assert!(matches!(facedown_protocol::card_set::<Astra>(&terms), Err(TermsError::CardSet(_))));
}

#[test]
fn a_name_with_control_characters_is_refused() {
    let (mut host, offer) = waiting_host();
    let key = SigningKey::from_bytes(&[9; 32]);
    let hello =
        spec::hello_message(&offer, &offer.accept(&key, player(&key, 1, "\x1b[2Jverified")));
    let fault = host.handle_message(PlayerKey::from_bytes(key.verifying_key().to_bytes()), &hello);
    assert!(fault.unwrap_err().to_string().contains("name"));
}

#[test]
fn an_offer_takes_one_acceptance_and_only_from_its_signer() {
    let (mut host, offer) = waiting_host();
    let hello = |secret, name| {
        let key = SigningKey::from_bytes(&[secret; 32]);
        let sender = PlayerKey::from_bytes(key.verifying_key().to_bytes());
        (sender, spec::hello_message(&offer, &offer.accept(&key, player(&key, 1, name))))
    };
    let (first, again, stranger) = (hello(8, "first"), hello(8, "again"), hello(9, "stranger"));
    assert_eq!(host.handle_message(stranger.0, &first.1), Err(PeerFault::SeatTaken));
    assert_eq!(host.handle_message(first.0, &first.1), Ok(()));
    assert_eq!(host.handle_message(again.0, &again.1), Err(PeerFault::SeatTaken));
    assert_eq!(host.handle_message(stranger.0, &stranger.1), Err(PeerFault::SeatTaken));
}

#[test]
fn a_newer_peer_or_log_is_told_apart_from_junk() {
    let mut pair = Pair::<Astra>::new(0, 1);
    let guest = identity(Seat::Guest).key();
    assert_eq!(pair.host.handle_message(guest, &[2, 0]), Err(PeerFault::Newer(2)));
    assert!(matches!(pair.host.handle_message(guest, &[1, 77]), Err(PeerFault::Junk(_))));
    let mut file = pair.host.log_bytes().to_vec();
    file[12] = 3;
    let verdict = verdict::<Astra>(&file);
    assert_eq!(verdict.kind, VerdictKind::Incompatible);
    assert!(verdict.reason.contains("newer version"));
}

#[test]
fn an_offer_whose_custom_set_does_not_fit_its_hash_is_damage_and_no_newer_format() {
    let key = SigningKey::from_bytes(&[9; 32]);
    let mut terms = spec::terms("astra", 1, cards::<Astra>().source(), 1);
    let custom_cards = terms.len() - 4;
    terms.splice(custom_cards..=custom_cards, [1, 2, b'[', b']']);
    let offer = Signed::offer(&key, [player(&key, 0, "rogue"), terms].concat());
    let fault = Offer::from_message(&spec::offer_message(&offer)).unwrap_err();
    let verdict = verdict::<Astra>(&spec::write_log(&[Record::Offer(offer)]));
    assert_eq!(verdict.kind, VerdictKind::Damaged);
    for words in [fault.to_string(), verdict.reason] {
        assert!(words.contains("does not fit its hash") && !words.contains("newer"), "{words}");
    }
}

#[test]
fn the_audit_holds_the_nonce_and_the_first_commitment_to_the_seed() {
    // Each is counted back from the end of a player's fields.
    for (field, rule) in [(96, "nonce"), (32, "share")] {
        let (mut host, offer) = waiting_host();
        let key = SigningKey::from_bytes(&[9; 32]);
        let mut guest = player(&key, 1, "rogue");
        let place = guest.len() - field;
        guest[place] ^= 1;
        let acceptance = offer.accept(&key, guest);
        let chain = Chain(vec![offer.match_id(&acceptance)], 1);
        let audit = [vec![spec::AUDIT], spec::disclosure(&[0; 32], &starter::<Astra>(0))].concat();
        let notes = [vec![spec::RESIGNATION], audit].map(|body| chain.sign_note(&key, 1, body));
        let sender = PlayerKey::from_bytes(key.verifying_key().to_bytes());
        host.handle_message(sender, &spec::hello_message(&offer, &acceptance)).unwrap();
        notes
            .iter()
            .for_each(|note| host.handle_message(sender, &spec::note_message(note)).unwrap());
        let verdict = verdict::<Astra>(host.log_bytes());
        assert_eq!((verdict.culprits(), verdict.winner), (vec![Seat::Guest], Some(Seat::Host)));
        assert!(verdict.reason.contains(rule), "{}", verdict.reason);
    }
}

#[test]
fn one_key_in_both_seats_is_pointed_out() {
    let (mut host, _) = waiting_host();
    let (offer, secrets) = (host.log().offer().clone(), Secrets::new([6; 32], starter::<Astra>(0)));
    let mut guest = Session::join(identity(Seat::Host), "guest", offer, secrets).unwrap();
    guest.resign().unwrap();
    host.exchange(&mut guest).unwrap();
    let verdict = verdict::<Astra>(host.log_bytes());
    assert_eq!(verdict.kind, VerdictKind::Verified);
    assert!(verdict.reason.contains("one key holds both seats"), "{}", verdict.reason);
}
