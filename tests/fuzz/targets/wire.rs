//! A stranger's first bytes, and messages from the opponent at each stage of a match.

#![no_main]

use std::sync::LazyLock;

use facedown_engine::astra::Astra;
use facedown_engine::{Game, decklist};
use facedown_protocol::{Identity, Offer, Secrets, Session, Terms, VerdictKind};

fn identity(seat: u8) -> Identity {
    Identity::from_secret([seat + 1; 32])
}

fn secrets(seat: u8) -> Secrets {
    static DECK: LazyLock<facedown_engine::Deck> =
        LazyLock::new(|| decklist::starter::<Astra>(&Astra::released_sets()[0], "unity").unwrap());
    Secrets::new([seat; 32], DECK.clone())
}

fn host() -> Session<Astra> {
    let terms = Terms::new::<Astra>(&Astra::released_sets()[0]);
    Session::host(identity(0), "host", terms, secrets(0)).unwrap()
}

/// The guest's first messages. They are validly signed, so changes to them get past the decoder.
static GENUINE: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut host = host();
    let offer = host.log().offer().clone();
    let mut guest = Session::<Astra>::join(identity(1), "guest", offer, secrets(1)).unwrap();
    let mut sent = Vec::new();
    host.link_up();
    guest.link_up();
    for round in 0..5 {
        if round == 4 {
            guest.resign().unwrap();
        }
        guest.mark_stored();
        while let Some(message) = guest.poll_message() {
            host.handle_message(identity(1).key(), &message).unwrap();
            sent.push(message);
        }
        host.mark_stored();
        while let Some(message) = host.poll_message() {
            guest.handle_message(identity(0).key(), &message).unwrap();
        }
    }
    sent
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    facedown::net::fuzz_stream(data);
    let _ = Offer::from_message(data);
    let (mut host, guest) = (host(), identity(1).key());
    host.link_up();
    // Each piece picks a genuine message, and is laid over it or over nothing.
    for piece in data.split(|byte| *byte == 0xA5).take(12) {
        let Some((pick, changes)) = piece.split_first() else { continue };
        let mut message = GENUINE.get(usize::from(pick % 16)).cloned().unwrap_or_default();
        message.resize(message.len().max(changes.len()), 0);
        message.iter_mut().zip(changes).for_each(|(byte, change)| *byte ^= change);
        let _ = host.handle_message(guest, &message);
        host.mark_stored();
        while host.poll_message().is_some() {}
    }
    let verdict = host.verdict();
    assert!(verdict.kind > VerdictKind::Incompatible, "{}", verdict.reason);
});
