//! Two people who stay at the table after their match, to chat and to agree on a rematch.

use std::time::Duration;

use facedown_engine::Seat;

use super::handle::Errand;
use super::pump::{Outgoing, Participant};
use crate::driver::{Conversation, Heard, KEPT_CHAT};
use crate::error::{Error, Result};
use crate::link::{self, Event};
use crate::model::{Chat, Command, Snapshot};
use crate::text::printable;

/// How long the link is kept after the player last did anything.
const PATIENCE: Duration = Duration::from_secs(30 * 60);

/// It holds no key and no file, so nothing that it hears can be signed or stored.
pub(super) struct AfterMatch {
    last: Snapshot,
    you: Seat,
    conversation: Conversation,
    card_source: String,
    log: Vec<u8>,
    leave_at: Duration,
    has_ended: bool,
}

impl AfterMatch {
    /// What follows on a match that ended with `last`, unless nobody is left to talk to.
    pub(super) fn following(
        now: Duration,
        finished: &dyn Participant,
        last: &Snapshot,
    ) -> Option<AfterMatch> {
        Some(AfterMatch {
            conversation: finished.lasting_conversation()?,
            you: last.you?,
            last: last.clone(),
            card_source: finished.card_source().into(),
            log: finished.log().into(),
            leave_at: now + PATIENCE,
            has_ended: false,
        })
    }

    fn record_chat(&mut self, seat: Seat, text: &str) {
        let chat = &mut self.last.chat;
        chat.push(Chat { seat, text: printable(text) });
        chat.drain(..chat.len().saturating_sub(KEPT_CHAT));
    }
}

impl Participant for AfterMatch {
    fn card_source(&self) -> &str {
        &self.card_source
    }

    fn handle_event(&mut self, now: Duration, event: Event) -> Result<()> {
        match event {
            Event::Message(bytes) => {
                if let Heard::Chat(text) = self.conversation.handle_message(now, &bytes) {
                    self.record_chat(self.you.other(), &text);
                }
            }
            Event::Up { .. } => self.conversation.handle_link(),
            Event::Down => self.has_ended = true,
            _ => {}
        }
        Ok(())
    }

    fn handle_command(&mut self, now: Duration, command: Command) -> Result<()> {
        self.leave_at = now + PATIENCE;
        match command {
            Command::Chat { text } => {
                self.conversation.chat(now, text.trim())?;
                self.conversation.keep_typed("");
                self.record_chat(self.you, text.trim());
            }
            Command::Typing { text } => self.conversation.keep_typed(&text),
            Command::Rematch { wanted } => self.conversation.answer_rematch(wanted)?,
            _ => return Err(Error::new("the match is no longer running")),
        }
        Ok(())
    }

    fn handle_errand(&mut self, errand: Errand) {
        if let Errand::InviteToRematch(table) = errand {
            self.conversation.invite_to_rematch(table);
        }
    }

    fn handle_timeout(&mut self, now: Duration) {
        self.has_ended |= self.leave_at <= now;
    }

    fn handle_suspension(&mut self, _: Duration) {}

    fn wake_at(&self, _: Duration) -> Option<Duration> {
        Some(self.leave_at)
    }

    fn poll_output(&mut self) -> Option<Outgoing> {
        self.conversation.poll_message().map(|bytes| Outgoing::Link(link::Command::Send(bytes)))
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn snapshot(&mut self, _: Duration) -> Snapshot {
        Snapshot { talk: self.conversation.talk(), ..self.last.clone() }
    }

    fn log(&self) -> &[u8] {
        &self.log
    }

    fn conclude(&mut self, now: Duration, _: Option<Error>) -> Snapshot {
        self.snapshot(now).stopped(None)
    }
}
