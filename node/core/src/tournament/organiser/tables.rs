//! The tables of the newest round: which match each has, who is late for it, and how it ended.

use std::time::Duration;

use facedown_engine::Seat;
use facedown_protocol::tournament::{Audit, Departure, Record, Ruling, RulingKind, Score, judge};
use facedown_protocol::{Ground, Offer, PlayerKey};

use super::Organiser;
use super::round_time::RoundTime;
use crate::error::Result;
use crate::games::GameId;
use crate::link::hall::Reply;
use crate::link::witness::{Denial, Docket};
use crate::with_game;

/// A node that waits at its table speaks several times in this.
const SILENCE: Duration = Duration::from_secs(15);
/// How long a result waits for a loser's audit that changes no score.
const LOSER_GRACE: Duration = Duration::from_secs(3);

pub(super) struct TableWatch {
    docket: Option<Docket>,
    /// When the wait for the offer began, or the wait for its acceptance.
    since: Duration,
    heard_at: [Option<Duration>; 2],
    /// When the guest last found the host away.
    host_away_at: Option<Duration>,
    has_had_other_terms: bool,
    /// When the match began, and who has used its time since.
    started: Option<(Duration, RoundTime)>,
    /// Since when a player's time has been out.
    late_since: Option<Duration>,
    closed_at: Option<Duration>,
    /// Whose audit and list were there when the logs were last judged in vain.
    judged: Option<[bool; 2]>,
}

impl Organiser {
    /// Starts every deadline of the newest round afresh, from `since`.
    pub(super) fn watch_tables(&mut self, since: Duration) {
        let rounds = self.tournament.rounds();
        let watch = |table: usize| {
            let pairing = self.tournament.terms_at(rounds.len() - 1, table).options.pairing;
            TableWatch {
                docket: pairing.and_then(|pairing| self.office.docket_at(pairing)),
                since,
                heard_at: [None; 2],
                host_away_at: None,
                has_had_other_terms: false,
                started: None,
                late_since: None,
                closed_at: None,
                judged: None,
            }
        };
        self.tables = (0..rounds.last().map_or(0, |round| round.tables.len())).map(watch).collect();
    }

    /// A player's table in the newest round, and their seat's index.
    fn place_of(&self, key: PlayerKey) -> Option<(usize, usize)> {
        self.tournament.rounds().last()?.place_of(self.tournament.number_of(key)?)
    }

    /// The office keeps one match for each table: its host's first offer of exactly its terms.
    pub(super) fn admit_to_table(
        &mut self,
        now: Duration,
        key: PlayerKey,
        (docket, is_new): (Docket, bool),
        message: &[u8],
    ) -> Result<(), Denial> {
        let Some((table, seat)) = self.place_of(key) else {
            return (!is_new).then_some(()).ok_or(Denial::Unknown);
        };
        let (round, watch) = (self.tournament.rounds().len() - 1, &mut self.tables[table]);
        if is_new {
            let is_free = seat == Seat::Host.index() && watch.docket.is_none();
            let offer = is_free.then(|| Offer::from_message(message).ok()).flatten();
            if *offer.ok_or(Denial::Unknown)?.terms() != self.tournament.terms_at(round, table) {
                watch.has_had_other_terms = true;
                return Err(Denial::Terms);
            }
        }
        if is_new || watch.docket == Some(docket) {
            watch.heard_at[seat] = Some(now);
        }
        Ok(())
    }

    /// If the office has taken a host's offer, this starts the guest's time and gives their key.
    pub(super) fn note_offer(
        &mut self,
        now: Duration,
        host: PlayerKey,
        docket: Docket,
    ) -> Option<PlayerKey> {
        let (table, _) = self.place_of(host)?;
        let guest = self.office.witness_of(now, docket)?.log().terms().options.opponent;
        (self.tables[table].docket, self.tables[table].since) = (Some(docket), now);
        guest
    }

    /// Anyone else is told that too, so it counts only if the table's guest was.
    pub(super) fn note_host_away(
        &mut self,
        now: Duration,
        told: Option<PlayerKey>,
        docket: Docket,
    ) {
        let place = told.and_then(|key| self.place_of(key));
        if let Some((table, _)) =
            place.filter(|(table, _)| self.tables[*table].docket == Some(docket))
        {
            self.tables[table].host_away_at = Some(now);
        }
    }

    pub(super) fn send_offer(&mut self, now: Duration, guest: PlayerKey) {
        let docket = self.place_of(guest).and_then(|(table, _)| self.tables[table].docket);
        let witness = docket.and_then(|docket| self.office.witness_of(now, docket));
        if let Some(offer) = witness.map(|witness| witness.offer_message()) {
            self.reply_to(now, guest, &Reply::Offer(&offer));
        }
    }

    /// The log that a spectator may see, at a table of the newest round or the one before.
    pub(super) fn live_log(&mut self, now: Duration, round: usize, table: usize) -> Option<&[u8]> {
        let rounds = self.tournament.rounds();
        let host =
            rounds.get(round).filter(|_| round + 2 >= rounds.len())?.tables.get(table)?.players[0];
        let docket = match round + 1 == rounds.len() {
            true => self.tables[table].docket,
            false => self.office.docket_at(self.tournament.terms_at(round, table).options.pairing?),
        };
        self.office.witness_of(now, docket?)?.log_of(self.tournament.entrant(host).entry.key)
    }

    pub(super) fn score_tables(&mut self, now: Duration) -> Result<()> {
        let Some(round) = self.tournament.rounds().len().checked_sub(1) else { return Ok(()) };
        for table in 0..self.tables.len() {
            let is_open = self.tournament.rounds()[round].tables[table].scores().is_none();
            if is_open
                && self.tournament.stopped().is_none()
                && let Some(record) = self.score(now, round, table)?
            {
                self.sign(record)?;
                self.drop_banned(round, table);
                self.pause_if_complete(now);
            }
        }
        Ok(())
    }

    /// A list with a banned card can never win, but would go on scoring byes and no-shows.
    fn drop_banned(&mut self, round: usize, table: usize) {
        let seated = &self.tournament.rounds()[round].tables[table];
        let audits = seated.finding.as_ref().map(|finding| finding.audits);
        for (player, audit) in seated.players.into_iter().zip(audits.into_iter().flatten()) {
            if audit == Audit::BannedCard {
                let drop = Departure {
                    was_asked_for: false,
                    reason: "their list has a banned card".into(),
                };
                // They may have dropped already, or play may be over.
                let _ = self.sign(Record::Drop { player, drop });
            }
        }
    }

    fn score(&mut self, now: Duration, round: usize, table: usize) -> Result<Option<Record>> {
        let witness = self.tables[table].docket.and_then(|it| self.office.witness_of(now, it));
        let has_started = witness.is_some_and(|witness| witness.log().match_id().is_some());
        if let Some((witness, closing)) = witness.zip(witness.and_then(|it| it.closing())) {
            let audited = Seat::BOTH.map(|seat| witness.has_audit(seat));
            return self.judge(now, (round, table), audited, closing.ground);
        }
        let clocks = witness.map(|witness| witness.clocks());
        let is_late = clocks.is_some_and(|clocks| clocks.late().is_some());
        let watch = &mut self.tables[table];
        watch.late_since = is_late.then(|| watch.late_since.unwrap_or(now));
        if has_started {
            let (_, time) = watch.started.get_or_insert_with(|| (now, RoundTime::new(now)));
            time.charge(now, clocks.and_then(|clocks| clocks.running()));
        }
        let (rules, watch) = (self.tournament.rules(), &self.tables[table]);
        let has_passed = |seconds: u32, since| now >= since + Duration::from_secs(seconds.into());
        let last_heard = watch.heard_at.into_iter().flatten().fold(watch.since, Duration::max);
        let (kind, scores, reason) = if !has_started {
            if !has_passed(rules.show_up_seconds, watch.since) {
                return Ok(None);
            }
            let (scores, reason) = self.blame(now, round, table);
            (RulingKind::NoShow, scores, reason)
        } else if has_passed(rules.show_up_seconds, last_heard + SILENCE) {
            (RulingKind::NoShow, [Score::Loss; 2], "both players left the match")
        } else if watch.late_since.is_some_and(|at| has_passed(rules.show_up_seconds, at + SILENCE))
        {
            (
                RulingKind::NoShow,
                [Score::Loss; 2],
                "one player's time ran out, and the other did not claim",
            )
        } else if let Some((seconds, (at, time))) = rules.round_seconds.zip(watch.started.as_ref())
            && has_passed(seconds, *at.max(&watch.since))
        {
            let players = self.tournament.rounds()[round].tables[table].players;
            let (scores, reason) = time.ruling(players.map(|player| self.is_present(player)));
            (RulingKind::RoundDeadline, scores, reason)
        } else {
            return Ok(None);
        };
        let ruling = Ruling { kind, scores, reason: reason.into() };
        Ok(Some(Record::Ruling { round: round as u8, table: table as u16, ruling }))
    }

    /// Who has kept a match from beginning.
    fn blame(&self, now: Duration, round: usize, table: usize) -> ([Score; 2], &'static str) {
        let (watch, [host, guest]) =
            (&self.tables[table], self.tournament.rounds()[round].tables[table].players);
        let is_recent = |at: Option<Duration>| at.is_some_and(|at| now <= at + SILENCE);
        let is_host_there = watch.docket.is_some()
            && self.is_present(host)
            && is_recent(watch.heard_at[0])
            && !is_recent(watch.host_away_at);
        match (is_host_there, self.is_present(guest)) {
            (true, _) => ([Score::Win, Score::Loss], "the guest did not sit down"),
            (false, true) if watch.docket.is_none() && watch.has_had_other_terms => {
                ([Score::Loss, Score::Win], "the host offered other terms than the tournament's")
            }
            (false, true) => ([Score::Loss, Score::Win], "the host did not sit down"),
            (false, false) => ([Score::Loss; 2], "neither player sat down"),
        }
    }

    /// The result of a closed match, once no audit that could change it is still to come.
    fn judge(
        &mut self,
        now: Duration,
        (round, table): (usize, usize),
        audited: [bool; 2],
        ground: Ground,
    ) -> Result<Option<Record>> {
        let players = self.tournament.rounds()[round].tables[table].players;
        let shown = [0, 1].map(|seat| audited[seat] && self.list_of(players[seat]).is_some());
        let watch = &mut self.tables[table];
        let closed_at = *watch.closed_at.get_or_insert(now);
        let (waited, show_up) = (now - closed_at, self.tournament.rules().show_up_seconds);
        let is_late = now >= closed_at.max(watch.since) + Duration::from_secs(show_up.into());
        let may_leave_loser = waited >= LOSER_GRACE || ground != Ground::Ended;
        let is_worth_judging =
            is_late || shown == [true; 2] || (may_leave_loser && watch.judged != Some(shown));
        let witness = watch.docket.filter(|_| is_worth_judging);
        let Some(witness) = witness.and_then(|docket| self.office.witness_of(now, docket)) else {
            return Ok(None);
        };
        let logs = witness.audited_logs();
        let (files, lists): (Vec<_>, _) =
            (logs.iter().map(Vec::as_slice).collect(), players.map(|player| self.list_of(player)));
        let game: GameId = self.tournament.rules().terms.game.parse()?;
        let finding =
            with_game!(game, G => judge::<G>(&self.tournament, (round, table), &files, lists));
        let Ok(finding) = finding else {
            let reason = "the match's log cannot be checked".into();
            let ruling = Ruling { kind: RulingKind::Override, scores: [Score::Loss; 2], reason };
            return Ok(Some(Record::Ruling { round: round as u8, table: table as u16, ruling }));
        };
        let is_awaited = |seat: usize| {
            !shown[seat]
                && finding.audits[seat] == Audit::Missing
                && finding.turns_on_missing_audit(seat)
        };
        if !is_late && (is_awaited(0) || is_awaited(1)) {
            self.tables[table].judged = Some(shown);
            return Ok(None);
        }
        for (hash, log) in finding.log_hashes.iter().zip(&logs) {
            self.files.keep_paper(&hash.to_string(), log)?;
        }
        Ok(Some(Record::Result { table: table as u16, finding }))
    }
}
