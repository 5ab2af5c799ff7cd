//! Records, bodies and the file that holds them.

use ed25519_dalek::SigningKey;
use facedown_engine::Face;

use super::{Hash, Reader, Salt, hash, hash_in, int, list, sign};

pub fn bytes(bytes: &[u8]) -> Vec<u8> {
    [&int(bytes.len() as u32), bytes].concat()
}

/// An offer, an acceptance or testimony: its fields, still encoded, and its signature.
#[derive(Clone, Debug, PartialEq)]
pub struct Signed {
    pub fields: Vec<u8>,
    pub signature: [u8; 64],
}

impl Signed {
    pub fn offer(key: &SigningKey, fields: Vec<u8>) -> Signed {
        Signed { signature: sign(key, &hash("offer", &[&fields])), fields }
    }

    pub fn accept(&self, key: &SigningKey, player: Vec<u8>) -> Signed {
        Signed { signature: sign(key, &self.acceptance_hash(&player)), fields: player }
    }

    fn acceptance_hash(&self, player: &[u8]) -> Hash {
        hash("acceptance", &[&hash("offer", &[&self.fields]), &self.signature, player])
    }

    pub fn match_id(&self, acceptance: &Signed) -> Hash {
        hash("match", &[&hash("offer", &[&self.fields]), &self.acceptance_hash(&acceptance.fields)])
    }

    pub fn encode(&self) -> Vec<u8> {
        [self.fields.as_slice(), &self.signature].concat()
    }

    fn read(all: &[u8]) -> Signed {
        let (fields, signature) = all.split_last_chunk().unwrap();
        Signed { fields: fields.to_vec(), signature: *signature }
    }
}

/// The match id, then the head after each event; and the format.
#[derive(Clone, Debug)]
pub struct Chain(pub Vec<Hash>, pub u8);

impl Chain {
    pub fn len(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    pub fn anchor(&self, author: u8, position: u32) -> Vec<u8> {
        [self.0[0].as_slice(), &[author], &position.to_le_bytes(), &self.0[position as usize]]
            .concat()
    }

    pub fn event_hash(&self, position: u32, event: &Event) -> Hash {
        hash_in(
            self.1,
            "event",
            &[&self.anchor(event.author, position), &event.digest, &event.body],
        )
    }

    pub fn push(&mut self, event: &Event) {
        let link =
            hash_in(self.1, "link", &[&self.event_hash(self.len(), event), &event.signature]);
        self.0.push(link);
    }

    pub fn sign_event(
        &self,
        key: &SigningKey,
        author: u8,
        body: Vec<u8>,
        digest: [u8; 16],
    ) -> Event {
        let unsigned = Event { author, body, digest, signature: [0; 64] };
        Event { signature: sign(key, &self.event_hash(self.len(), &unsigned)), ..unsigned }
    }

    pub fn sign_note(&self, key: &SigningKey, author: u8, body: Vec<u8>) -> Note {
        let signature =
            sign(key, &hash_in(self.1, "note", &[&self.anchor(author, self.len()), &body]));
        Note { author, position: self.len(), body, signature }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub author: u8,
    pub body: Vec<u8>,
    pub digest: [u8; 16],
    pub signature: [u8; 64],
}

impl Event {
    pub fn encode(&self) -> Vec<u8> {
        [&[self.author], bytes(&self.body).as_slice(), &self.digest, &self.signature].concat()
    }

    pub fn read(from: &mut Reader) -> Event {
        Event {
            author: from.byte(),
            body: from.bytes(),
            digest: from.array(),
            signature: from.array(),
        }
    }
}

pub const RESIGNATION: u8 = 0;
pub const TIMEOUT_CLAIM: u8 = 1;
pub const AUDIT: u8 = 2;
pub const RESULT: u8 = 3;
pub const DISMISSAL: u8 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub author: u8,
    pub position: u32,
    pub body: Vec<u8>,
    pub signature: [u8; 64],
}

impl Note {
    pub fn encode(&self) -> Vec<u8> {
        [&[self.author], int(self.position).as_slice(), &bytes(&self.body), &self.signature]
            .concat()
    }

    pub fn read(from: &mut Reader) -> Note {
        Note {
            author: from.byte(),
            position: from.int(),
            body: from.list(Reader::byte),
            signature: from.array(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Offer(Signed),
    Acceptance(Signed),
    Event(Event),
    Note(Note),
    Evidence(u32, Event),
    Testimony(Signed),
}

impl Record {
    pub fn payload(&self) -> Vec<u8> {
        match self {
            Record::Offer(offer) => [vec![0], offer.encode()].concat(),
            Record::Acceptance(acceptance) => [vec![1], acceptance.encode()].concat(),
            Record::Event(event) => [vec![2], event.encode()].concat(),
            Record::Note(note) => [vec![3], note.encode()].concat(),
            Record::Evidence(position, event) => [vec![4], int(*position), event.encode()].concat(),
            Record::Testimony(testimony) => [vec![5], testimony.encode()].concat(),
        }
    }

    fn read(payload: &[u8]) -> Record {
        let from = &mut Reader(&payload[1..]);
        match payload[0] {
            0 => Record::Offer(Signed::read(from.0)),
            1 => Record::Acceptance(Signed::read(from.0)),
            2 => Record::Event(Event::read(from)),
            3 => Record::Note(Note::read(from)),
            4 => Record::Evidence(from.int(), Event::read(from)),
            _ => Record::Testimony(Signed::read(from.0)),
        }
    }
}

const HEADER: &[u8] = b"facedown log\x01\x00";

pub fn frame(payload: &[u8]) -> Vec<u8> {
    let crc = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
    let length = (payload.len() as u32).to_le_bytes();
    [&length, &crc(&length), payload, &crc(payload)].concat()
}

pub fn write_payloads(payloads: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    HEADER.iter().copied().chain(payloads.into_iter().flat_map(|payload| frame(&payload))).collect()
}

pub fn write_log(records: &[Record]) -> Vec<u8> {
    write_payloads(records.iter().map(Record::payload))
}

pub fn read_log(file: &[u8]) -> Vec<Record> {
    let mut from = Reader(&file[HEADER.len()..]);
    let mut records = Vec::new();
    while !from.0.is_empty() {
        let length = u32::from_le_bytes(from.array()) as usize;
        records.push(Record::read(&from.take(length + 8)[4..4 + length]));
    }
    records
}

pub fn events(records: &[Record]) -> impl Iterator<Item = &Event> {
    records.iter().filter_map(|record| match record {
        Record::Event(event) => Some(event),
        _ => None,
    })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub slot: u8,
    pub layers: Vec<(u8, Salt)>,
    pub salt: Option<Salt>,
    pub face: Face,
}

impl Opening {
    fn encode(&self) -> Vec<u8> {
        let layers = list(&self.layers, |(index, salt)| [&[*index], salt.as_slice()].concat());
        let salt = self.salt.map_or(vec![0], |salt| [&[1], salt.as_slice()].concat());
        [vec![self.slot], layers, salt, int(self.face.index().into())].concat()
    }

    fn read(from: &mut Reader) -> Opening {
        Opening {
            slot: from.byte(),
            layers: from.list(|from| (from.byte(), from.array())),
            salt: (from.byte() == 1).then(|| from.array()),
            face: Face::new(from.int() as u16),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Decide(u32),
    Open(Vec<Opening>),
    Resleeve(Vec<(u8, Hash)>),
}

impl Step {
    fn encode(&self) -> Vec<u8> {
        match self {
            Step::Decide(code) => [vec![0], int(*code)].concat(),
            Step::Open(openings) => [vec![1], list(openings, Opening::encode)].concat(),
            Step::Resleeve(sleeves) => {
                [vec![2], list(sleeves, |(slot, hash)| [&[*slot], hash.as_slice()].concat())]
                    .concat()
            }
        }
    }

    fn read(from: &mut Reader) -> Step {
        match from.byte() {
            0 => Step::Decide(from.int()),
            1 => Step::Open(from.list(Opening::read)),
            _ => Step::Resleeve(from.list(|from| (from.byte(), from.array()))),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Layout { sleeves: Vec<Hash>, sideboard: Vec<u8> },
    Share { share: Hash, next: Hash },
    Play(Vec<Step>),
    Concede,
    OfferDraw,
    AcceptDraw,
}

impl Body {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Body::Layout { sleeves, sideboard } => {
                [vec![0], list(sleeves, |hash| hash.to_vec()), bytes(sideboard)].concat()
            }
            Body::Share { share, next } => [&[1], share.as_slice(), next].concat(),
            Body::Play(steps) => [vec![2], list(steps, Step::encode)].concat(),
            Body::Concede => vec![3],
            Body::OfferDraw => vec![4],
            Body::AcceptDraw => vec![5],
        }
    }

    pub fn read(body: &[u8]) -> Body {
        let from = &mut Reader(&body[1..]);
        match body[0] {
            0 => Body::Layout {
                sleeves: from.list(Reader::array),
                sideboard: from.list(Reader::byte),
            },
            1 => Body::Share { share: from.array(), next: from.array() },
            2 => Body::Play(from.list(Step::read)),
            3 => Body::Concede,
            4 => Body::OfferDraw,
            _ => Body::AcceptDraw,
        }
    }
}

pub fn offer_message(offer: &Signed) -> Vec<u8> {
    [vec![1, 0], offer.encode()].concat()
}

/// The greeting of a node that holds no event yet.
pub fn hello_message(offer: &Signed, acceptance: &Signed) -> Vec<u8> {
    [&[1, 1], acceptance.encode().as_slice(), &[0], &offer.match_id(acceptance), &[0, 0]].concat()
}

pub fn event_message(position: u32, event: &Event) -> Vec<u8> {
    [vec![1, 2], int(position), vec![1], event.encode()].concat()
}

pub fn note_message(note: &Note) -> Vec<u8> {
    [vec![1, 3], note.encode()].concat()
}
