//! What a match's files and the home's key show of it. The log, the secrets and the key decide;
//! what the node remembers only adds how to reach the opponent.

use std::str::FromStr;

use facedown_engine::Seat;
use facedown_protocol::{
    Identity, Log, LogError, PlayerKey, Secrets, Session, VerdictKind, fingerprint,
};
use serde::{Deserialize, Serialize};

use super::broken::Fault;
use super::{About, Ending, MatchFiles};
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::link::{Invite, Route, TableId};
use crate::report::{Report, verify_read};
use crate::{seeded, with_game};

/// Why a match that is remembered as over may not go on from a log that is not.
pub(crate) const CUT_SHORT: &str =
    "it had ended, but its log stops before that, as a restored or cut copy would";
/// Why a tournament's match is not resumed by itself.
pub(crate) const IN_TOURNAMENT: &str = "it is a tournament's match, so resume that tournament";

/// What a match adds to a player's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MatchResult {
    /// The verdict names the player as the winner.
    Won,
    /// It names the opponent.
    Lost,
    /// It is verified, and names nobody.
    Drawn,
    /// It supports no result, or none yet.
    Undecided,
}

impl FromStr for MatchResult {
    type Err = Error;

    fn from_str(word: &str) -> Result<MatchResult> {
        serde_json::from_value(word.to_lowercase().into())
            .map_err(|_| Error::new("choose won, lost, drawn or undecided"))
    }
}

/// The other player.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opponent {
    /// Their key in hex.
    pub key: String,
    /// The name that they gave, which may be empty and proves nothing.
    pub name: String,
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Progress {
    /// A crash cut it off before its first record was whole, so nothing was sent.
    NeverBegan,
    Offered,
    /// Both have signed up, but no event is stored.
    Accepted,
    Playing,
    /// It has ended, but a closing note is still to be sent or received.
    Closing,
    Over,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Summary {
    pub(super) id: Option<String>,
    pub(super) game: Option<GameId>,
    pub(super) progress: Progress,
    /// What keeps a match that is not over from being resumed.
    pub(super) obstacle: Option<String>,
    /// The index of the seat that the home's key holds.
    you: Option<usize>,
    pub(super) opponent: Option<Opponent>,
    /// The fingerprint of the player's deck.
    pub(super) deck: Option<String>,
    pub(super) result: Option<MatchResult>,
    /// Whether the log shows how the match ended.
    pub(super) is_finished: bool,
    pub(super) is_verified: bool,
    /// Whether both players are known to hold the whole log, so that only the log matters any more.
    pub(super) is_closed: bool,
    /// Of several logs of one match, the greatest stands for it. None that is cut outweighs a result.
    pub(super) weight: ([bool; 4], u32),
    /// Whether another log in the home shows that the player has signed more.
    #[serde(skip)]
    pub(super) is_stale: bool,
    pub(super) is_practice: bool,
    pub(super) is_route_lost: bool,
    /// The tables that the opponent's invite may name, and whether it may name any other.
    tables: Vec<TableId>,
    pub(super) is_table_unsure: bool,
}

/// A match as it was just read and verified.
pub(super) struct Examined {
    pub(super) summary: Summary,
    pub(super) report: Report,
    /// Whether the same files would give the same again, which a failed read does not promise.
    pub(super) is_lasting: bool,
}

impl Summary {
    pub(super) fn you(&self) -> Option<Seat> {
        self.you.and_then(Seat::from_index)
    }

    pub(super) fn is_resumable(&self) -> bool {
        !matches!(self.progress, Progress::NeverBegan | Progress::Over) && self.obstacle.is_none()
    }

    pub(super) fn is_against(&self, key: PlayerKey) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.key.parse() == Ok(key))
    }

    /// Whether `invite` is known to lead to this match.
    pub(super) fn is_named_by(&self, invite: &Invite) -> bool {
        self.tables.contains(&invite.table) && self.is_against(invite.key)
    }

    /// All that the log alone shows to the holder of `seat`.
    fn of(report: &Report, log: Option<&Log>, seat: Option<Seat>) -> Summary {
        let opponent = log.zip(seat).and_then(|(log, seat)| {
            let player = *log.players().get(seat.other().index())?;
            Some(Opponent { key: player.key.to_string(), name: player.name.clone() })
        });
        let result = seat.filter(|_| opponent.is_some()).map(|seat| result_for(seat, report));
        let is_sound = report.verdict == VerdictKind::Unfinished;
        let progress = match (&report.id, report.events) {
            _ if report.ending.is_some() => Progress::Closing,
            (None, _) if is_sound => Progress::Offered,
            (Some(_), 0) if is_sound => Progress::Accepted,
            _ => Progress::Playing,
        };
        Summary {
            id: report.id.clone(),
            game: report.game,
            progress,
            obstacle: None,
            you: seat.map(Seat::index),
            opponent,
            deck: seat.and_then(|seat| report.decks[seat.index()].clone()),
            result,
            is_finished: report.ending.is_some(),
            is_verified: report.verdict == VerdictKind::Verified,
            weight: (
                [
                    result.is_some_and(|result| result != MatchResult::Undecided),
                    report.verdict == VerdictKind::Cheated,
                    report.verdict == VerdictKind::Verified,
                    report.ending.is_some(),
                ],
                report.events,
            ),
            is_stale: false,
            is_closed: false,
            is_practice: false,
            is_route_lost: true,
            tables: log.map(|log| Route::table_of(log.offer())).into_iter().collect(),
            is_table_unsure: true,
        }
    }

    /// Adds what the node remembers.
    fn recall(&mut self, about: &About, report: &Report) {
        self.is_practice = about.practice.is_some();
        self.is_table_unsure = about.is_table_unsure;
        let has_addresses = about.route.as_ref().is_some_and(|it| !it.peer_addresses.is_empty());
        self.is_route_lost = about.is_table_unsure && !has_addresses;
        // A table that was taken from an invite on trust may be another match's.
        let sure_route = about.route.as_ref().filter(|_| !about.is_table_unsure);
        self.tables.extend(sure_route.map(|route| route.table));
        let was_seated = about.route.as_ref().is_some_and(|route| route.seated);
        if self.progress == Progress::Offered && was_seated {
            self.progress = Progress::Playing;
        }
        match about.ending {
            None => {}
            Some(_) if report.awaits_more() => {
                (self.progress, self.obstacle) = (Progress::Playing, Some(CUT_SHORT.into()));
            }
            Some(ending) => {
                self.progress = Progress::Over;
                self.is_closed = ending == Ending::Delivered;
                self.is_finished |= report.verdict == VerdictKind::Incompatible;
            }
        }
    }

    /// A match that has ended needs no excuse for not going on.
    pub(super) fn obstruct(&mut self, why: impl ToString) {
        match self.progress {
            Progress::Closing | Progress::Over => self.progress = Progress::Over,
            _ => self.obstacle = Some(why.to_string()),
        }
    }
}

fn result_for(seat: Seat, report: &Report) -> MatchResult {
    match report.winner {
        _ if report.keys.first() == report.keys.last() => MatchResult::Undecided,
        Some(winner) if winner == seat => MatchResult::Won,
        Some(_) => MatchResult::Lost,
        None if report.verdict == VerdictKind::Verified => MatchResult::Drawn,
        None => MatchResult::Undecided,
    }
}

impl MatchFiles {
    /// Reads and verifies the match, as the holder of `identity` sees it. A bot under test has its
    /// seed's key instead.
    pub(super) fn examine(&self, identity: Option<&Identity>) -> Examined {
        let (bytes, secrets, about) = (self.log(), self.secrets_file(), self.about());
        let is_lasting =
            bytes.is_ok() && secrets.is_ok() && !matches!(about, Err(Fault::Unreadable(_)));
        let unread = |error: &Error| LogError::Damaged(error.to_string());
        let read = bytes.as_deref().map_err(unread).and_then(Log::read);
        let (report, log) = (verify_read(&read), read.as_ref().ok());
        let remembered = about.as_ref().ok().and_then(Option::as_ref);
        let seeded =
            remembered.and_then(|about| Some(seeded::secret_key(about.seed?, about.seat())));
        let seeded = seeded.map(Identity::from_secret);
        let identity = seeded.as_ref().or(identity);
        let seat = log.zip(identity).and_then(|(log, identity)| {
            Seat::from_index(log.players().iter().position(|player| player.key == identity.key())?)
        });
        let mut summary = Summary::of(&report, log, seat);

        // A guest stores the host's offer first, and only then its own acceptance.
        let was_accepting = summary.progress == Progress::Offered
            && seat.is_none()
            && matches!(secrets, Ok(Some(_)))
            && remembered.is_none_or(|about| !about.hosting);
        if was_accepting || matches!(read, Err(LogError::Empty)) {
            summary.progress = Progress::NeverBegan;
            return Examined { summary, report, is_lasting };
        }
        let fits =
            |about: &&About| log.is_some_and(|log| about.fits(log, seat.unwrap_or(about.seat())));
        let remembered = remembered.filter(fits);
        remembered.inspect(|about| summary.recall(about, &report));
        if matches!(about, Err(Fault::Newer(_))) {
            // It may know of more than the log shows, so this is no dead invite either.
            summary.progress = summary.progress.max(Progress::Playing);
            summary.obstruct("its .json file is from a newer version of facedown");
        }
        if log.is_some_and(|log| log.terms().options.pairing.is_some()) {
            // Its offer is no dead invite: the organiser holds the host to it.
            summary.progress = summary.progress.max(Progress::Playing);
            summary.obstruct(IN_TOURNAMENT);
        }
        if summary.is_resumable() {
            let reopened = match (report.verdict, identity.filter(|_| seat.is_some()), secrets) {
                (VerdictKind::Damaged, ..) => Err(Error::new("its log is damaged")),
                (VerdictKind::Incompatible, ..) => Err(Error::new("this version cannot replay it")),
                (_, None, _) => Err(Error::new("your key holds neither seat")),
                (.., Err(error)) => Err(Error::new(format!("its secrets cannot be read: {error}"))),
                (.., Ok(None)) => Err(Error::new("its secrets file is missing")),
                (_, Some(identity), Ok(Some(secrets))) => {
                    reopen(&report, identity, &secrets, bytes.as_deref().unwrap_or_default())
                }
            };
            match reopened {
                // With no route, nothing says that the opponent still lacks a note.
                Ok((_, true)) if remembered.is_none() => summary.progress = Progress::Over,
                Ok((deck, _)) => summary.deck = Some(deck),
                Err(why) => summary.obstruct(why),
            }
        }
        Examined { summary, report, is_lasting }
    }
}

/// Opens the match as resuming would, but stores and sends nothing. It gives the fingerprint of
/// the player's deck, and whether the log is complete.
fn reopen(
    report: &Report,
    identity: &Identity,
    secrets: &[u8],
    log: &[u8],
) -> Result<(String, bool)> {
    let secrets = Secrets::from_bytes(secrets).map_err(Error::new)?;
    with_game!(report.game.unwrap_or_default(), G => {
        let session = Session::<G>::resume(identity.clone(), secrets, log).map_err(Error::new)?;
        let is_complete = session.is_decided() && session.unstored().is_empty();
        Ok((fingerprint::<G>(session.cards(), session.deck()), is_complete))
    })
}
