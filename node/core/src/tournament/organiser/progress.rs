//! Moves a tournament on: from entries to the check-in, from round to round, and to its one file.

use std::time::Duration;

use facedown_protocol::tournament::{
    Departure, MatchEnding, Number, Record, Round, RulingKind, Score, Table, append_log,
};

use super::Organiser;
use crate::error::{Error, Result};
use crate::link::hall::Reply;

impl Organiser {
    /// It rises with each step.
    pub(super) fn step(&self) -> u32 {
        u32::from(self.tournament.has_closed()) + self.tournament.rounds().len() as u32
    }

    /// What proceeding would do now.
    pub(super) fn next_step(&self) -> Option<&'static str> {
        let tournament = &self.tournament;
        match tournament.rounds().last() {
            _ if tournament.has_ended() => None,
            _ if tournament.is_played_out() => Some("end"),
            None if tournament.has_closed() => Some("end-check-in"),
            None => (tournament.entered().count() >= 2).then_some("close-entries"),
            Some(round) => round.is_complete().then_some("pair-round"),
        }
    }

    pub(super) fn proceed_when_due(&mut self, now: Duration) -> Result<()> {
        let tournament = &self.tournament;
        let has_waited = |seconds: u32| now >= self.since + Duration::from_secs(seconds.into());
        let is_automatic = !self.procedure.is_manual;
        let is_due = match tournament.rounds().last() {
            _ if tournament.has_ended() => false,
            _ if tournament.stopped().is_some() => true,
            None if tournament.has_closed() => {
                tournament.entered().all(|player| tournament.entrant(player).is_active())
                    || has_waited(tournament.rules().show_up_seconds)
            }
            None => {
                is_automatic
                    && tournament.entered().count() >= tournament.rules().max_players.into()
            }
            Some(round) => {
                let has_paused = has_waited(self.procedure.pause_seconds);
                is_automatic && round.is_complete() && (has_paused || tournament.is_played_out())
            }
        };
        if is_due { self.proceed(now) } else { Ok(()) }
    }

    pub(super) fn proceed(&mut self, now: Duration) -> Result<()> {
        if self.tournament.is_played_out() {
            return self.end();
        }
        if !self.tournament.has_closed() {
            self.sign(Record::Close)?;
            for entry in std::mem::take(&mut self.applicants) {
                self.reply_to(now, entry.key, &Reply::Refused("entries have closed".into()));
            }
        } else if !self.tournament.rounds().last().is_none_or(Round::is_complete) {
            return Err(Error::new(
                "this round is still being played; override the tables that are left",
            ));
        } else {
            self.drop_no_shows();
            self.drop_quitter_due_a_bye();
            match self.tournament.next_pairings() {
                Some(pairings) => self.sign(Record::Round(pairings))?,
                None if self.tournament.rounds().is_empty() => {
                    self.sign(Record::Stop { reason: "fewer than two players checked in".into() })?;
                }
                None => return self.end(),
            }
            self.watch_tables(now);
        }
        self.since = now;
        Ok(())
    }

    /// The pause between two rounds runs from the last result.
    pub(super) fn pause_if_complete(&mut self, now: Duration) {
        if self.tournament.rounds().last().is_some_and(Round::is_complete) {
            self.since = now;
        }
    }

    /// Whoever missed the last round and is still away would only hold up the next.
    fn drop_no_shows(&mut self) {
        let absent_from = |table: &Table| {
            let no_show = table.rulings.last().filter(|it| it.kind == RulingKind::NoShow);
            let seats = table.players.into_iter().zip(no_show.into_iter().flat_map(|it| it.scores));
            seats.filter(|(_, score)| *score == Score::Loss).map(|(player, _)| player).collect()
        };
        let tables = self.tournament.rounds().last().into_iter().flat_map(|round| &round.tables);
        let absent: Vec<Vec<Number>> = tables.map(absent_from).collect();
        for player in absent.concat() {
            if !self.is_present(player) {
                let reason = format!("absent from round {}", self.tournament.rounds().len());
                // They may have dropped already, or play may be over without them.
                let _ = self.sign(Record::Drop {
                    player,
                    drop: Departure { was_asked_for: false, reason },
                });
            }
        }
    }

    /// A bye would give a player who lost on time and left a win that nobody can contest.
    fn drop_quitter_due_a_bye(&mut self) {
        let Some(round) = self.tournament.rounds().last() else { return };
        let has_quit = |player: &Number| {
            let place = round.place_of(*player).filter(|_| !self.is_present(*player));
            place.is_some_and(|(table, seat)| {
                let finding = round.tables[table].finding.as_ref();
                finding.is_some_and(|it| {
                    it.ending == MatchEnding::Forfeit && it.played[seat] == Score::Loss
                })
            })
        };
        let byes = self.tournament.next_pairings().into_iter().flat_map(|next| next.byes);
        if let Some(player) = byes.into_iter().find(has_quit) {
            let reason = format!("left during round {}", self.tournament.rounds().len());
            let drop = Departure { was_asked_for: false, reason };
            if self.sign(Record::Drop { player, drop }).is_ok() {
                self.drop_quitter_due_a_bye();
            }
        }
    }

    pub(super) fn end(&mut self) -> Result<()> {
        for (player, list) in std::mem::take(&mut self.lists) {
            if self.tournament.entrant(player).list.is_none() {
                self.sign(Record::List { player, list })?;
            }
        }
        self.sign(Record::End)
    }

    /// Writes the one file, once the last record is on disk.
    pub(super) fn gather_logs(&mut self, now: Duration) -> Result<()> {
        if !self.tournament.has_ended() || self.logs.is_some() {
            return Ok(());
        }
        let mut file = self.tournament.bytes().to_vec();
        let tables = self.tournament.rounds().iter().flat_map(|round| &round.tables);
        for hash in tables.flat_map(|table| &table.finding).flat_map(|it| &it.log_hashes) {
            let lost =
                || Error::new(format!("the log {hash} is missing from the organiser's papers"));
            append_log(&mut file, &self.files.paper(&hash.to_string())?.ok_or_else(lost)?);
        }
        self.files.keep_whole_file(&file)?;
        file.drain(..self.tournament.bytes().len());
        (self.logs, self.last_read) = (Some(file), now);
        (self.status.file, self.status.has_file) = (self.files.whole_file(), true);
        Ok(())
    }
}
