//! What the people at the table do: play, dawdle, take back, claim, and tire of the match.

use facedown_core::driver::{BotMessage, Decision};
use facedown_core::model::Command;
use facedown_engine::Seat;
use facedown_engine::bot::Strategy;
use facedown_protocol::Session;

use super::world::{Due, World};

fn can_claim<G: Strategy>(session: &Session<G>) -> bool {
    session.can_claim_forfeit() && !session.is_bound()
}

impl<G: Strategy> World<G> {
    /// A person soon notices whatever waits for them.
    pub(super) fn draw_attention(&mut self, seat: Seat) {
        let machine = &self.machines[seat.index()];
        let Some(session) = machine.session().filter(|_| machine.pacing.is_none()) else { return };
        if !self.is_glancing[seat.index()]
            && (session.turn().is_some()
                || session.sideboarding().is_some()
                || session.take_back_to_answer().is_some()
                || can_claim(session)
                || self.would_dismiss(session))
        {
            self.is_glancing[seat.index()] = true;
            let within = if self.happens(15) { 12_000 } else { 400 };
            self.plan(within, Due::Glance(seat));
        }
    }

    /// Nobody who needs the witness, against a cheat or as their only link, gives it up.
    fn would_dismiss(&self, session: &Session<G>) -> bool {
        let can_do_without = self.cheat.is_none() && !self.are_parted;
        can_do_without && session.is_bound() && !session.is_witness_linked()
    }

    pub(super) fn glance(&mut self, seat: Seat) {
        self.is_glancing[seat.index()] = false;
        let (has_regrets, grant) = (self.happens(200), self.happens(650));
        let machine = &self.machines[seat.index()];
        let Some(session) = machine.session() else { return };
        let regretted = has_regrets.then(|| session.possible_take_back()).flatten();
        let (command, what) = if let Some(asked) = session.take_back_to_answer() {
            let what = if grant { "take-back granted" } else { "take-back refused" };
            (Command::AnswerTakeBack { target: asked.target, grant }, what)
        } else if self.would_dismiss(session) {
            (Command::DismissWitness, "witness dismissed")
        } else if can_claim(session) {
            (Command::ClaimTimeout, "person claims")
        } else if let Some(regretted) = regretted {
            (Command::TakeBack { target: regretted.target }, "take-back asked")
        } else {
            self.play(seat);
            return self.tire(seat);
        };
        if self.command(seat, command) {
            self.count(what);
        }
    }

    fn play(&mut self, seat: Seat) {
        let machine = &mut self.machines[seat.index()];
        let session = machine.session().unwrap();
        let (question, legal) = match (session.turn(), session.sideboarding()) {
            (Some(turn), _) => (BotMessage::Choose(Box::new(turn.clone())), turn.legal.clone()),
            (None, Some(_)) => (BotMessage::Sideboard(session.deck().clone()), Vec::new()),
            (None, None) => return,
        };
        let command = match machine.think(question) {
            Some(Decision::Action(prompt, action)) => {
                let choice = legal.iter().position(|legal| *legal == action).unwrap();
                Command::Answer { prompt, choice }
            }
            Some(Decision::Deck(deck)) => {
                Command::Sideboard { side: deck.side().iter().map(|face| face.index()).collect() }
            }
            _ => unreachable!("a bot answers both questions"),
        };
        assert!(self.command(seat, command), "an answer to an open question was refused");
    }

    /// Most matches end early. Against a cheat, an honest player never gives the match away.
    pub(super) fn tire(&mut self, seat: Seat) {
        let Some(state) = self.machines[seat.index()].session().and_then(Session::state) else {
            return;
        };
        let is_weary = match &self.cheat {
            Some(cheat) => cheat.seat == seat && cheat.is_weary(state, self.weary_at),
            None => self.weary_at.is_some_and(|at| state.events() >= at),
        };
        let wants_next_game = self.cheat.as_ref().is_some_and(|it| it.wants_next_game(state));
        let command = match self.below(14) {
            _ if !is_weary => return,
            0 | 1 if !wants_next_game => Command::Resign,
            2..=4 => Command::Concede,
            5 if self.cheat.is_none() => Command::OfferDraw,
            6..=9 => Command::AcceptDraw,
            _ => return,
        };
        // Most of these come when they are not allowed.
        self.command(seat, command);
    }

    fn command(&mut self, seat: Seat, command: Command) -> bool {
        let now = self.now;
        self.driver(seat).unwrap().handle_command(now, command).is_ok()
    }
}
