//! Seats a player for each round, and carries their match to and from the organiser.

use std::time::Duration;

use facedown_engine::Seat;
use facedown_protocol::{Offer, PlayerKey};

use super::Attendee;
use crate::error::{Error, Result};
use crate::link::hall::Plea;
use crate::link::{Command, Event, Path};
use crate::play::{Paired, Place};

/// How long a match may go on once its table has a result, to get its last records.
const LAST_RECORDS: Duration = Duration::from_secs(5);
/// The same, once the next round's time runs.
const HURRIED: Duration = Duration::from_secs(1);
const REOPEN_AFTER: Duration = Duration::from_secs(2);

/// The player's running match.
pub(super) struct Sitting {
    round: usize,
    pub(super) paired: Paired,
    has_ended: bool,
    pub(super) leave_at: Option<Duration>,
}

pub(super) enum SittingNews {
    Sends(Vec<u8>),
    HasEnded,
    HasStopped,
}

impl Sitting {
    pub(super) async fn next(&mut self) -> SittingNews {
        loop {
            tokio::select! {
                biased;
                ending = &mut self.paired.ending, if !self.has_ended => {
                    self.has_ended = true;
                    if ending.is_ok() {
                        return SittingNews::HasEnded;
                    }
                }
                command = self.paired.witness.commands.recv() => match command {
                    Some(Command::Send(message)) => return SittingNews::Sends(message),
                    Some(_) => {}
                    None => return SittingNews::HasStopped,
                },
            }
        }
    }
}

/// The player's table in one round, as this node's own fold has paired it.
struct Due {
    round: usize,
    place: Place,
    host: PlayerKey,
    is_scored: bool,
}

impl Attendee {
    fn due_in(&self, round: usize) -> Option<Due> {
        let name = format!("{}-round-{}", self.files.as_ref()?.name(), round + 1);
        self.with(|tournament| {
            let paired = tournament.rounds().get(round)?;
            let (table, seat) = paired.place_of(self.number(tournament)?)?;
            let (seat, terms) = (Seat::from_index(seat)?, tournament.terms_at(round, table));
            Some(Due {
                round,
                place: Place { name, seat, terms },
                host: tournament.entrant(paired.tables[table].players[0]).entry.key,
                is_scored: paired.tables[table].scores().is_some()
                    || tournament.stopped().is_some(),
            })
        })?
    }

    /// The table that the player should be at, and is not.
    fn due(&self) -> Option<Due> {
        let round = self.with(|it| it.rounds().len())?.checked_sub(1)?;
        let is_free = self.sitting.is_none() && self.done_with < Some(round);
        is_free.then(|| self.due_in(round)).flatten()
    }

    pub(super) fn awaits_offer(&self) -> bool {
        self.due().is_some_and(|due| due.place.seat == Seat::Guest && !due.is_scored)
    }

    pub(super) async fn follow_rounds(&mut self, now: Duration) -> Result<()> {
        let is_scored =
            self.sitting.as_ref().and_then(|it| self.due_in(it.round)).map(|it| it.is_scored);
        let rounds = self.with(|it| it.rounds().len()).unwrap_or(0);
        if let Some(sitting) = self.sitting.as_mut().filter(|_| is_scored == Some(true)) {
            let stay = if sitting.round + 1 < rounds { HURRIED } else { LAST_RECORDS };
            let leave_at = sitting.leave_at.map_or(now + stay, |at| at.min(now + stay));
            sitting.leave_at = Some(leave_at);
            if leave_at <= now {
                self.leave_seat().await?;
            }
        }
        let Some(due) = self.due().filter(|_| self.is_up && self.sit_at <= now) else {
            return Ok(());
        };
        // A match that was scored while the player was away is opened to learn how it ended.
        match (self.node.has_sat_at(&due.place)?, due.is_scored) {
            (false, true) => self.done_with = Some(due.round),
            (false, false) if due.place.seat == Seat::Guest => {}
            _ => self.sit(due, None).await?,
        }
        Ok(())
    }

    /// A guest sits down only to an offer of exactly the table's terms, by its host.
    pub(super) async fn take_offer(&mut self, message: &[u8]) -> Result<()> {
        let due = self.due().filter(|it| it.place.seat == Seat::Guest && !it.is_scored);
        match due.zip(Offer::from_message(message).ok()) {
            Some((due, offer))
                if offer.host().key == due.host && *offer.terms() == due.place.terms =>
            {
                self.sit(due, Some(offer)).await
            }
            _ => Ok(()),
        }
    }

    async fn sit(&mut self, due: Due, offer: Option<Offer>) -> Result<()> {
        let Some(own) = self.own_entry() else { return Ok(()) };
        let entered = (own.name.as_str(), own.deck());
        let paired = self.node.sit_at(&due.place, entered, offer, self.player.clone()).await?;
        self.screen.seat(&paired.handle);
        let leave_at = due.is_scored.then(|| self.node.platform.now() + LAST_RECORDS);
        self.sitting = Some(Sitting { round: due.round, paired, has_ended: false, leave_at });
        if self.is_up {
            self.tell_match(Event::Up { peer: due.host, path: Path::Direct }).await;
        }
        Ok(())
    }

    pub(super) async fn tell_match(&mut self, event: Event) {
        if let Some(sitting) = &self.sitting {
            // It may have stopped, which its commands will show.
            let _ = sitting.paired.witness.events.send(event).await;
        }
    }

    /// Says whether anything but the match has changed.
    pub(super) async fn handle_sitting(&mut self, news: SittingNews) -> Result<bool> {
        match (news, &self.sitting) {
            (SittingNews::Sends(message), Some(sitting)) => {
                let plea = Plea::Match(sitting.paired.docket, &message);
                let _ = self.link.commands.send(Command::Send(plea.encode()));
                return Ok(false);
            }
            (SittingNews::HasEnded, _) => self.has_audited = true,
            _ => self.leave_seat().await?,
        }
        Ok(true)
    }

    /// A match that still counts is opened again, unless it has failed.
    pub(super) async fn leave_seat(&mut self) -> Result<()> {
        let Some(Sitting { round, paired, .. }) = self.sitting.take() else { return Ok(()) };
        let Paired { handle, witness, .. } = paired;
        let leaving = async {
            // The match waits for this end to go, and takes its going for a failure before then.
            let mut witness = witness;
            while witness.commands.recv().await.is_some() {}
        };
        tokio::join!(handle.leave(), leaving);
        let (last, due) = (handle.finished().await, self.due_in(round));
        self.sit_at = self.node.platform.now() + REOPEN_AFTER;
        // An audit that the organiser has not got would cost the match.
        if due.is_none_or(|due| due.is_scored || self.node.has_delivered(&due.place)) {
            (self.done_with, self.sit_at) = (Some(round), Duration::ZERO);
        } else if let Some(error) = &last.error {
            return Err(Error::new(error));
        }
        Ok(())
    }
}
