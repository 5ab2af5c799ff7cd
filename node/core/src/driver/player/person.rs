//! A person's side of the driver: their commands, their standing orders and what they are shown.

use std::time::Duration;

use facedown_engine::{Action, CardSet, Game, Reason};
use facedown_protocol::{EventKind, Turn};

use super::PlayerDriver;
use crate::driver::{Voice, asked};
use crate::error::{Error, Result};
use crate::model::{Asked, Command, Queued, Sideboarding, Snapshot, Waiting};
use crate::report::Report;

impl<G: Game> PlayerDriver<G> {
    /// Applies a person's command, or says why it changed nothing.
    pub fn handle_command(&mut self, now: Duration, command: Command) -> Result<()> {
        if self.end.is_some() {
            return Err(Error::new("the match is no longer running"));
        }
        self.expect_planned(&command)?;
        let is_move = matches!(command, Command::Answer { .. } | Command::Cancel);
        self.obey(now, command)?;
        self.has_jotted |= !is_move;
        self.step(now);
        Ok(())
    }

    fn obey(&mut self, now: Duration, command: Command) -> Result<()> {
        if let Command::Sideboard { side } = &command {
            // It may wait for the opponent's layout. If it is no sideboard, the session says why.
            let _ = self.swap(side.clone());
        }
        let declined = self.draw_offer().filter(|(_, is_declined)| *is_declined);
        let session = &mut self.session;
        let done = match command {
            Command::Answer { prompt, choice } => {
                let turn = session.turn().filter(|turn| turn.id == prompt);
                let turn = turn.ok_or_else(|| Error::new("that question is no longer open"))?;
                let action = turn.legal.get(choice).copied();
                session.choose(prompt, action.ok_or_else(|| Error::new("there is no such choice"))?)
            }
            Command::Cancel => {
                session.cancel();
                Ok(())
            }
            Command::Sideboard { side } => {
                let side: Option<Vec<_>> =
                    side.iter().map(|face| session.cards().face(*face)).collect();
                session.sideboard(&side.ok_or_else(|| Error::new("the set has no such card"))?)
            }
            Command::Orders { orders } => {
                (self.orders, self.ordered_in) = (orders, self.game_and_turn());
                Ok(())
            }
            Command::Chat { text } => return self.chat(now, text.trim()),
            Command::Concede => session.concede(),
            Command::Resign => session.resign(),
            Command::OfferDraw | Command::AcceptDraw
                if declined.is_some() && self.pacing.is_none() =>
            {
                return Err(Error::new(
                    "that draw was declined; another can be offered once it has lapsed",
                ));
            }
            Command::OfferDraw => session.offer_draw(),
            Command::AcceptDraw => session.accept_draw(),
            Command::ClaimTimeout => return self.claim_timeout(now),
            Command::TakeBack { target } => return self.ask_take_back(now, target),
            Command::AnswerTakeBack { target, grant } => session.answer_take_back(target, grant),
            Command::DismissWitness => session.dismiss_witness(),
            Command::DeclineDraw => return self.decline_draw(),
            Command::Typing { text } => {
                self.conversation.keep_typed(&text);
                Ok(())
            }
            Command::Swap { side } => return self.swap(side),
            Command::Rematch { wanted } if session.is_decided() => {
                return self.conversation.answer_rematch(wanted);
            }
            Command::Rematch { .. } => return Err(Error::new("the match is not over")),
            Command::Approve { .. } => return Err(Error::new("nobody is asking for the seat")),
        };
        done.map_err(Error::new)
    }

    pub(super) fn claim_timeout(&mut self, now: Duration) -> Result<()> {
        if !self.is_opponent_late(now) {
            return Err(Error::new("the opponent's time has not run out"));
        }
        if self.is_claimed() {
            return Err(Error::new("this timeout has been claimed already"));
        }
        self.session.claim_timeout().map_err(Error::new)
    }

    /// Where a witness keeps the time, only its word counts.
    pub(super) fn is_opponent_late(&self, now: Duration) -> bool {
        if self.session.is_timed() {
            return self.session.can_claim_forfeit();
        }
        let is_theirs = self.clock.wait().is_some_and(|wait| wait.seat != self.session.seat());
        is_theirs && self.clock.has_run_out(now)
    }

    /// Whether the player who is waiting has claimed a timeout at this very position.
    fn is_claimed(&self) -> bool {
        self.clock
            .wait()
            .is_some_and(|wait| self.claims[wait.seat.other().index()] == Some(wait.events))
    }

    fn game_and_turn(&self) -> Option<(usize, u16)> {
        let state = self.session.state()?;
        Some((state.games().len(), state.position()?.game().turn()))
    }

    /// Passes every prompt that the standing orders cover.
    pub(super) fn follow_orders(&mut self) {
        while !self.undoing.suspends_orders() {
            self.orders.this_turn &= self.ordered_in == self.game_and_turn();
            let covered = |turn: &&Turn<G>| {
                let reason = turn.prompt.reason;
                turn.legal.contains(&G::Action::PASS)
                    && !(G::ATTACKS_ALWAYS_ASK && reason == Reason::Attack)
                    && self.orders.passes(reason, turn.legal.len() > 1)
            };
            let Some(prompt) = self.session.turn().filter(covered).map(|turn| turn.id) else {
                return;
            };
            if self.session.choose(prompt, G::Action::PASS).is_err() {
                return;
            }
        }
    }

    /// The match as its seat may see it, without what only the network, the home or the wall
    /// clock knows.
    pub fn snapshot(&mut self, now: Duration) -> Snapshot {
        let (take_backs, session) = (self.take_backs(), &self.session);
        let (seat, cards) = (session.seat(), session.cards());
        let mut snapshot = self.chronicle.snapshot(
            session.log(),
            session.state(),
            session.outcome(),
            session.is_decided(),
        );
        if let Some(turn) = session.turn() {
            snapshot.view = serde_json::to_value(turn.position.view(cards)).ok();
            snapshot.draft =
                Voice::new(session.log(), Some(seat)).tell::<G>(cards, &turn.happenings);
            snapshot.prompt = snapshot.view.as_ref().and_then(|view| {
                let asked = asked::<G>(cards, &turn.position, &turn.legal, view)?;
                Some(Asked { id: turn.id, can_cancel: turn.can_cancel, ..asked })
            });
        }
        self.coach(&mut snapshot);
        snapshot.waiting = self.clock.waiting(now).map(|waiting| {
            let claimed = self.is_claimed();
            let can_claim = !claimed && self.is_opponent_late(now);
            Waiting { can_claim, claimed, ..waiting }
        });
        snapshot.banks = self.clock.figures.as_ref().and_then(|figures| figures.banks(now));
        (snapshot.witness, snapshot.take_backs) = (self.witnessing(), take_backs);
        snapshot.orders = self.orders;
        snapshot.talk = self.talk();
        snapshot.queued = session.queued().map(|kind| match kind {
            EventKind::OfferDraw => Queued::OfferDraw,
            EventKind::AcceptDraw => Queued::AcceptDraw,
            _ => Queued::Concede,
        });
        snapshot.sideboarding = session.sideboarding().map(|deck| Sideboarding {
            main: deck.main().to_vec(),
            side: deck.side().to_vec(),
            swapped_side: self.swapped_side(),
        });
        snapshot.error = session.stuck().map(|why| super::stuck(why).to_string());
        if session.outcome().is_some() || session.is_settled() || self.is_claimed() {
            snapshot.verdict = self.report();
        }
        snapshot
    }

    /// The verdict on the stored log; `None` if the disk failed to take the last of it.
    pub fn report(&mut self) -> Option<Report> {
        let session = &self.session;
        if !session.unstored().is_empty() {
            return None;
        }
        self.report.take_if(|(length, _)| *length != session.stored_len());
        let checked =
            || (session.stored_len(), Report::new(&session.verdict(), Some(session.log())));
        Some(self.report.get_or_insert_with(checked).1.clone())
    }
}
