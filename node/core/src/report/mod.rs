//! A log's verdict, as commands print it and screens show it.

mod differences;
mod facts;
mod read_back;
mod requirements;
mod terms;

use std::path::PathBuf;

use facedown_engine::{Outcome, Seat};
use facedown_protocol::{
    Ending, Log, LogError, Player, PlayerKey, Signatures, Verdict, VerdictKind, verify,
};
use serde::{Deserialize, Serialize};

pub(crate) use self::differences::card_differences;
pub use self::differences::{CardChange, CardDifference, differences_between};
pub use self::facts::Fact;
use self::facts::ROLES;
pub use self::requirements::{RequiredDeck, Requirements};
pub use self::terms::MatchTerms;
use crate::games::GameId;
use crate::with_game;

/// What checking a log found. Pairs hold the host's value, then the guest's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "verdict")]
#[non_exhaustive]
pub struct Report {
    /// The conclusion.
    #[serde(deserialize_with = "read_back::kind")]
    pub verdict: VerdictKind,
    /// The match id in hex, if the log gets that far.
    #[serde(rename = "match")]
    pub id: Option<String>,
    /// The card game, if it is one that this version knows.
    pub game: Option<GameId>,
    /// What was agreed, if the game is one that this version knows.
    pub terms: Option<MatchTerms>,
    /// How each card of a custom set differs from the released one, a phrase each.
    pub card_differences: Vec<String>,
    /// How the match ended, if it has.
    #[serde(deserialize_with = "read_back::ending")]
    pub ending: Option<Ending>,
    /// The witness that the terms name.
    #[serde(deserialize_with = "read_back::key")]
    pub witness: Option<PlayerKey>,
    /// Whether the verdict needs that witness's word, as a forfeit does.
    #[serde(default)]
    pub rests_on_witness: bool,
    /// Whether the witness has signed two closings, so that its word counts for nothing.
    #[serde(default)]
    pub is_witness_false: bool,
    /// Whose private audit the witness calls sound.
    #[serde(default)]
    pub vouched: [bool; 2],
    /// Each requirement that the match does not meet, a phrase each.
    pub unmet: Vec<String>,
    /// Whose win stands.
    #[serde(deserialize_with = "read_back::seat")]
    pub winner: Option<Seat>,
    /// Who cheated.
    #[serde(deserialize_with = "read_back::seats")]
    pub culprits: Vec<Seat>,
    /// The first event in which they did.
    pub offence: Option<u32>,
    /// Who signed a legal event with a wrong state digest.
    #[serde(deserialize_with = "read_back::seat")]
    pub wrong_digest: Option<Seat>,
    /// The verdict in plain words, which calls the players "the host" and "the guest".
    pub reason: String,
    /// The same for a person, with the player whom it begins with named in full.
    pub headline: String,
    /// The rest of the verdict for a person, in rows.
    pub facts: Vec<Fact>,
    /// What was checked, a phrase each.
    pub checked: Vec<String>,
    /// The names of those seated, which prove nothing.
    pub names: Vec<String>,
    /// Their keys in hex.
    pub keys: Vec<String>,
    /// The start of each key, and the name in quotes: how to show a player beside other words.
    pub players: Vec<String>,
    /// The fingerprint of each deck that was opened.
    pub decks: [Option<String>; 2],
    /// Games won.
    pub wins: [u8; 2],
    /// How many events the chain holds.
    pub events: u32,
    /// The hash of the last one in hex.
    pub head: Option<String>,
    /// The log's file, if it has one.
    #[serde(serialize_with = "lossy_path")]
    pub log: Option<PathBuf>,
}

/// Checks the bytes of one log, of any game.
pub fn verify_log(bytes: &[u8]) -> Report {
    verify_read(&Log::read(bytes))
}

/// The verdict on one log, or on bytes that are none.
pub fn verify_read(log: &Result<Log, LogError>) -> Report {
    match log {
        Ok(log) => verify_match(&[log], Signatures::default()).0.remove(0),
        Err(error) => Report::new(&Verdict::unreadable(error), None),
    }
}

/// A verdict for each of one match's logs, which are compared with one another, and the place of
/// the one that stands for the match.
pub fn verify_match(logs: &[&Log], signatures: Signatures) -> (Vec<Report>, Option<usize>) {
    let verdicts = match logs.first().map(|log| log.terms().game.parse::<GameId>()) {
        Some(Ok(game)) => with_game!(game, G => verify::<G>(logs, signatures)),
        _ => logs.iter().map(|log| Verdict::unknown_game(log)).collect(),
    };
    let reports = verdicts.iter().zip(logs).map(|(verdict, log)| Report::new(verdict, Some(log)));
    (reports.collect(), Verdict::strongest(&verdicts))
}

impl Report {
    /// Whether the log shows less than a node has when it leaves a match for good.
    pub fn awaits_more(&self) -> bool {
        match self.verdict {
            VerdictKind::Unaudited => !self.vouched.contains(&true),
            kind => [VerdictKind::Unfinished, VerdictKind::Unsigned].contains(&kind),
        }
    }

    pub(crate) fn new(verdict: &Verdict, log: Option<&Log>) -> Report {
        let players: Vec<_> = verdict.players.iter().collect();
        let game: Option<GameId> = log.and_then(|log| log.terms().game.parse().ok());
        let custom = log.filter(|log| log.terms().custom_cards.is_some());
        let differences = custom.and_then(|log| card_differences(log.terms()));
        let reason = match custom {
            Some(_) => facts::with_custom_cards(&verdict.reason, differences.as_deref()),
            None => verdict.reason.clone(),
        };
        let mut report = Report {
            verdict: verdict.kind,
            id: verdict.match_id.map(|id| id.to_string()),
            game,
            terms: log.zip(game).map(|(log, game)| MatchTerms::new(game, log.terms())),
            card_differences: differences.unwrap_or_default(),
            ending: verdict.ending,
            witness: verdict.witness,
            rests_on_witness: verdict.rests_on_witness,
            is_witness_false: verdict.is_witness_false,
            vouched: verdict.vouched,
            unmet: Vec::new(),
            winner: verdict.winner,
            culprits: verdict.culprits(),
            offence: verdict.accusations.iter().filter_map(|each| each.event).min(),
            wrong_digest: verdict.wrong_digest,
            reason,
            headline: String::new(),
            facts: Vec::new(),
            checked: what_was_checked(verdict),
            names: names_in(&players)[..players.len()].to_vec(),
            keys: players.iter().map(|player| player.key.to_string()).collect(),
            players: verdict.players.iter().map(facts::tag).collect(),
            decks: verdict.decks.clone(),
            wins: wins_in(&verdict.games),
            events: verdict.events,
            head: verdict.head.map(|head| head.to_string()),
            log: None,
        };
        (report.headline, report.facts) = (report.named_reason(), report.list_facts(verdict));
        report
    }
}

fn what_was_checked(verdict: &Verdict) -> Vec<String> {
    let checked = verdict.checked;
    let counts = [
        (checked.events, "event", "replayed under the rules"),
        (checked.signatures, "signature", "checked"),
        (checked.openings, "card", "opened and matched to the sleeves"),
        (checked.coins, "coin", "tossed by both players together"),
    ];
    let mut phrases: Vec<_> = counts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, thing, done)| {
            format!("{count} {thing}{} {done}", if count == 1 { "" } else { "s" })
        })
        .collect();
    let audited = match checked.audits {
        [true, true] => Some("both decks"),
        [true, false] => Some("the host's deck"),
        [false, true] => Some("the guest's deck"),
        [false, false] => None,
    };
    phrases
        .extend(audited.map(|whose| format!("{whose} audited: legal, and every sleeve rebuilt")));
    phrases
}

/// What to call the two seats. They never get the same name.
pub(crate) fn names_in(players: &[&Player]) -> [String; 2] {
    let names = [0, 1].map(|seat| {
        let given = players.get(seat).map(|player| player.name.trim());
        given.filter(|name| !name.is_empty()).unwrap_or(ROLES[seat])
    });
    [0, 1].map(|seat| match names[seat] {
        name if names[0] == names[1] => format!("{name} ({})", ROLES[seat]),
        name => name.to_owned(),
    })
}

/// How many of `games` each seat won.
pub(crate) fn wins_in(games: &[Outcome]) -> [u8; 2] {
    Seat::BOTH.map(|seat| games.iter().filter(|game| **game == Outcome::Won(seat)).count() as u8)
}

/// JSON has no way to hold a file name that is not Unicode.
fn lossy_path<S: serde::Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(out)
}
