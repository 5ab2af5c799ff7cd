//! What players send a witness at each stage of a match, and the journal that it reads back.

#![no_main]

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use facedown_core::link::witness::{Docket, Notice, Request};
use facedown_core::memory::Memory;
use facedown_core::storage::Storage;
use facedown_core::witness::{Activity, Call, Limits, Office, Output};
use facedown_engine::astra::Astra;
use facedown_engine::{Game, decklist};
use facedown_protocol::{Identity, Log, Secrets, Session, Terms, VerdictKind, Witness};

const WITNESS: u8 = 2;
/// A journal's header, which is followed by framed entries.
const HEADER_BYTES: usize = 18;

/// The host's, the guest's and the witness's, as in the golden journal.
fn identity(node: u8) -> Identity {
    Identity::from_secret([node + 1; 32])
}

/// An office on which each player has opened the stream of their seat's number.
fn office(files: &Memory, docket: Docket) -> Office {
    let limits = Limits { max_matches: 1, keep: Duration::MAX, admitted: Vec::new() };
    let folder = (Arc::new(files.clone()) as _, "".into());
    let mut office = Office::open(identity(WITNESS), folder, limits).unwrap();
    (0..2).for_each(|seat| office.handle_call(Call(seat.into()), identity(seat).key(), docket));
    office
}

/// A request, after its sender's seat.
type Sent = (u8, Vec<u8>);

/// A short match's requests. They are validly signed, so changes to them get past the decoder.
static GENUINE: LazyLock<(Docket, Vec<Sent>)> = LazyLock::new(|| {
    let (cards, witness) = (&Astra::released_sets()[0], identity(WITNESS).key());
    let secrets =
        |seat| Secrets::new([seat; 32], decklist::starter::<Astra>(cards, "unity").unwrap());
    let mut terms = Terms::new::<Astra>(cards);
    (terms.clock_seconds, terms.options.witness) = (Some(20), Some(witness));
    terms.options.private_audit = true;
    let host = Session::<Astra>::host(identity(0), "host", terms, secrets(0)).unwrap();
    let (docket, offer) = (Docket::of(host.log().offer()), host.log().offer().clone());
    let guest = Session::join_trusting(identity(1), "guest", offer, secrets(1), &[witness]);
    let (mut players, mut sent) = ([host, guest.unwrap()], Vec::new());
    let mut office = office(&Memory::default(), docket);
    players.iter_mut().for_each(Session::witness_link_up);
    for round in 0..24 {
        let (seat, from) = (round % 2, sent.len());
        let player = &mut players[usize::from(seat)];
        if round == 13 {
            player.resign().unwrap();
        }
        player.mark_stored();
        sent.extend(std::iter::from_fn(|| player.poll_witness_message()).map(|it| (seat, it)));
        sent.extend((round == 0).then(|| (seat, Request::Admit(identity(1).key()).encode())));
        for (seat, request) in &sent[from..] {
            office.handle_message(Duration::ZERO, Call((*seat).into()), request);
        }
        office.flush();
        while let Some(output) = office.poll_output() {
            if let Output::Send(Call(seat), notice) = output {
                players[seat as usize].handle_witness_message(witness, &notice).unwrap();
            }
        }
    }
    assert!(players.iter().all(Session::is_decided));
    (docket, sent)
});

/// The first byte says how far the match has come. Each piece then picks a genuine request, and is
/// laid over it or over nothing.
fn take_requests(data: &[u8]) {
    let (Some((played, data)), (docket, genuine)) = (data.split_first(), &*GENUINE) else { return };
    let changed = data.split(|byte| *byte == 0xA5).take(12).filter_map(|piece| {
        let (pick, changes) = piece.split_first()?;
        let (seat, mut request) = genuine.get(usize::from(*pick)).cloned().unwrap_or_default();
        request.resize(request.len().max(changes.len()), 0);
        request.iter_mut().zip(changes).for_each(|(byte, change)| *byte ^= change);
        Some((seat, request))
    });
    let files = Memory::default();
    let mut office = office(&files, *docket);
    let requests = genuine.iter().take(usize::from(*played)).cloned().chain(changed);
    for (second, (seat, request)) in (0..).zip(requests) {
        office.handle_message(Duration::from_secs(second), Call(seat.into()), &request);
        office.flush();
        while let Some(output) = office.poll_output() {
            assert!(!matches!(output, Output::Report(Activity::Trouble(_))), "{output:?}");
        }
    }
    for path in files.list("matches".as_ref()).unwrap() {
        let journal = files.read(&path, usize::MAX).unwrap();
        let verdict = Witness::<Astra>::resume(identity(WITNESS), &journal).unwrap().verdict();
        assert!(verdict.kind > VerdictKind::Incompatible, "{}", verdict.reason);
    }
}

/// Puts each entry's checksums right, so that changes reach what is behind them.
fn with_checksums(mut journal: Vec<u8>) -> Vec<u8> {
    let mut rest = journal.get_mut(HEADER_BYTES..).unwrap_or_default();
    while let Some(length) = rest.first_chunk().map(|it| u32::from_le_bytes(*it) as usize)
        && let Some(entry) = rest.split_off_mut(..length + 12)
    {
        let sums = [&entry[..4], &entry[8..8 + length]].map(crc32fast::hash);
        entry[4..8].copy_from_slice(&sums[0].to_le_bytes());
        entry[8 + length..].copy_from_slice(&sums[1].to_le_bytes());
    }
    journal
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = Notice::decode(data);
    if Log::heading_of_journal(data).is_err() {
        take_requests(data);
    }
    for journal in [data.to_vec(), with_checksums(data.to_vec())] {
        if let Ok(witness) = Witness::<Astra>::resume(identity(WITNESS), &journal) {
            assert!(witness.stored_len() <= journal.len());
            witness.verdict();
        }
    }
});
