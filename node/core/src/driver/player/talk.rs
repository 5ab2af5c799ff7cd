//! The driver's side of what the log does not hold: chat, declined draws and a person's jottings.

use std::time::Duration;

use facedown_engine::{CardSet, Face, Game, Seat};
use facedown_protocol::EventKind;

use super::{End, PlayerDriver};
use crate::driver::Conversation;
use crate::error::{Error, Result};
use crate::model::{Jottings, Orders, Peer, Swaps, Talk};

/// How a player of the first release hears of it.
const DECLINED_IN_CHAT: &str = "(declines the draw)";
const BANK_DRIFT_MS: u64 = 5000;

impl<G: Game> PlayerDriver<G> {
    pub(super) fn chat(&mut self, now: Duration, text: &str) -> Result<()> {
        self.conversation.check_chat(now, text)?;
        self.session.chat(text).map_err(Error::new)?;
        self.chronicle.record_chat(self.session.seat(), text);
        self.conversation.keep_typed("");
        if self.peer.is_none() {
            self.unsent_chat.push(text.into());
        }
        Ok(())
    }

    /// Who has offered the draw that stands, and whether it has been declined.
    pub(super) fn draw_offer(&self) -> Option<(Seat, bool)> {
        let offerer = self.session.state()?.draw_offer()?;
        let [by_us, by_them] = self.conversation.declined_draws();
        let declined = if offerer == self.session.seat() { by_them } else { by_us };
        Some((offerer, declined == Some(self.draw_offered_at)))
    }

    /// The offer stands in the log until it lapses, but this node will not take it up.
    pub(super) fn decline_draw(&mut self) -> Result<()> {
        if self.draw_offer() != Some((self.session.seat().other(), false)) {
            return Err(Error::new("no draw is on offer"));
        }
        if self.session.queued() == Some(EventKind::AcceptDraw) {
            return Err(Error::new("you have accepted the draw already"));
        }
        self.conversation.decline_draw(self.draw_offered_at);
        if self.conversation.peer() == Peer::FirstRelease {
            // If too much chat is unsent, they still see the offer lapse.
            let _ = self.session.chat(DECLINED_IN_CHAT);
        }
        Ok(())
    }

    /// Notes a sideboard that is still being chosen. It need not be legal yet.
    pub(super) fn swap(&mut self, side: Vec<u16>) -> Result<()> {
        self.owned(&side).ok_or_else(|| Error::new("those cards cannot be set aside now"))?;
        self.swaps = Some(Swaps { after_game: self.games_ended(), side });
        Ok(())
    }

    /// The sideboard that is being chosen now, once anything has been swapped.
    pub(super) fn swapped_side(&self) -> Option<Vec<Face>> {
        let swaps = self.swaps.as_ref().filter(|swaps| swaps.after_game == self.games_ended())?;
        self.owned(&swaps.side)
    }

    /// These faces, if it is time to sideboard and the player has a copy for each.
    fn owned(&self, side: &[u16]) -> Option<Vec<Face>> {
        let deck = self.session.sideboarding()?;
        let mut left = [deck.main(), deck.side()].concat();
        let take = |number: &u16| {
            let face = self.session.cards().face(*number)?;
            Some(left.swap_remove(left.iter().position(|held| *held == face)?))
        };
        side.iter().map(take).collect()
    }

    fn games_ended(&self) -> usize {
        self.session.state().map_or(0, |state| state.games().len())
    }

    pub(super) fn talk(&self) -> Talk {
        let is_draw_declined = self.draw_offer().is_some_and(|(_, is_declined)| is_declined);
        Talk { is_draw_declined, ..self.conversation.talk() }
    }

    /// The conversation, if it can go on now that both players hold the whole log.
    pub(crate) fn lasting_conversation(&self) -> Option<Conversation> {
        let is_done = self.end == Some(End::Settled { delivered: true });
        (is_done && self.conversation.can_outlast_match()).then(|| self.conversation.clone())
    }

    /// Has the banks stored whenever one has moved by more than a restart may lose.
    pub(super) fn jot_banks(&mut self, now: Duration) {
        let banks = self.clock.figures.as_ref().and_then(|figures| figures.banks(now));
        let Some(left_ms) = banks.map(|banks| banks.left_ms) else { return };
        let jotted = self.jotted_banks_ms.get_or_insert(left_ms);
        if jotted.iter().zip(left_ms).any(|(then, now)| then.abs_diff(now) >= BANK_DRIFT_MS) {
            (*jotted, self.has_jotted) = (left_ms, true);
        }
    }

    /// The jottings, if they may have changed since this was last asked.
    pub(crate) fn poll_jottings(&mut self) -> Option<Jottings> {
        std::mem::take(&mut self.has_jotted).then(|| Jottings {
            orders: Some(Orders { this_turn: false, ..self.orders }),
            chat: Jottings::lines(self.chronicle.chat()),
            unsent: self.unsent_chat.clone(),
            typed: self.conversation.typed().into(),
            swaps: self.swaps.clone(),
            declined_draw: self.conversation.declined_draws()[0],
            banks_ms: self.jotted_banks_ms,
        })
    }

    /// Takes up jottings from before a restart, or from the match before a rematch.
    pub(crate) fn restore(&mut self, jottings: Jottings) {
        let Jottings { orders, chat, mut unsent, typed, swaps, declined_draw, banks_ms } = jottings;
        self.orders = Orders { this_turn: false, ..orders.unwrap_or(self.orders) };
        for (seat, text) in chat {
            if let Some(seat) = Seat::from_index(seat) {
                self.chronicle.record_chat(seat, &text);
            }
        }
        unsent.retain(|text| self.session.chat(text).is_ok());
        (self.unsent_chat, self.swaps, self.has_jotted) = (unsent, swaps, true);
        self.conversation.keep_typed(&typed);
        if let Some((figures, banks_ms)) = self.clock.figures.as_mut().zip(banks_ms) {
            figures.restore(banks_ms);
            self.jotted_banks_ms = Some(banks_ms);
        }
        declined_draw.into_iter().for_each(|at| self.conversation.decline_draw(at));
    }
}
