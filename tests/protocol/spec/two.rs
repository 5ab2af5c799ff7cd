//! What format 2 adds or changes.

use ed25519_dalek::SigningKey;

use super::{Chain, Event, Hash, Note, Record, Signed, bytes, events, hash_in, int, list, sign};

pub const ENDED: u8 = 0;
pub const FORFEIT: u8 = 2;
pub const STATUS: u8 = 9;
pub const PRIVATE_AUDIT: u8 = 10;

/// Format 1's terms with no spectators, given these options.
pub fn terms(mut plain: Vec<u8>, options: &[(u32, Vec<u8>)]) -> Vec<u8> {
    plain.pop();
    [plain, vec![2, 0], list(options, |(tag, value)| [int(*tag), bytes(value)].concat())].concat()
}

pub fn offer(key: &SigningKey, fields: Vec<u8>) -> Signed {
    Signed { signature: sign(key, &hash_in(2, "offer", &[&fields])), fields }
}

fn acceptance_hash(offer: &Signed, player: &[u8]) -> Hash {
    hash_in(2, "acceptance", &[&hash_in(2, "offer", &[&offer.fields]), &offer.signature, player])
}

pub fn accept(offer: &Signed, key: &SigningKey, player: Vec<u8>) -> Signed {
    Signed { signature: sign(key, &acceptance_hash(offer, &player)), fields: player }
}

pub fn match_id(offer: &Signed, acceptance: &Signed) -> Hash {
    let offered = hash_in(2, "offer", &[&offer.fields]);
    hash_in(2, "match", &[&offered, &acceptance_hash(offer, &acceptance.fields)])
}

/// The chain of a log's first `length` events.
pub fn chain(records: &[Record], length: u32) -> Chain {
    let [Record::Offer(offer), Record::Acceptance(acceptance), ..] = records else {
        panic!("the offer has not been accepted")
    };
    let mut chain = Chain(vec![match_id(offer, acceptance)], 2);
    events(records).take(length as usize).for_each(|event| chain.push(event));
    chain
}

/// `word` is `request` or `consent`.
pub fn take_back_hash(word: &str, chain: &Chain, seat: u8, target: u32) -> Hash {
    let anchor = chain.anchor(seat, chain.len());
    hash_in(2, &format!("take-back-{word}"), &[&anchor, &target.to_le_bytes()])
}

pub fn take_back(target: u32, request: [u8; 64], consent: [u8; 64]) -> Vec<u8> {
    [&[6], int(target).as_slice(), &request, &consent].concat()
}

fn testimony(key: &SigningKey, chain: &Chain, fields: Vec<u8>) -> Signed {
    Signed { signature: sign(key, &hash_in(2, "testimony", &[&chain.0[0], &fields])), fields }
}

pub fn closing(key: &SigningKey, chain: &Chain, winner: Option<u8>, ground: u8) -> Signed {
    let winner = winner.map_or(vec![0], |seat| vec![1, seat]);
    let head = chain.0.last().unwrap();
    testimony(key, chain, [&[1], int(chain.len()).as_slice(), head, &winner, &[ground]].concat())
}

pub fn voucher(key: &SigningKey, chain: &Chain, seat: u8) -> Signed {
    let head = chain.0.last().unwrap();
    testimony(key, chain, [&[2, seat], int(chain.len()).as_slice(), head].concat())
}

pub fn write_log(records: &[Record]) -> Vec<u8> {
    let mut file = super::write_log(records);
    file[12] = 2;
    file
}

pub fn offer_message(offer: &Signed) -> Vec<u8> {
    [vec![2, 0], offer.encode()].concat()
}

/// The greeting of a node that holds `chain` and nothing beside it.
pub fn hello_message(acceptance: &Signed, chain: &Chain) -> Vec<u8> {
    let head = chain.0.last().unwrap();
    [&[2, 1], acceptance.encode().as_slice(), &int(chain.len()), head, &[0, 0]].concat()
}

pub fn events_message(from: u32, events: &[Event]) -> Vec<u8> {
    [vec![2, 2], int(from), list(events, Event::encode)].concat()
}

pub fn note_message(note: &Note) -> Vec<u8> {
    [vec![2, 3], note.encode()].concat()
}

pub fn testimony_message(testimony: &Signed) -> Vec<u8> {
    [vec![2, 5], testimony.encode()].concat()
}

/// Says that `late` has waited for longer than any terms allow.
pub fn late_status_message(chain: &Chain, late: u8) -> Vec<u8> {
    let reading = [vec![1, late, 0, 0], int(u32::MAX), vec![0]].concat();
    [&[2, STATUS], int(chain.len()).as_slice(), chain.0.last().unwrap(), &[0], &reading].concat()
}

pub fn private_audit_message(note: &Note) -> Vec<u8> {
    [vec![2, PRIVATE_AUDIT], note.encode()].concat()
}
