//! Keeps the two logs alike over a link that may lose, repeat and reorder messages.

use std::collections::VecDeque;

use facedown_engine::{Game, Seat};

use super::{PeerFault, Refused, Session};
use crate::format::event::Event;
use crate::format::log::MAX_NOTES;
use crate::format::message::{Hello, Message};
use crate::format::note::Note;
use crate::{Hash, MAX_CHAT_BYTES, PlayerKey, Update};

/// Events are sent in runs of about this many bytes, well under a public relay's circuit limit.
const BATCH_BYTES: usize = 32 << 10;
const EVENT_OVERHEAD_BYTES: usize = 84;
const MAX_UNSENT_CHAT: usize = 32;

/// What we know of the current connection.
#[derive(Default)]
pub(super) struct Link {
    up: bool,
    /// A greeting is due, and whether it asks for one back.
    greet: Option<bool>,
    /// `None` until the peer has greeted us on this connection.
    peer: Option<Peer>,
    chat: VecDeque<String>,
}

struct Peer {
    /// What their last greeting said that they hold.
    events: u32,
    notes: Vec<Hash>,
    /// What they will hold once our messages arrive.
    events_sent: u32,
    notes_sent: Vec<Hash>,
}

impl<G: Game> Session<G> {
    /// A connection has opened, or replaced the last one.
    pub fn link_up(&mut self) {
        self.link.up = true;
        self.link.peer = None;
        self.resync();
    }

    /// The connection has closed. Events are still signed, and sent on the next.
    pub fn link_down(&mut self) {
        self.link.up = false;
        self.link.peer = None;
    }

    /// Swaps heads again, which repairs any lost message. Call it after some seconds of silence.
    pub fn resync(&mut self) {
        self.link.greet = Some(true);
    }

    /// Whether the peer has said that it holds all that we do, so that it is safe to leave.
    pub fn is_delivered(&self) -> bool {
        self.link.peer.as_ref().is_some_and(|peer| {
            peer.events >= self.log().events()
                && self.ledger.note_hashes.iter().all(|note| peer.notes.contains(note))
        })
    }

    /// Whether we hold all that the peer says that it does.
    pub(super) fn is_in_step(&self) -> bool {
        self.link.peer.as_ref().is_some_and(|peer| {
            peer.events <= self.log().events()
                && peer.notes.iter().all(|note| self.ledger.note_hashes.contains(note))
        })
    }

    /// Sends a line that stays out of the log. It is lost if the link drops under it.
    pub fn chat(&mut self, text: &str) -> Result<(), Refused> {
        let too_long = format!("a chat line may be at most {MAX_CHAT_BYTES} bytes");
        Refused::unless(text.len() <= MAX_CHAT_BYTES, &too_long)?;
        Refused::unless(self.link.chat.len() < MAX_UNSENT_CHAT, "too much chat is still unsent")?;
        self.link.chat.push_back(text.to_owned());
        Ok(())
    }

    /// The next message for the peer.
    pub fn poll_message(&mut self) -> Option<Vec<u8>> {
        if !self.link.up || !self.unstored().is_empty() {
            return None;
        }
        self.next_message().map(|message| message.to_bytes())
    }

    fn next_message(&mut self) -> Option<Message> {
        let (log, hashes) = (&self.ledger.log, &self.ledger.note_hashes);
        if let Some(wants_reply) = self.link.greet.take() {
            let (Some(acceptance), Some(head)) = (log.acceptance.clone(), log.head()) else {
                return Some(Message::Offer(Box::new(log.offer.clone())));
            };
            let (events, notes) = (log.events(), hashes.clone());
            let hello = Hello { acceptance, events, head, notes, wants_reply };
            return Some(Message::Hello(Box::new(hello)));
        }
        let peer = self.link.peer.as_mut()?;
        if peer.events_sent < log.events() {
            let from = peer.events_sent;
            let mut bytes = 0;
            let has_room = |event: &&Event| {
                let had_room = bytes < BATCH_BYTES;
                bytes += event.body.len() + EVENT_OVERHEAD_BYTES;
                had_room
            };
            let events: Vec<_> =
                log.events[from as usize..].iter().take_while(has_room).cloned().collect();
            peer.events_sent += events.len() as u32;
            return Some(Message::Events { from, events });
        }
        if let Some(unsent) = hashes.iter().position(|note| !peer.notes_sent.contains(note)) {
            peer.notes_sent.push(hashes[unsent]);
            return Some(Message::Note(log.notes[unsent].clone()));
        }
        self.link.chat.pop_front().map(Message::Chat)
    }

    /// For two sessions in one process, with no disk: carries messages both ways until there are
    /// none left, linking them first if need be.
    pub fn exchange(&mut self, other: &mut Session<G>) -> Result<(), PeerFault> {
        for session in [&mut *self, &mut *other] {
            if !session.link.up {
                session.link_up();
            }
        }
        while self.deliver_to(other)? | other.deliver_to(self)? {}
        Ok(())
    }

    fn deliver_to(&mut self, other: &mut Session<G>) -> Result<bool, PeerFault> {
        self.mark_stored();
        let mut delivered = false;
        while let Some(message) = self.poll_message() {
            other.handle_message(self.identity.key(), &message)?;
            delivered = true;
        }
        Ok(delivered)
    }

    /// Takes a message from the holder of `sender`, as the transport has authenticated it.
    pub fn handle_message(&mut self, sender: PlayerKey, bytes: &[u8]) -> Result<(), PeerFault> {
        let opponent = self.log().player(self.seat.other()).map(|player| player.key);
        if opponent.is_some_and(|key| key != sender) {
            return Err(PeerFault::SeatTaken);
        }
        let events = self.log().events();
        let result = match Message::from_bytes(bytes)? {
            Message::Hello(hello) => self.handle_hello(sender, *hello),
            _ if opponent.is_none() => Err(PeerFault::junk("the offer has not been accepted")),
            Message::Offer(offer) if self.seat == Seat::Guest && *offer == self.log().offer => {
                self.resync();
                Ok(())
            }
            Message::Offer(_) => Err(PeerFault::junk("it offers another match")),
            Message::Events { from, events } => self.handle_events(from, events),
            Message::Note(note) if note.position > events => {
                self.greet();
                Ok(())
            }
            Message::Note(note) => self.handle_note(note),
            Message::Chat(text) if text.len() <= MAX_CHAT_BYTES => {
                self.ledger.updates.push_back(Update::Chat(text));
                Ok(())
            }
            Message::Chat(_) => Err(PeerFault::junk("a chat line is too long")),
        };
        if self.log().events() != events {
            self.drop_draft();
        }
        self.advance();
        result
    }

    /// Says what we hold, which makes the peer send again from where our log ends.
    fn greet(&mut self) {
        self.link.greet.get_or_insert(false);
    }

    fn handle_hello(&mut self, sender: PlayerKey, hello: Hello) -> Result<(), PeerFault> {
        match &self.log().acceptance {
            Some(ours) if *ours == hello.acceptance => {}
            None if hello.acceptance.guest.key == sender => {
                self.ledger.admit_acceptance(hello.acceptance).map_err(PeerFault::Junk)?;
            }
            _ => return Err(PeerFault::SeatTaken),
        }
        if hello.notes.len() > MAX_NOTES {
            return Err(PeerFault::junk("a greeting lists too many notes"));
        }
        if self.log().anchor(hello.events).is_some_and(|ours| ours.head != hello.head) {
            self.link.peer = None;
            return Err(PeerFault::Diverged);
        }
        if hello.wants_reply {
            self.greet();
        }
        if self.link.up {
            let (events, notes) = (hello.events, hello.notes);
            self.link.peer =
                Some(Peer { events, events_sent: events, notes_sent: notes.clone(), notes });
        }
        Ok(())
    }

    fn handle_events(&mut self, from: u32, events: Vec<Event>) -> Result<(), PeerFault> {
        if from > self.log().events() {
            self.greet();
            return Ok(());
        }
        for (position, event) in (from..).zip(events) {
            self.ledger.admit_event(position, event).map_err(PeerFault::Junk)?;
            if let Some(peer) = &mut self.link.peer {
                peer.events_sent = peer.events_sent.max(position + 1);
            }
        }
        Ok(())
    }

    fn handle_note(&mut self, note: Note) -> Result<(), PeerFault> {
        let held = self.ledger.note_hashes.len();
        self.ledger.admit_note(note).map_err(PeerFault::Junk)?;
        if let Some(hash) = self.ledger.note_hashes.get(held) {
            self.link.peer.iter_mut().for_each(|peer| peer.notes_sent.push(*hash));
            // The greeting doubles as a receipt, which the peer waits for before it leaves.
            self.greet();
        }
        Ok(())
    }
}
