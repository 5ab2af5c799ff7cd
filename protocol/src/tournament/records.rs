//! What a tournament's organiser signs, and what its players send them.

use bincode::{Decode, Encode};
use facedown_engine::{Deck, Face};

use super::Rules;
use crate::format::codec;
use crate::format::setup::is_valid_name;
use crate::hash::Hasher;
use crate::keys::Signature;
use crate::{Hash, Identity, PlayerKey};

pub const MAX_REASON_BYTES: usize = 256;
const MAX_LIST_CARDS: usize = 1024;

/// A player's place among the entries, from 0.
pub type Number = u16;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Record {
    Rules(Box<Rules>),
    Entry(Entry),
    /// Entries end, and the check-in begins.
    Close,
    /// With open lists, `list` is there.
    CheckIn {
        player: Number,
        nonce: Hash,
        list: Option<List>,
    },
    /// The first one ends the check-in.
    Round(Pairings),
    /// What the logs of a table of the newest round show.
    Result {
        table: u16,
        finding: Finding,
    },
    /// A table's score by the organiser's word. Rounds and tables count from 0.
    Ruling {
        round: u8,
        table: u16,
        ruling: Ruling,
    },
    Drop {
        player: Number,
        drop: Departure,
    },
    /// Play ends before its time.
    Stop {
        reason: String,
    },
    /// A closed list, once play is over.
    List {
        player: Number,
        list: List,
    },
    End,
}

/// A player's request for a place.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Entry {
    pub key: PlayerKey,
    /// It proves nothing.
    pub name: String,
    list_commitment: Hash,
    nonce_commitment: Hash,
    signature: Signature,
}

/// A deck and sideboard, with the salt under which an entry commits to them.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct List {
    salt: Hash,
    main: Vec<u16>,
    side: Vec<u16>,
}

/// One round. At each table the first player hosts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Pairings {
    pub tables: Vec<[Number; 2]>,
    pub byes: Vec<Number>,
}

/// What a match's logs show. Pairs hold the host's value, then the guest's.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Finding {
    pub match_id: Hash,
    pub head: Hash,
    /// How it ended, before the audits are counted.
    pub played: [Score; 2],
    pub ending: MatchEnding,
    /// Whether that needs the organiser's word as the witness.
    pub rests_on_witness: bool,
    /// The games that each won.
    pub wins: [u8; 2],
    pub drawn_games: u8,
    pub audits: [Audit; 2],
    /// One for each of its logs, of which a fork can make two.
    pub log_hashes: Vec<Hash>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Score {
    Loss,
    Draw,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum MatchEnding {
    Played,
    Resignation,
    Forfeit,
    Offence,
}

/// What a player's audit showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Audit {
    /// They played fairly, with the list that they entered.
    Sound,
    /// It, or their closed list, did not come in time.
    Missing,
    Cheated,
    OtherDeck,
    BannedCard,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Ruling {
    pub kind: RulingKind,
    pub scores: [Score; 2],
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum RulingKind {
    NoShow,
    RoundDeadline,
    Override,
}

/// Why a player plays no further round.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Departure {
    /// Whether the organiser says that the player asked for it.
    pub was_asked_for: bool,
    pub reason: String,
}

/// What a player asks of the organiser.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Petition {
    Enter(Entry),
    CheckIn {
        nonce: Hash,
        list: Option<List>,
    },
    /// A closed list, once one of the player's matches has ended.
    Show(List),
    Drop,
}

#[cfg(fuzzing)]
impl Record {
    pub fn from_bytes(bytes: &[u8]) -> Option<Record> {
        codec::decode(bytes).ok()
    }
}

impl Petition {
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::encode(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Petition> {
        codec::decode(bytes).ok()
    }
}

pub(super) fn hasher(tag: &str) -> Hasher {
    Hasher::new(&format!("tournament-{tag}"))
}

pub(super) fn is_valid_reason(reason: &str) -> bool {
    !reason.trim().is_empty()
        && reason.len() <= MAX_REASON_BYTES
        && !reason.contains(char::is_control)
}

impl List {
    pub fn new(salt: Hash, deck: &Deck) -> List {
        let indices = |faces: &[Face]| faces.iter().map(|face| face.index()).collect();
        List { salt, main: indices(deck.main()), side: indices(deck.side()) }
    }

    /// Its faces may be none of the card set's.
    pub fn deck(&self) -> Deck {
        let faces = |indices: &[u16]| indices.iter().copied().map(Face::new).collect();
        Deck::new(faces(&self.main), faces(&self.side))
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        self.main.iter().chain(&self.side).copied().map(Face::new)
    }

    fn commitment(&self, id: &Hash, key: PlayerKey) -> Hash {
        hasher("list").hash(id).bytes(key.as_bytes()).bytes(&codec::encode(self)).finish()
    }
}

fn nonce_commitment(id: &Hash, key: PlayerKey, nonce: &Hash) -> Hash {
    hasher("nonce").hash(id).bytes(key.as_bytes()).hash(nonce).finish()
}

impl Entry {
    /// For the tournament with this id.
    pub fn sign(identity: &Identity, id: &Hash, name: &str, list: &List, nonce: &Hash) -> Entry {
        let key = identity.key();
        let mut entry = Entry {
            key,
            name: name.into(),
            list_commitment: list.commitment(id, key),
            nonce_commitment: nonce_commitment(id, key, nonce),
            signature: [0; 64],
        };
        entry.signature = identity.sign(&entry.hash(id));
        entry
    }

    pub fn is_for_list(&self, id: &Hash, list: &List) -> bool {
        list.faces().count() <= MAX_LIST_CARDS
            && list.commitment(id, self.key) == self.list_commitment
    }

    pub(super) fn is_for_nonce(&self, id: &Hash, nonce: &Hash) -> bool {
        nonce_commitment(id, self.key, nonce) == self.nonce_commitment
    }

    pub fn is_signed(&self, id: &Hash) -> bool {
        let is_theirs =
            self.key.verifier().is_some_and(|it| it.signed(&self.hash(id), &self.signature));
        is_theirs && is_valid_name(&self.name)
    }

    fn hash(&self, id: &Hash) -> Hash {
        let fields = (self.key, &self.name, self.list_commitment, self.nonce_commitment);
        hasher("entry").hash(id).bytes(&codec::encode(&fields)).finish()
    }
}

impl Score {
    pub fn points(self) -> u32 {
        match self {
            Score::Loss => 0,
            Score::Draw => 1,
            Score::Win => 3,
        }
    }
}

impl Finding {
    /// A win or a draw needs a sound audit. A winner who has none leaves the win to a loser who has.
    pub fn scores(&self) -> [Score; 2] {
        let is_sound = self.audits.map(|audit| audit == Audit::Sound);
        [0, 1].map(|seat| match (self.played[seat], self.played[1 - seat]) {
            _ if !is_sound[seat] => Score::Loss,
            (Score::Loss, Score::Win) if !is_sound[1 - seat] => Score::Win,
            (played, _) => played,
        })
    }

    /// Whether the scores would be others, had this seat's audit come in time and been sound. A
    /// player who lost on time never audits.
    pub fn turns_on_missing_audit(&self, seat: usize) -> bool {
        let mut audited = self.clone();
        audited.audits[seat] = Audit::Sound;
        let was_late = self.ending == MatchEnding::Forfeit && self.played[seat] == Score::Loss;
        self.audits[seat] == Audit::Missing && !was_late && audited.scores() != self.scores()
    }
}
