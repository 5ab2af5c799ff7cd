//! What checking a log concludes.

use std::fmt;

use facedown_engine::{Outcome, Seat};
use serde::Serialize;

use crate::{Hash, Log, LogError, Player, PlayerKey, TermsError};

/// The verdicts, in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VerdictKind {
    /// A player signed something illegal, or two events for one position.
    Cheated,
    /// The bytes are not what the players signed. It accuses nobody.
    Damaged,
    /// This build cannot replay the match. It accuses nobody.
    Incompatible,
    /// Valid so far.
    Unfinished,
    /// Over, but the winner never opened their deck.
    Unaudited,
    /// Over and audited, but the loser neither signed nor resigned.
    Unsigned,
    /// Over, audited, and signed by the loser or closed by the witness.
    Verified,
}

impl VerdictKind {
    /// The exit code that commands give for it.
    pub fn exit_code(self) -> u8 {
        match self {
            VerdictKind::Verified => 0,
            VerdictKind::Cheated => 1,
            VerdictKind::Damaged | VerdictKind::Incompatible => 2,
            VerdictKind::Unfinished | VerdictKind::Unaudited | VerdictKind::Unsigned => 3,
        }
    }
}

impl fmt::Display for VerdictKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// How a match came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// Its events ended it, which includes a concession and an agreed draw.
    Played,
    /// A player resigned, or both did.
    Resignation,
    /// An offence stopped it before anything else had, or in format 2 overturned its result.
    Offence,
    /// The loser's time ran out, on the witness's word.
    Forfeit,
}

/// One proven offence.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Accusation {
    /// Who signed it.
    pub culprit: Seat,
    /// The position of the offending event; `None` if a note is the offence.
    pub event: Option<u32>,
    /// The rule that it breaks.
    pub rule: String,
}

/// How much was checked to reach a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// Events replayed under the rules.
    pub events: u32,
    /// Signatures checked.
    pub signatures: u32,
    /// Sleeves opened and checked.
    pub openings: u32,
    /// Joint coins checked.
    pub coins: u32,
    /// Whose audit rebuilt all their sleeves without fault, host first.
    pub audits: [bool; 2],
}

/// What a log proves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The conclusion.
    pub kind: VerdictKind,
    /// Why, in a sentence that calls the players "the host" and "the guest".
    pub reason: String,
    /// The match's id, if the log gets that far.
    pub match_id: Option<Hash>,
    /// Who won, where their audit bears it out.
    pub winner: Option<Seat>,
    /// How the match ended, if it has.
    pub ending: Option<Ending>,
    /// Who signed a legal event with another state digest than these rules give.
    pub wrong_digest: Option<Seat>,
    /// Every proven offence.
    pub accusations: Vec<Accusation>,
    /// The host, then the guest, as far as the log names them.
    pub players: Vec<Player>,
    /// The [`crate::fingerprint`] of each audited deck, host first.
    pub decks: [Option<String>; 2],
    /// How each finished game ended.
    pub games: Vec<Outcome>,
    /// Whose move it is, in an unfinished match.
    pub to_move: Option<Seat>,
    /// How many events the chain holds.
    pub events: u32,
    /// The hash that covers them.
    pub head: Option<Hash>,
    /// What was checked.
    pub checked: Checked,
    /// The witness that the terms name.
    pub witness: Option<PlayerKey>,
    /// Whether the result needs that witness's word, as the reason then says.
    pub rests_on_witness: bool,
    /// Whether that witness has signed two closings, so that its word counts for nothing.
    pub is_witness_false: bool,
    /// Whose private audit that witness says is sound, host first.
    pub vouched: [bool; 2],
    /// Whether the log is damaged, which a `cheated` one can be too.
    pub(super) is_damaged: bool,
}

impl Verdict {
    /// For bytes that [`Log::read`] refuses.
    pub fn unreadable(error: &LogError) -> Verdict {
        let kind = match error {
            LogError::Newer(_) => VerdictKind::Incompatible,
            _ => VerdictKind::Damaged,
        };
        Verdict::new(None, kind, error.to_string())
    }

    /// For a log of a game that this build does not have.
    pub fn unknown_game(log: &Log) -> Verdict {
        let (kind, reason) = match log.offer.check().map(|_| log.damage.clone()) {
            Err(why) | Ok(Some(why)) => (VerdictKind::Damaged, why),
            Ok(None) => {
                (VerdictKind::Incompatible, TermsError::other_game(log.terms()).to_string())
            }
        };
        Verdict::new(Some(log), kind, reason)
    }

    /// Each player who is proven to have cheated, host first.
    pub fn culprits(&self) -> Vec<Seat> {
        let accused = |seat: &Seat| self.accusations.iter().any(|each| each.culprit == *seat);
        Seat::BOTH.into_iter().filter(accused).collect()
    }

    /// Which of the verdicts that [`crate::verify`] gave one match's logs stands for the match: the
    /// most that they prove together. No log that a player cuts, extends or spoils can lower it.
    pub fn strongest(verdicts: &[Verdict]) -> Option<usize> {
        let strength = |verdict: &Verdict| {
            let (class, has_winner) = match verdict.kind {
                VerdictKind::Damaged => (0, false),
                VerdictKind::Unfinished => (1, false),
                VerdictKind::Incompatible => (2, false),
                VerdictKind::Unaudited | VerdictKind::Unsigned | VerdictKind::Verified => {
                    (3, false)
                }
                VerdictKind::Cheated => (4, verdict.winner.is_some()),
            };
            // A longer chain holds every note that a shorter one does.
            (class, has_winner, !verdict.is_damaged, verdict.checked.events)
        };
        (0..verdicts.len()).rev().max_by_key(|place| strength(&verdicts[*place]))
    }

    pub(super) fn new(log: Option<&Log>, kind: VerdictKind, reason: String) -> Verdict {
        Verdict {
            kind,
            reason,
            match_id: log.and_then(Log::match_id),
            winner: None,
            ending: None,
            wrong_digest: None,
            accusations: Vec::new(),
            players: log.iter().flat_map(|log| log.players()).cloned().collect(),
            decks: [None, None],
            games: Vec::new(),
            to_move: None,
            events: log.map_or(0, Log::events),
            head: log.and_then(Log::head),
            checked: Checked::default(),
            witness: log.and_then(|log| log.terms().options.witness),
            rests_on_witness: false,
            is_witness_false: false,
            vouched: [false; 2],
            is_damaged: kind == VerdictKind::Damaged,
        }
    }
}
