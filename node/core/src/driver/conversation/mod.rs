//! One player's end of what is said outside the log. It begins in a match and may outlast it.

mod signal;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use facedown_protocol::MAX_CHAT_BYTES;

use self::signal::{PROBE, SIGNAL, Signal, Stance};
use crate::error::{Error, Result};
use crate::model::{Peer, Rematch, RematchTable, Talk};
use crate::timing::{Allowance, Rate};

const CHAT_RATE: Rate = Rate { burst: 10, interval: Duration::from_secs(1) };
/// How often the opponent can change their mind about a rematch.
const MAX_CHANGES_OF_MIND: u8 = 8;
/// A node that reads signals has said so before this many other messages.
const MESSAGES_BEFORE_PROBE: u8 = 3;
/// Above what the page lets anyone type.
const MAX_TYPED_BYTES: usize = 4 * MAX_CHAT_BYTES;

/// What a message from the opponent turned out to be.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Heard {
    /// The match protocol's.
    Protocol,
    Chat(String),
    /// A signal that has been dealt with.
    Signal,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Conversation {
    ours: Stance,
    theirs: Stance,
    peer: Peer,
    changes_of_mind: u8,
    stream: Stream,
    unsent: VecDeque<String>,
    typed: String,
    chat_in: Allowance,
    chat_out: Allowance,
}

/// What has passed on the present stream. The next may lead to another release.
#[derive(Clone, Copy, Debug, Default)]
struct Stream {
    has_probed: bool,
    is_probed: bool,
    other_messages: u8,
    told: Option<Stance>,
}

impl Conversation {
    pub(super) fn new(is_bot: bool) -> Conversation {
        Conversation { ours: Stance { is_bot, ..Stance::default() }, ..Conversation::default() }
    }

    /// A stream has opened, replaced the last or closed.
    pub(crate) fn handle_link(&mut self) {
        self.stream = Stream::default();
    }

    pub(crate) fn handle_message(&mut self, now: Duration, bytes: &[u8]) -> Heard {
        if bytes == PROBE {
            self.stream.is_probed = true;
        } else if bytes.first() != Some(&SIGNAL) {
            self.count_other_message();
            return Heard::Protocol;
        }
        match Signal::decode(bytes) {
            Some(Signal::Stance(stance)) => self.hear(stance),
            Some(Signal::Chat(text)) if self.admits_chat(now) => return Heard::Chat(text),
            _ => {}
        }
        Heard::Signal
    }

    fn count_other_message(&mut self) {
        if self.stream.has_probed && !self.stream.is_probed {
            self.stream.other_messages = self.stream.other_messages.saturating_add(1);
            if self.stream.other_messages >= MESSAGES_BEFORE_PROBE {
                self.peer = Peer::FirstRelease;
            }
        }
    }

    fn hear(&mut self, stance: Stance) {
        if !matches!(self.peer, Peer::Person | Peer::Bot) {
            self.peer = if stance.is_bot { Peer::Bot } else { Peer::Person };
        }
        self.theirs.declined_draw = self.theirs.declined_draw.max(stance.declined_draw);
        let may_change = self.changes_of_mind < MAX_CHANGES_OF_MIND && !self.is_agreed();
        if may_change && stance.wants_rematch != self.theirs.wants_rematch {
            self.changes_of_mind += 1;
            self.theirs.wants_rematch = stance.wants_rematch;
            // A declined offer is spent, so that a later yes of theirs needs a new one of ours.
            self.ours.wants_rematch.take_if(|wants| *wants && stance.wants_rematch == Some(false));
        }
        if self.is_agreed() {
            self.theirs.rematch_table = self.theirs.rematch_table.or(stance.rematch_table);
        }
    }

    /// The next message. Ask only while the link is up and the log holds an event: until then a
    /// host of the first release would complain of the probe.
    pub(crate) fn poll_message(&mut self) -> Option<Vec<u8>> {
        if !std::mem::replace(&mut self.stream.has_probed, true) {
            return Some(PROBE.into());
        }
        if !self.stream.is_probed {
            return None;
        }
        if self.stream.told.replace(self.ours) != Some(self.ours) {
            return Some(Signal::Stance(self.ours).encode());
        }
        self.unsent.pop_front().map(|text| Signal::Chat(text).encode())
    }

    /// Whether a person is there who can go on talking after the match.
    pub(super) fn can_outlast_match(&self) -> bool {
        self.stream.is_probed && self.peer == Peer::Person && !self.ours.is_bot
    }

    pub(super) fn peer(&self) -> Peer {
        self.peer
    }

    /// Whether another line from the opponent is within the rate.
    pub(super) fn admits_chat(&mut self, now: Duration) -> bool {
        self.chat_in.take(now, CHAT_RATE)
    }

    /// Refuses a line of ours that the opponent would not take.
    pub(super) fn check_chat(&mut self, now: Duration, text: &str) -> Result<()> {
        if text.is_empty() {
            return Err(Error::new("there is nothing to send"));
        }
        if text.len() > MAX_CHAT_BYTES {
            return Err(Error::new(format!("a chat line may be at most {MAX_CHAT_BYTES} bytes")));
        }
        if !self.chat_out.take(now, CHAT_RATE) {
            return Err(Error::new("that is too much chat at once; wait a moment"));
        }
        Ok(())
    }

    /// Sends a line as a signal, now that no session carries it.
    pub(crate) fn chat(&mut self, now: Duration, text: &str) -> Result<()> {
        self.check_chat(now, text)?;
        self.unsent.push_back(text.into());
        Ok(())
    }

    pub(super) fn typed(&self) -> &str {
        &self.typed
    }

    pub(crate) fn keep_typed(&mut self, text: &str) {
        self.typed = text[..text.floor_char_boundary(MAX_TYPED_BYTES)].into();
    }

    pub(super) fn decline_draw(&mut self, offered_at: u32) {
        self.ours.declined_draw = Some(offered_at);
    }

    /// The position of the last offer that we declined, then of the last that they did.
    pub(super) fn declined_draws(&self) -> [Option<u32>; 2] {
        [self.ours.declined_draw, self.theirs.declined_draw]
    }

    /// Offers, accepts or declines a rematch.
    pub(crate) fn answer_rematch(&mut self, wants: bool) -> Result<()> {
        match (self.rematch(), wants) {
            (Rematch::TheyDeclined, true) => Err(Error::new("your opponent has declined already")),
            (Rematch::Agreed, false) => Err(Error::new("the rematch has been agreed already")),
            (Rematch::TheyOffered | Rematch::YouDeclined, _) | (_, true) => {
                self.ours.wants_rematch = Some(wants);
                Ok(())
            }
            (_, false) => Err(Error::new("no rematch is on offer")),
        }
    }

    pub(crate) fn invite_to_rematch(&mut self, table: RematchTable) {
        self.ours.rematch_table = Some(table);
    }

    fn is_agreed(&self) -> bool {
        self.rematch() == Rematch::Agreed
    }

    fn rematch(&self) -> Rematch {
        match (self.ours.wants_rematch, self.theirs.wants_rematch) {
            (Some(true), Some(true)) => Rematch::Agreed,
            (Some(false), _) => Rematch::YouDeclined,
            (_, Some(false)) => Rematch::TheyDeclined,
            (Some(true), None) => Rematch::YouOffered,
            (None, Some(true)) => Rematch::TheyOffered,
            (None, None) => Rematch::Unasked,
        }
    }

    /// As a screen shows it, with no draw on offer.
    pub(crate) fn talk(&self) -> Talk {
        Talk {
            is_open: true,
            peer: self.peer,
            is_draw_declined: false,
            rematch: self.rematch(),
            typed: self.typed.clone(),
            rematch_table: self.theirs.rematch_table,
        }
    }
}
