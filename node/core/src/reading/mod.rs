//! A stored match, read: its commentary, its audited decks and its positions.

mod decks;
mod position;
mod prompts;
mod scenario;

use facedown_engine::{CardSet, Game, Position, Seat};
use facedown_protocol::{Applied, EventKind, Log, Replay, Update, VerdictKind};
use serde::Deserialize;

pub use self::decks::AuditedDeck;
pub use self::position::PositionReport;
pub use self::prompts::{ScenarioPrompt, scenario_prompts};
use crate::driver::Chronicle;
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::model::News;
use crate::report::{Report, verify_read};
use crate::with_game;

/// Whose knowledge a view has. A log holds a seat's hidden cards only once that seat has audited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Eyes {
    /// Everything that the log holds.
    All,
    /// What the host knew.
    Host,
    /// What the guest knew.
    Guest,
    /// What both knew.
    Spectator,
}

impl Eyes {
    /// Their seat, if they have one.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Eyes::Host => Some(Seat::Host),
            Eyes::Guest => Some(Seat::Guest),
            Eyes::All | Eyes::Spectator => None,
        }
    }

    /// Whether they may see this seat's hidden cards.
    pub fn reach(self, seat: Seat) -> bool {
        self == Eyes::All || self.seat() == Some(seat)
    }

    pub(crate) fn see<G: Game>(self, position: &Position<G>) -> Position<G> {
        if self == Eyes::All { position.clone() } else { position.seen_by(self.seat()) }
    }
}

/// The moment just after an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum After {
    /// The event with this `seq`.
    Event(u32),
    /// The last event that can be replayed.
    Last,
}

/// A log and its verdict.
pub struct Reading {
    log: Option<Log>,
    verdict: Report,
}

impl Reading {
    /// Any bytes make one: those that are no log have only a verdict.
    pub fn of(bytes: &[u8]) -> Reading {
        let log = Log::read(bytes);
        Reading { verdict: verify_read(&log), log: log.ok() }
    }

    /// What the log proves.
    pub fn verdict(&self) -> &Report {
        &self.verdict
    }

    /// Gives the news that a live node in that seat, or a spectator, gave of the match.
    pub fn tell(&self, you: Option<Seat>, mut hear: impl FnMut(News)) {
        if let Ok((game, log)) = self.game() {
            with_game!(game, G => tell::<G>(log, Chronicle::new(game, log, you), &mut hear))
        }
    }

    /// The text of the card set that the match was played with.
    pub fn card_set(&self) -> Result<String> {
        with_game!(self.game()?.0, G => Ok(self.replay::<G>()?.state().cards().source().into()))
    }

    fn game(&self) -> Result<(GameId, &Log)> {
        self.verdict.game.zip(self.log.as_ref()).ok_or_else(|| self.no_match())
    }

    fn replay<G: Game>(&self) -> Result<Replay<'_, G>> {
        Replay::new(self.game()?.1).map_err(|_| self.no_match())
    }

    fn no_match(&self) -> Error {
        let Report { verdict, reason, .. } = &self.verdict;
        Error::new(format!("there is no match to read ({verdict}: {reason})"))
    }

    /// The replay just after an event, and that event. `follow` sees each on the way.
    fn seek<G: Game>(
        &self,
        after: After,
        mut follow: impl FnMut(&Replay<G>, &Applied<G>) -> Result<()>,
    ) -> Result<(Replay<'_, G>, Applied<G>)> {
        let (mut replay, mut last) = (self.replay::<G>()?, None);
        let mut bookmark = replay.clone();
        while let Some(event) = replay.next() {
            follow(&replay, &event)?;
            if after == After::Event(event.seq) {
                return Ok((replay, event));
            }
            last = Some(event);
        }
        let Report { verdict, reason, .. } = &self.verdict;
        let is_whole = !matches!(
            verdict,
            VerdictKind::Cheated | VerdictKind::Damaged | VerdictKind::Incompatible
        );
        Err(Error::new(match (after, last) {
            // The step that failed may have cost a cheat their audit, so it is not taken again.
            (After::Last, Some(last)) => {
                bookmark.nth(last.seq as usize);
                return Ok((bookmark, last));
            }
            (After::Event(seq), Some(last)) if is_whole => {
                format!("there is no event {seq}: the log's events are 0 to {}", last.seq)
            }
            (_, Some(last)) => {
                format!("only events 0 to {} can be replayed ({verdict}: {reason})", last.seq)
            }
            (_, None) => format!("the log has no event to replay ({verdict}: {reason})"),
        }))
    }

    /// Why a seat's hidden cards are not known at this point of the replay, if they are not.
    fn why_unknown<G: Game>(&self, replay: &Replay<G>, seat: Seat) -> Option<String> {
        let role = role(seat);
        let cause = match replay.audited_deck(seat) {
            None => self.why_unaudited(seat),
            // Each seat's layout is one of the first two events.
            Some(_) if replay.state().deck(seat).is_some() => return None,
            Some(_) if replay.state().events() <= seat.index() as u32 => return None,
            Some(_) => format!("the {role}'s audit fails its checks by this event"),
        };
        Some(format!("the {role}'s hidden cards are unknown: {cause}"))
    }

    fn why_unaudited(&self, seat: Seat) -> String {
        match self.verdict.culprits.contains(&seat) {
            true => format!("this log holds no valid audit by the {}", role(seat)),
            false => format!("the {} never audited, as far as this log goes", role(seat)),
        }
    }
}

/// What a seat is called.
pub fn role(seat: Seat) -> &'static str {
    ["host", "guest"][seat.index()]
}

/// The game just after an event. Between a game's two layouts there is none, although the match
/// still holds the game before.
pub(crate) fn table_after<'a, G: Game>(
    replay: &'a Replay<G>,
    event: &Applied<G>,
) -> Option<&'a Position<G>> {
    let is_between_games = event.kind == EventKind::Layout && event.author == Seat::Host;
    replay.state().position().filter(|_| !is_between_games)
}

fn tell<G: Game>(log: &Log, mut chronicle: Chronicle, hear: &mut impl FnMut(News)) {
    let Ok(replay) = Replay::<G>::new(log) else { return };
    let (cards, mut notes) =
        (replay.state().cards().clone(), replay.notes().into_iter().peekable());
    let mut record = |update: Update<G>| chronicle.record(&*cards, log, &update).map(&mut *hear);
    record(Update::Accepted);
    for event in replay {
        while let Some((_, author, kind)) = notes.next_if(|(events, ..)| *events <= event.seq) {
            record(Update::Note(author, kind));
        }
        record(Update::Event(event));
    }
    for (_, author, kind) in notes {
        record(Update::Note(author, kind));
    }
}
